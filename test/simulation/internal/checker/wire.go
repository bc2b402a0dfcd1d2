package checker

import (
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// Window returns how long a provider is sure to remember the key of an operation.
func Window(kind, operation string) time.Duration {
	const day = 24 * time.Hour
	if kind == "paypal" && operation != sim.OpCharge && operation != sim.OpContinue {
		return 45 * day
	}
	return map[string]time.Duration{"stripe": day, "adyen": 7 * day, "paypal": 6 * time.Hour, "square": time.Hour}[kind]
}

func isWrite(c *sim.Call) bool { return c.Operation != sim.OpLookup && c.Operation != sim.OpToken }

func movesMoney(c *sim.Call) bool {
	return c.Operation == sim.OpCharge || c.Operation == sim.OpRefund || c.Operation == sim.OpPayout
}

// refusesRepeats reports whether a call is a PayPal payout, whose batch ID does the job of a key.
func refusesRepeats(a *Account, c *sim.Call) bool {
	return a.Kind == "paypal" && c.Operation == sim.OpPayout
}

func sameWrite(a, b *sim.Call) bool {
	return a.Endpoint == b.Endpoint && a.Params == b.Params
}

// mayHaveActed takes the sender's view, to which a lost request and a lost reply look alike.
func mayHaveActed(c *sim.Call) bool {
	refused := c.Fault == "" && c.Status/100 == 4
	return c.Fault == sim.LoseRequest || c.Ran && !refused
}

// cleared reports whether, between two calls, an operator found that the first had no effect.
func (c *checker) cleared(first, next *sim.Call) bool {
	return slices.ContainsFunc(c.Verdicts, func(v Verdict) bool {
		return v.As == "released" && strings.Contains(first.Params, v.Reference) && v.At.After(first.Time) && v.At.Before(next.Time)
	})
}

// sameKeysOnTheWire is promise 2, as a provider sees it.
func (c *checker) sameKeysOnTheWire(a *Account) {
	for i := range a.Calls {
		first := &a.Calls[i]
		for k := i + 1; k < len(a.Calls) && first.Key != ""; k++ {
			switch next := &a.Calls[k]; {
			case next.Key != first.Key && movesMoney(first) && sameWrite(first, next):
				c.broken(2, "%s %s was sent under two keys", a.Kind, first.Endpoint)
			case next.Key == first.Key && !sameWrite(first, next) && !c.cleared(first, next) && !c.lostCall(first):
				c.broken(2, "%s got two different writes under the key %s", a.Kind, first.Key)
			}
		}
	}
}

// closesPaidLink reports whether a call disables a link that has been paid. That cancels nothing,
// and is safe to repeat.
func closesPaidLink(a *Account, call *sim.Call) bool {
	return strings.HasSuffix(call.Endpoint, "/link/disable") && len(Movements(a.Ledger).of(sim.Charge).until(call.Time)) > 0
}

// safeResends is promise 9.
func (c *checker) safeResends(a *Account) {
	for i := range a.Calls {
		first := &a.Calls[i]
		transition := first.Operation == sim.OpCapture || first.Operation == sim.OpCancel
		if !mayHaveActed(first) || c.lostCall(first) || closesPaidLink(a, first) || refusesRepeats(a, first) || first.Key == "" && !movesMoney(first) && !transition {
			continue
		}
		lookedUp := false
		for k := i + 1; k < len(a.Calls); k++ {
			next := &a.Calls[k]
			lookedUp = lookedUp || next.Operation == sim.OpLookup && next.Status == 200
			if next.Key != first.Key || first.Key == "" && !sameWrite(first, next) || c.cleared(first, next) {
				continue
			}
			switch {
			case first.Key != "" && next.Time.Sub(first.Time) >= Window(a.Kind, first.Operation):
				c.broken(9, "%s got the key of a %s again after its window", a.Kind, first.Operation)
			case first.Key == "" && movesMoney(first):
				c.broken(9, "%s got a keyless %s twice", a.Kind, first.Operation)
			case first.Key == "" && !lookedUp:
				c.broken(9, "%s got a keyless %s again with no lookup", a.Kind, first.Operation)
			}
		}
	}
}
