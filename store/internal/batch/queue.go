package batch

import (
	"slices"
	"time"

	"github.com/idem/idem/store"
)

// The most that a batch holds, unless it is a single call. Bytes count bodies.
const (
	MaxWrites = 256
	MaxBytes  = 4 << 20
)

var (
	batchLimit = load{writes: MaxWrites, bytes: MaxBytes}
	// Updates renew and complete work that has begun, so they still find room
	// when new work is turned away.
	createLimit = load{writes: 8192, bytes: 64 << 20}
	updateLimit = createLimit.plus(createLimit)
)

// load is the size of one or more calls.
type load struct{ writes, bytes int }

func (l load) plus(m load) load  { return load{l.writes + m.writes, l.bytes + m.bytes} }
func (l load) minus(m load) load { return load{l.writes - m.writes, l.bytes - m.bytes} }

// admits reports whether more fits under limit. Anything fits on its own.
func (l load) admits(more, limit load) bool {
	sum := l.plus(more)
	return l.writes == 0 || sum.writes <= limit.writes && sum.bytes <= limit.bytes
}

// queue holds waiting calls, oldest first.
type queue struct {
	updates, creates []*Call
	load             load
	// owners says which call writes each key of the batch being taken.
	owners map[store.Key]*Call
}

// push adds c and reports whether there was room.
func (q *queue) push(c *Call) bool {
	waiting, limit := &q.updates, updateLimit
	if c.First.Expect == 0 {
		waiting, limit = &q.creates, createLimit
	}
	if !q.load.admits(c.load, limit) {
		return false
	}
	c.queued = time.Now()
	*waiting = append(*waiting, c)
	q.load = q.load.plus(c.load)
	return true
}

// take removes and returns the next batch, which is nil if nothing is queued.
func (q *queue) take() []*Call {
	if q.load.writes == 0 {
		return nil
	}
	if q.owners == nil {
		q.owners = map[store.Key]*Call{}
	}
	defer clear(q.owners)

	calls := make([]*Call, 0, min(q.load.writes, MaxWrites))
	var taken load
	full := false
	q.remove(func(c *Call) bool {
		// Nothing overtakes a call that does not fit, so a large one gets its turn.
		full = full || !taken.admits(c.load, batchLimit)
		if full {
			return false
		}
		if owner := q.owners[c.First.Key]; owner != nil && owner.onlyCreates() && c.onlyCreates() {
			owner.duplicates = append(owner.duplicates, c)
			return true
		}
		if !q.own(c) {
			return false
		}
		calls = append(calls, c)
		taken = taken.plus(c.load)
		return true
	})
	return calls
}

// own reserves c's keys in the batch, unless another call has one of them.
func (q *queue) own(c *Call) bool {
	owned := func(w store.Write) bool { return q.owners[w.Key] != nil }
	if owned(c.First) || slices.ContainsFunc(c.Also, owned) {
		return false
	}
	q.owners[c.First.Key] = c
	for i := range c.Also {
		q.owners[c.Also[i].Key] = c
	}
	return true
}

// fail removes the calls that match and finishes them with err.
func (q *queue) fail(err error, match func(*Call) bool) {
	var failed []*Call
	q.remove(func(c *Call) bool {
		if !match(c) {
			return false
		}
		failed = append(failed, c)
		return true
	})
	finishAll(failed, err)
}

// remove offers pick every call, updates first, and drops those that it picks.
func (q *queue) remove(pick func(*Call) bool) {
	for _, waiting := range []*[]*Call{&q.updates, &q.creates} {
		*waiting = slices.DeleteFunc(*waiting, func(c *Call) bool {
			picked := pick(c)
			if picked {
				q.load = q.load.minus(c.load)
			}
			return picked
		})
	}
}
