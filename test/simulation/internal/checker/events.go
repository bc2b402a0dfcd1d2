package checker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// change is what one of idem's own events reports. A payment has at most one dispute here.
type change struct{ record, eventType, capture string }

// oneIDForEachChange is promises 8 and 12: an ID names one change, and a change has one ID.
func (c *checker) oneIDForEachChange() {
	first, ids := map[string]*Event{}, map[change][]string{}
	for i := range c.Events {
		e := &c.Events[i]
		earlier := first[e.ID]
		if earlier == nil {
			first[e.ID] = e
			if e.isOwn() {
				ids[e.change()] = append(ids[e.change()], e.ID)
			}
		} else if e.change() != earlier.change() || e.Data != earlier.Data && c.Loss == nil {
			c.broken(12, "the ID %s names %v, and also %v", e.ID, earlier.change(), e.change())
		}
	}
	promise := 8
	if c.Loss != nil {
		promise = 12
	}
	for change, ids := range ids {
		if len(ids) > c.occurrences(first[ids[0]]) {
			c.broken(promise, "%v was emitted under %d IDs", change, len(ids))
		}
	}
}

func (e *Event) change() change {
	if e.About == nil {
		return change{record: e.PaidOrder, eventType: e.Type}
	}
	if e.Type == "payment.captured" {
		return change{e.About.ID, e.Type, cmp.Or(e.About.Capture.ProviderID, e.About.Capture.ID)}
	}
	return change{e.About.ID, e.Type, e.About.Capture.ID}
}

// isOwn reports whether an event is idem's, and not a provider's.
func (e *Event) isOwn() bool { return e.About != nil || e.PaidOrder != "" }

// occurrences returns how often the change that an event reports can have happened.
func (c *checker) occurrences(e *Event) int {
	if e.PaidOrder != "" {
		return 1
	}
	r := c.record(e.About.ID)
	if r == nil {
		r = e.About
	}
	switch e.Type {
	case "payment.captured":
		// Stripe reports only the sum of the captures, so those that the store has lost have no names.
		if e.change().capture == "" && c.rolledBack(r.ID) {
			return len(c.Moved(r))
		}
		return 1
	case "payment.capture_failed":
		// A capture that the store has lost is no longer among the record's.
		if c.rolledBack(r.ID) {
			return max(1, len(r.Captures)) + len(c.Moved(r).failures())
		}
		return len(r.Captures) + len(c.Moved(r).failures())
	case "payment.disputed", "payment.dispute_lost":
		return max(1, len(c.ledgerOf(r).of(sim.Reversal)))
	case "refund.succeeded":
		return max(1, len(c.Moved(r).of(sim.Refund)))
	case "refund.failed":
		return max(1, len(c.Moved(r).failures()))
	default:
		return 1
	}
}

func (c *checker) handled(r *Record, eventTypes ...string) bool {
	return slices.ContainsFunc(c.Events, func(e Event) bool {
		return e.Handled && e.About != nil && (e.About.ID == r.ID || r.supersedes(e.About)) && slices.Contains(eventTypes, e.Type)
	})
}

// predatesAdoption reports whether a refund was made before idem adopted its payment, and so is no change.
func (c *checker) predatesAdoption(r *Record) bool {
	_, adopted := c.Adoptions[r.Payment]
	return adopted && r.Case == "" && len(c.Moved(r).until(c.firstSeen(c.record(r.Payment)))) > 0
}

// adoptedWith reports whether payment.adopted showed a dispute as it ends, which is then no change.
func (c *checker) adoptedWith(r *Record, dispute Part) bool {
	return slices.ContainsFunc(c.Events, func(e Event) bool {
		return e.Handled && e.Type == "payment.adopted" && e.About.ID == r.ID && slices.Contains(e.About.Disputes, dispute)
	})
}

// changesAreHandled is promise 10 for idem's own events, whichever instances were running.
func (c *checker) changesAreHandled(r *Record) {
	_, adopted := c.Adoptions[r.ID]
	eventTypes := []string{"payment." + r.Status}
	switch {
	case r.IsRefund():
		eventTypes = []string{"refund." + r.Status}
	case r.isPayout():
		eventTypes = []string{"payout." + r.Status}
	case adopted && r.Status == "succeeded":
		eventTypes = []string{"payment.adopted"}
	case c.overCaptured(r):
		eventTypes = append(eventTypes, "payment.mismatched")
	case r.Status == "succeeded" && c.explains(r, "duplicate"):
		eventTypes = append(eventTypes, "payment.duplicate")
	}
	if r.Status != "in_progress" && !c.predatesAdoption(r) && !c.handled(r, eventTypes...) {
		c.broken(10, "%s of %s was never handled", eventTypes[0], r.ID)
	}
	if adopted && c.handled(r, "payment.succeeded") {
		c.broken(8, "%s was adopted, and payment.succeeded ships it again", r.ID)
	}
	for _, dispute := range r.Disputes {
		eventType := map[string]string{"open": "payment.disputed", "lost": "payment.dispute_lost", "won": "payment.dispute_won"}[dispute.Status]
		if !c.handled(r, eventType) && !c.adoptedWith(r, dispute) {
			c.broken(10, "%s of %s was never handled", eventType, r.ID)
		}
	}
}

// externalEventsComeOnce is promise 8 for the providers' own events, which come out as they are.
func (c *checker) externalEventsComeOnce(a *Account) {
	left, seen := map[string]int{}, map[string]bool{}
	for _, w := range a.Webhooks {
		left[a.Kind+"."+w.Type]++
	}
	for _, e := range c.Events {
		if e.isOwn() || e.Account != a.Name || seen[e.ID] {
			continue
		}
		seen[e.ID] = true
		left[e.Type]--
		if left[e.Type] < 0 {
			c.broken(8, "%s had more effects than the provider had such events", e.Type)
		}
	}
}

// externalEventsAreHandled is promise 10 for payments that idem has no record of.
func (c *checker) externalEventsAreHandled(a *Account) {
	for _, m := range a.Ledger {
		if len(c.Adoptions) > 0 || !slices.Contains(a.External, m.Payment) || !c.informed(a, m.Payment) {
			continue
		}
		if !slices.ContainsFunc(c.Events, func(e Event) bool { return e.Handled && strings.Contains(e.Data, idInWebhooks(a, m)) }) {
			c.broken(10, "every webhook was acknowledged, and %s %s was never handled", m.Kind, m.ID)
		}
	}
}

// idInWebhooks allows for Adyen, which reports an automatic capture only as the authorization.
func idInWebhooks(a *Account, m sim.Movement) string {
	if a.Kind == "adyen" && m.Kind == sim.Charge {
		return m.Payment
	}
	return m.ID
}

// recoveryTime is how long a kill may hold up a backlog: one lease, and the first retry's pause.
const recoveryTime = 45 * time.Second

// backlogDrains is promise 10 for a long queue, which nobody is shown while it drains.
func (c *checker) backlogDrains() {
	if c.DrainStart.IsZero() {
		return
	}
	gap := Span{From: c.DrainStart}
	for _, e := range c.Events {
		if e.At.Before(c.DrainStart) {
			continue
		}
		gap.To = e.At
		allowed := recoveryTime
		for _, kill := range c.Disruptions {
			if gap.contains(kill) {
				allowed += recoveryTime
			}
		}
		if wait := gap.To.Sub(gap.From); wait > allowed {
			c.broken(10, "a backlog stood still for %s before %s", wait.Round(time.Second), e.Type)
		}
		gap.From = e.At
	}
}
