package checker

import (
	"slices"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// oneEffect is promise 8 for idem's own records: each change is told at least once, under one ID.
func (j *judge) oneEffect() {
	type change struct{ record, eventType string }
	ids, handled, contents := map[change]string{}, map[change]bool{}, map[string]string{}
	for _, e := range j.Events {
		if earlier, ok := contents[e.ID]; ok && earlier != e.Type+e.Data {
			j.broken(8, "two events have the ID %s", e.ID)
		}
		contents[e.ID] = e.Type + e.Data
		if e.About == nil || e.Type == "payment.capture_failed" { // each capture can fail
			continue
		}
		c := change{e.About.ID, e.Type}
		if id, ok := ids[c]; ok && id != e.ID {
			j.broken(8, "%v was told under two IDs", c)
		}
		ids[c], handled[c] = e.ID, handled[c] || e.Handled
	}
	for _, r := range j.Records {
		c := change{r.ID, "refund." + r.Status}
		if r.Payment == "" {
			c.eventType = "payment." + r.Status
		}
		if r.Status != "in_progress" && !handled[c] {
			j.broken(8, "%v was never told", c)
		}
		if r.Payment == "" && r.Refunded > total(j.refundsOf(&r)) {
			j.broken(8, "%s counts %d refunded, of %d", r.ID, r.Refunded, total(j.refundsOf(&r)))
		}
	}
}

// strangersOnce is promises 8 and 4 for the providers' own events, which come out as they are.
func (j *judge) strangersOnce() {
	for _, a := range j.Accounts {
		left, seen := map[string]int{}, map[string]bool{}
		for _, w := range a.Webhooks {
			left[a.Kind+"."+w.Type]++
		}
		for _, e := range j.Events {
			if e.About != nil || e.Account != a.Name || seen[e.ID] {
				continue
			}
			seen[e.ID] = true
			if left[e.Type]--; left[e.Type] < 0 {
				j.broken(8, "%s had more effects than the provider had such events", e.Type)
			}
		}
		if len(j.Commands) > 0 || !a.allAcknowledged() {
			continue
		}
		for _, m := range a.Ledger {
			told := slices.ContainsFunc(j.Events, func(e Event) bool { return e.Handled && strings.Contains(e.Data, idInWebhooks(&a, m)) })
			if !told {
				j.broken(4, "every webhook was acknowledged, and %s %s was never handled", m.Kind, m.ID)
			}
		}
	}
}

// idInWebhooks allows for Adyen, which tells of an automatic capture only as the authorization.
func idInWebhooks(a *Account, m sim.Movement) string {
	if a.Kind == "adyen" && m.Kind == sim.Charge {
		return m.Payment
	}
	return m.ID
}
