// Package effect records what a run of a request, a job or an event's handler does outside its own
// record, and holds later runs to it.
//
// Through it, package payment tells the guard about money that a handler moves, and the guard tells
// package payment when that handler has ended. Neither imports the other.
package effect

import (
	"context"
	"time"
)

// Run is one run of a guarded request or job.
type Run interface {
	// Record notes that the run is about to move money on the order or the refund with this name.
	// Nothing may be stored or sent unless it returns nil.
	//
	// A later run may repeat the recorded names in any sequence, and add another only after it has
	// repeated them all. Otherwise the error wraps downstream.ErrChanged.
	Record(ctx context.Context, name string) error
}

// Handler is a [Run] whose handler is in this process.
type Handler interface {
	Run
	// Request returns the ID by which an operator finds the request.
	Request() string
	// Lease returns how long the run may go on without a renewal.
	Lease() time.Duration
	// InTransaction reports whether the handler has begun the store's transaction.
	InTransaction() bool
	// Watch has w told of each renewal and of the end. If the run has ended, it reports false instead.
	Watch(w Watcher) bool
}

// Watcher follows a [Handler]. Its methods may wait for a store, and hold up neither the lease nor
// the response. The guard's Shutdown waits for them.
type Watcher interface {
	// Renewed says that the run's lease was renewed.
	Renewed(ctx context.Context)
	// Ended says that the run is over and its transaction, if it had one, has ended.
	Ended(ctx context.Context, rolledBack bool)
}

// ContextKey is the key of a context's [Run].
type ContextKey struct{}

// KeysContextKey is the key of a context's *downstream.Run.
type KeysContextKey struct{}

// FromContext returns the run that ctx belongs to, or nil.
func FromContext(ctx context.Context) Run {
	run, _ := ctx.Value(ContextKey{}).(Run)
	return run
}
