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
)

var (
	anyCallKinds = []FaultKind{LoseRequest, LoseReply, Refuse}
	runningKinds = []FaultKind{Hang, Delay, SavedError}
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
	// For ends a [Hang] or a [Delay], which otherwise lasts until [Core.Resume].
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
	switch kinds := slices.Concat(anyCallKinds, runningKinds); {
	case !slices.Contains(kinds, f.Kind):
		return fmt.Errorf("sim: fault %q is not one of %v", f.Kind, kinds)
	case f.Times < 0 || f.For < 0:
		return fmt.Errorf("sim: fault %q has a negative count or duration", f.Kind)
	case f.Status != 0 && (f.Status < 400 || f.Status > 599):
		return fmt.Errorf("sim: fault %q has status %d, which is not from 400 to 599", f.Kind, f.Status)
	}
	return nil
}

// takeFault returns the fault that a call meets, or the zero Fault. It needs c.mu.
func (c *Core) takeFault(operation string, wouldRun bool) Fault {
	i := slices.IndexFunc(c.faults, func(f Fault) bool { return f.Operation == "" || f.Operation == operation })
	if i < 0 || !wouldRun && slices.Contains(runningKinds, c.faults[i].Kind) {
		return Fault{}
	}
	fault := c.faults[i]
	if c.faults[i].Times--; c.faults[i].Times == 0 {
		c.faults = slices.Delete(c.faults, i, i+1)
	}
	return fault
}
