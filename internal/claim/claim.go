package claim

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// Claim is the right to run a request, kept by renewing a lease.
type Claim struct {
	// Run derives the request's downstream keys.
	Run downstream.Run
	// Holder is the response writer of the HTTP request that holds the claim.
	Holder io.Writer

	manager   *Manager
	policy    *Policy
	key       store.Key
	version   store.Version
	firstSeen int64
	deadline  time.Time
	detached  detachedContext
	alarm     *alarm
	session   store.Session

	// writing orders the writes that keep the version. To change body takes mu too.
	writing sync.Mutex
	body    []byte

	mu       sync.Mutex
	finished bool
	released bool
	// outcome is set once the store has answered the completion.
	outcome       string
	unknownReason string
	// cause is why the work's context has ended, if it has.
	cause  error
	inner  context.Context
	cancel context.CancelCauseFunc
}

// hold starts the lease that w has won. Times count from when w was sent, because the process
// may have been suspended since.
func (c *Claim) hold(w *store.Write, origin string, r *record, stored *store.Result, sent time.Time) {
	c.version, c.body, c.deadline = w.Version, w.Body, sent.Add(c.policy.Timeout)
	c.firstSeen = cmp.Or(r.firstSeen, stored.Updated.UnixMilli())
	c.Run.Origin, c.Run.Repeat, c.Run.Deriver, c.Run.Pinner = origin, r.repeat, c.manager.Deriver, c
	c.Run.FirstSeen = sent.Add(time.Duration(c.firstSeen-stored.Now.UnixMilli()) * time.Millisecond)
	c.session.Store, c.session.Deadline = c.manager.Store, c.deadline
	c.setAlarm(time.Since(sent))
}

// Context is the context to run the work in. It has the values of Acquire's, and
// ends only at the timeout, at a takeover or with Close.
func (c *Claim) Context() context.Context { return (*workContext)(c) }

// Key names the request's record.
func (c *Claim) Key() store.Key { return c.key }

// FirstSeen is when the first run began, by the store's clock.
func (c *Claim) FirstSeen() time.Time { return time.UnixMilli(c.firstSeen).UTC() }

// Outcome is how the run ended, for an observer.
func (c *Claim) Outcome() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return cmp.Or(c.outcome, observe.Error)
}

// Release notes the work's word that a retry may run it again.
func (c *Claim) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.released = true
}

// MarkUnknown notes the work's word that it does not know its own outcome.
func (c *Claim) MarkUnknown(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unknownReason = cmp.Or(reason, "the handler does not know its outcome")
}

// Declared returns the completion that the work has asked for, if it has. A doubt
// outweighs a release.
func (c *Claim) Declared() (Completion, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unknownReason != "" {
		return Completion{Phase: Unknown, Doubt: c.unknownReason}, true
	}
	return Completion{Phase: Vacant}, c.released
}
