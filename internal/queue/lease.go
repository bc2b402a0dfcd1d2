package queue

import (
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/internal/effect"
)

var errLeaseLost = errors.New("another instance has taken the event")

// holder keeps a message leased while its handler runs, and stores the handler's effects as they happen.
type holder struct {
	q *Queue
	// leased is a copy, since the handler may change its own.
	leased  Message
	effects *effect.Journal
	// writing is a lock, which keeps an older list of effects from overwriting a newer one.
	writing chan struct{}
	// fence ends the handler's context.
	fence context.CancelCauseFunc
}

// renew stores the effects so far, with a whole lease. It keeps the version, so that it cannot get in
// the way of the write that ends the try.
func (h *holder) renew(ctx context.Context) error {
	h.writing <- struct{}{}
	defer func() { <-h.writing }()
	m := h.leased
	m.Effects = h.effects.Encode()
	w, err := h.q.write(&m, m.Record.Version, messageLease)
	if err != nil {
		return err
	}
	stored, err := h.q.config.DB.Put(ctx, w)
	if err != nil {
		return fmt.Errorf("the store failed: %w", err)
	}
	if stored.Version != w.Version {
		h.fence(errLeaseLost)
		return errLeaseLost
	}
	return nil
}
