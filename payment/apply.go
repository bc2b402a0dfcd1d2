package payment

import (
	"context"
	"errors"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Apply takes in verified updates from the named provider, as a webhook or a report brings them,
// and reports whether any was about one of the service's payments. It needs no credentials. An
// update that is already known changes nothing. On [ErrTooEarly], give them again later.
func (s *Service) Apply(ctx context.Context, providerName string, source Source, updates ...provider.News) (ours bool, err error) {
	for len(updates) > 0 {
		// The updates of one payment come together, and are committed together.
		first := &updates[0]
		n := 1
		for n < len(updates) && first.PaymentID != "" && updates[n].PaymentID == first.PaymentID {
			n++
		}
		input := order.Updates{Source: order.Source(source), Updates: updates[:n]}
		applied, err := s.applyToOwner(ctx, providerName, input.Updates, change{input: input, updates: input.Updates})
		if err == nil && !applied {
			err = s.Remember(ctx, providerName, source, input.Updates...)
		}
		if err != nil {
			return ours, err
		}
		ours = ours || applied
		updates = updates[n:]
	}
	return ours, nil
}

// ApplyWebhook is [Service.Apply] for package inbox. A webhook that cannot be trusted, or does not
// say enough, has its payment looked up by an instance that has the credentials.
func (s *Service) ApplyWebhook(ctx context.Context, providerName string, reading *provider.Reading) (ours bool, err error) {
	ours, err = s.Apply(ctx, providerName, FromWebhook, reading.News...)
	if ours || err != nil || reading.About == nil {
		return ours, err
	}
	about := []provider.News{*reading.About}
	switch {
	case reading.Suspect:
		return s.applyToOwner(ctx, providerName, about, change{input: order.RequestAudit{}})
	case reading.Refunded > 0:
		return s.applyToOwner(ctx, providerName, about, change{input: order.RequestAudit{Refunded: reading.Refunded}})
	default:
		_, ours, err = s.ownerOfAny(ctx, providerName, about)
		return ours, err
	}
}

// applyToOwner makes a change to the payment or the payout that the updates are about, and reports whether there is one.
func (s *Service) applyToOwner(ctx context.Context, providerName string, updates []provider.News, c change) (bool, error) {
	target, found, err := s.ownerOfAny(ctx, providerName, updates)
	if !found {
		return false, err
	}
	c.target = target
	state, err := s.update(ctx, c)
	switch {
	case errors.Is(err, ErrNotFound):
		return false, nil
	case err == nil && state.tooEarly:
		return true, ErrTooEarly
	default:
		return true, err
	}
}

// ownerOfAny finds the payment or the payout that the first of these updates with an owner belongs to.
// A test event has none among live records.
func (s *Service) ownerOfAny(ctx context.Context, providerName string, updates []provider.News) (order.Target, bool, error) {
	for i := range updates {
		owner, err := s.ownerOf(ctx, providerName, &updates[i])
		if errors.Is(err, ErrNotFound) {
			continue
		}
		if err != nil || s.rulesFor(ctx, providerName).IsForeign(&updates[i], owner) {
			return order.Target{}, false, err
		}
		return owner.Summary().Target(), true, nil
	}
	return order.Target{}, false, nil
}

func (s *Service) ownerOf(ctx context.Context, providerName string, update *provider.News) (order.Call, error) {
	if update.Subject == provider.OfPayout {
		payout, err := s.firstLabelled(ctx, s.kinds.payout, providerName, labelsNamedBy(update)...)
		return payout.call, err
	}
	attempt, err := s.attemptOf(ctx, providerName, update)
	return order.Call{Attempt: attempt}, err
}

// attemptOf returns the payment that an update is about, or [ErrNotFound].
func (s *Service) attemptOf(ctx context.Context, providerName string, update *provider.News) (*order.Attempt, error) {
	if update.Subject == provider.OfRefund {
		refund, err := s.firstLabelled(ctx, s.kinds.refund, providerName, labelsNamedBy(update)...)
		if err == nil {
			refund, err = s.detail(ctx, order.Target{ID: refund.call.Summary().Target().ID})
			return refund.call.Attempt, err
		}
		if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}

	byID, err := s.attemptWithID(ctx, providerName, update.PaymentID)
	if err != nil && !errors.Is(err, ErrNotFound) || byID != nil && !byID.Facts.IDUnconfirmed {
		return byID, err
	}
	// idem's own reference outweighs an ID that only an operator has given.
	byReference, err := s.firstLabelled(ctx, s.kinds.payment, providerName, store.Labels{Reference: label(update.PaymentReference)})
	switch {
	case !errors.Is(err, ErrNotFound):
		return byReference.call.Attempt, err
	case byID != nil:
		return byID, nil
	case update.Subject != provider.OfRefund:
		// A capture's ID is one of its payment's.
		return s.attemptWithID(ctx, providerName, update.ID)
	default:
		return nil, ErrNotFound
	}
}

// attemptWithID returns the payment that has an ID at the provider, or [ErrNotFound].
func (s *Service) attemptWithID(ctx context.Context, providerName, providerID string) (*order.Attempt, error) {
	if providerID == "" {
		return nil, ErrNotFound
	}
	holder, held, err := s.claimHolder(ctx, providerName, providerID)
	var detail Detail
	switch {
	case err != nil:
		return nil, err
	case held:
		detail, err = s.detail(ctx, order.Target{ID: holder})
	default:
		// A payment of format 1 has a label, until it is rewritten with a claim.
		detail, err = s.firstLabelled(ctx, s.kinds.payment, providerName, store.Labels{ProviderID: label(providerID)})
	}
	return detail.call.Attempt, err
}

// firstLabelled returns the provider's record that has the first of these labels to match any, or
// [ErrNotFound].
func (s *Service) firstLabelled(ctx context.Context, kind store.Kind, providerName string, alternatives ...store.Labels) (Detail, error) {
	for _, labels := range nonEmpty(alternatives...) {
		for detail, err := range s.list(ctx, store.Query{Labels: labels}, kind) {
			if err != nil || detail.Common().Provider == providerName {
				return detail, err
			}
		}
	}
	return Detail{}, ErrNotFound
}
