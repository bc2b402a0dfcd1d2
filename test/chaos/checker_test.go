package chaos

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

const (
	doubleCharge    = "double charge"
	doubledCall     = "doubled call through the proxy"
	overRefund      = "over-refund"
	lostAck         = "lost acknowledgement"
	doubledEffect   = "doubled effect"
	doubledDelivery = "doubled delivery"
	falseSuccess    = "false success"
	falseRefusal    = "false refusal"
	unlisted        = "lost in a restore, and not listed"
	undelivered     = "undelivered"
	unsettled       = "unsettled"
)

// findings has the cases of each kind of violation.
type findings map[string][]string

func (f findings) add(kind, format string, args ...any) {
	f[kind] = append(f[kind], fmt.Sprintf(format, args...))
}

// check finds what must never be true, at any moment.
func (e *evidence) check() findings {
	f := findings{}
	e.checkLedgers(f)
	e.checkRequests(f)
	e.checkProxiedCalls(f)
	e.checkRecords(f)
	e.checkDeliveries(f)
	for _, refusal := range e.refusals {
		f.add(falseRefusal, "%s", refusal)
	}
	return f
}

func (e *evidence) checkLedgers(f findings) {
	type refund struct {
		payment string
		amount  int64
	}
	charged, refunded, balance := map[int64]bool{}, map[refund]bool{}, map[string]int64{}
	paidOut := map[int64]bool{}
	for _, m := range e.movements {
		if m.Kind == sim.Payout {
			if paidOut[m.Amount] {
				f.add(doubledEffect, "the payout of %d was made again by %s", m.Amount, m.ID)
			}
			paidOut[m.Amount] = true
			continue
		}
		if m.Kind == sim.Charge {
			if charged[m.Amount] {
				f.add(doubleCharge, "the order of %d was charged again by %s", m.Amount, m.Payment)
			}
			charged[m.Amount] = true
			balance[m.Payment] += m.Amount
			continue
		}
		if refunded[refund{m.Payment, m.Amount}] {
			f.add(doubledEffect, "the refund of %d on %s was made again", m.Amount, m.Payment)
		}
		refunded[refund{m.Payment, m.Amount}] = true
		if balance[m.Payment] -= m.Amount; balance[m.Payment] < 0 {
			f.add(overRefund, "%s has given back %d too much", m.Payment, -balance[m.Payment])
		}
	}
	// The simulators have a cap of their own, which must never be what saves idem.
	for _, c := range e.calls {
		if c.Operation == "refund" && strings.Contains(c.Error, "more than is left") {
			f.add(overRefund, "the provider had to refuse %s", c.Params)
		}
	}
}

func (e *evidence) checkRequests(f findings) {
	for key, origins := range e.runs {
		// A resumable route's effects are keyed by the origin, so it may run again under the same.
		// So may any request that a restore has lost.
		effects := origins
		if strings.HasPrefix(key, "resume") || e.loss.keys[key] {
			effects = slices.Compact(slices.Clone(origins))
		}
		if len(effects) > 1 {
			f.add(doubledEffect, "%s ran with the origins %q", key, origins)
		}
	}
	for key, responses := range e.responses {
		for _, response := range responses {
			if response != e.replays[key] {
				f.add(lostAck, "%s got %q, and later %q", key, response, e.replays[key])
			}
		}
	}
}

func (e *evidence) checkProxiedCalls(f findings) {
	charged, payments := map[int64]bool{}, map[string]bool{}
	for _, m := range e.proxiedCharges {
		if charged[m.Amount] {
			f.add(doubledCall, "the job of %d was charged again by %s", m.Amount, m.Payment)
		}
		charged[m.Amount], payments[m.Payment] = true, true
	}
	for key, responses := range e.responses {
		if strings.HasPrefix(key, proxied) && !payments[recordIn(reply{body: responses[0]}).ID] {
			f.add(falseSuccess, "%s is in no ledger", key)
		}
	}
}

func (e *evidence) checkRecords(f findings) {
	moved := e.moved()
	for path, acknowledged := range e.records {
		now := e.readBack[path]
		for _, then := range acknowledged {
			if now.ID != then.ID || then.Status == "succeeded" && now != then {
				f.add(lostAck, "%s was %v, and later %v", path, then, now)
			}
		}
		if now.Status == "succeeded" && moved[now.ProviderID] == "" {
			f.add(falseSuccess, "%s is in no ledger", path)
		}
	}
	for _, gone := range e.loss.gone {
		if gone.Status == "succeeded" && !e.loss.listed[gone.ProviderID] {
			f.add(unlisted, "%v", gone)
		}
	}
}

func (e *evidence) checkDeliveries(f findings) {
	moved, webhookIDs := e.moved(), map[string]string{}
	for _, d := range e.deliveries {
		change := d.Type + " of " + d.Data.ID
		if first := webhookIDs[change]; first != "" && first != d.WebhookID {
			f.add(doubledDelivery, "%s came as %s and as %s", change, first, d.WebhookID)
		}
		webhookIDs[change] = d.WebhookID
		if slices.Contains([]string{"payment.succeeded", "refund.succeeded", "payout.succeeded"}, d.Type) && moved[d.Data.ProviderID] != d.Type {
			f.add(falseSuccess, "%s is in no ledger", change)
		}
	}
}

// moved returns, by the provider's ID, the type of event that each movement calls for.
func (e *evidence) moved() map[string]string {
	moved := map[string]string{}
	for _, m := range e.movements {
		if m.Kind == sim.Charge {
			moved[m.Payment] = "payment.succeeded"
		} else {
			moved[m.ID] = string(m.Kind) + ".succeeded"
		}
	}
	return moved
}

// outstanding finds what the receiver must yet hear, once the faults are over.
func (e *evidence) outstanding() findings {
	f, heard, ended := findings{}, map[string]bool{}, map[string]bool{}
	for _, d := range e.deliveries {
		heard[d.Type+d.Data.ID], heard[d.Type+d.Data.ProviderID] = true, true
		ended[d.Data.ID] = ended[d.Data.ID] || d.Data.Status == "succeeded" || d.Data.Status == "failed"
	}
	for id, eventType := range e.moved() {
		if !heard[eventType+id] {
			f.add(undelivered, "%s of %s", eventType, id)
		}
	}
	for id := range e.events {
		if !heard["stripe.payment_intent.succeeded"+id] {
			f.add(lostAck, "the webhook %s was never handed on", id)
		}
	}
	for _, acknowledged := range e.records {
		if !ended[acknowledged[0].ID] {
			f.add(unsettled, "%s", acknowledged[0].ID)
		}
	}
	return f
}
