package simulation

import (
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// changeLate does to one of the account's payments what banks and card schemes do after the fact.
func (a *account) changeLate(r rng) {
	charges := a.State().Ledger.Charges()
	if len(charges) == 0 {
		return
	}
	changes := []func(rng, string){a.dispute, a.dispute, a.failRefund}
	if _, retries := a.Simulator.(sim.Retrier); retries {
		changes = append(changes, a.failCapture, a.failCapture, a.undo)
	}
	pick(r, changes...)(r, pick(r, charges...).Payment)
}

// apply notes a change unless the provider refused it, and then lets time pass, as it does between
// any two steps of a real dispute or retry.
func (a *account) apply(r rng, name, id string, err error) bool {
	if err != nil {
		return false
	}
	a.w.count(name, id)
	a.sendWebhooks()
	time.Sleep(pick(r, 2*time.Second, 2*time.Second, time.Minute))
	return true
}

func (a *account) dispute(r rng, payment string) {
	disputer := a.Simulator.(sim.Disputer)
	steps := map[string]func(string) error{"open": disputer.OpenDispute, "lost": disputer.LoseDispute, "won": disputer.WinDispute}
	courses := [][]string{{"open"}, {"open", "lost"}, {"open", "won"}, {"open", "lost", "won"}, {"open", "won", "lost"}}
	for _, status := range pick(r, courses...) {
		a.mu.Lock()
		err := steps[status](payment)
		if err == nil {
			a.disputes[payment] = status
		}
		a.mu.Unlock()
		if !a.apply(r, "dispute "+status, payment, err) {
			return
		}
	}
}

func (a *account) failRefund(r rng, payment string) {
	refunds := slices.DeleteFunc(a.State().Ledger.Movements(), func(m sim.Movement) bool { return m.Kind != sim.Refund || m.Payment != payment })
	if len(refunds) == 0 {
		return
	}
	refund := pick(r, refunds...).ID
	retrier, retries := a.Simulator.(sim.Retrier)
	if a.apply(r, "refund fails late", refund, a.FailRefund(refund)) && retries && r.chance(0.6) {
		a.apply(r, "refund is retried", refund, retrier.RetryRefund(refund))
	}
}

func (a *account) failCapture(r rng, payment string) {
	retrier := a.Simulator.(sim.Retrier)
	if a.apply(r, "capture fails late", payment, retrier.FailCapture(payment)) && r.chance(0.6) {
		a.apply(r, "capture is retried", payment, retrier.RetryCapture(payment, r.chance(0.5)))
	}
}

func (a *account) undo(r rng, payment string) {
	a.mu.Lock()
	err := a.Simulator.(sim.Undoer).Undo(payment)
	if err == nil {
		a.undone[payment] = time.Now()
	}
	a.mu.Unlock()
	a.apply(r, "payment is reversed", payment, err)
}
