// Package sim is what all simulated payment providers have in common: a clock
// that tests can move, a ledger, a log of calls, scripted faults and a cache of
// idempotency keys. Each provider's wire format is in a package below this one.
//
// The simulators judge idem, so they share no code with it. They open no socket
// and start no goroutine: serve one with net/http, or reach it
// through [Transport], which also works under testing/synctest.
package sim

import (
	"net/http"
	"sync"
	"time"
)

// Core is the state of one simulated provider, which embeds it. It is safe for
// concurrent use.
type Core struct {
	Clock  Clock
	Ledger Ledger

	dialect Dialect
	reverse func(payment string) error

	mu     sync.Mutex
	calls  []*Call
	keys   map[keyID]*keyEntry
	faults []Fault
	held   []*hold
	outbox outbox
}

// Dialect is a provider's key rules, and its words for the answers that the
// core gives. Only Failure is used for calls that have no key.
type Dialect interface {
	// Window is how long the key of a call is remembered.
	Window(Call) time.Duration
	// InUse answers a call whose key's first call is still running.
	InUse(Call) Reply
	// Repeat answers a call whose key's first call has finished. It decides
	// whether the two match, and what a replay looks like.
	Repeat(call, first Call, saved Reply) Reply
	// Failure words a scripted error.
	Failure(status int) Reply
}

// NewCore returns a core with an empty ledger and the real time. It takes the
// simulator's Reverse, for a [LateReversal].
func NewCore(dialect Dialect, reverse func(payment string) error) *Core {
	return &Core{dialect: dialect, reverse: reverse, keys: map[keyID]*keyEntry{}, outbox: outbox{wake: make(chan struct{}, 1)}}
}

// Serve logs a call and answers it: with a fault that is due, from the key cache,
// or else by running operation. The core holds no lock while it calls operation
// or the dialect, and a [Delay] may run operation after Serve has returned.
func (c *Core) Serve(w http.ResponseWriter, r *http.Request, call Call, operation func() Reply) {
	arrival := c.arrive(call)
	fault := arrival.fault

	var reply Reply
	switch {
	case fault.Kind == LoseRequest:
		panic(errDropConnection)
	case fault.Kind == Refuse:
		reply = c.dialect.Failure(fault.Status)
	case arrival.first != nil && arrival.first.running:
		reply = c.dialect.InUse(call)
	case arrival.first != nil:
		reply = c.dialect.Repeat(call, arrival.first.call, arrival.first.reply.clone())
	default:
		reply = c.run(r.Context(), arrival, operation)
	}
	c.logAnswer(arrival.call, reply)
	if fault.Kind == LoseReply {
		panic(errDropConnection)
	}
	reply.write(w)
}

// Reject logs a call that the provider refuses before it looks at the key, as for missing
// credentials, and sends reply. It uses up no key and no fault.
func (c *Core) Reject(w http.ResponseWriter, call Call, reply Reply) {
	c.mu.Lock()
	logged := c.log(call)
	c.mu.Unlock()
	c.logAnswer(logged, reply)
	reply.write(w)
}

// arrival is what the core decided about a call when it arrived.
type arrival struct {
	call  *Call
	fault Fault
	// first is a copy of the key's entry, if an earlier call made one.
	first *keyEntry
	hold  *hold
}

func (c *Core) arrive(call Call) arrival {
	var window time.Duration
	if call.Key != "" {
		window = c.dialect.Window(call)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	a := arrival{call: c.log(call)}
	a.first = c.findKey(a.call)
	a.fault = c.takeCallFault(call.Operation, a.first == nil)
	a.call.Fault = a.fault.Kind
	a.call.Ran = a.first == nil && a.fault.Kind != LoseRequest && a.fault.Kind != Refuse
	if a.call.Ran {
		c.takeKey(a.call, window)
	}
	if a.fault.Kind == Hang || a.fault.Kind == Delay {
		a.hold = &hold{}
		c.held = append(c.held, a.hold)
	}
	return a
}

// errDropConnection, as a panic, makes net/http or [Transport] give no answer.
var errDropConnection = http.ErrAbortHandler
