package claim

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/store"
)

const (
	firstPoll = 2 * time.Millisecond
	lastPoll  = 100 * time.Millisecond

	doubtLapsed  = "its holder stopped renewing the lease"
	doubtTooLate = "a retry came after a provider may have forgotten its keys"
)

// Keeper hands out claims on one store.
type Keeper struct {
	Store   store.Store
	Secret  []byte
	Deriver *downstream.Deriver
	Logger  *slog.Logger
	// Budget also carries the writes that wait for the store to come back.
	Budget *budget.Budget

	abandoned atomic.Bool
}

// Request is a piece of work that someone asks for.
type Request struct {
	Identity
	Fingerprint fingerprint.Sum
	Target      string
	Policy      *Policy
}

// Repeat is what a request finds when it may not run.
type Repeat struct {
	Verdict   Verdict
	Key       store.Key
	Response  Response
	FirstSeen time.Time
	// Expires is when the record ends or, while the request runs, its lease.
	Expires time.Time
	// Doubt is why the request is listed as unknown, if it is.
	Doubt string
}

// Acquire claims a request, or says why it may not run. The end of ctx stops a
// wait, but neither a write nor the claim.
func (k *Keeper) Acquire(ctx context.Context, request *Request) (*Claim, Repeat, error) {
	policy := request.Policy
	key, origin := request.locate(k.Secret)
	fresh := record{
		phase: Running, resumable: policy.Resumable,
		fingerprint: request.Fingerprint, origin: origin, identity: request.Identity, target: request.Target,
	}
	detached := context.WithoutCancel(ctx)
	waiter := waiter{left: policy.Wait, pause: firstPoll}

	next, expect := fresh, store.Version(0)
	for {
		w := policy.write(key, &next, expect, store.NewVersion())
		stored, err := k.Store.Put(detached, w)
		if err != nil {
			if !store.NotWritten(err) {
				k.retract(policy, next, w)
			}
			return nil, Repeat{}, err
		}
		if stored.Version == w.Version {
			return k.hold(detached, policy, &next, &stored), Repeat{}, nil
		}

		var old record
		verdict, err := policy.read(&fresh, &old, &stored)
		for verdict == InProgress && err == nil && waiter.wait(ctx) {
			if stored, err = k.Store.Get(detached, key); err == nil {
				verdict, err = policy.read(&fresh, &old, &stored)
			}
		}
		if verdict == TooLate && old.doubt == "" && old.phase == Released {
			old.doubt = doubtTooLate
			_, err = k.Store.Put(detached, policy.write(key, &old, stored.Version, store.NewVersion()))
			stored.Expires = time.Time{}
		}
		if verdict != mayRun || err != nil {
			return nil, newRepeat(verdict, &old, &stored), err
		}
		next, expect = fresh.after(&old), stored.Version
	}
}

// read decodes stored into old and judges the request asked against it.
func (p *Policy) read(asked, old *record, stored *store.Result) (Verdict, error) {
	if !stored.Found() {
		*old = record{}
	} else if err := old.decode(&stored.Record); err != nil {
		return Unresolved, err
	}
	return p.judge(asked, old, stored), nil
}

// after returns r as the run that follows old.
func (r *record) after(old *record) record {
	next := *r
	next.actions = old.actions
	if old.phase != Vacant {
		next.repeat, next.origin, next.firstSeen, next.doubt = true, old.origin, old.firstSeen, old.doubt
	}
	if old.phase == Running {
		next.doubt = cmp.Or(old.doubt, doubtLapsed)
	}
	return next
}

func newRepeat(verdict Verdict, old *record, stored *store.Result) Repeat {
	repeat := Repeat{Verdict: verdict, Key: stored.Key, Response: old.response, FirstSeen: old.firstSeen, Expires: stored.Expires, Doubt: old.doubt}
	switch {
	case old.phase == Running && stored.Overdue():
		repeat.Doubt = doubtLapsed
	case old.phase == Running:
		repeat.Expires = stored.Due
	}
	return repeat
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

// Drain waits until no work holds any of the budget. If ctx ends first, it
// gives up the writes that still wait for the store.
func (k *Keeper) Drain(ctx context.Context) error {
	for pause := firstPoll; k.Budget.Used() > 0; pause = min(2*pause, lastPoll) {
		select {
		case <-ctx.Done():
			k.abandoned.Store(true)
			return fmt.Errorf("requests are still running or not stored, and will be listed as unknown: %w", context.Cause(ctx))
		case <-time.After(pause):
		}
	}
	return nil
}
