package claim

import (
	"cmp"
	"context"
	"time"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/operator"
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
	// Route is the pattern that the request matched, if there is one.
	Route    string
	Consumer Consumer
	// OverQuota keeps the request from making a record. One that has a record fares as usual.
	OverQuota bool
	// Call is nil unless the work is one call to a provider.
	Call *Call
}

// Repeat is what a request finds when it may not run.
type Repeat struct {
	Verdict   Verdict
	Response  Response
	Key       store.Key
	FirstSeen time.Time
	// Expires is when the record ends or, while the request runs, its lease.
	Expires time.Time
	// Resolved is an operator's finding that closed the request, if one did.
	Resolved operator.Finding
	// Forgotten says that an operator has erased its response.
	Forgotten bool
	// Consumer is the name of the function that ran a job.
	Consumer string

	subject subject
}

// candidate is a request with its fingerprints. The sum is taken only if needed.
type candidate struct {
	*Request
	exact fingerprint.Exact
	sum   fingerprint.Sum
}

func (c *candidate) takeSum() (err error) {
	if c.sum == (fingerprint.Sum{}) {
		c.sum, err = c.Subject.Sum()
	}
	return err
}

// Acquire claims a request, or says why it may not run. The end of ctx stops a
// wait, but neither a write nor the claim. The error is the store's, or
// [fingerprint.ErrTooDeep].
func (m *Manager) Acquire(ctx context.Context, request *Request) (*Claim, Repeat, error) {
	policy := request.Policy
	asked := candidate{Request: request, exact: request.Subject.Exact()}
	key, plainOrigin := request.locate()
	waiter := waiter{left: policy.Wait, pause: firstPoll}

	// Usually the claim's own write finds a duplicate. Where a read is cheaper
	// than parsing the body, or is likely to be enough, it comes first.
	var stored store.Result
	var err error
	if m.local {
		stored, err = m.Store.Get(ctx, key)
	} else if request.OverQuota || m.replays.frequent() || len(request.Subject.Body) > largeBody {
		stored, err = m.Store.Get(context.WithoutCancel(ctx), key)
	}
	for err == nil {
		var old record
		var verdict Verdict
		verdict, err = asked.judge(&old, &stored)
		if err != nil {
			break
		}
		switch {
		case verdict == mayRun:
			var held *Claim
			held, err = m.claim(ctx, key, &asked, plainOrigin, &old, &stored)
			if held != nil {
				m.replays.note(false)
				return held, Repeat{}, nil
			}
		case verdict == InProgress && waiter.wait(ctx):
			stored, err = m.Store.Get(context.WithoutCancel(ctx), key)
		case verdict == TooLate && old.phase == Released && old.unknownReason == "":
			old.unknownReason = reasonTooLate
			stored, err = m.Store.Put(context.WithoutCancel(ctx), policy.write(old.index(key), &old, stored.Version, store.NewVersion()))
		default:
			m.replays.note(true)
			repeat, err := newRepeat(verdict, key, &old, &stored)
			return nil, repeat, err
		}
	}
	return nil, Repeat{}, err
}

func newRepeat(verdict Verdict, key store.Key, old *record, stored *store.Result) (repeat Repeat, err error) {
	repeat = Repeat{
		Verdict: verdict, Response: old.response, Key: key,
		FirstSeen: old.firstSeenTime(), Expires: stored.Expires, Consumer: old.consumer.Name,
	}
	if old.phase != Vacant {
		repeat.subject = old.subject
	}
	if old.phase == Running && !stored.Overdue() {
		repeat.Expires = stored.Due
	}
	if verdict == Gone || verdict == Replay {
		var actions []storedAction
		actions, repeat.Resolved, err = old.readActions()
		repeat.Forgotten = len(actions) > 0 && actions[len(actions)-1].As == operator.Forgotten
	}
	return repeat, err
}

