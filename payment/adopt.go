package payment

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// adopt makes a record of a payment that was made elsewhere, from what the provider says of it.
func (s *Service) adopt(ctx context.Context, id ID, request *Request, sum string) (Payment, error) {
	// A repeat, or a refusal, needs no lookup.
	trial, err := s.read(ctx, id, id.orderPlace(), "")
	if err != nil {
		return Payment{}, err
	}
	if isNew, err := trial.admit(request, sum); err != nil {
		return Payment{}, err
	} else if !isNew {
		return trial.attempt.View, nil
	}

	news, err := s.inspect(ctx, trial.attempt, request)
	if err != nil {
		return Payment{}, err
	}
	if err := s.reserve(ctx, request.Provider, news[0].PaymentID, id); err != nil {
		return Payment{}, err
	}
	return s.act(ctx, id, func(c *change) (*outgoing, error) {
		if isNew, err := c.admit(request, sum); !isNew {
			return nil, err
		}
		c.attempt.Facts.Exposed = true
		c.attempt.note("adopted " + request.ProviderID)
		return nil, c.hear(ctx, news)
	})
}

// inspect returns the news of a payment to adopt, with that of the payment itself first.
func (s *Service) inspect(ctx context.Context, a *attempt, request *Request) ([]provider.News, error) {
	account := s.accounts[request.Provider]
	if !account.Lookups {
		// There is only the caller's word.
		word := provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: request.ProviderID, Money: request.Money}
		if request.Manual || account.AuthorizationCaptures {
			word.State = provider.StateAuthorized
		}
		return []provider.News{word}, nil
	}

	a.View.ProviderID = request.ProviderID
	news, err := s.lookUp(ctx, a.inFull())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLookup, err)
	}
	i := slices.IndexFunc(news, func(n provider.News) bool { return n.Subject == provider.OfPayment && n.PaymentID != "" })
	if i < 0 {
		return nil, bad("provider_id", "is not a payment that the provider knows")
	}
	switch paid := news[i].Money; {
	case paid.Amount != 0 && paid.Currency != request.Currency:
		return nil, bad("currency", "differs from the provider's, which is "+paid.Currency)
	case paid.Amount > request.Amount, paid.Amount != 0 && paid.Amount < request.Amount && !request.Manual:
		return nil, bad("amount", fmt.Sprint("differs from the provider's, which is ", paid.Amount))
	}
	return slices.Concat(news[i:i+1], news[:i], news[i+1:]), nil
}

// reserve keeps one payment at the provider from having two records, and so two caps.
func (s *Service) reserve(ctx context.Context, providerName, providerID string, id ID) error {
	owner, found, err := s.owner(ctx, providerName, &provider.News{PaymentID: providerID})
	if err == nil && !found {
		var w store.Write
		if w, err = s.aliasWrite(providerName, providerID, id); err == nil {
			_, err = retry.Commit(ctx, s.db, w)
		}
		if err == nil {
			owner, _, err = s.aliased(ctx, providerName, providerID)
		}
	}
	if err == nil && owner != id {
		return fmt.Errorf("%w: the provider's payment belongs to %s", ErrMismatch, owner)
	}
	return err
}

func (s *Service) aliasKey(providerName, providerID string) store.Key {
	return store.Key{Kind: s.kinds.alias, ID: downstream.Origin(nil, providerName, providerID)[:32]}
}

func (s *Service) aliasWrite(providerName, providerID string, id ID) (store.Write, error) {
	body, err := json.Marshal(alias{Format: recordFormat, Provider: providerName, Payment: id.String()})
	return store.Write{
		Key: s.aliasKey(providerName, providerID), Version: store.NewVersion(), Body: body,
		Labels: store.Labels{ProviderID: label(providerID)},
	}, err
}

func (s *Service) aliased(ctx context.Context, providerName, providerID string) (ID, bool, error) {
	found, err := get[alias](ctx, s.db, s.aliasKey(providerName, providerID))
	if found == nil {
		return ID{}, false, err
	}
	id, ok := parseID(found.Payment)
	return id, ok, nil
}

// inFull stands for the payment in a lookup of all that it has: its refunds and disputes too.
func (a *attempt) inFull() outgoing {
	whole := a.whole()
	if a.View.ProviderID != "" {
		whole.Kind = provider.Adopt
	}
	return whole
}

// auditRounds is about a day's worth, after which the credentials are taken not to allow it.
const auditRounds = 35

func (a *attempt) awaitsAudit() bool {
	return a.Facts.Unaudited && a.View.Status == Succeeded && a.Rounds < auditRounds
}

// audit counts the refunds and disputes that the payment's record has missed.
func (s *Service) audit(ctx context.Context, c *change) (*change, error) {
	news, err := s.lookUp(ctx, c.attempt.inFull())
	if err != nil {
		s.config.Logger.Warn("a lookup failed", "id", c.attempt.View.ID, "error", err)
	}
	return s.update(ctx, c.id, FromLookup, hint{}, func(c *change) error {
		heardErr := c.hear(ctx, news)
		c.attempt.Facts.Unaudited = err != nil || c.tooEarly
		return heardErr
	})
}
