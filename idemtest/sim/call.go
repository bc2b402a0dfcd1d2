package sim

import "time"

// The operations: what a [Call] does, and what a [Fault] can be aimed at.
const (
	OpCharge = "charge"
	// OpContinue goes on with a payment after the buyer's step.
	OpContinue = "continue"
	OpCapture  = "capture"
	OpCancel   = "cancel"
	OpRefund   = "refund"
	// OpPayout sends money to a seller.
	OpPayout = "payout"
	// OpOther is a write that moves no money by itself, such as one that creates a customer.
	OpOther = "other"
	// OpLookup is any read, list or search.
	OpLookup = "lookup"
	// OpToken asks for an access token.
	OpToken = "token"
	// OpWebhook verifies a delivery, or asks for another.
	OpWebhook = "webhook"
	// OpUnknown is a call to an endpoint that the simulator does not have.
	OpUnknown = "unknown"
)

// Call is one request to a provider. It never holds credentials.
type Call struct {
	// Account is the scope within which a key is unique, if there are several.
	Account string `json:"account,omitempty"`
	// Operation is what faults are aimed at, such as [OpCharge].
	Operation string `json:"operation"`
	// Endpoint is the method and the path.
	Endpoint string `json:"endpoint"`
	// Key is the idempotency key, if the call has one and its endpoint takes one.
	Key string `json:"key,omitempty"`
	// Params are the parameters, written so that equal ones give equal text.
	Params string `json:"params,omitempty"`

	// The core fills in the rest.

	Time time.Time `json:"time"`
	// Ran says that the operation was started: this was no replay or refusal.
	Ran   bool      `json:"ran"`
	Fault FaultKind `json:"fault,omitempty"`
	// Status is the provider's answer, even a lost one. It is 0 until there is one.
	Status int `json:"status"`
	// Error is the body of an answer from 400 up.
	Error string `json:"error,omitempty"`
}

// Calls returns every call so far, in order of arrival.
func (c *Core) Calls() []Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	calls := make([]Call, len(c.calls))
	for i, call := range c.calls {
		calls[i] = *call
	}
	return calls
}

// log needs c.mu.
func (c *Core) log(call Call) *Call {
	call.Time = c.Clock.Now()
	c.calls = append(c.calls, &call)
	return &call
}

func (c *Core) logAnswer(call *Call, reply Reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	call.Status = reply.Status
	if reply.Status >= 400 {
		call.Error = string(reply.Body)
	}
}
