package claim

import "sync/atomic"

// A storm is on once more than three requests in four have been repeats for a while.
const (
	stormLevel    = 32
	newKeyCalmsBy = 3
)

// storm tells when requests are mostly repeats, as after an outage. A read then answers them for
// less than a refused write does, and leaves the store's writers to new work.
type storm struct{ level atomic.Int32 }

func (s *storm) on() bool { return s.level.Load() >= stormLevel }

// note may lose a count to a race, which does no harm.
func (s *storm) note(repeat bool) {
	was, step := s.level.Load(), int32(-newKeyCalmsBy)
	if repeat {
		step = 1
	}
	if level := min(max(was+step, 0), 2*stormLevel); level != was {
		s.level.Store(level)
	}
}
