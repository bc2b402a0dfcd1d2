package queue

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/store"
)

const (
	// probePause bounds how long a destination's recovery can go unnoticed.
	probePause = 30 * time.Second
	// There are several probes, since any one message may fail for a reason of its own.
	probeCount = 3
	// outageMessages is how many new messages must fail in a row, if none says that the receiver is unavailable.
	outageMessages = 3
)

var errStopping = errors.New("the instance is stopping")

// outages tells a destination that is down from a message that fails. While one is down, a few of its
// messages are probes, which are tried often. The others back off, until a success makes them all due.
type outages struct {
	mu sync.Mutex
	by map[string]*health
}

// health is what this instance has seen of a destination since its last success.
type health struct {
	lastSuccess time.Time
	// newFailures counts messages that failed for the first time, and refusals any [event.ErrUnavailable].
	newFailures, refusals int
	// probes has the last try of each probe, by record ID.
	probes map[string]time.Time
}

func (o *outages) of(destination string) *health {
	if o.by[destination] == nil {
		if o.by == nil {
			o.by = map[string]*health{}
		}
		o.by[destination] = &health{probes: map[string]time.Time{}}
	}
	return o.by[destination]
}

// failed notes a failed try, and reports whether its message is now a probe. Only a message whose
// backoff has grown long becomes one.
func (o *outages) failed(m *Message, cause error, longBackoff bool) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	h := o.of(m.Destination)
	unavailable := errors.Is(cause, event.ErrUnavailable)
	if unavailable {
		h.refusals++
	}
	if m.state.FirstFailure.IsZero() {
		h.newFailures++
	}
	// Another message has succeeded since this one last failed, so the fault may be its own.
	if !longBackoff || h.lastSuccess.After(m.state.LastFailure) {
		return false
	}

	maps.DeleteFunc(h.probes, func(_ string, tried time.Time) bool { return time.Since(tried) > 4*probePause })
	isDown := unavailable || h.newFailures >= outageMessages || len(h.probes) > 0
	if !m.state.Probe && (!isDown || len(h.probes) >= probeCount) {
		return false
	}
	h.probes[m.ID] = time.Now()
	return true
}

// succeeded notes a success, and reports whether it ends an outage.
func (o *outages) succeeded(m *Message) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	h := o.of(m.Destination)
	wasDown := m.state.Probe || len(h.probes) > 0
	clear(h.probes)
	*h = health{lastSuccess: time.Now(), probes: h.probes}
	return wasDown
}

// isRefusingAll reports whether a destination has been unavailable for so many tries in a row.
func (o *outages) isRefusingAll(destination string, tries int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.of(destination).refusals >= tries
}

// retryBacklog makes every message due that failed before its destination recovered.
func (q *Queue) retryBacklog(ctx context.Context, destination string, recoveredAt, now time.Time) error {
	notDueYet := store.Query{Overdue: true, OrLater: true, After: store.Cursor{Due: now}}
	return q.each(ctx, notDueYet, func(ctx context.Context, m *Message) error {
		if q.reminders.isStopping() {
			return errStopping
		}
		backingOff := m.Failures > 0 && !m.wasLeased() && !m.state.Postponed
		if m.Destination != destination || !backingOff || !m.Record.Updated.Before(recoveredAt) {
			return nil
		}
		// This try comes early, so it is not one of the message's thirty.
		m.Failures = max(m.Failures-1, 1)
		m.state.Probe = false
		_, err := q.save(ctx, m, 0)
		return err
	})
}
