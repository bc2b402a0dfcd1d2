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
	if kind == "paypal" && operation != "charge" && operation != "continue" {
		return 45 * day
	}
	return map[string]time.Duration{"stripe": day, "adyen": 7 * day, "paypal": 6 * time.Hour, "square": time.Hour}[kind]
}

func movesMoney(c *sim.Call) bool { return c.Operation == "charge" || c.Operation == "refund" }
func sameWrite(a, b *sim.Call) bool {
	return a.Endpoint == b.Endpoint && a.Params == b.Params
}

// mayHaveActed takes the sender's view, to which a lost request and a lost reply look alike.
func mayHaveActed(c *sim.Call) bool {
	refused := c.Fault == "" && c.Status/100 == 4
	return c.Fault == sim.LoseRequest || c.Ran && !refused
}

// cleared reports whether, between two calls, an operator found that the first had no effect.
func (j *judge) cleared(first, next *sim.Call) bool {
	return slices.ContainsFunc(j.Findings, func(f Finding) bool {
		return f.As == "released" && strings.Contains(first.Params, f.Reference) && f.At.After(first.Time) && f.At.Before(next.Time)
	})
}

// sameKeysOnTheWire is promise 2, as a provider sees it.
func (j *judge) sameKeysOnTheWire(a *Account) {
	for i := range a.Calls {
		first := &a.Calls[i]
		for k := i + 1; k < len(a.Calls) && first.Key != ""; k++ {
			switch next := &a.Calls[k]; {
			case next.Key != first.Key && movesMoney(first) && sameWrite(first, next):
				j.broken(2, "%s %s was sent under two keys", a.Kind, first.Endpoint)
			case next.Key == first.Key && !sameWrite(first, next) && !j.cleared(first, next):
				j.broken(2, "%s got two different writes under the key %s", a.Kind, first.Key)
			}
		}
	}
}

// safeResends is promise 9.
func (j *judge) safeResends(a *Account) {
	for i := range a.Calls {
		first := &a.Calls[i]
		transition := first.Operation == "capture" || first.Operation == "cancel"
		if !mayHaveActed(first) || first.Key == "" && !movesMoney(first) && !transition {
			continue
		}
		lookedUp := false
		for k := i + 1; k < len(a.Calls); k++ {
			next := &a.Calls[k]
			lookedUp = lookedUp || next.Operation == "lookup" && next.Status == 200
			switch age := next.Time.Sub(first.Time); {
			case next.Key != first.Key || first.Key == "" && !sameWrite(first, next) || j.cleared(first, next):
			case first.Key != "" && age >= Window(a.Kind, first.Operation):
				j.broken(9, "%s got the key of a %s again after its window", a.Kind, first.Operation)
			case first.Key == "" && movesMoney(first):
				j.broken(9, "%s got a keyless %s twice", a.Kind, first.Operation)
			case first.Key == "" && !lookedUp:
				j.broken(9, "%s got a keyless %s again with no lookup", a.Kind, first.Operation)
			}
		}
	}
}
