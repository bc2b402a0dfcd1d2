package claim

import (
	"time"

	"github.com/idem/idem/store"
)

const (
	// DefaultTTL outlasts every provider's key.
	DefaultTTL = 45 * 24 * time.Hour

	// vacantTTL outlasts a write that is stuck in the network, which a vacant
	// record may be there to refuse.
	vacantTTL = 15 * time.Minute
)

// Policy is how one route's work is claimed and kept.
type Policy struct {
	Resumable bool
	// Observe keeps a failure of the store from holding the work up, or changing its response.
	Observe bool
	// Lease is how long a claim holds without a renewal.
	Lease time.Duration
	// Timeout is when renewals stop and the work's context ends.
	Timeout time.Duration
	// TTL is how long a finished request is kept.
	TTL time.Duration
	// Wait is how long a duplicate waits for a running request.
	Wait time.Duration
	// RerunWithin is how long after the first run another may start.
	RerunWithin time.Duration
	// ShareOriginWithin is how long after the first run another may hand out the origin.
	ShareOriginWithin time.Duration
}

// Verdict is what a request gets instead of a claim.
type Verdict uint8

// The verdicts.
const (
	mayRun Verdict = iota
	// Replay: give the stored response.
	Replay
	// Mismatch: the identity was used for another request.
	Mismatch
	// InProgress: another run holds the lease.
	InProgress
	// Gone: it is done, and there is no response to give.
	Gone
	// Unresolved: an earlier run's outcome is unknown, so it may not run again.
	Unresolved
	// TooLate: a provider may have forgotten an earlier run's keys.
	TooLate
	// OtherConsumer: the job is done, but another function did it.
	OtherConsumer
	// OverQuota: it is new, and its caller may store no more for now.
	OverQuota
	// OtherCredential: it is a call that was first made with another credential, or a guest repeats a caller's request.
	OtherCredential
)

// judge decides what a request gets when it has run before, or is running.
func (p *Policy) judge(old *record, stored *store.Result) Verdict {
	switch {
	case old.phase == Answered:
		return Replay
	case old.phase == Unreplayable:
		return Gone
	case old.phase == Running && !stored.Overdue():
		return InProgress
	case old.phase != Released && (!old.resumable || !p.Resumable):
		return Unresolved
	case max(stored.Now.Sub(old.firstSeenTime()), 0) >= p.RerunWithin:
		return TooLate
	default:
		return mayRun
	}
}

// write returns the store write that puts r in place of the version expect.
//
// A record is due exactly when an operator should see it: a running one when
// its lease ends, and an unknown one at once. Until its outcome is known it
// never expires.
func (p *Policy) write(at *index, r *record, expect, version store.Version) store.Write {
	w := store.Write{Key: at.Key, Expect: expect, Version: version, Body: r.encode(), Labels: at.labels(r), Created: time.UnixMicro(r.created)}
	done := r.phase.done()
	switch {
	case r.phase == Running:
		w.DueIn = p.Lease
	case r.unknownReason != "" && done:
		w.DueIn, w.TTL = store.AtOnce, max(p.TTL, DefaultTTL)
	case r.unknownReason != "":
		w.DueIn = store.AtOnce
	case done:
		w.TTL = p.TTL
	case r.phase == Vacant && len(r.actions) == 0:
		w.TTL = vacantTTL
	default:
		w.TTL = max(p.TTL, DefaultTTL)
	}
	return w
}
