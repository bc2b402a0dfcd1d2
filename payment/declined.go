package payment

import (
	"context"
	"errors"
	"time"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/retry"
)

// payMakingRoom starts an attempt. If declined attempts hold its room, it first cancels them, and
// waits up to the send timeout for the provider to confirm that.
func (s *Service) payMakingRoom(ctx context.Context, c change) (*snapshot, error) {
	deadline := time.Now().Add(s.config.SendTimeout)
	for tries := 0; ; tries++ {
		state, err := s.call(ctx, c)
		blocked, isBlocked := errors.AsType[*order.MustCancelError](err)
		if !isBlocked {
			return state, err
		}
		refusal := blocked.Unwrap()
		if tries > 0 {
			select {
			case <-ctx.Done():
				return nil, refusal
			case <-time.After(min(retry.Backoff(tries, 50*time.Millisecond, time.Second), time.Until(deadline))):
			}
		}
		if !time.Now().Before(deadline) {
			return nil, refusal
		}
		for _, id := range blocked.Attempts {
			s.cancelDeclined(ctx, id, deadline)
		}
	}
}

// cancelDeclined waits for a cancel only until the deadline. Whether it worked shows in the order.
func (s *Service) cancelDeclined(ctx context.Context, id ID, deadline time.Time) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = s.call(ctx, change{target: order.Target{ID: id}, input: order.Cancel{OnlyIfDeclined: true}})
	}()
	select {
	case <-done:
	case <-time.After(time.Until(deadline)):
	}
}
