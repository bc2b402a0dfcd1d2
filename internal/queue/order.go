package queue

import (
	"context"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// The messages of one ordering key and one destination are a line, and take turns by three rules:
//
//  1. A message runs only if, once leased, it is the first unfinished one of its line.
//  2. A message that waits has no due time, and costs nothing. The commit that makes it wait leaves a
//     reminder, unless the message before it is already marked as followed.
//  3. A reminder stays until the line's first message is marked as followed. The commit that ends such
//     a message leaves a new reminder.
//
// So after a crash at any point, something that will start the next message is due within one lease.

const (
	// shortLine is how many messages of a line are stored as due. Most find that it is their turn, which
	// is cheaper than a reminder. Later ones are stored as waiting, so that a burst is not leased twice.
	shortLine = 8

	// replayPause is how often a replayed message looks whether a later one is still running.
	replayPause = time.Second
	// longestResume is how long Resume waits for a try that is under way.
	longestResume = 3 * time.Second
)

// first returns the record of a line's first unfinished message, or nil.
func (q *Queue) first(ctx context.Context, line string) (*store.Record, error) {
	page, err := q.config.DB.List(ctx, store.Query{Kind: q.config.Kind, Labels: store.Labels{Reference: line}, Limit: 1})
	if len(page) == 0 {
		return nil, err
	}
	return &page[0], nil
}

// Idle reports whether a destination has no unfinished message of an ordering key.
func (q *Queue) Idle(ctx context.Context, orderingKey, address string) (bool, error) {
	for _, address := range q.destinations.known().addressesOf(address) {
		first, err := q.first(ctx, lineOf(orderingKey, address))
		if first != nil || err != nil {
			return false, err
		}
	}
	return true, nil
}

// IsFirst reports whether m is still the first unfinished message of its line.
func (q *Queue) IsFirst(ctx context.Context, m *Message) (bool, error) {
	first, err := q.first(ctx, m.line())
	return first != nil && first.ID == m.ID, err
}

// scheduled selects the unfinished messages of a line that are not waiting.
func scheduled(line string) store.Query {
	return store.Query{Labels: store.Labels{Reference: line}, Overdue: true, OrLater: true}
}

// awaitTurn reports whether a leased message may run now. If not, it has put the message back.
func (q *Queue) awaitTurn(ctx context.Context, m *Message) (bool, error) {
	if m.OrderingKey == "" || m.Sequence == 1 && !m.state.Replayed {
		return true, nil
	}
	isFirst, err := q.IsFirst(ctx, m)
	if err != nil {
		return false, err
	}
	if !isFirst {
		return false, q.park(ctx, m)
	}
	if !m.state.Replayed {
		return true, nil
	}

	// A later message that has not started will see this one and wait. One that has must finish first.
	for other, err := range q.List(ctx, scheduled(m.line())) {
		if err != nil {
			return false, err
		}
		if other.ID != m.ID && other.wasLeased() {
			m.unstart()
			_, err := q.save(ctx, m, replayPause)
			return false, err
		}
	}
	return true, nil
}

// awaitMovedLines is awaitTurn for the lines that a destination has taken over from removed ones.
func (q *Queue) awaitMovedLines(ctx context.Context, m *Message) (bool, error) {
	for _, address := range q.destinations.known().addressesOf(m.Destination) {
		if address == m.Destination {
			continue
		}
		other, err := q.firstMessage(ctx, lineOf(m.OrderingKey, address))
		if err != nil {
			return false, err
		}
		if other != nil && other.Sequence < m.Sequence {
			m.unstart()
			_, err := q.save(ctx, m, min(max(time.Since(m.Record.Created)/4, replayPause), probePause))
			return false, err
		}
	}
	return true, nil
}

// park makes a message wait for its turn.
func (q *Queue) park(ctx context.Context, m *Message) error {
	m.unstart()
	m.Waiting = true
	b := q.newBatch()
	b.remind(nextMessage, m.line(), store.AtOnce)
	if err := b.add(m, 0); err != nil {
		return err
	}
	_, err := b.save(ctx)
	return err
}

// startNext starts the message that was waiting for one that has just ended.
func (q *Queue) startNext(ctx context.Context, ended *Message) error {
	next, err := q.firstMessage(ctx, ended.line())
	if next == nil || !next.Waiting {
		return err
	}
	_, err = q.unpark(ctx, next)
	return err
}

func (q *Queue) firstMessage(ctx context.Context, line string) (*Message, error) {
	if line == "" {
		return nil, nil
	}
	first, err := q.first(ctx, line)
	if first == nil {
		return nil, err
	}
	return Decode(*first)
}

func (q *Queue) unpark(ctx context.Context, m *Message) (bool, error) {
	m.Waiting = false
	m.state.Followed = true
	b := q.newBatch()
	defer b.release()
	if err := b.addToRun(ctx, m); err != nil {
		return false, err
	}
	return b.save(ctx)
}

// watchFirst makes sure that a line's first message is due and marked as followed. It reports whether
// it must look again, as it must while that message is running.
func (q *Queue) watchFirst(ctx context.Context, line string, now time.Time) (again bool, err error) {
	m, err := q.firstMessage(ctx, line)
	var saved bool
	switch {
	case m == nil:
		return false, err
	case m.Waiting:
		saved, err = q.unpark(ctx, m)
	case m.state.Followed:
		return false, nil
	case m.isRunning(now):
		return true, nil
	default:
		m.state.Followed = true
		saved, err = q.save(ctx, m, m.Record.Due.Sub(now))
	}
	return !saved, err
}

// Resume makes the postponed messages of an ordering key due now. If one is running, Resume waits a
// few seconds for that try, since its handler may be about to postpone it.
func (q *Queue) Resume(ctx context.Context, orderingKey string) error {
	lines := []string{orderingKey}
	for _, e := range q.destinations.known().Entries {
		if e.Address != DefaultDestination {
			lines = append(lines, lineOf(orderingKey, e.Address))
		}
	}
	began := time.Now()
	for tries := 0; ; tries++ {
		var again bool
		var err error
		for i := 0; i < len(lines) && err == nil; i++ {
			var running bool
			running, err = q.resumeIdle(ctx, lines[i])
			again = again || running
		}
		if !again || err != nil || time.Since(began) > longestResume {
			return err
		}
		if !sleep(ctx, retry.Backoff(tries, 5*time.Millisecond, 250*time.Millisecond)) {
			return ctx.Err()
		}
	}
}

func (q *Queue) resumeIdle(ctx context.Context, line string) (again bool, err error) {
	for m, err := range q.List(ctx, scheduled(line)) {
		if err != nil {
			return false, err
		}
		if m.wasLeased() {
			again = true
		} else if m.state.Postponed {
			m.state.Postponed = false
			saved, err := q.save(ctx, m, 0)
			if err != nil {
				return false, err
			}
			again = again || !saved
		}
	}
	return again, nil
}
