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
	visit := c.arrive(call)
	fault := visit.fault

	var reply Reply
	switch {
	case fault.Kind == LoseRequest:
		panic(errDropConnection)
	case fault.Kind == Refuse:
		reply = c.dialect.Failure(fault.Status)
	case visit.first != nil && visit.first.running:
		reply = c.dialect.InUse(call)
	case visit.first != nil:
		reply = c.dialect.Repeat(call, visit.first.call, visit.first.reply.clone())
	default:
		reply = c.run(r.Context(), visit, operation)
	}
	c.logAnswer(visit.call, reply)
	if fault.Kind == LoseReply {
		panic(errDropConnection)
	}
	reply.write(w)
}

// Reject logs a call that the provider turns away at the door, as for missing
// credentials, and sends reply. It uses up no key and no fault.
func (c *Core) Reject(w http.ResponseWriter, call Call, reply Reply) {
	c.mu.Lock()
	logged := c.log(call)
	c.mu.Unlock()
	c.logAnswer(logged, reply)
	reply.write(w)
}

// visit is what the core decided about a call when it arrived.
type visit struct {
	call  *Call
	fault Fault
	// first is a copy of the key's entry, if an earlier call made one.
	first *keyEntry
	hold  *hold
}

func (c *Core) arrive(call Call) visit {
	var window time.Duration
	if call.Key != "" {
		window = c.dialect.Window(call)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	v := visit{call: c.log(call)}
	v.first = c.findKey(v.call)
	v.fault = c.takeCallFault(call.Operation, v.first == nil)
	v.call.Fault = v.fault.Kind
	v.call.Ran = v.first == nil && v.fault.Kind != LoseRequest && v.fault.Kind != Refuse
	if v.call.Ran {
		c.takeKey(v.call, window)
	}
	if v.fault.Kind == Hang || v.fault.Kind == Delay {
		v.hold = &hold{}
		c.held = append(c.held, v.hold)
	}
	return v
}

// errDropConnection, as a panic, makes net/http or [Transport] give no answer.
var errDropConnection = http.ErrAbortHandler
