package downstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

var (
	// ErrNoOrigin means that a context belongs to no guarded work. There is no
	// random fallback, because a retry would then charge again.
	ErrNoOrigin = errors.New("no downstream origin in this context: the route is not guarded, " +
		"the request has no idempotency key, or the context does not come from the request's")

	// ErrWindowPassed means that the provider may have forgotten a key that an
	// earlier run sent, so that sending it again could charge again.
	ErrWindowPassed = errors.New("the provider may have forgotten this key")

	// ErrChanged means that one operation was used for two different calls.
	ErrChanged = errors.New("this operation was already sent with other parameters: give each write its own name, and send the same on every run")

	// ErrOtherHost means that an earlier run sent the key elsewhere.
	ErrOtherHost = errors.New("this operation was first sent to another host, which may not share its keys")
)

// Run is one run of a piece of work. The guard puts one in each handler's
// context. Make your own where you track retries yourself.
type Run struct {
	// Origin is the same on every run of the work.
	Origin string
	// Repeat says that an earlier run may have sent the same keys.
	Repeat bool
	// FirstSeen is when the first run began, by this process's clock.
	FirstSeen time.Time
	// Deriver is nil for the standard keys.
	Deriver *Deriver
	// Pinner, if set, keeps later runs to what earlier ones sent.
	Pinner Pinner

	derived, refused atomic.Bool
	sends            atomic.Pointer[sends]
}

// Pinner remembers, from run to run, what each operation sent, where, and whether it was settled.
type Pinner interface {
	// Pin notes a call that is about to leave. It returns [ErrOtherHost] or [ErrChanged] if an
	// earlier one differed, and otherwise reports whether all earlier ones were rejected.
	Pin(provider, operation, host, digest string) (wasRejected bool, err error)
	// Settle notes a verdict, and whether it says that no call had an effect. An empty provider
	// stands for any.
	Settle(provider, operation string, rejected bool)
}

// ContextKey is the key of a context's *Run, for contexts that implement Value
// themselves. Others use [NewContext].
type ContextKey struct{}

// NewContext returns a context that carries run.
func NewContext(ctx context.Context, run *Run) context.Context {
	return context.WithValue(ctx, ContextKey{}, run)
}

// FromContext returns the run that ctx carries, or [ErrNoOrigin].
func FromContext(ctx context.Context) (*Run, error) {
	if run, ok := ctx.Value(ContextKey{}).(*Run); ok {
		return run, nil
	}
	return nil, ErrNoOrigin
}

// Key returns the run's key for an operation. On a repeat it returns
// [ErrWindowPassed] once the key is no longer safe to send.
func (r *Run) Key(provider, operation string) (string, error) {
	deriver := cmp.Or(r.Deriver, standard)
	key, err := deriver.Key(r.Origin, provider, operation)
	if err != nil {
		return "", err
	}
	if r.Repeat {
		limits, _ := deriver.Limits(provider)
		age, limit := since(r.FirstSeen), limits.ResendWithin(operation)
		if age >= limit {
			r.refused.Store(true)
			return "", fmt.Errorf("%w: %s %s may be sent again for %s, and the first run was %s ago; look it up by its reference instead",
				ErrWindowPassed, provider, operation, limit, age.Round(time.Second))
		}
	}
	r.derived.Store(true)
	return key, nil
}

// MayResend reports whether a key that this run first sent at sent is still safe
// to send again.
func (r *Run) MayResend(provider, operation string, sent time.Time) bool {
	if r.Repeat {
		sent = r.FirstSeen
	}
	limits, _ := cmp.Or(r.Deriver, standard).Limits(provider)
	return since(sent) < limits.ResendWithin(operation)
}

// since goes by the wall clock too, because the monotonic one stops while the machine sleeps, and
// a provider's does not.
func since(t time.Time) time.Duration { return max(time.Since(t), time.Since(t.Round(0)), 0) }

// Reference returns the run's reference for an operation. It has no window.
func (r *Run) Reference(provider, operation string) (string, error) {
	reference, err := cmp.Or(r.Deriver, standard).Reference(r.Origin, provider, operation)
	if err == nil {
		r.derived.Store(true)
	}
	return reference, err
}

// ShareOrigin returns the origin for keys to be derived elsewhere.
func (r *Run) ShareOrigin() string {
	r.derived.Store(true)
	return r.Origin
}

// Derived reports whether the run has handed out a key or a reference, and so
// may have had an effect.
func (r *Run) Derived() bool { return r.derived.Load() }

// WindowPassed reports whether the run was refused a key with [ErrWindowPassed].
func (r *Run) WindowPassed() bool { return r.refused.Load() }
