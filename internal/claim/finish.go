package claim

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// patience is how long Finish waits for a failing store. The write goes on
// after that.
const patience = 3 * time.Second

var (
	// ErrFenced means that another run, or an operator, has taken the request.
	ErrFenced = errors.New("the claim was taken over")
	// ErrNotStored means that the store has not taken the completion yet.
	ErrNotStored = errors.New("the outcome is not stored yet")
	// ErrRolledBack means that the work's transaction did not commit, so that its
	// response is not true.
	ErrRolledBack = errors.New("the handler's transaction did not commit")
)

// Completion is how a run ended.
type Completion struct {
	// Phase is Vacant if the run is thought to have had no effect. It then becomes
	// Released if it derived a key, or if an earlier run may have had one.
	Phase    Phase
	Response Response
	// Doubt lists the request as unknown.
	Doubt string
}

// commits reports whether the work's transaction is to be kept.
func (e *Completion) commits() bool {
	return (e.Phase == Answered || e.Phase == Unreplayable) && e.Response.Status < 500
}

func (r *record) end(e *Completion) {
	r.phase, r.response = e.Phase, e.Response
	if r.phase == Vacant && r.repeat {
		r.phase = Released
	}
	// A run that settles nothing leaves an earlier run's doubt standing.
	if e.Doubt != "" || r.phase != Released {
		r.unknownReason = e.Doubt
	}
}

// Finish stores the completion, in the work's transaction if it began one. On
// [ErrNotStored] the manager goes on trying, and the completion counts if it arrives
// before anyone takes over.
func (c *Claim) Finish(e Completion) error {
	c.mu.Lock()
	c.finished = true
	c.mu.Unlock()
	w := c.writeOf(&e)

	if tx := c.session.End(); tx != nil && !e.commits() {
		tx.Rollback(&c.detached)
	} else if tx != nil {
		stored, err := tx.Commit(&c.detached, w)
		if err == nil {
			return c.confirm(stored.Version == w.Version, &e)
		}
		// A refusal that follows a failed statement, as on a unique column, is true.
		if !errors.Is(err, store.ErrAborted) || e.Response.Status < 400 {
			return c.settleCommit(w, err)
		}
	}
	version, err := c.put(w)
	if err != nil {
		return err
	}
	return c.confirm(version == w.Version, &e)
}

// writeOf completes e with what the run's downstream keys tell, and returns its write.
func (c *Claim) writeOf(e *Completion) store.Write {
	c.mu.Lock()
	ended := decodeOwn(c.body, c.firstSeen)
	c.mu.Unlock()
	e.Doubt = cmp.Or(c.Run.Unsettled(), ended.openPins(), e.Doubt)
	if e.Phase == Vacant && c.Run.Derived() {
		e.Phase = Released
	}
	if (e.Phase == Vacant || e.Phase == Released) && c.Run.WindowPassed() {
		e.Doubt = cmp.Or(e.Doubt, reasonTooLate)
	}
	ended.end(e)
	return c.policy.write(c.key, &ended, c.version, store.NewVersion())
}

// settleCommit finds out what became of a commit that gave an error. Only one of
// two writes can replace the claim, so writing the other decides it.
func (c *Claim) settleCommit(committed store.Write, cause error) error {
	failed := Completion{Phase: Unknown, Doubt: "its transaction did not commit"}
	if c.policy.Resumable {
		failed = Completion{Phase: Released}
	}
	w := c.writeOf(&failed)
	version, err := c.put(w)
	if err != nil {
		return err
	}
	if version == committed.Version {
		// A commit that was cut off may show before a standby has it. A write on top of it
		// waits for both, and is refused if a failover has lost the commit meanwhile.
		committed.Expect = committed.Version
		if version, err = c.put(committed); err != nil || version == committed.Version {
			return err
		}
		return c.settleCommit(committed, cause)
	}
	c.manager.Logger.Error("a handler's transaction did not commit", "id", c.key.String(), "error", cause)
	return cmp.Or(c.confirm(version == w.Version, &failed), fmt.Errorf("%w: %w", ErrRolledBack, cause))
}

// put returns the version that the store holds after w.
func (c *Claim) put(w store.Write) (store.Version, error) {
	stored, err := c.manager.Store.Put(&c.detached, w)
	if err != nil {
		return c.putLate(w, err)
	}
	return stored.Version, nil
}

func (c *Claim) putLate(w store.Write, cause error) (store.Version, error) {
	c.manager.Logger.Error("could not store an outcome; trying again", "id", c.key.String(), "error", cause)
	versions := make(chan store.Version, 1)
	c.manager.later(len(w.Body), func() {
		if stored, err := c.manager.persist(w); err == nil {
			versions <- stored.Version
		}
	})
	select {
	case version := <-versions:
		return version, nil
	case <-time.After(patience):
		return 0, fmt.Errorf("%w: %w", ErrNotStored, cause)
	}
}

func (c *Claim) confirm(written bool, e *Completion) error {
	var err error
	outcome := observe.Executed
	switch {
	case !written:
		c.manager.Logger.Warn("a run ended after it was taken over; its outcome is dropped", "id", c.key.String())
		outcome, err = observe.LeaseLost, ErrFenced
	case e.Doubt != "":
		c.manager.Logger.Warn("a request is listed as unknown", "id", c.key.String(), "reason", e.Doubt)
		outcome = observe.Unknown
	case e.Phase == Released || e.Phase == Vacant:
		outcome = observe.Released
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outcome = outcome
	return err
}
