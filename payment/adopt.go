package payment

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
)

// adopt makes a record of a payment that was made elsewhere, from what the provider says of it.
func (s *Service) adopt(ctx context.Context, id ID, input order.Adopt, observed *observedCall) (Payment, error) {
	target := order.Target{ID: id}
	state, err := s.load(ctx, target)
	if err != nil {
		return Payment{}, err
	}
	// A trial decision answers a repeat, or refuses, with no lookup.
	rules := s.rulesFor(ctx, input.Provider)
	trial, err := rules.Decide(state.Order, input, state.clock.Now)
	if err != nil {
		return Payment{}, err
	}
	if state.Attempt != nil {
		observed.isRepeat = true
		return s.callOnPayment(ctx, id, input)
	}

	if input.Updates, err = inspect(ctx, rules.Account, trial.Order.Attempt, &input); err != nil {
		return Payment{}, err
	}
	belongsTo := func(owner ID) error {
		return fmt.Errorf("%w: the provider's payment belongs to %s", ErrMismatch, owner)
	}
	if err := s.checkNotTaken(ctx, id, input.Provider, input.Updates[0].PaymentID, belongsTo); err != nil {
		return Payment{}, err
	}
	if state, err = s.call(ctx, change{target: target, provider: input.Provider, input: input, onIDConflict: belongsTo}); err != nil {
		return Payment{}, err
	}
	return paymentOf(state.Attempt), nil
}

// inspect returns the updates of a payment to adopt, with that of the payment itself first.
func inspect(ctx context.Context, account *operation.Account, trial *order.Attempt, request *order.Adopt) ([]provider.News, error) {
	if !account.Lookups {
		// There is only the caller's word.
		word := provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: request.ProviderID, Money: request.Money}
		if request.Manual || account.AuthorizationCaptures {
			word.State = provider.StateAuthorized
		}
		return []provider.News{word}, nil
	}

	trial.Summary.ProviderID = request.ProviderID
	updates, err := account.LookUp(account.Limiter.Foreground(ctx), trial.FullLookup().Describe())
	if _, isBadInput := errors.AsType[*provider.InputError](err); isBadInput {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLookup, err)
	}
	i := slices.IndexFunc(updates, func(u provider.News) bool { return u.Subject == provider.OfPayment && u.PaymentID != "" })
	if i < 0 {
		return nil, badInput("provider_id", "is not a payment that the provider knows")
	}
	paid := updates[i].Money
	if paid.Amount != 0 && paid.Currency != request.Currency {
		return nil, badInput("currency", "differs from the provider's, which is "+paid.Currency)
	}
	isPart := paid.Amount != 0 && paid.Amount < request.Amount
	if paid.Amount > request.Amount || isPart && !request.Manual {
		return nil, badInput("amount", fmt.Sprint("differs from the provider's, which is ", paid.Amount))
	}
	return slices.Concat(updates[i:i+1], updates[:i], updates[i+1:]), nil
}
