package claim

import (
	"cmp"
	"context"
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

	errLateSave = errors.New("an effect's write, which got no answer, arrived before the commit")
)

// Completion is how a run ended.
type Completion struct {
	// Phase is Vacant if the run is thought to have had no effect. It then becomes
	// Released if it had one that idem saw, or if an earlier run may have had one.
	Phase    Phase
	Response Response
	// UnknownReason lists the request as unknown.
	UnknownReason string
	// Unverified, with Vacant, says that the work may have derived keys where idem cannot see them. The
	// same request then keeps its origin, its first-seen time and its window, and another may take the key.
	Unverified bool
	// Conclusive, with Vacant, says that no earlier run had an effect either.
	Conclusive bool

	rolledBack bool
}

// commits reports whether the work's transaction is to be kept.
func (e *Completion) commits() bool { return e.Phase.done() && e.Response.EffectiveStatus() < 500 }

func (r *record) end(e *Completion) {
	r.phase, r.response = e.Phase, e.Response
	r.rolledBack = e.rolledBack
	r.repeat = r.repeat && !e.Conclusive
	r.replaceable = r.phase == Vacant && (r.replaceable || e.Unverified && !r.repeat)
	if r.phase == Vacant && (r.repeat || e.Unverified) {
		r.phase = Released
	}
	// A run that decides nothing leaves an earlier run's outcome unknown.
	if e.UnknownReason != "" || r.phase != Released {
		r.unknownReason = e.UnknownReason
	}
}

// Finish stores the completion, in the work's transaction if it began one. On
// [ErrNotStored] the manager goes on trying, and the completion counts if it arrives
// before anyone takes over.
func (c *Claim) Finish(e Completion) error {
	c.finishing.Lock()
	defer c.finishing.Unlock()
	c.mu.Lock()
	c.finished = true
	c.mu.Unlock()

	var rolledBack bool
	var err error
	if c.observed != nil {
		rolledBack, err = c.finishObserved(&e)
	} else {
		c.holder.End(c.detached, c.manager.Store, c.runningWrite)
		rolledBack, err = c.storeCompletion(&e)
	}
	c.done = err == nil && e.Phase.done()
	c.announceEnd(rolledBack)
	// A response is true whether or not it is stored, unless its transaction is lost.
	if c.policy.Observe && !rolledBack {
		return nil
	}
	return err
}

// storeCompletion also reports whether the work had a transaction that is not known to have committed.
func (c *Claim) storeCompletion(e *Completion) (rolledBack bool, err error) {
	tx := c.session.End()
	if tx != nil && !e.commits() {
		tx.Rollback(c.detached)
	} else if tx != nil {
		w := c.writeOf(e)
		stored, err := tx.Commit(c.detached, w)
		if err == nil && c.holder.Owns(stored.Version) {
			err = errLateSave
		}
		if err == nil {
			return stored.Version != w.Version, c.confirm(stored.Version == w.Version, e)
		}
		// A refusal that follows a failed statement, as on a unique column, is true.
		if !errors.Is(err, store.ErrAborted) || e.Response.EffectiveStatus() < 400 {
			err = c.resolveCommit(w, e, err)
			return err != nil, err
		}
	}
	e.rolledBack = tx != nil
	w := c.writeOf(e)
	version, err := c.put(w)
	if err == nil {
		err = c.confirm(version == w.Version, e)
	}
	return e.rolledBack, err
}

// Committed reports whether the request with this ID was finished by a run whose transaction, if it
// had one, committed. It returns operator.ErrNotFound if there is no such request.
func Committed(ctx context.Context, st store.Store, id string) (bool, error) {
	stored, summary, err := load(ctx, st, id)
	if err != nil {
		return false, err
	}
	var r record
	err = r.decode(&stored.Record)
	return err == nil && r.phase.done() && !r.rolledBack && summary.Resolved == "", err
}

// writeOf completes e with what the run's effects tell, and returns its write.
func (c *Claim) writeOf(e *Completion) store.Write {
	effects := &c.Run.Effects
	e.UnknownReason = cmp.Or(effects.UnknownReason(), c.remoteRefusal(), e.UnknownReason)
	if e.Phase == Vacant && effects.HasEffects() {
		e.Phase = Released
	}
	if (e.Phase == Vacant || e.Phase == Released) && effects.WindowPassed() {
		e.UnknownReason = cmp.Or(e.UnknownReason, reasonTooLate)
	}
	ended := c.record()
	ended.effects = effects.Encode()
	ended.end(e)
	w := c.policy.write(&c.index, &ended, c.holder.Version(), store.NewVersion())
	c.storedSize = len(w.Body)
	return w
}

// resolveCommit finds out what became of a commit that gave an error. Only one of
// two writes can replace the claim, so writing the other decides it.
func (c *Claim) resolveCommit(committed store.Write, e *Completion, cause error) error {
	failed := Completion{Phase: Unknown, UnknownReason: "its transaction did not commit"}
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
		version, err = c.put(committed)
		if err != nil {
			return err
		}
		if version == committed.Version {
			return c.confirm(true, e)
		}
		return c.resolveCommit(committed, e, cause)
	}
	c.manager.Logger.Error("a handler's transaction did not commit", "id", c.index.String(), "error", cause)
	return cmp.Or(c.confirm(version == w.Version, &failed), fmt.Errorf("%w: %w", ErrRolledBack, cause))
}

// put returns the version that the store holds after w.
func (c *Claim) put(w store.Write) (store.Version, error) {
	stored, err := c.replace(w, func(w store.Write) (store.Result, error) { return c.manager.Store.Put(c.detached, w) })
	if err != nil {
		return c.putLate(w, err)
	}
	return stored.Version, nil
}

// replace makes a write, and makes it again if only one of the run's own saves was in its way.
func (c *Claim) replace(w store.Write, put func(store.Write) (store.Result, error)) (store.Result, error) {
	for {
		stored, err := put(w)
		if err != nil || stored.Version == w.Version || !c.holder.Owns(w.Expect) || !c.holder.Owns(stored.Version) {
			return stored, err
		}
		w.Expect = stored.Version
	}
}

func (c *Claim) putLate(w store.Write, cause error) (store.Version, error) {
	c.manager.Logger.Error("could not store an outcome; trying again", "id", c.index.String(), "error", cause)
	versions := make(chan store.Version, 1)
	c.manager.later(len(w.Body), func() {
		if stored, err := c.replace(w, c.manager.persist); err == nil {
			versions <- stored.Version
		}
	})
	if c.policy.Observe && !c.session.Begun() {
		return 0, fmt.Errorf("%w: %w", ErrNotStored, cause)
	}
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
		c.manager.Logger.Warn("a run ended after it was taken over; its outcome is dropped", "id", c.index.String())
		outcome, err = observe.LeaseLost, ErrFenced
	case e.UnknownReason != "":
		c.manager.Logger.Warn("a request is listed as unknown", "id", c.index.String(), "reason", e.UnknownReason)
		outcome = observe.Unknown
	case e.Phase == Released || e.Phase == Vacant:
		outcome = observe.Released
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outcome = outcome
	return err
}