// judge decodes stored into old, and decides what the request gets.
func (c *candidate) judge(old *record, stored *store.Result) (Verdict, error) {
	if err := old.decode(&stored.Record); err != nil {
		return 0, err
	}
	if old.phase != Vacant {
		if !c.Call.mayRepeat(old) {
			return OtherCredential, nil
		}
		if c.Anonymous && !c.sharesCallerWith(old.subject) {
			if c.Caller == "" {
				return OtherCredential, nil
			}
			return Mismatch, nil
		}
		same, err := c.matches(old.subject)
		switch {
		case err != nil:
			return 0, err
		case same && old.phase == Answered && c.Consumer.differsFrom(&old.consumer):
			return OtherConsumer, nil
		case same:
			return c.Policy.judge(old, stored), nil
		case old.phase != Released || !old.replaceable || old.unknownReason != "":
			return Mismatch, nil
		}
		old.phase = Vacant
	}
	if c.OverQuota {
		return OverQuota, nil
	}
	return mayRun, nil
}

// sharesCallerWith reports whether the first run had the same caller, or none. A guest may have
// signed in since.
func (c *candidate) sharesCallerWith(first subject) bool {
	caller := first.details().Caller
	return caller == "" || caller == c.Caller
}

// matches reports whether the request asks for the same as the first run did.
func (c *candidate) matches(first subject) (bool, error) {
	if first.exact() == c.exact {
		return true, nil
	}
	if err := c.takeSum(); err != nil {
		return false, err
	}
	if first.sum() == c.sum {
		return true, nil
	}
	for _, rules := range c.Subject.Rules.Earlier(first.details().headers) {
		earlier := fingerprint.Subject{Rules: &rules, Request: c.Subject.Request, Body: c.Subject.Body}
		if earlier.Exact() == first.exact() {
			return true, nil
		}
		if sum, err := earlier.Sum(); err == nil && sum == first.sum() {
			return true, nil
		}
	}
	return false, nil
}

// nextRun returns the running record that follows r. That of a first run still lacks its subject.
func (r *record) nextRun(request *Request) record {
	next := record{phase: Running, resumable: request.Policy.Resumable, actions: r.actions, consumer: request.Consumer}
	if r.phase == Vacant {
		return next
	}
	next.repeat = true
	next.replaceable = r.replaceable && r.phase == Released
	next.subject = r.subject
	next.firstSeen, next.created = r.firstSeen, r.created
	next.effects = r.effects
	next.unknownReason = r.unknownReason
	if r.phase == Running {
		next.unknownReason = cmp.Or(r.unknownReason, reasonLapsed)
	}
	return next
}

// claim tries to put a running record in place of old. If another write came
// first, it returns no claim, and stored is what that write left.
func (m *Manager) claim(ctx context.Context, key store.Key, asked *candidate, origin string, old *record, stored *store.Result) (*Claim, error) {
	next := old.nextRun(asked.Request)
	var d details
	if next.repeat {
		origin = old.subject.origin()
		d = old.subject.details()
	} else {
		if err := asked.takeSum(); err != nil {
			return nil, err
		}
		if len(m.Secret) > 0 {
			origin = asked.origin(m.Secret)
		}
		d = asked.details()
		next.subject = appendSubject(make([]byte, 0, 512), asked, origin, &d)
	}
	sent := time.Now()
	next.created = cmp.Or(next.created, sent.UnixMicro())

	c := &Claim{manager: m, policy: asked.Policy, index: newIndex(key, &d), created: next.created, detached: context.WithoutCancel(ctx)}
	w := c.policy.write(&c.index, &next, stored.Version, store.NewVersion())
	var err error
	*stored, err = m.putClaim(c.detached, w, asked.Request)
	if err != nil {
		if !store.NotWritten(err) {
			m.retract(c.policy, w, old.phase == Running)
		}
		return nil, err
	}
	if stored.Version != w.Version {
		return nil, nil
	}
	c.holder.Hold(w.Version)
	c.body = w.Body
	c.firstSeen = cmp.Or(next.firstSeen, stored.Updated.UnixMilli())
	// An operator's release leaves actions behind, and the orders of the runs that it released.
	if next.repeat || len(next.actions) > 0 {
		if err := beginRemoteRun(c.detached, m.Store, origin, c.FirstSeen(), next.repeat); err != nil {
			m.retract(c.policy, w, true)
			return nil, err
		}
	}
	c.Run.Origin, c.Run.Repeat = origin, next.repeat
	c.outer = FromContext(ctx)
	c.start(sent, stored.Now)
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
	w.left = time.Until(w.deadline)
	w.pause = min(2*w.pause, lastPoll)
	return true
}
