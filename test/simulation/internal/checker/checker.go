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

type judge struct {
	*History
	found []Violation
}

// Check returns all that went wrong in a run.
func Check(h *History) []Violation {
	j := &judge{History: h}
	j.runsOnce()
	j.sameKeys()
	j.ownResponses()
	j.answersLast()
	j.nothingInOutages()
	j.honestAnswers()
	j.requestsSettle()
	j.honestRecords()
	j.oneAttempt()
	j.refundsWithinCap()
	j.oneEffect()
	j.strangersOnce()
	j.recordsSettle()
	for i := range h.Accounts {
		j.sameKeysOnTheWire(&h.Accounts[i])
		j.safeResends(&h.Accounts[i])
	}
	return j.found
}

func (j *judge) broken(promise int, format string, args ...any) {
	if v := (Violation{promise, fmt.Sprintf(format, args...)}); !slices.Contains(j.found, v) {
		j.found = append(j.found, v)
	}
}

func (j *judge) inOutage(s Span) bool {
	return slices.ContainsFunc(j.Outages, func(o Span) bool { return s.From.After(o.From) && s.To.Before(o.To) })
}

// nothingInOutages is the second half of promise 4.
func (j *judge) nothingInOutages() {
	for _, x := range j.Exchanges {
		ran := slices.ContainsFunc(j.Runs, func(r Run) bool { return r.Exchange == x.ID })
		if j.inOutage(x.Span) && (x.Status != 503 || ran) {
			j.broken(4, "with the store down, %v got %d (its handler ran: %t)", x.Request, x.Status, ran)
		}
	}
	for _, c := range j.Commands {
		if j.inOutage(c.Span) && c.Reply != nil {
			j.broken(4, "with the store down, %s was acknowledged", c.Name)
		}
	}
}
