package batch

import "time"

const (
	// lag is a wait that shows the store to be behind. A burst that comes sooner is all queued.
	lag = maxWait / 8
	// period is how long finished calls are counted together.
	period = maxWait / 2
	// leastBacklog calls may always wait, however little the store has done of late.
	leastBacklog = 64
)

// pace follows how fast the store finishes calls. A slow store would else be given more than
// it can finish before those calls time out, and spend all its effort on them.
type pace struct {
	// moved is when a batch last ended, or work began after a rest. gap is the wait for that end.
	moved time.Time
	gap   time.Duration
	// current counts the calls finished from since on, and previous those of the period before.
	since             time.Time
	current, previous int
}

func (p *pace) finished(calls int, now time.Time) {
	p.gap = now.Sub(p.moved)
	p.moved = now
	p.current += calls
	if elapsed := now.Sub(p.since); elapsed >= period {
		p.previous = int(float64(p.current) * period.Seconds() / elapsed.Seconds())
		p.current = 0
		p.since = now
	}
}

// overloaded reports whether new work must be refused: the store is behind, and has more
// calls waiting than it has finished in the last second or two.
func (b *Batcher) overloaded() bool {
	q, p := &b.queue, &b.pace
	if b.underWay+len(q.updates)+len(q.creates) < max(leastBacklog, p.previous+p.current) {
		return false
	}
	return p.gap > lag || time.Since(p.moved) > lag || len(q.creates) > 0 && time.Since(q.creates[0].queued) > lag
}
