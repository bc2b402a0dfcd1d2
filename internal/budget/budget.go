// Package budget bounds the bytes that are held in memory at once.
package budget

import (
	"context"
	"sync/atomic"
	"time"
)

// Budget counts bytes against a limit.
type Budget struct {
	limit int64
	used  atomic.Int64
	// overdrawn says that one share is going past the limit.
	overdrawn atomic.Bool
}

// New returns a budget of limit bytes.
func New(limit int64) *Budget { return &Budget{limit: limit} }

// Used returns the bytes that shares hold now.
func (b *Budget) Used() int64 { return b.used.Load() }

// Share returns an empty share of the budget.
func (b *Budget) Share() Share { return Share{budget: b} }

// Share is what one goroutine holds of a budget.
type Share struct {
	budget    *Budget
	held      int64
	overdraws bool
}

// Take adds n bytes to the share if they fit. A large share is refused before the budget is used
// up, so that uploads which never finish leave room for small calls.
func (s *Share) Take(n int) bool {
	held := s.held + int64(n)
	used := s.budget.used.Add(int64(n))
	if !s.budget.allows(held, used) {
		s.budget.used.Add(-int64(n))
		return false
	}
	s.held = held
	return true
}

// allows reports whether one share may hold so much, when all of them together use so much. Each
// class of size keeps an eighth of the budget that no larger share can take.
func (b *Budget) allows(held, used int64) bool {
	eighth := b.limit / 8
	switch {
	// A share that is nearly alone may have it all, or the largest body might never fit.
	case held <= 64<<10, used-held <= eighth:
		return used <= b.limit
	case held <= 256<<10:
		return used <= 7*eighth
	case held <= 1<<20:
		return used <= 6*eighth
	}
	return used <= 5*eighth
}

// Await adds n bytes that may not be refused, but can wait until they fit or ctx
// ends. One share at a time need not wait, so that some share always finishes.
func (s *Share) Await(ctx context.Context, n int) {
	for !s.Take(n) {
		s.overdraws = s.overdraws || s.budget.overdrawn.CompareAndSwap(false, true)
		if s.overdraws || ctx.Err() != nil {
			s.Overdraw(n)
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Overdraw adds n bytes that are in memory already, such as a finished response.
// New work is shed until they are given back.
func (s *Share) Overdraw(n int) {
	s.budget.used.Add(int64(n))
	s.held += int64(n)
}

// Release gives everything back.
func (s *Share) Release() {
	if s.held != 0 {
		s.budget.used.Add(-s.held)
	}
	if s.overdraws {
		s.budget.overdrawn.Store(false)
	}
	*s = s.budget.Share()
}
