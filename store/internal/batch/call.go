package batch

import (
	"cmp"
	"time"

	"github.com/idem/idem/store"
)

// Call is one Put, or one Commit if Also is not empty.
type Call struct {
	First store.Write
	Also  []store.Write
	// Was is the body that a rewrite expects to find.
	Was []byte
	// Result is what the store holds under the first write's key afterwards.
	Result store.Result

	// others receives what is stored under each key of Also, if the call is a read.
	others []store.Result
	err    error
	load   load
	queued time.Time
	// duplicates are concurrent creates of the same key. At most one of them all can
	// win, so they are not tried and get this call's outcome.
	duplicates []*Call
	untried    bool
	done       chan struct{}
}

func (b *Batcher) newCall(request *Call) *Call {
	c, reused := b.spare.Get().(*Call)
	if !reused {
		c = &Call{done: make(chan struct{}, 1)}
	}
	*c = Call{First: request.First, Also: request.Also, Was: request.Was, others: request.others, done: c.done}
	c.load = load{writes: 1 + len(c.Also), bytes: c.Bytes()}
	return c
}

func (b *Batcher) recycle(c *Call) {
	*c = Call{done: c.done}
	b.spare.Put(c)
}

// finish hands c back to its caller, who may reuse it at once.
func (c *Call) finish() {
	for _, duplicate := range c.duplicates {
		duplicate.Result, duplicate.err = c.Result, c.err
		duplicate.untried = true
		duplicate.finish()
	}
	c.done <- struct{}{}
}

// Bytes is the size of the call's bodies.
func (c *Call) Bytes() int {
	size := len(c.First.Body) + len(c.Was)
	for i := range c.Also {
		size += len(c.Also[i].Body)
	}
	return size
}

func (c *Call) onlyCreates() bool { return c.First.Expect == 0 && len(c.Also) == 0 }

func byKey(a, b *Call) int {
	return cmp.Or(cmp.Compare(a.First.Kind, b.First.Kind), cmp.Compare(a.First.ID, b.First.ID))
}
