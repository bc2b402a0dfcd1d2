package checker

import (
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// sendTimeout is how long after its write a send may reach the provider.
const sendTimeout = 30 * time.Second

// Loss is a store's loss of all that was written in a span, by a failover or a restore. No design
// can act on what it has forgotten, so this file says what a loss excuses. All else stays promised.
type Loss struct {
	Span
	// Before and After have the version of each payment and refund, just before and just after it.
	Before, After map[string]int
}

// lostWrite reports whether a write that was made at some time in s may have been lost.
func (h *History) lostWrite(s Span) bool { return h.Loss != nil && h.Loss.overlaps(s) }

// rolledBack reports whether a payment or refund lost a change, if only its creation.
func (h *History) rolledBack(id string) bool {
	return h.Loss != nil && h.Loss.Before[id] != h.Loss.After[id]
}

// erased reports whether a payment or refund was lost whole. A repeat may have made it again.
func (h *History) erased(id string) bool { return h.rolledBack(id) && h.Loss.After[id] == 0 }

// lostClaim reports whether the guard may have lost the claim under which a handler ran.
func (h *History) lostClaim(r *Run) bool { return h.lostWrite(Span{r.Asked, r.From}) }

// lostCall reports whether idem may have lost what it wrote before it made a call.
func (h *History) lostCall(call *sim.Call) bool {
	return h.lostWrite(Span{call.Time.Add(-sendTimeout), call.Time}) ||
		slices.ContainsFunc(h.Runs, func(r Run) bool { return h.lostClaim(&r) && strings.Contains(call.Params, r.Reference) })
}

// lostSend reports whether a record may no longer show that something was sent for it. To lose only
// a resend or a reply does not count: the record then still says that the call may have arrived.
func (h *History) lostSend(r *Record) bool {
	if !h.rolledBack(r.ID) {
		return false
	}
	sent := map[string]bool{}
	for _, call := range h.account(r.Provider).Calls {
		if isWrite(&call) && !sent[call.Key] && h.lostCall(&call) {
			return true
		}
		if call.Key != "" && mayHaveActed(&call) {
			sent[call.Key] = true
		}
	}
	return h.erased(r.ID) || h.lostLink(r)
}

// lostLink reports whether idem called a payment failed, after it had lost the note that a buyer has its link.
func (h *History) lostLink(r *Record) bool {
	shown := slices.ContainsFunc(h.Commands, func(c Command) bool {
		return c.Reply != nil && c.Reply.ID == r.ID && c.Reply.Status == "requires_action" && c.From.Before(h.Loss.To) && c.Reply.Version > h.Loss.After[r.ID]
	})
	return shown && slices.ContainsFunc(h.Events, func(e Event) bool { return e.About != nil && e.About.ID == r.ID && e.Type == "payment.failed" })
}

// lostRefusal reports whether the store lost the note that a call never left, so that it was sent after all.
func (h *History) lostRefusal(seen observation) bool {
	return h.rolledBack(seen.ID) && seen.Version > h.Loss.After[seen.ID] && seen.Version <= h.Loss.Before[seen.ID] &&
		len(h.Moved(h.record(seen.ID)).until(h.Loss.To)) == 0
}

// lostCaptures reports whether a payment has lost one of several captures, which reconciliation lists.
func (h *History) lostCaptures(r *Record) bool {
	return r.MultipleCaptures && h.rolledBack(r.ID) && slices.ContainsFunc(h.Moved(r), func(m sim.Movement) bool {
		return slices.Contains(h.Differences, m.ID) || slices.Contains(h.Differences, r.ID)
	})
}

// lostRival reports whether a payment's order has another attempt that the store had lost. Once that
// is found again, the order may have no room for both.
func (h *History) lostRival(r *Record) bool {
	return slices.ContainsFunc(h.Records, func(other Record) bool {
		return other.isPayment() && other.Order == r.Order && other.ID != r.ID && h.lostSend(&other)
	})
}

// overCaptured reports whether captures that the store had lost let later ones pass the authorization,
// as PayPal allows. The payment is then flagged, and payment.mismatched takes the place of its other events.
func (h *History) overCaptured(r *Record) bool {
	return r.MultipleCaptures && h.lostSend(r) && h.Moved(r).of(sim.Charge).Net() > r.Amount
}

// kept reports whether idem acknowledged a webhook, and the store did not then lose it.
func (h *History) kept(w *Webhook) bool {
	return slices.ContainsFunc(w.Acknowledged, func(delivery Span) bool { return !h.lostWrite(delivery) })
}
