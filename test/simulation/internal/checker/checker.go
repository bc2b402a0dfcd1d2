package checker

import (
	"fmt"
	"slices"
)

// Settling stands in for a promise's number where things did not settle once faults had stopped.
const Settling = 0

// Violation is one broken promise.
type Violation struct {
	Promise int
	What    string
}

func (v Violation) String() string {
	if v.Promise == Settling {
		return "settling: " + v.What
	}
	return fmt.Sprintf("promise %d: %s", v.Promise, v.What)
}

type checker struct {
	*History
	observations []observation
	found        []Violation
}

// Check returns all that went wrong in a run.
func Check(h *History) []Violation {
	c := &checker{History: h, observations: h.observe()}
	c.nothingInOutages()

	c.runsOnce()
	c.sameKeys()
	c.ownResponses()
	c.answersLast()
	c.honestAnswers()
	c.requestsSettle()
	c.checkoutsChargeOnce()

	c.honestRecords()
	c.oneAttempt()
	c.ordersWithinTotal()
	c.capturesWithinAuthorization()
	c.refundsWithinCap()
	c.oneIDForEachChange()
	c.backlogDrains()
	for i := range h.Records {
		r := &h.Records[i]
		c.failsOnlyByVerdict(r)
		c.changesAreHandled(r)
		if r.isPayout() {
			c.paidOutOnce(r)
			c.payoutSettles(r)
			continue
		}
		c.settles(r)
		c.amountsAreTrue(r)
		c.capturesAreTrue(r)
		c.paidOrdersShip(r)
		c.shipsOnce(r)
	}
	for i := range h.Accounts {
		a := &h.Accounts[i]
		c.sameKeysOnTheWire(a)
		c.safeResends(a)
		c.chargesAreAccountedFor(a)
		c.payoutsAreAccountedFor(a)
		c.externalEventsComeOnce(a)
		c.externalEventsAreHandled(a)
	}
	return c.found
}

func (c *checker) broken(promise int, format string, args ...any) {
	v := Violation{promise, fmt.Sprintf(format, args...)}
	if !slices.Contains(c.found, v) {
		c.found = append(c.found, v)
	}
}

func (c *checker) inOutage(s Span) bool {
	return slices.ContainsFunc(c.Outages, func(o Span) bool { return s.From.After(o.From) && s.To.Before(o.To) })
}

// nothingInOutages is the second half of promise 4.
func (c *checker) nothingInOutages() {
	for _, x := range c.Exchanges {
		ran := slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Exchange == x.ID })
		if c.inOutage(x.Span) && (x.Status != 503 || ran) {
			c.broken(4, "with the store down, %v got %d (its handler ran: %t)", x.Request, x.Status, ran)
		}
	}
	for _, command := range c.Commands {
		if c.inOutage(command.Span) && command.Reply != nil {
			c.broken(4, "with the store down, %s was acknowledged", command.Name)
		}
	}
}
