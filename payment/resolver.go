package payment

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/internal/ratelimit"
	"github.com/idem/idem/store"
)

const (
	// roundsPerAccount is how many rounds one slow provider can have under way.
	roundsPerAccount = 16
	// roundLease covers a lookup. A send writes its own deadline.
	roundLease = longestSend + 5*time.Second
)

// noDetails is the digest of the continue that the resolver makes for a buyer.
var noDetails, _ = fingerprintOf(json.RawMessage(nil), "details") // null cannot fail

func (s *Service) newResolver(kind store.Kind) *queue.Worker {
	return queue.NewWorker(queue.WorkerConfig{
		DB: s.db, Kind: kind, Lease: roundLease, Limit: roundsPerAccount, Task: s.resolveDue, Logger: s.config.Logger,
		// A record of format 1 names no account until it is rewritten.
		Accepts: func(ctx context.Context, group queue.Group) bool {
			return group.Account == "" || s.accounts.Has(ctx, group.Account)
		},
	})
}

// resolveDue makes one round on a record that is due, and plans the next.
func (s *Service) resolveDue(ctx context.Context, stored store.Record) error {
	detail, err := s.detailOf(&stored)
	if err != nil {
		return err
	}
	end := order.EndRound{Target: detail.call.Summary().Target()}
	var roundErr error
	account, err := s.accounts.Get(ctx, detail.Common().Provider)
	if err != nil {
		// Once it is rewritten, only an instance that has the account takes it.
		end.Wait = time.Second
	} else {
		end.Wait = account.Limiter.Delay()
	}
	if end.Wait == 0 {
		roundErr = s.round(account.Limiter.Background(ctx), end.Target)
	}
	if busy, ok := errors.AsType[*ratelimit.BusyError](roundErr); ok {
		end.Wait = busy.RetryAfter
	}
	if errors.Is(roundErr, ErrLookup) {
		roundErr = nil
	}
	_, err = s.update(ctx, change{target: end.Target, input: end, rewrite: true})
	return errors.Join(roundErr, err)
}

// round uses what the provider offers, in turn: a resend under the same key, a lookup, and whatever
// the lookup has shown to be needed and safe.
func (s *Service) round(ctx context.Context, target order.Target) error {
	state, err := s.step(ctx, target, order.Resend{Target: target})
	if err != nil {
		return err
	}
	account := state.rules.Account
	if account == nil {
		return state.rules.NoAccount
	}
	if target.IsPayment() && state.Attempt.MustCloseLink() {
		if state, err = s.closeLink(ctx, account, state); err != nil {
			return err
		}
	}
	var auditErr error
	if target.IsPayment() && state.Attempt.AwaitsAudit() {
		audited, err := s.refresh(ctx, account, order.Lookup{Asked: state.Attempt.FullLookup(), Audit: true})
		if err == nil {
			state = audited.snapshot
		}
		auditErr = err
	}

	call, err := state.Unfinished(target)
	if err != nil || call.InFlight(state.clock.Now) || call.Phase == operation.Queued || call.Metadata().Due.IsZero() {
		return errors.Join(auditErr, err)
	}
	result, lookupErr := s.refresh(ctx, account, order.Lookup{Asked: call})
	if _, isBusy := errors.AsType[*ratelimit.BusyError](lookupErr); isBusy || lookupErr != nil && !errors.Is(lookupErr, ErrLookup) {
		return lookupErr
	}
	// Finding nothing does not show that an open operation had no effect.
	if result.found || call.Phase != operation.Open || call.Request.Inert {
		_, err = s.step(ctx, target, order.FollowLookup{Target: target, LookedUp: call.Operation, NoDetails: noDetails})
	}
	if err != nil {
		return err
	}
	return errors.Join(auditErr, lookupErr)
}

// step commits an input of the resolver's, and sends what it begins.
func (s *Service) step(ctx context.Context, target order.Target, input order.Input) (*snapshot, error) {
	state, err := s.update(ctx, change{target: target, input: input})
	if err != nil {
		return nil, err
	}
	return s.send(ctx, state)
}

// closeLink keeps a buyer from paying a link a second time. If the call has no verdict, the next
// round makes it again.
func (s *Service) closeLink(ctx context.Context, account *operation.Account, state *snapshot) (*snapshot, error) {
	call := state.Attempt.CloseLink()
	if err := account.Prepare(call.Operation, call.Describe()); err != nil {
		return nil, err
	}
	if call.Request.URL != "" {
		clock := state.clock.Advanced()
		call.Begin(clock.Now, account.Timeout)
		if reply := account.Send(ctx, call.Operation, call.Describe(), clock); reply.Open || reply.Retryable {
			return state, nil
		}
	}
	return s.update(ctx, change{target: order.Target{ID: state.ID}, input: order.LinkClosed{}})
}
