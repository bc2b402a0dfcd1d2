package operation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/ratelimit"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// MaxWaiting is how many callers may wait for one account at once. A provider that hangs can then
// fill neither the memory nor the connections that calls to the others need.
const MaxWaiting = 1024

var errPanic = errors.New("the adapter panicked")

// Config is what all of an application's accounts share.
type Config struct {
	Deriver *downstream.Deriver
	// Timeout is how long one try, or one lookup, may take.
	Timeout  time.Duration
	Logger   *slog.Logger
	Observer observe.Observer
}

// Account prepares, sends and looks up the operations of one account at a provider.
type Account struct {
	Config
	provider.Description
	Name    string
	Adapter provider.Adapter
	*Traffic

	limits downstream.Limits
}

// Traffic is one instance's calls to an account.
type Traffic struct {
	// Limiter paces the calls whose context it has marked.
	Limiter ratelimit.Limiter
	waiting atomic.Int32
}

// NewAccount returns an error if nobody has described how long the provider keeps a key.
func NewAccount(name string, adapter provider.Adapter, config Config) (*Account, error) {
	description := adapter.Describe()
	limits, known := config.Deriver.Limits(description.Kind)
	if !known {
		return nil, fmt.Errorf("provider %q is of the kind %q, whose window is not known: describe it in Downstream or, for one of Providers, give its Description Limits", name, description.Kind)
	}
	return &Account{Config: config, Description: description, Name: name, Adapter: adapter, Traffic: new(Traffic), limits: limits}, nil
}

// Enter counts a caller that is about to wait for the provider, and reports false if there are too
// many. After true, call Leave.
func (t *Traffic) Enter() bool {
	if t.waiting.Add(1) > MaxWaiting {
		t.Leave()
		return false
	}
	return true
}

// Leave ends an Enter.
func (t *Traffic) Leave() { t.waiting.Add(-1) }

// Reference returns the merchant reference of an operation.
func (a *Account) Reference(op *Operation) (string, error) {
	return a.Deriver.Reference(op.Origin, a.Kind, op.KeyName())
}

// Prepare queues an operation with its exact request. It does no I/O.
func (a *Account) Prepare(op *Operation, described *provider.Operation) (err error) {
	defer a.recoverPanic(&err)
	op.Phase = Queued
	op.Account = a.Account
	op.Request, err = a.Adapter.Prepare(described)
	return err
}

// MayResend reports whether an open operation can be sent again without acting twice. lookedUp says
// that a lookup since its last try has shown no effect.
func (a *Account) MayResend(op *Operation, now time.Time, lookedUp bool) bool {
	resend := provider.Resend{
		Kind:     op.Request.Kind,
		InWindow: now.Sub(op.First)+a.Timeout < a.limits.ResendWithin(op.KeyName()),
		NotFound: lookedUp && a.Lookups,
	}
	// Another account has never seen the key.
	return op.Phase == Open && op.Account == a.Account && resend.Check() == nil
}

// Send makes the try that op has begun. A charge that the provider turns away is sent again for as
// long as its Retry-After fits within the deadline, since a buyer is waiting.
func (a *Account) Send(ctx context.Context, op *Operation, described *provider.Operation, clock Clock) Reply {
	deadline := clock.Local(op.Deadline)
	run := &downstream.Run{Origin: op.Origin, Repeat: op.IsResend(), FirstSeen: clock.Local(op.First), Deriver: a.Deriver}
	ctx, cancel := context.WithDeadline(downstream.NewContext(ctx, run), deadline)
	defer cancel()
	for {
		reply := a.sendOnce(ctx, op, described)
		// The call itself needs some of the time that is left.
		fits := reply.RetryAfter > 0 && time.Until(deadline)-reply.RetryAfter >= a.Timeout/10
		if !reply.Retryable || !op.hasBuyerWaiting() || !fits {
			return reply
		}
		time.Sleep(reply.RetryAfter)
	}
}

func (a *Account) sendOnce(ctx context.Context, op *Operation, described *provider.Operation) Reply {
	ctx, call := provider.Begin(ctx, op.KeyName())
	// An operation with no key is begun again only after a lookup.
	call.NotFound()
	ctx, end := observe.Begin(ctx, a.Observer, observe.Provider, a.Name)
	reply := Reply{Try: op.Tries, Keyless: op.Request.Kind != provider.Keyed}
	func() {
		defer a.recoverPanic(&reply.Err)
		reply.Updates, reply.Err = a.Adapter.Send(ctx, described, op.Request)
	}()
	reply.Result = call.Result()
	end(reply.Outcome.Label())
	return reply
}

// LookUp asks the provider how things stand. It finds nothing if the provider has no lookups.
func (a *Account) LookUp(ctx context.Context, described *provider.Operation) (updates []provider.News, err error) {
	if !a.Lookups {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, a.Timeout)
	defer cancel()
	ctx, end := observe.Begin(ctx, a.Observer, observe.Lookup, a.Name)
	defer func() {
		if err != nil {
			end(observe.Error)
		} else {
			end(observe.Done)
		}
	}()
	defer a.recoverPanic(&err)

	// Providers date their events in whole seconds.
	began := time.Now().UTC().Truncate(time.Second)
	updates, err = a.Adapter.Lookup(ctx, described)
	for i := range updates {
		if updates[i].Subject == provider.OfDispute && updates[i].At.Before(began) {
			updates[i].At = began
		}
	}
	return updates, err
}

// recoverPanic keeps a fault in an adapter from failing more than the record at hand.
func (a *Account) recoverPanic(err *error) {
	if panicked := recover(); panicked != nil {
		a.Logger.Error("an adapter panicked", "provider", a.Name, "panic", panicked, "stack", string(debug.Stack()))
		*err = errPanic
	}
}
