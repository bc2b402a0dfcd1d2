package claim

import (
	"context"
	"errors"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/store"
)

// The two contexts here do the work of four from package context, and live
// inside the Claim, which saves every request their allocations and a timer.

// detachedContext has its parent's values, and never ends.
type detachedContext struct{ parent context.Context }

func (*detachedContext) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*detachedContext) Done() <-chan struct{}       { return nil }
func (*detachedContext) Err() error                  { return nil }
func (d *detachedContext) Value(key any) any         { return d.parent.Value(key) }

// workContext is the context that a claim's work runs in.
type workContext Claim

type claimKey struct{}

// FromContext returns the claim whose work ctx belongs to, or nil.
func FromContext(ctx context.Context) *Claim {
	c, _ := ctx.Value(claimKey{}).(*Claim)
	return c
}

func (w *workContext) Deadline() (time.Time, bool) { return w.deadline, true }

func (w *workContext) Done() <-chan struct{} { return w.cancelable().Done() }

func (w *workContext) Err() error {
	cause := (*Claim)(w).stopCause()
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, context.DeadlineExceeded):
		return context.DeadlineExceeded
	default:
		return context.Canceled
	}
}

func (w *workContext) Value(key any) any {
	switch key {
	case claimKey{}:
		return (*Claim)(w)
	case downstream.ContextKey{}:
		return &w.Run
	case store.SessionKey{}:
		return &w.session
	}
	return w.cancelable().Value(key)
}

// cancelable returns the standard context behind w, which is made on first use.
// Children and context.Cause need one.
func (w *workContext) cancelable() context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.inner == nil {
		if w.inner, w.cancel = context.WithCancelCause(&w.detached); w.cause != nil {
			w.cancel(w.cause)
		}
	}
	return w.inner
}
