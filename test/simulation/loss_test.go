package simulation

import (
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// loseWrites takes the store back in time. In a failover the instances go on running, and in a
// restore from a backup they are stopped first.
func (w *world) loseWrites(r rng) {
	restores := r.chance(0.5)
	lost := pick(r, 10*time.Millisecond, 100*time.Millisecond, 2*time.Second, 40*time.Second)
	if restores {
		lost = time.Duration(r.Int64N(int64(time.Since(w.began) - time.Second)))
		w.disruption("restore from a backup", lost)
		for _, in := range w.allInstances() {
			in.die()
		}
	} else {
		w.disruption("failover", lost)
	}

	// Nothing goes back past the first start, at which the store learned of the handlers.
	span := since(time.Now().Add(-min(lost, time.Since(w.began)-time.Second)))
	before, after := w.database.rollBack(span.From)
	loss := &checker.Loss{Span: span, Before: versions(before), After: versions(after)}
	w.log("the payments and refunds go from", loss.Before, "to", loss.After)
	w.record(func(h *checker.History) { h.Loss = loss })

	if restores {
		for _, in := range w.allInstances() {
			in.restart()
		}
	}
}

// versions returns those of the payments and refunds in a copy of the store.
func versions(snapshot *database) map[string]int {
	found := map[string]int{}
	for _, record := range recordsOf(must(payment.New(snapshot, payment.Config{Logger: quiet}))) {
		found[record.ID] = record.Version
	}
	return found
}
