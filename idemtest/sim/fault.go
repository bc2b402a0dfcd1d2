package sim

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// FaultKind is a way for a call to go wrong.
type FaultKind string

const (
	// LoseRequest drops the connection, and nothing runs.
	LoseRequest FaultKind = "lose_request"
	// LoseReply handles the call, then drops the connection. Go's HTTP transport
	// may hide this: it resends a keyed request that fails on a reused connection.
	LoseReply FaultKind = "lose_reply"
	// Refuse answers 429. Nothing runs, and nothing is saved under the key.
	Refuse FaultKind = "refuse"

	// The kinds below wait for a call that runs. Replays pass them by.

	// Hang runs the operation, then holds the reply back with the key in use,
	// even if the client gives up.
	Hang FaultKind = "hang"
	// Delay is like Hang, but the operation runs at the end.
	Delay FaultKind = "delay"
	// SavedError runs the operation, then answers 500 and saves that under the key.
	SavedError FaultKind = "saved_error"
	// EarlyWebhook delivers the operation's webhooks before its reply.
	EarlyWebhook FaultKind = "webhook_early"

	// The kinds below wait for an event. Their Operation is an event's type.

	// LoseWebhook never delivers it.
	LoseWebhook FaultKind = "webhook_lost"
	// RepeatWebhook delivers it twice.
	RepeatWebhook FaultKind = "webhook_twice"
	// LateWebhook delivers it after the next event, or at [Core.Resume].
	LateWebhook FaultKind = "webhook_late"

	// LateReversal waits for a charge, and later reverses it.
	LateReversal FaultKind = "late_reversal"
)

var (
	operations = []string{OpCharge, OpContinue, OpCapture, OpCancel, OpRefund, OpPayout, OpOther, OpLookup, OpToken, OpWebhook}

	anyCallKinds = []FaultKind{LoseRequest, LoseReply, Refuse}
	runningKinds = []FaultKind{Hang, Delay, SavedError, EarlyWebhook}
	callKinds    = slices.Concat(anyCallKinds, runningKinds)
	webhookKinds = []FaultKind{LoseWebhook, RepeatWebhook, LateWebhook}
	chargeKinds  = []FaultKind{LateReversal}
)

// Fault makes calls go wrong.
type Fault struct {
	Kind FaultKind
	// Operation, if set, spares the calls of other operations.
	Operation string
	// Times is how many calls it hits. The default is one.
	Times int
	// Status replaces the 429 of [Refuse] or the 500 of [SavedError].
	Status int
	// For is the wait of a [Hang], a [Delay] or a [LateReversal]. Without it they
	// wait for [Core.Resume].
	For time.Duration
}

// Script queues faults. A call meets at most one: the first that fits its operation.
// If any fault is wrong, none is queued.
func (c *Core) Script(faults ...Fault) error {
	for _, fault := range faults {
		if err := fault.validate(); err != nil {
			return err
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, fault := range faults {
		fault.Times = max(fault.Times, 1)
		if fault.Kind == Refuse {
			fault.Status = cmp.Or(fault.Status, http.StatusTooManyRequests)
		}
		fault.Status = cmp.Or(fault.Status, http.StatusInternalServerError)
		c.faults = append(c.faults, fault)
	}
	return nil
}

func (f Fault) validate() error {
	switch kinds := slices.Concat(callKinds, webhookKinds, chargeKinds); {
	case !slices.Contains(kinds, f.Kind):
		return fmt.Errorf("sim: fault %q is not one of %v", f.Kind, kinds)
	case f.Operation != "" && slices.Contains(callKinds, f.Kind) && !slices.Contains(operations, f.Operation):
		return fmt.Errorf("sim: operation %q is not one of %v", f.Operation, operations)
	case f.Operation != "" && f.Kind == LateReversal, slices.Contains(webhookKinds, f.Kind) && f.Operation != OpRefund && slices.Contains(operations, f.Operation):
		return fmt.Errorf("sim: fault %q does not strike calls, so it cannot take the operation %q", f.Kind, f.Operation)
	case f.Times < 0 || f.For < 0:
		return fmt.Errorf("sim: fault %q has a negative count or duration", f.Kind)
	case f.Status != 0 && (f.Status < 400 || f.Status > 599):
		return fmt.Errorf("sim: fault %q has status %d, which is not from 400 to 599", f.Kind, f.Status)
	}
	return nil
}

// takeFault returns the first fault of these kinds that fits an operation or an
// event, or the zero Fault. It needs c.mu.
func (c *Core) takeFault(kinds []FaultKind, operation string) Fault {
	i := c.findFault(kinds, operation)
	if i < 0 {
		return Fault{}
	}
	fault := c.faults[i]
	c.faults[i].Times--
	if c.faults[i].Times == 0 {
		c.faults = slices.Delete(c.faults, i, i+1)
	}
	return fault
}

func (c *Core) findFault(kinds []FaultKind, operation string) int {
	return slices.IndexFunc(c.faults, func(f Fault) bool {
		return slices.Contains(kinds, f.Kind) && (f.Operation == "" || f.Operation == operation)
	})
}

// takeCallFault keeps faults in their order: a call that will not run does not
// skip ahead past one that waits for a call that will.
func (c *Core) takeCallFault(operation string, wouldRun bool) Fault {
	if i := c.findFault(callKinds, operation); i < 0 || !wouldRun && slices.Contains(runningKinds, c.faults[i].Kind) {
		return Fault{}
	}
	return c.takeFault(callKinds, operation)
}

// Faults returns the faults that have not struck yet.
func (c *Core) Faults() []Fault {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.faults)
}

// ClearFaults drops the faults that have not struck yet.
func (c *Core) ClearFaults() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults = nil
}
