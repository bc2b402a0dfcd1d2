package downstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/internal/effect"
)

var (
	// ErrNoOrigin means that a context belongs to no guarded work. There is no
	// random fallback, because a retry would then charge again.
	ErrNoOrigin = errors.New("no downstream origin in this context: the route is not guarded, " +
		"the request has no idempotency key, or the context does not come from the request's")

	// ErrWindowPassed means that the provider may have forgotten a key that an
	// earlier run sent, so that sending it again could charge again.
	ErrWindowPassed = errors.New("the provider may have forgotten this key")

	// ErrChanged means that one operation was used for two different calls, or that a later run
	// named a new order before it had repeated the earlier ones.
	ErrChanged = effect.ErrChanged

	// ErrOtherHost means that an earlier run sent the key elsewhere.
	ErrOtherHost = effect.ErrOtherHost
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
	// Effects is idem's own record of what the run did. Leave it at its zero value.
	Effects effect.Journal
}

// NewContext returns a context that carries run.
func NewContext(ctx context.Context, run *Run) context.Context {
	return context.WithValue(ctx, effect.KeysContextKey{}, run)
}

// FromContext returns the run that ctx carries, or [ErrNoOrigin].
func FromContext(ctx context.Context) (*Run, error) {
	if run, ok := ctx.Value(effect.KeysContextKey{}).(*Run); ok {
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
			r.Effects.NoteWindowPassed()
			return "", fmt.Errorf("%w: %s %s may be sent again for %s, and the first run was %s ago; look it up by its reference instead",
				ErrWindowPassed, provider, operation, limit, age.Round(time.Second))
		}
	}
	r.Effects.Note(effect.Key, provider, operation)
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
		r.Effects.Note(effect.Key, provider, operation)
	}
	return reference, err
}

// Unsettled describes what the run sent through a provider.Transport and got no verdict on. It is
// empty if there is nothing of the kind.
func (r *Run) Unsettled() string { return r.Effects.UnknownReason() }
