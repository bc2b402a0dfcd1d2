package claim

import (
	"context"
	"fmt"
	"time"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/store"
)

var errTimeout = fmt.Errorf("the route's timeout passed: %w", context.DeadlineExceeded)

// workContext is a standard context with a deadline, which is made only when the work first needs
// it. To make it for every request costs a new key on the memory store about a fifth more CPU.
type workContext Claim

func (w *workContext) Deadline() (time.Time, bool) { return w.session.Deadline, true }
func (w *workContext) Done() <-chan struct{}       { return w.standard().Done() }
func (w *workContext) Err() error                  { return w.standard().Err() }

func (w *workContext) Value(key any) any {
	switch key.(type) {
	case effect.ContextKey:
		return (*Claim)(w)
	case effect.KeysContextKey:
		return &w.Run
	case store.SessionKey:
		return &w.session
	}
	return w.standard().Value(key)
}

func (w *workContext) standard() context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.work == nil {
		w.work, w.cancel = context.WithDeadlineCause(w.detached, w.session.Deadline, errTimeout)
		if w.closed {
			w.cancel()
		}
	}
	return w.work
}
