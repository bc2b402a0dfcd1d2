package queue

import (
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/lease"
	"github.com/idem/idem/store"
)

var errLeaseLost = errors.New("another instance has taken the event")

// holder keeps a message leased while its handler runs, and stores the handler's effects as they happen.
type holder struct {
	q *Queue
	// leased is a copy, since the handler may change its own.
	leased  Message
	effects *effect.Journal
	lease.Holder
	// fence ends the handler's context.
	fence context.CancelCauseFunc
}

// runningWrite returns the write that stores the effects so far, with a whole lease.
func (h *holder) runningWrite() (store.Write, error) {
	m := h.leased
	m.Effects = h.effects.Encode()
	return h.q.write(&m, 0, messageLease)
}

// check ends the handler's context if a write has found the lease lost.
func (h *holder) check(err error) error {
	if errors.Is(err, lease.ErrLost) {
		h.fence(errLeaseLost)
		return errLeaseLost
	}
	if err != nil {
		return fmt.Errorf("the event's record could not be updated: %w", err)
	}
	return nil
}
