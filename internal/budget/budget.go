// Package budget bounds the bytes that are held in memory at once.
package budget

import "sync/atomic"

// Budget counts bytes against a limit. It never blocks.
type Budget struct {
	limit int64
	used  atomic.Int64
}

// New returns a budget of limit bytes.
func New(limit int64) *Budget { return &Budget{limit: limit} }

// Used returns the bytes that shares hold now.
func (b *Budget) Used() int64 { return b.used.Load() }

// Share returns an empty share of the budget.
func (b *Budget) Share() Share { return Share{budget: b} }

// Share is what one goroutine holds of a budget.
type Share struct {
	budget *Budget
	held   int64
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

// Overdraw adds n bytes that cannot be refused, such as a finished response.
// New work is shed until they are given back.
func (s *Share) Overdraw(n int) {
	s.budget.used.Add(int64(n))
	s.held += int64(n)
}

// Release gives everything back.
func (s *Share) Release() {
	s.budget.used.Add(-s.held)
	s.held = 0
}
