package claim

import (
	"context"
	"errors"
	"time"
)

// workContext carries a claim, and gives its timeout the look of a deadline
// without a second timer.
type workContext struct {
	context.Context
	claim    *Claim
	deadline time.Time
}

type claimKey struct{}

// FromContext returns the claim whose work ctx belongs to, or nil.
func FromContext(ctx context.Context) *Claim {
	c, _ := ctx.Value(claimKey{}).(*Claim)
	return c
}

func (w *workContext) Deadline() (time.Time, bool) { return w.deadline, true }

func (w *workContext) Err() error {
	err := w.Context.Err()
	if err != nil && errors.Is(context.Cause(w.Context), errTimeout) {
		return context.DeadlineExceeded
	}
	return err
}

func (w *workContext) Value(key any) any {
	if key == (claimKey{}) {
		return w.claim
	}
	return w.Context.Value(key)
}
