package queue_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
)

func TestWholeBacklogComesWithinAMinuteOfRecovery(t *testing.T) {
	for _, c := range []struct {
		cause    error
		messages int
		outage   time.Duration
		restart  bool
	}{
		{event.ErrUnavailable, 50, 30 * time.Minute, false},
		{event.ErrUnavailable, 1, 30 * time.Minute, false},
		{event.ErrUnavailable, 50, 3 * time.Hour, true},
		{errors.New("the receiver answered 500"), 50, 30 * time.Minute, false},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			inRig(t, func(r *rig) {
				var tries atomic.Int64
				began := time.Now()
				handle := func(context.Context, *queue.Message) error {
					if time.Since(began) > c.outage {
						return nil
					}
					tries.Add(1)
					return c.cause
				}
				r.start(handle)
				in := r.start(handle)
				for i := range c.messages {
					in.addLine(fmt.Sprint("k", i), 2)
				}
				backlogs := func() []queue.Backlog {
					all, err := in.Backlogs(r.Context(), operator.LongWait)
					require.NoError(r, err)
					return all
				}
				r.after(14 * time.Minute)
				assert.Empty(r, backlogs())

				assert.Empty(r, r.after(c.outage-14*time.Minute))
				late := backlogs()
				require.Len(r, late, 1)
				assert.Equal(r, "default", late[0].Destination)
				assert.EqualValues(r, 2*c.messages, late[0].Messages)
				assert.WithinDuration(r, began, late[0].Oldest, 0)
				assert.Less(r, tries.Load(), int64(15*c.messages)+int64(c.outage/(5*time.Second)), "all but a few back off")

				if c.restart {
					r.instances[0].stop()
					in.stop()
					r.start(handle)
				}
				assert.Len(r, r.after(time.Minute), 2*c.messages)
				assert.Empty(r, backlogs())
			})
		})
	}
}

func TestMessageThatAloneIsRefusedKeepsItsBackoff(t *testing.T) {
	inRig(t, func(r *rig) {
		var tries atomic.Int64
		in := r.start(func(_ context.Context, m *queue.Message) error {
			if m.ID != "refused" {
				return nil
			}
			tries.Add(1)
			return event.ErrUnavailable
		})
		in.add(single("refused"))
		for i := range 360 {
			in.add(single(fmt.Sprint(i)))
			r.after(10 * time.Second)
		}
		assert.Less(r, tries.Load(), int64(15))
	})
}

func TestProbeBecomesADeadLetterAfterThreeDays(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(func(context.Context, *queue.Message) error { return event.ErrUnavailable })
		in.add(single("e"))
		r.after(3*day - time.Minute)
		assert.Equal(r, queue.StatusQueued, in.get("e").Status())
		r.after(2 * time.Minute)
		assert.Equal(r, queue.Dead, in.get("e").End)
		assert.Less(r, len(in.get("e").History), 10)
	})
}

func TestUnavailableReceiverIsNotFlooded(t *testing.T) {
	inRig(t, func(r *rig) {
		producer := r.open(nil)
		for i := range 2000 {
			producer.add(single(fmt.Sprint(i)))
		}
		var tries atomic.Int64
		r.start(func(context.Context, *queue.Message) error { tries.Add(1); return event.ErrUnavailable })
		r.after(5 * time.Second)
		assert.Less(r, tries.Load(), int64(500))
	})
}
