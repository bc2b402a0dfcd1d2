package payment

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Resolution is an operator's finding, with who made it and why.
type Resolution = operator.Resolution

// Finding is an operator's verdict.
type Finding = operator.Finding

// The findings.
const (
	// AsSucceeded and AsFailed decide the record's open operation or, if it has none, the record.
	AsSucceeded = operator.Succeeded
	AsFailed    = operator.Failed
	// AsAccepted says that the record's first reason for attention has been dealt with.
	AsAccepted = operator.Accepted
)

// Resolve applies an operator's finding to a payment or a refund. It stops resends at once, and
// waits until the last one can no longer land, which takes up to 30 seconds. A later update to the
// contrary is still recorded, and needs attention again.
//
// AsFailed on a payment whose link the buyer may hold cancels it at the provider. If the provider
// will not cancel it, a second AsFailed frees the order all the same.
//
// A ProviderID must be no other record's, and a lookup must show it to be this one's. If no lookup
// can be made now, one is made before any money moves on that ID. Until a lookup or a webhook has
// confirmed it, another AsSucceeded corrects it.
func (s *Service) Resolve(ctx context.Context, id string, resolution Resolution) (Detail, error) {
	target, ok := order.ParseTarget(id)
	switch {
	case !ok:
		return Detail{}, ErrNotFound
	case strings.TrimSpace(resolution.By) == "" || strings.TrimSpace(resolution.Reason) == "":
		return Detail{}, operator.Refuse("say who resolves it, and why")
	case resolution.ProviderID != "" && resolution.As != AsSucceeded:
		return Detail{}, operator.Refuse("only a payment or a refund that succeeded takes a provider's ID")
	case checkText("", resolution.ProviderID, maxName) != nil:
		return Detail{}, operator.Refuse("a provider's ID is up to 255 bytes of UTF-8")
	}

	input := order.Resolve{Target: target, Resolution: resolution}
	input.ProviderID = strings.TrimSpace(input.ProviderID)
	if input.ProviderID != "" {
		if err := s.checkOperatorsID(ctx, &input); err != nil {
			return Detail{}, err
		}
	}
	c := change{target: target, input: input}
	if input.ProviderID != "" {
		c.onIDConflict = refuseTakenID
	}
	state, err := s.update(ctx, c)
	if err == nil && resolution.As == AsFailed {
		err = s.awaitLastTry(ctx, state, target)
	}
	if err != nil {
		return Detail{}, err
	}
	account := state.rules.Account
	if account != nil && target.IsPayment() && (state.Attempt.WantsCancel() || state.Attempt.AwaitsAudit()) {
		// If this fails, the record says so, and the resolver goes on.
		_ = s.round(account.Limiter.Foreground(ctx), target)
	}
	return s.detail(context.WithoutCancel(ctx), target)
}

// awaitLastTry brings the record up to date once no try of it can land. If ctx ends first, the
// resolver does that.
func (s *Service) awaitLastTry(ctx context.Context, state *snapshot, target order.Target) error {
	call, err := state.Unfinished(target)
	if err != nil || !call.LastDeadline().After(state.clock.Now) {
		return err
	}
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(call.LastDeadline().Sub(state.clock.Now) + time.Millisecond):
		_, err = s.update(ctx, change{target: target, input: order.Recompute{Source: order.FromOperator}})
		return err
	}
}

func refuseTakenID(owner ID) error { return operator.Refuse("that ID belongs to " + owner.String()) }

// checkOperatorsID holds the provider's ID in a resolution against other records and against the
// provider. It replaces an alias, such as a charge's ID, by the payment's own ID.
func (s *Service) checkOperatorsID(ctx context.Context, input *order.Resolve) error {
	state, err := s.load(ctx, input.Target)
	if err != nil {
		return err
	}
	call, err := state.Unfinished(input.Target)
	if err != nil {
		return err
	}
	providerName := call.Summary().Provider
	if input.Target.IsPayment() {
		err = s.checkNotTaken(ctx, input.Target.ID, providerName, input.ProviderID, refuseTakenID)
	} else {
		err = s.checkLabelNotTaken(ctx, call.Summary(), input.ProviderID)
	}
	account := s.rulesFor(ctx, providerName).Account
	if err != nil || account == nil || !account.Lookups || call.Kind == provider.Capture || call.Kind == provider.Cancel {
		return err
	}

	described := call.Describe()
	if !input.Target.IsPayment() {
		described.ProviderID = input.ProviderID
	} else {
		described = order.ByPaymentID(described, input.ProviderID)
	}
	updates, err := account.LookUp(account.Limiter.Foreground(ctx), described)
	if _, isBadInput := errors.AsType[*provider.InputError](err); isBadInput {
		return operator.Refuse(err.Error())
	}
	if err != nil {
		s.config.Logger.Warn("could not check an operator's ID with the provider", "id", input.Target.String(), "error", err)
		return nil
	}
	found, err := call.CheckLookup(updates)
	if err != nil {
		return operator.Refuse(input.ProviderID + " is not its ID: " + err.Error())
	}
	if found.State == provider.StateFailed || found.State == provider.StateCanceled {
		return operator.Refuse("the provider has " + input.ProviderID + " as " + string(found.State))
	}
	input.IDConfirmed = true
	if input.Target.IsPayment() {
		input.ProviderID = found.PaymentID
	}
	return nil
}

// checkLabelNotTaken is for a refund or a payout, which has its provider's ID as a label.
func (s *Service) checkLabelNotTaken(ctx context.Context, record *order.Summary, providerID string) error {
	other, err := s.firstLabelled(ctx, s.keyOf(record.Target()).Kind, record.Provider, store.Labels{ProviderID: providerID})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err == nil && other.Common().ID != record.ID {
		return operator.Refuse("that ID belongs to " + other.Common().ID)
	}
	return err
}

// Retry looks a payment or a refund up now, and resends it if that is safe. A payment's refunds and
// disputes are looked up too. A version above zero must still be the record's.
func (s *Service) Retry(ctx context.Context, id, by, reason string, version int) (Detail, error) {
	detail, err := s.Detail(ctx, id)
	if err != nil {
		return Detail{}, err
	}
	target := detail.call.Summary().Target()
	account, err := s.accounts.Get(ctx, detail.Common().Provider)
	if err != nil {
		return Detail{}, operator.Refuse("there are no credentials for the provider " + detail.Common().Provider + ": give the server's settings, with their secrets")
	}
	state, err := s.update(ctx, change{target: target, input: order.Retry{Target: target, By: by, Reason: reason, Version: store.Version(version)}})
	if err != nil {
		return Detail{}, err
	}
	call, err := state.Unfinished(target)
	if err != nil {
		return Detail{}, err
	}
	ctx = account.Limiter.Foreground(ctx)
	if call.Metadata().Due.IsZero() {
		_, err = s.refresh(ctx, account, order.Lookup{Asked: call})
	} else {
		err = s.round(ctx, target)
	}
	// An unsettled record shows by its status that nothing was learnt. A settled one would look confirmed.
	if err != nil && (!errors.Is(err, ErrLookup) || detail.call.Metadata().Due.IsZero()) {
		return Detail{}, err
	}
	return s.detail(ctx, target)
}
