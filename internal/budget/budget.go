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

// Take adds n bytes to the share if they fit.
func (s *Share) Take(n int) bool {
	if s.budget.used.Add(int64(n)) > s.budget.limit {
		s.budget.used.Add(-int64(n))
		return false
	}
	s.held += int64(n)
	return true
}

// Await adds n bytes that may not be refused, but can wait until they fit or ctx
// ends. One share at a time need not wait, so that some share always finishes.
func (s *Share) Await(ctx context.Context, n int) {
	for !s.Take(n) {
		if s.overdraws = s.overdraws || s.budget.overdrawn.CompareAndSwap(false, true); s.overdraws || ctx.Err() != nil {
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
	s.held, s.overdraws = 0, false
}
