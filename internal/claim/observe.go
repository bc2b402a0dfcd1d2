package claim

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// Enforcement is what a request in observe mode would have got, had the guard enforced its keys.
type Enforcement struct {
	// Outcome is one of package observe's.
	Outcome string
	// Problem is the type of the refusal, and is empty for a replay.
	Problem string
}

// observedRun is a run that only observe mode allows. It holds no lease, and has a record of
// [ObservedKind] in place of the request's.
type observedRun struct {
	observedRequest
	// first is the subject of the request's record, if a success of this run may become its response.
	first subject
}

// RunAnyway returns a claim for a request that would not have run. found is what [Manager.Acquire]
// returned, or else zero.
func (m *Manager) RunAnyway(ctx context.Context, request *Request, found *Repeat, would Enforcement) *Claim {
	run := &observedRun{observedRequest: newObservedRequest(request, would)}
	now := time.Now()
	c := &Claim{
		manager: m, policy: request.Policy, index: index{Key: found.Key}, observed: run, outcome: would.Outcome,
		firstSeen: now.UnixMilli(), detached: context.WithoutCancel(ctx), outer: FromContext(ctx),
	}
	if found.subject == nil {
		c.index.Key, _ = request.locate()
		c.Run.Origin = request.origin(m.Secret)
	} else {
		run.Request = found.Key.String()
		c.firstSeen = found.FirstSeen.UnixMilli()
		c.Run.Origin = found.subject.origin()
		if found.Verdict == Mismatch || found.Verdict == OtherCredential {
			c.Run.Origin = m.changedOrigin(request, c.Run.Origin)
			c.index.Key = run.key
		} else if found.Verdict != Replay || found.Response.EffectiveStatus() >= http.StatusBadRequest {
			run.first = found.subject
		}
	}
	c.start(now, now)
	return c
}

// changedOrigin gives a request that differs from its key's first one an origin of its own, which
// its retries get too. With the first one's, a provider would refuse it.
func (m *Manager) changedOrigin(request *Request, first string) string {
	sum, _ := request.Subject.Sum() // JSON that is too deep leaves the sum of the rest, which is as stable.
	return downstream.Origin(m.Secret, "changed", first, request.Caller, hex.EncodeToString(sum[:]))
}

// finishObserved is storeCompletion for an observed run.
func (c *Claim) finishObserved(e *Completion) (rolledBack bool, err error) {
	run := c.observed
	run.Status = e.Response.EffectiveStatus()
	tx := c.session.End()
	if tx != nil && e.commits() {
		rolledBack, err = c.commitObserved(tx)
	} else {
		if tx != nil {
			tx.Rollback(c.detached)
			rolledBack = true
		}
		c.manager.list(&run.observedRequest)
	}
	if run.first != nil && !rolledBack && e.Phase.done() && run.Status < http.StatusBadRequest {
		if failure := c.replaceFailure(e); failure != nil {
			c.manager.Logger.Warn("could not store a later success", "id", c.index.String(), "error", failure)
		}
	}
	return rolledBack, err
}

// commitObserved commits the work's transaction with the run's own record, which nothing competes for.
func (c *Claim) commitObserved(tx store.Tx) (rolledBack bool, err error) {
	committed := c.observed.write()
	_, cause := tx.Commit(c.detached, committed)
	if cause == nil {
		return false, nil
	}
	// Only one of two writes can create the record, so writing the other decides the commit.
	stored, err := c.manager.Store.Put(c.detached, c.observed.write())
	switch {
	case errors.Is(cause, store.ErrAborted) && c.observed.Status >= http.StatusBadRequest:
		return true, nil // A refusal that follows a failed statement is true.
	case err != nil:
		return true, fmt.Errorf("%w: %w", ErrNotStored, err)
	case stored.Version == committed.Version:
		return false, nil
	}
	return true, fmt.Errorf("%w: %w", ErrRolledBack, cause)
}

// replaceFailure makes this run's success the request's response, unless the request has succeeded,
// is running or has been resolved. A replay must not tell a client that has paid that it has not.
func (c *Claim) replaceFailure(e *Completion) error {
	stored, err := c.manager.Store.Get(c.detached, c.index.Key)
	if err != nil {
		return err
	}
	var r record
	if err := r.decode(&stored.Record); err != nil || r.phase == Vacant {
		return err
	}
	failed := r.phase == Unknown || r.phase == Released || r.phase == Running && stored.Overdue() ||
		r.phase == Answered && r.response.EffectiveStatus() >= http.StatusBadRequest
	if !failed || len(r.actions) > 0 || r.subject.exact() != c.observed.first.exact() {
		return nil
	}
	e.UnknownReason = cmp.Or(c.Run.Effects.UnknownReason(), e.UnknownReason)
	r.end(e)
	_, err = c.manager.Store.Put(c.detached, c.policy.write(r.index(c.index.Key), &r, stored.Version, store.NewVersion()))
	return err
}

// ListUnidentified lists a request that observe mode passed on with no key or no caller. Anyone can
// send those, so after a burst only one is listed each second.
func (m *Manager) ListUnidentified(request *Request, would Enforcement) {
	if m.unidentified.Allow() {
		m.list(new(newObservedRequest(request, would)))
	}
}

// list stores the record in the background, with one try, since no request waits for it.
func (m *Manager) list(o *observedRequest) {
	if o.Outcome == observe.Error || o.overQuota {
		return
	}
	w := o.write()
	put := func() {
		if _, err := m.Store.Put(m.alive, w); err != nil {
			m.Logger.Warn("could not list an observed request", "error", err)
		}
	}
	if m.local { // The write costs less than a goroutine.
		put()
	} else {
		m.later(len(w.Body), put)
	}
}
