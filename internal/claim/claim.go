package claim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/store"
)

// patience is how long Finish waits for a failing store. The write goes on
// after that.
const patience = 3 * time.Second

var (
	// ErrFenced means that another run, or an operator, has taken the request.
	ErrFenced = errors.New("the claim was taken over")
	// ErrNotStored means that the store has not taken the ending yet.
	ErrNotStored = errors.New("the outcome is not stored yet")
)

// Claim is the right to run a request, kept by renewing a lease.
type Claim struct {
	// Run derives the request's downstream keys.
	Run downstream.Run
	// Holder is the response writer of the HTTP request that holds the claim.
	Holder io.Writer

	keeper    *Keeper
	policy    *Policy
	key       store.Key
	version   store.Version
	body      []byte
	firstSeen int64
	deadline  time.Time
	detached  detachedContext
	alarm     *alarm

	mu       sync.Mutex
	finished bool
	released bool
	doubt    string
	// cause is why the work's context has ended, if it has.
	cause  error
	inner  context.Context
	cancel context.CancelCauseFunc
}

// hold starts the lease that w has won.
func (c *Claim) hold(w *store.Write, origin string, r *record, stored *store.Result) {
	now := time.Now()
	c.version, c.body, c.deadline = w.Version, w.Body, now.Add(c.policy.Timeout)
	c.firstSeen = cmp.Or(r.firstSeen, stored.Updated.UnixMilli())
	c.Run.Origin, c.Run.Repeat, c.Run.Deriver = origin, r.repeat, c.keeper.Deriver
	c.Run.FirstSeen = now.Add(time.Duration(c.firstSeen-stored.Now.UnixMilli()) * time.Millisecond)
	c.setAlarm()
}

// Context is the context to run the work in. It has the values of Acquire's, and
// ends only at the timeout, at a takeover or with Close.
func (c *Claim) Context() context.Context { return (*workContext)(c) }

// Key names the request's record.
func (c *Claim) Key() store.Key { return c.key }

// FirstSeen is when the first run began, by the store's clock.
func (c *Claim) FirstSeen() time.Time { return time.UnixMilli(c.firstSeen).UTC() }

// Release notes the work's word that a retry may run it again.
func (c *Claim) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.released = true
}

// Doubt notes the work's word that it does not know its own outcome.
func (c *Claim) Doubt(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.doubt = cmp.Or(reason, "the handler does not know its outcome")
}

// Declared returns the ending that the work has asked for, if it has. A doubt
// outweighs a release.
func (c *Claim) Declared() (Ending, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.doubt != "" {
		return Ending{Phase: Unknown, Doubt: c.doubt}, true
	}
	return Ending{Phase: Vacant}, c.released
}

// Ending is how a run ended.
type Ending struct {
	// Phase is Vacant if the run is thought to have had no effect. It then becomes
	// Released if it derived a key, or if an earlier run may have had one.
	Phase    Phase
	Response Response
	// Doubt lists the request as unknown.
	Doubt string
}

func (r *record) end(e *Ending) {
	r.phase, r.response = e.Phase, e.Response
	if r.phase == Vacant && r.repeat {
		r.phase = Released
	}
	// A run that settles nothing leaves an earlier run's doubt standing.
	if e.Doubt != "" || r.phase != Released {
		r.doubt = e.Doubt
	}
}

// Finish stores the ending. On [ErrNotStored] the keeper goes on trying, and the
// ending counts if it arrives before anyone takes over.
func (c *Claim) Finish(e Ending) error {
	c.mu.Lock()
	c.finished = true
	c.mu.Unlock()

	if e.Phase == Vacant && c.Run.Derived() {
		e.Phase = Released
	}
	if (e.Phase == Vacant || e.Phase == Released) && c.Run.WindowPassed() {
		e.Doubt = cmp.Or(e.Doubt, doubtTooLate)
	}
	ended := decodeOwn(c.body, c.firstSeen)
	ended.end(&e)
	w := c.policy.write(c.key, &ended, c.version, store.NewVersion())

	stored, err := c.keeper.Store.Put(&c.detached, w)
	if err != nil {
		return c.finishLate(w, ended.doubt, err)
	}
	return c.confirm(stored.Version == w.Version, ended.doubt)
}

func (c *Claim) finishLate(w store.Write, doubt string, cause error) error {
	c.keeper.Logger.Error("could not store an outcome; trying again", "id", c.key.String(), "error", cause)
	outcome := make(chan error, 1)
	c.keeper.later(len(w.Body), func() {
		if stored, err := c.keeper.persist(w); err != nil {
			outcome <- fmt.Errorf("%w: %w", ErrNotStored, err)
		} else {
			outcome <- c.confirm(stored.Version == w.Version, doubt)
		}
	})
	select {
	case err := <-outcome:
		return err
	case <-time.After(patience):
		return fmt.Errorf("%w: %w", ErrNotStored, cause)
	}
}

func (c *Claim) confirm(written bool, doubt string) error {
	if !written {
		c.keeper.Logger.Warn("a run ended after it was taken over; its outcome is dropped", "id", c.key.String())
		return ErrFenced
	}
	if doubt != "" {
		c.keeper.Logger.Warn("a request is listed as unknown", "id", c.key.String(), "reason", doubt)
	}
	return nil
}
