package claim

import "sync/atomic"

// Replays count as frequent once more than three requests in four have been repeats for a while.
const (
	replayThreshold = 32
	newKeyWeight    = 3
)

// replayDetector tells when requests are mostly repeats, as after an outage. A read then answers them for
// less than a refused write does, and leaves the store's writers to new work.
type replayDetector struct{ level atomic.Int32 }

func (d *replayDetector) frequent() bool { return d.level.Load() >= replayThreshold }

// note may lose a count to a race, which does no harm.
func (d *replayDetector) note(repeat bool) {
	was := d.level.Load()
	step := int32(-newKeyWeight)
	if repeat {
		step = 1
	}
	if level := min(max(was+step, 0), 2*replayThreshold); level != was {
		d.level.Store(level)
	}
}
