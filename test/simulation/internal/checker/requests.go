package checker

import (
	"slices"
	"time"
)

func (j *judge) run(id int) *Run { return &j.Runs[id-1] }

func (j *judge) released(request Request, from, to time.Time) bool {
	return slices.ContainsFunc(j.Findings, func(f Finding) bool {
		return f.Request == request && f.As == "released" && !f.At.Before(from) && !f.At.After(to)
	})
}

// runsOnce is promise 1. Whatever the route, a request is charged once.
func (j *judge) runsOnce() {
	previous := map[Request]Run{}
	for _, r := range j.Runs {
		before, again := previous[r.Request]
		previous[r.Request] = r
		if again && !r.Resumable && !before.Released && !j.released(r.Request, before.From, r.From) {
			j.broken(1, "%v ran twice, as runs %d and %d", r.Request, before.ID, r.ID)
		}
		if n := len(j.Charges(r.Reference)); n > 1 {
			j.broken(1, "%v was charged %d times", r.Request, n)
		}
	}
}

// sameKeys is promise 2, as handlers see it.
func (j *judge) sameKeys() {
	type use struct {
		Request
		name string
	}
	keys, uses := map[use]string{}, map[string]use{}
	for _, r := range j.Runs {
		for name, key := range r.Keys {
			u := use{r.Request, name}
			if earlier, ok := keys[u]; ok && earlier != key {
				j.broken(2, "%v derived two keys", u)
			}
			if other, ok := uses[key]; ok && other != u {
				j.broken(2, "%v and %v derived one key", u, other)
			}
			keys[u], uses[key] = key, u
		}
	}
}

// ownResponses is promise 3.
func (j *judge) ownResponses() {
	for _, x := range j.Exchanges {
		if x.Run == 0 {
			continue
		}
		if r := j.run(x.Run); r.Request != x.Request || r.Payload != x.Payload {
			j.broken(3, "%v asked for %d, and got the response to %v for %d", x.Request, x.Payload, r.Request, r.Payload)
		}
	}
	for _, c := range j.Commands {
		if c.Reply != nil && c.Amount != 0 && c.Reply.Amount != c.Amount {
			j.broken(3, "%s asked for %d, and got the record for %d", c.Name, c.Amount, c.Reply.Amount)
		}
	}
}

func (x *Exchange) isVerdict() bool { return x.Run != 0 && (x.Status == 201 || x.Status == 402) }

// answersLast is promise 4: a verdict that one client has seen is the only one there will ever be.
func (j *judge) answersLast() {
	for _, told := range j.Exchanges {
		if !told.isVerdict() {
			continue
		}
		for _, x := range j.Exchanges {
			if x.Request == told.Request && (x.isVerdict() || x.Last) && x.Run != told.Run {
				j.broken(4, "%v was given the response of run %d, and also a %d from run %d", x.Request, told.Run, x.Status, x.Run)
			}
		}
		for _, r := range j.Runs {
			if r.Request == told.Request && j.sentAfter(r.Exchange, told.To) {
				j.broken(4, "%v ran again after the response of run %d was acknowledged", r.Request, told.Run)
			}
		}
	}
}

func (j *judge) sentAfter(exchange int, t time.Time) bool {
	return slices.ContainsFunc(j.Exchanges, func(x Exchange) bool { return x.ID == exchange && x.From.After(t) })
}

// honestAnswers is promise 5 for requests.
func (j *judge) honestAnswers() {
	for _, x := range j.Exchanges {
		if x.Run == 0 {
			continue
		}
		r := j.run(x.Run)
		charges := j.Charges(r.Reference)
		switch charged := len(charges) > 0; {
		case x.Status == 201 && !charged:
			j.broken(5, "%v was told of a charge that was never made", x.Request)
		case x.Status == 402 && charged, x.Status == 429 && charged && charges[0].Time.Before(r.To):
			j.broken(5, "%v was told %d, and it was charged", x.Request, x.Status)
		}
	}
	for _, x := range j.Exchanges {
		charged := slices.ContainsFunc(j.Runs, func(r Run) bool { return r.Request == x.Request && len(j.Charges(r.Reference)) > 0 })
		shown := slices.ContainsFunc(j.Findings, func(f Finding) bool { return f.Request == x.Request })
		if x.Last && charged && x.Status != 201 && !shown {
			j.broken(5, "%v was charged, ends as %d, and no operator was shown it", x.Request, x.Status)
		}
	}
}

func (j *judge) requestsSettle() {
	for _, x := range j.Exchanges {
		if x.Last && !x.isVerdict() && x.Status != 410 && (x.Run == 0 || x.Status != 502) {
			j.broken(Settling, "%v still gets %d", x.Request, x.Status)
		}
	}
	for _, request := range j.Unknown {
		j.broken(Settling, "%v is still unknown", request)
	}
}
