package claim

import (
	"cmp"
	"context"
	"time"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/store"
)

const (
	firstPoll = 2 * time.Millisecond
	lastPoll  = 100 * time.Millisecond

	// largeBody takes longer to parse than a store takes to answer.
	largeBody = 64 << 10

	reasonLapsed  = "its holder stopped renewing the lease"
	reasonTooLate = "a retry came after a provider may have forgotten its keys"
)

// Request is a piece of work that someone asks for.
type Request struct {
	Identity
	Subject fingerprint.Subject
	Policy  *Policy
}

// Repeat is what a request finds when it may not run.
type Repeat struct {
	Verdict   Verdict
	Response  Response
	Key       store.Key
	FirstSeen time.Time
	// Expires is when the record ends or, while the request runs, its lease.
	Expires time.Time
	// Resolved is an operator's finding about a request that is Gone.
	Resolved Outcome
}

// candidate is a request with its fingerprints. The sum is taken only if needed.
type candidate struct {
	*Request
	exact fingerprint.Exact
	sum   fingerprint.Sum
}

func (a *candidate) takeSum() (err error) {
	if a.sum == (fingerprint.Sum{}) {
		a.sum, err = a.Subject.Sum()
	}
	return err
}

// Acquire claims a request, or says why it may not run. The end of ctx stops a
// wait, but neither a write nor the claim. The error is the store's, or
// [fingerprint.ErrTooDeep].
func (m *Manager) Acquire(ctx context.Context, request *Request) (*Claim, Repeat, error) {
	policy, candidate := request.Policy, candidate{Request: request, exact: request.Subject.Exact()}
	key, plainOrigin := request.locate()
	waiter := waiter{left: policy.Wait, pause: firstPoll}

	// Usually the claim's own write finds a duplicate. Where a read is cheaper
	// than parsing the body, or is likely to be enough, it comes first.
	var stored store.Result
	var err error
	if m.local {
		stored, err = m.Store.Get(ctx, key)
	} else if m.replays.frequent() || len(request.Subject.Body) > largeBody {
		stored, err = m.Store.Get(context.WithoutCancel(ctx), key)
	}
	for err == nil {
		var old record
		var verdict Verdict
		if verdict, err = candidate.judge(&old, &stored); err != nil {
			break
		}
		switch {
		case verdict == mayRun:
			var held *Claim
			if held, err = m.claim(ctx, key, &candidate, plainOrigin, &old, &stored); held != nil {
				m.replays.note(false)
				return held, Repeat{}, nil
			}
		case verdict == InProgress && waiter.wait(ctx):
			stored, err = m.Store.Get(context.WithoutCancel(ctx), key)
		case verdict == TooLate && old.phase == Released && old.unknownReason == "":
			old.unknownReason = reasonTooLate
			stored, err = m.Store.Put(context.WithoutCancel(ctx), policy.write(key, &old, stored.Version, store.NewVersion()))
		default:
			m.replays.note(true)
			repeat := Repeat{Verdict: verdict, Response: old.response, Key: key, FirstSeen: old.firstSeenTime(), Expires: stored.Expires}
			if verdict != Replay && old.phase == Running && !stored.Overdue() {
				repeat.Expires = stored.Due
			}
			if verdict == Gone {
				_, repeat.Resolved, err = old.readActions()
			}
			return nil, repeat, err
		}
	}
	return nil, Repeat{}, err
}

// judge decodes stored into old, and decides what the request gets.
func (a *candidate) judge(old *record, stored *store.Result) (Verdict, error) {
	if err := old.decode(&stored.Record); err != nil || old.phase == Vacant {
		return mayRun, err
	}
	if old.subject.exact() != a.exact {
		if err := a.takeSum(); err != nil || old.subject.sum() != a.sum {
			return Mismatch, err
		}
	}
	return a.Policy.judge(old, stored), nil
}

// claim tries to put a running record in place of old. If another write came
// first, it returns no claim, and stored is what that write left.
func (m *Manager) claim(ctx context.Context, key store.Key, candidate *candidate, origin string, old *record, stored *store.Result) (*Claim, error) {
	policy := candidate.Policy
	next := record{phase: Running, resumable: policy.Resumable, actions: old.actions}
	if old.phase == Vacant {
		if err := candidate.takeSum(); err != nil {
			return nil, err
		}
		if len(m.Secret) > 0 {
			origin = candidate.origin(m.Secret)
		}
		next.subject = appendSubject(make([]byte, 0, 512), candidate, origin)
	} else {
		origin = old.subject.origin()
		next.repeat, next.subject, next.firstSeen, next.unknownReason = true, old.subject, old.firstSeen, old.unknownReason
		next.pins = old.pins
		if old.phase == Running {
			next.unknownReason = cmp.Or(old.unknownReason, reasonLapsed)
		}
	}

	c := &Claim{manager: m, policy: policy, key: key}
	c.detached.parent = ctx
	w := policy.write(key, &next, stored.Version, store.NewVersion())
	sent := time.Now()
	var err error
	if *stored, err = m.Store.Put(&c.detached, w); err != nil {
		if !store.NotWritten(err) {
			m.retract(policy, w, old.phase == Running)
		}
		return nil, err
	}
	if stored.Version != w.Version {
		return nil, nil
	}
	c.hold(&w, origin, &next, stored, sent)
	return c, nil
}

// waiter paces a duplicate that polls for a running request's result, which
// may come from any instance.
type waiter struct {
	left, pause time.Duration
	deadline    time.Time
}

func (w *waiter) wait(ctx context.Context) bool {
	if w.left <= 0 {
		return false
	}
	if w.deadline.IsZero() {
		w.deadline = time.Now().Add(w.left)
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(min(w.pause, w.left)):
	}
	w.left, w.pause = time.Until(w.deadline), min(2*w.pause, lastPoll)
	return true
}
