package payment

import (
	"context"
	"errors"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Apply takes in verified news from the named provider, as a webhook or a report brings it,
// and reports whether it was about one of the service's payments. News that is already known
// changes nothing. On [ErrTooEarly], give it again later.
func (s *Service) Apply(ctx context.Context, providerName string, source Source, news ...provider.News) (ours bool, err error) {
	for len(news) > 0 {
		id, found, err := s.owner(ctx, providerName, &news[0])
		// News of one payment comes together, and is committed together.
		n := 1
		for found && n < len(news) && news[n].PaymentID == news[0].PaymentID && news[n].PaymentID != "" {
			n++
		}
		if found {
			err = s.applyTo(ctx, id, source, news[:n])
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			return ours, err
		}
		ours, news = ours || found && err == nil, news[n:]
	}
	return ours, nil
}

func (s *Service) applyTo(ctx context.Context, id ID, source Source, news []provider.News) error {
	c, err := s.update(ctx, id, source, hint{}, func(c *change) error {
		if c.attempt == nil { // an adoption has begun, and may not finish; if it does, an audit follows
			return ErrNotFound
		}
		return c.hear(ctx, news)
	})
	if err == nil && c.tooEarly {
		return ErrTooEarly
	}
	return err
}

// Hear takes in a webhook for package inbox, and reports whether it was about one of the service's
// payments. A suspect one only has that payment looked up.
func (s *Service) Hear(ctx context.Context, providerName string, reading *provider.Reading) (ours bool, err error) {
	if ours, err = s.Apply(ctx, providerName, FromWebhook, reading.News...); ours || err != nil || reading.About == nil {
		return ours, err
	}
	id, ours, err := s.owner(ctx, providerName, reading.About)
	if !ours || !reading.Suspect && reading.Refunded == 0 {
		return ours, err
	}
	c, err := s.update(ctx, id, FromWebhook, hint{}, func(c *change) error {
		if a := c.attempt; a != nil && reading.Refunded > a.View.Refunded+a.Reserved {
			a.Facts.Unaudited, a.Rounds = true, 0
		}
		return nil
	})
	if err == nil && c.attempt != nil && reading.Suspect {
		_, _, err = s.refresh(ctx, c, c.attempt.inFull())
	}
	return true, err
}

// Match returns the record that news is about: the refund if it is of one, and otherwise the
// payment. It returns [ErrNotFound] if there is none.
func (s *Service) Match(ctx context.Context, providerName string, n *provider.News) (Detail, error) {
	if n.Subject == provider.OfRefund {
		return s.first(ctx, providerName, s.kinds.refund, store.Labels{ProviderID: n.ID}, store.Labels{Reference: n.Reference})
	}
	detail, err := s.first(ctx, providerName, s.kinds.payment, store.Labels{ProviderID: n.PaymentID}, store.Labels{Reference: n.PaymentReference})
	for _, providerID := range [...]string{n.PaymentID, n.ID} {
		if providerID != "" && errors.Is(err, ErrNotFound) {
			if id, found, aliasErr := s.aliased(ctx, providerName, providerID); aliasErr != nil {
				return Detail{}, aliasErr
			} else if found {
				detail, err = s.Detail(ctx, id.String())
			}
		}
	}
	return detail, err
}

// owner finds the payment that news belongs to.
func (s *Service) owner(ctx context.Context, providerName string, n *provider.News) (ID, bool, error) {
	detail, err := s.Match(ctx, providerName, n)
	if errors.Is(err, ErrNotFound) && n.Subject == provider.OfRefund {
		detail, err = s.Match(ctx, providerName, &provider.News{PaymentID: n.PaymentID, PaymentReference: n.PaymentReference})
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return ID{}, false, nil
	case err != nil:
		return ID{}, false, err
	}
	return targetOf(detail.Common()).payment, true, nil
}

// first returns the provider's record that has the first of these labels to match any.
func (s *Service) first(ctx context.Context, providerName string, kind store.Kind, alternatives ...store.Labels) (Detail, error) {
	for _, labels := range alternatives {
		if label(labels.Reference+labels.ProviderID) == "" {
			continue
		}
		for detail, err := range s.list(ctx, store.Query{Labels: labels}, kind) {
			if err != nil || detail.Common().Provider == providerName {
				return detail, err
			}
		}
	}
	return Detail{}, ErrNotFound
}
