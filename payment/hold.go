package payment

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// runHold keeps an order's events waiting for as long as one run of a guarded handler goes on.
type runHold struct {
	service *Service
	handler effect.Handler
	target  order.Target
	hold    order.Hold
}

// joinGuardedRun makes a change an effect of the guarded request that ctx belongs to, if any. If
// that request's handler is in this process, the change also gets a hold, which the caller must watch.
func (s *Service) joinGuardedRun(ctx context.Context, c *change) (*runHold, error) {
	run := effect.FromContext(ctx)
	if run == nil {
		return nil, nil
	}
	for _, name := range c.effectNames() {
		if err := run.Record(ctx, name); err != nil {
			return nil, err
		}
	}
	handler, inProcess := run.(effect.Handler)
	if !inProcess {
		return nil, nil
	}
	hold := order.Hold{Token: int64(store.NewVersion()), Request: handler.Request(), InTransaction: handler.InTransaction()}
	c.input = order.Guarded{Input: c.input, Target: c.target, Hold: hold, Lease: handler.Lease()}
	return &runHold{service: s, handler: handler, target: c.target, hold: hold}, nil
}

// effectNames returns the names to which a later run is held. An order's name is enough where its
// rules allow only one charge. Whatever moves more money under each new ID is named by that ID.
func (c *change) effectNames() []string {
	if !c.target.IsPayment() {
		return []string{c.target.String()}
	}
	names := []string{c.target.OrderID()}
	if pay, ok := c.input.(order.Pay); ok && pay.OrderTotal != 0 {
		names = append(names, c.target.String())
	}
	if capture, ok := c.input.(order.StartCapture); ok && capture.Partial {
		names = append(names, c.target.CaptureID(capture.ID))
	}
	return names
}

// watch follows the run, once state has been committed with the hold.
func (h *runHold) watch(ctx context.Context, state *snapshot) {
	holds := state.Record.Holds
	if i := slices.IndexFunc(holds, func(hold order.Hold) bool { return hold.Token == h.hold.Token }); i >= 0 {
		h.hold = holds[i]
	}
	// The hold stops new tries at the success event. One that is under way must end before this run
	// can commit, or nobody could tell whether it found the run's rows.
	if h.hold.SuccessEvent != "" {
		if err := h.service.events.Resume(ctx, h.target.OrderStoreID()); err != nil {
			h.service.config.Logger.Warn("could not wait for an order's event", "id", h.target.String(), "error", err)
		}
	}
	if !h.handler.Watch(h) {
		h.end(context.WithoutCancel(ctx), order.NoTransaction)
	}
}

// Renewed implements [effect.Watcher].
func (h *runHold) Renewed(ctx context.Context) {
	input := order.RenewHold{Token: h.hold.Token, Lease: h.handler.Lease(), InTransaction: h.handler.InTransaction()}
	if _, err := h.service.update(ctx, change{target: h.target, input: input}); err != nil {
		h.service.config.Logger.Warn("could not keep an order's events waiting for its request", "id", h.target.String(), "error", err)
	}
}

// Ended implements [effect.Watcher].
func (h *runHold) Ended(ctx context.Context, rolledBack bool) {
	switch {
	case rolledBack:
		h.end(ctx, order.RolledBack)
	case h.handler.InTransaction():
		h.end(ctx, order.Committed)
	default:
		h.end(ctx, order.NoTransaction)
	}
}

func (h *runHold) end(ctx context.Context, transaction order.Transaction) {
	s := h.service
	limit, cancel := context.WithTimeout(ctx, h.handler.Lease())
	defer cancel()
	state, err := retry.Write(limit, func() (*snapshot, error) {
		return s.endHold(ctx, h.hold, transaction)
	})
	if err == nil && state.Record.Events > 0 && state.heldFor() == 0 {
		err = s.events.Resume(ctx, h.target.OrderStoreID())
	}
	if err != nil {
		s.config.Logger.Warn("an order's events will wait until its request's lease lapses", "id", h.target.String(), "error", err)
	}
}

func (s *Service) endHold(ctx context.Context, hold order.Hold, transaction order.Transaction) (*snapshot, error) {
	input := order.EndHold{Hold: hold, Transaction: transaction}
	if transaction == order.Committed && hold.SuccessEvent != "" {
		willCome, err := s.events.WillCome(ctx, s.eventID(hold.SuccessEvent))
		if err != nil {
			return nil, err
		}
		// A handler that fails while its row is missing will find the row on its next try.
		input.EventWillComeAgain = willCome
	}
	target, _ := order.ParseTarget(hold.Record)
	return s.update(ctx, change{target: target, input: input})
}

// noteEventFindsRows takes a rollback off the attention list, if m is the success event and this try
// still has its lease. It is for a try that has seen a later run's commit, as every try after it will.
func (s *Service) noteEventFindsRows(ctx context.Context, target order.Target, m *queue.Message) error {
	// Another destination may have finished with its copy too early.
	if !strings.HasSuffix(m.Event.Type, "."+string(Succeeded)) || len(m.Copies) > 0 {
		return nil
	}
	stored, err := s.events.Get(ctx, m.ID)
	if stored == nil || stored.Record.Version != m.Record.Version {
		return err
	}
	_, err = s.update(ctx, change{target: target, input: order.EventFindsRows{Target: target}})
	return err
}

// endLapsedHolds ends the holds of runs that never said how they ended, as after a crash. It returns
// the order as it then stands.
func (s *Service) endLapsedHolds(ctx context.Context, target order.Target, state *snapshot) (*snapshot, error) {
	if len(state.Record.Holds) == 0 || state.heldFor() > 0 {
		return state, nil
	}
	for _, hold := range state.Record.Holds {
		transaction, err := s.transactionOf(ctx, &hold)
		if err != nil {
			return nil, err
		}
		if _, err := s.endHold(ctx, hold, transaction); err != nil {
			return nil, err
		}
	}
	// A retry may have taken the request over meanwhile, with a hold of its own.
	return s.load(ctx, target)
}

// transactionOf reads from a request's record how its transaction ended, since the two commit together.
func (s *Service) transactionOf(ctx context.Context, hold *order.Hold) (order.Transaction, error) {
	if !hold.InTransaction {
		return order.NoTransaction, nil
	}
	committed, err := claim.Committed(ctx, s.db, hold.Request)
	switch {
	case errors.Is(err, ErrNotFound):
		return order.NoTransaction, nil
	case err != nil:
		return order.NoTransaction, err
	case committed:
		return order.Committed, nil
	default:
		return order.RolledBack, nil
	}
}
