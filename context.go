package idem

import (
	"context"
	"fmt"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/effect"
)

// DownstreamKey returns the idempotency key for one operation at one provider,
// such as "stripe" and "charge". Every run of the request gets the same key.
//
// Outside guarded work it returns [downstream.ErrNoOrigin]. On a later run, once
// the provider may have forgotten the key, it returns
// [downstream.ErrWindowPassed]: look the payment up by its reference instead.
func DownstreamKey(ctx context.Context, provider, operation string) (string, error) {
	run, err := downstream.FromContext(ctx)
	if err != nil {
		return "", err
	}
	return run.Key(provider, operation)
}

// DownstreamReference returns the merchant reference for one operation at one
// provider: 32 characters, the same on every run, and good for ever.
func DownstreamReference(ctx context.Context, provider, operation string) (string, error) {
	run, err := downstream.FromContext(ctx)
	if err != nil {
		return "", err
	}
	return run.Reference(provider, operation)
}

// Origin returns what the guarded work's keys derive from, to hand to another
// service.
//
// The guard cannot see which providers that service calls. So unless the route names
// them in [Route.Providers], a later run gets [downstream.ErrWindowPassed] once PayPal,
// whose published window is the shortest, may have forgotten its keys.
func Origin(ctx context.Context) (string, error) {
	run, err := downstream.FromContext(ctx)
	if err != nil {
		return "", err
	}
	if held := claim.FromContext(ctx); held != nil && held.OriginExpired() {
		run.Effects.NoteWindowPassed()
		return "", fmt.Errorf("%w: the first run was too long ago, and the route does not name its Providers", downstream.ErrWindowPassed)
	}
	run.Effects.Note(effect.Origin, "", "")
	return run.Origin, nil
}

// Release says that the guarded work may run again: its response is sent but not
// stored. Call it only if the work had no effect, or if each one is keyed.
// Outside guarded work it does nothing.
func Release(ctx context.Context) {
	if held := claim.FromContext(ctx); held != nil {
		held.Release()
	}
}

// MarkUnknown says that the guarded work cannot tell whether it took effect. Its
// response is sent but not stored, and the request fares as after a crash.
// Operators see the reason. Outside guarded work it does nothing.
func MarkUnknown(ctx context.Context, reason string) {
	if held := claim.FromContext(ctx); held != nil {
		held.MarkUnknown(reason)
	}
}

// Info describes guarded work.
type Info struct {
	// ID is what an operator finds the request by.
	ID string
	// FirstSeen is when its first run began. Use it in place of the present time
	// in what you send downstream, which must not change between runs.
	FirstSeen time.Time
	// Repeat says that an earlier run may have had an effect.
	Repeat bool
}

// FromContext describes the guarded work that ctx belongs to, if any.
func FromContext(ctx context.Context) (Info, bool) {
	held := claim.FromContext(ctx)
	if held == nil {
		return Info{}, false
	}
	return Info{ID: held.Key().String(), FirstSeen: timestamp(held.FirstSeen()), Repeat: held.Run.Repeat}, true
}
