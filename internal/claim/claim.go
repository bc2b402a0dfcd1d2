package claim

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/lease"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// Claim is the right to run a request, kept by renewing a lease.
type Claim struct {
	// Run derives the request's downstream keys, and has the journal of its effects.
	Run downstream.Run
	// Holder is the response writer of the HTTP request that holds the claim.
	Holder io.Writer
	// Proxied says that the work runs in another process, which was given the origin.
	Proxied bool

	manager *Manager
	policy  *Policy
	index   index
	holder  lease.Holder
	// body is that of the write which won the claim.
	body               []byte
	firstSeen, created int64
	session            store.Session
	// observed is nil unless only observe mode lets the work run. It then holds no lease.
	observed *observedRun
	// outer is the claim inside whose work this one was made, if any.
	outer *Claim

	// detached has the values of Acquire's context, and never ends.
	detached context.Context
	renewals lease.Renewals

	// notifying orders the calls to watchers, and is made with the first. Those calls wait for a
	// store, so a mutex would stop the fake clock of a test.
	notifying chan struct{}

	// finishing is held while the completion is stored.
	finishing sync.Mutex
	// done says that the request is stored as one that never runs again.
	done       bool
	storedSize int

	mu sync.Mutex
	// work and cancel are nil until the work needs them.
	work     context.Context
	cancel   context.CancelFunc
	watchers []effect.Watcher
	finished bool
	closed   bool
	released bool
	// outcome is set once the store has answered the completion.
	outcome       string
	unknownReason string
}

// start begins the lease that a write has won. Times count from when that write was sent, because
// the process may have been suspended since.
func (c *Claim) start(sent, storeNow time.Time) {
	var earlierEffects []byte
	if c.Run.Repeat {
		earlierEffects = c.record().effects
	}
	c.Run.Deriver = c.manager.Deriver
	c.Run.FirstSeen = sent.Add(time.Duration(c.firstSeen-storeNow.UnixMilli()) * time.Millisecond)
	c.Run.Effects.Open(earlierEffects, c.saveEffects)
	c.session.Store = c.manager.Store
	c.session.Deadline = sent.Add(c.policy.Timeout)
	c.renewals.Timers = &c.manager.timers
	c.renewals.Start(c.Context(), c.policy.Lease, time.Since(sent), c.renew)
}

func (c *Claim) record() record { return decodeOwn(c.body, c.firstSeen, c.created) }

// FromContext returns the claim whose work ctx belongs to, or nil.
func FromContext(ctx context.Context) *Claim {
	c, _ := effect.FromContext(ctx).(*Claim)
	return c
}

// Context is the context to run the work in. It has the values of Acquire's, and
// ends only at the timeout, at a takeover or with Close.
func (c *Claim) Context() context.Context { return (*workContext)(c) }

// Key names the request's record.
func (c *Claim) Key() store.Key { return c.index.Key }

// FirstSeen is when the first run began, by the store's clock.
func (c *Claim) FirstSeen() time.Time { return time.UnixMilli(c.firstSeen).UTC() }

// OriginExpired reports whether keys that are derived from the origin elsewhere may be too old to send.
func (c *Claim) OriginExpired() bool {
	return c.Run.Repeat && time.Since(c.Run.FirstSeen.Round(0)) >= c.policy.ShareOriginWithin
}

// Outcome is how the run ended, for an observer.
func (c *Claim) Outcome() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return cmp.Or(c.outcome, observe.Error)
}

// StoredSize returns the size of the record that Finish wrote.
func (c *Claim) StoredSize() int {
	c.finishing.Lock()
	defer c.finishing.Unlock()
	return c.storedSize
}

// Release notes the work's word that a retry may run it again.
func (c *Claim) Release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.released = true
}

// MarkUnknown notes the work's word that it does not know its own outcome.
func (c *Claim) MarkUnknown(reason string) {
	const maxReason = 1000
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unknownReason = cmp.Or(reason, "the handler does not know its outcome")
}

// Declared returns the completion that the work has asked for, if it has. An unknown outcome
// outweighs a release.
func (c *Claim) Declared() (Completion, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unknownReason != "" {
		return Completion{Phase: Unknown, UnknownReason: c.unknownReason}, true
	}
	return Completion{Phase: Vacant}, c.released
}
