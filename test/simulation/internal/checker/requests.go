package checker

import (
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

func (c *checker) run(id int) *Run { return &c.Runs[id-1] }

func (c *checker) released(request Request, from, to time.Time) bool {
	return slices.ContainsFunc(c.Verdicts, func(v Verdict) bool {
		return v.Request == request && v.As == "released" && !v.At.Before(from) && !v.At.After(to)
	})
}

// runsOnce is promise 1. Whatever the route, a request is charged once.
func (c *checker) runsOnce() {
	previous := map[Request]Run{}
	for _, r := range c.Runs {
		before, again := previous[r.Request]
		previous[r.Request] = r
		mayRerun := r.Resumable || before.Released || c.released(r.Request, before.From, r.From) || c.lostClaim(&before) || c.lostClaim(&r)
		if again && !mayRerun {
			c.broken(1, "%v ran twice, as runs %d and %d", r.Request, before.ID, r.ID)
		}
		if n := len(c.Charges(r.Reference)); n > 1 && !c.mayChargeAgain(&r) {
			c.broken(1, "%v was charged %d times", r.Request, n)
		}
	}
}

// mayChargeAgain reports whether a request's claim or its note of a call was lost, and its provider no
// longer knew its key when it ran again. Inside the provider's window it is charged once all the same.
func (c *checker) mayChargeAgain(r *Run) bool {
	charges := c.Charges(r.Reference)
	first, second := charges[0].Time, charges[1].Time
	lost := c.lostRequest(r.Request) || c.lostWrite(Span{first.Add(-sendTimeout), first})
	return lost && second.Sub(first) >= Window(c.Accounts[0].Kind, sim.OpCharge)-sendTimeout
}

// lostRequest reports whether the guard may have lost all that it knew of a request.
func (c *checker) lostRequest(request Request) bool {
	return slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Request == request && c.lostClaim(&r) })
}

// sameKeys is promise 2, as handlers see it.
func (c *checker) sameKeys() {
	type use struct {
		Request
		name string
	}
	keys, uses := map[use]string{}, map[string]use{}
	for _, r := range c.Runs {
		for name, key := range r.Keys {
			u := use{r.Request, name}
			if earlier, ok := keys[u]; ok && earlier != key {
				c.broken(2, "%v derived two keys", u)
			}
			if other, ok := uses[key]; ok && other != u {
				c.broken(2, "%v and %v derived one key", u, other)
			}
			keys[u] = key
			uses[key] = u
		}
	}
}

// ownResponses is promise 3.
func (c *checker) ownResponses() {
	for _, x := range c.Exchanges {
		if x.Run == 0 {
			continue
		}
		if r := c.run(x.Run); r.Request != x.Request || r.Payload != x.Payload {
			c.broken(3, "%v asked for %d, and got the response to %v for %d", x.Request, x.Payload, r.Request, r.Payload)
		}
	}
	for _, command := range c.Commands {
		if command.Reply != nil && command.Amount != 0 && command.Reply.Amount != command.Amount {
			c.broken(3, "%s asked for %d, and got the record for %d", command.Name, command.Amount, command.Reply.Amount)
		}
	}
}

func (x *Exchange) isVerdict() bool { return x.Run != 0 && (x.Status == 201 || x.Status == 402) }

// isKeptVerdict reports whether an exchange got a verdict whose write the store cannot have lost.
func (c *checker) isKeptVerdict(x *Exchange) bool {
	return x.isVerdict() && !c.lostWrite(Span{c.run(x.Run).To, x.To})
}

// answersLast is promise 4: a verdict that one client has seen is the only one there will ever be.
func (c *checker) answersLast() {
	for _, acknowledged := range c.Exchanges {
		if !c.isKeptVerdict(&acknowledged) {
			continue
		}
		for _, x := range c.Exchanges {
			if x.Request == acknowledged.Request && (c.isKeptVerdict(&x) || x.Last) && x.Run != acknowledged.Run {
				c.broken(4, "%v was given the response of run %d, and also a %d from run %d", x.Request, acknowledged.Run, x.Status, x.Run)
			}
		}
		for _, r := range c.Runs {
			if r.Request == acknowledged.Request && c.sentAfter(r.Exchange, acknowledged.To) {
				c.broken(4, "%v ran again after the response of run %d was acknowledged", r.Request, acknowledged.Run)
			}
		}
	}
}

func (c *checker) sentAfter(exchange int, t time.Time) bool {
	return slices.ContainsFunc(c.Exchanges, func(x Exchange) bool { return x.ID == exchange && x.From.After(t) })
}

// honestAnswers is promise 5 for requests.
func (c *checker) honestAnswers() {
	for _, x := range c.Exchanges {
		if x.Run == 0 {
			continue
		}
		r := c.run(x.Run)
		charges := c.Charges(r.Reference)
		switch charged := len(charges) > 0; {
		case x.Status == 201 && !charged:
			c.broken(5, "%v was told of a charge that was never made", x.Request)
		case x.Status == 402 && charged, x.Status == 429 && charged && charges[0].Time.Before(r.To) && !c.lostRequest(x.Request):
			c.broken(5, "%v was told %d, and it was charged", x.Request, x.Status)
		}
	}
	for _, x := range c.Exchanges {
		charged := slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Request == x.Request && len(c.Charges(r.Reference)) > 0 })
		shown := slices.ContainsFunc(c.Verdicts, func(v Verdict) bool { return v.Request == x.Request })
		if x.Last && charged && x.Status != 201 && !shown {
			c.broken(5, "%v was charged, ends as %d, and no operator was shown it", x.Request, x.Status)
		}
	}
}

func (c *checker) requestsSettle() {
	for _, x := range c.Exchanges {
		if x.Last && !x.isVerdict() && x.Status != 410 && (x.Run == 0 || x.Status != 502) {
			c.broken(Settling, "%v still gets %d", x.Request, x.Status)
		}
	}
	for _, request := range c.Unknown {
		c.broken(Settling, "%v is still unknown", request)
	}
}
