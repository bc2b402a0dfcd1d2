package payment

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// send is one write to a provider, stored before it leaves so that any instance can repeat it.
type send struct {
	Kind provider.OperationKind `json:"kind"`
	// Name is a capture's ID, or a continue's number.
	Name  string `json:"name,omitempty"`
	Phase phase  `json:"phase"`

	Origin    string           `json:"origin"`
	Reference string           `json:"reference"`
	Account   string           `json:"account,omitempty"`
	Request   provider.Request `json:"request,omitzero"`
	Extra     json.RawMessage  `json:"extra,omitempty"`
	// Digest is that of a continue's details. Rejected says that the provider would not take it.
	Digest   string `json:"digest,omitempty"`
	Rejected bool   `json:"rejected,omitzero"`

	Tries int       `json:"tries,omitzero"`
	First time.Time `json:"first,omitzero"`
	// Deadline is when the last try can no longer land. A verdict on it clears it.
	Deadline time.Time `json:"deadline,omitzero"`
	// Busy says that an instance is waiting for its reply, unless the deadline has passed.
	Busy bool `json:"busy,omitzero"`
	// Sender lets that instance know the try for its own, if the store's acknowledgement was lost.
	Sender store.Version `json:"sender,omitzero"`
}

type phase string

const (
	// queued: it has never left.
	queued phase = "queued"
	// open: it may have arrived, and there is no verdict.
	open phase = "open"
	// accepted: the provider has it, and will tell the outcome later.
	accepted phase = "accepted"
	closed   phase = "closed"
)

func (s *send) takesMoney() bool            { return s.Kind != provider.Cancel }
func (s *send) busy(now time.Time) bool     { return s.Busy && s.Deadline.After(now) }
func (s *send) firstTry(now time.Time) bool { return s.Tries == 1 && s.busy(now) }

// operation is the name that the send's key derives from.
func (s *send) operation() string {
	if s.Kind == provider.Continue {
		return "continue-" + s.Name
	}
	return string(s.Kind)
}

// forget drops a request that will not be sent again.
func (s *send) forget() {
	if s.Phase == closed || s.Phase == accepted {
		s.Request, s.Account, s.Extra = provider.Request{}, "", nil
	}
}

// outgoing is a send, and the records that it belongs to.
type outgoing struct {
	*send
	attempt *attempt
	// refund is nil unless it is a refund's.
	refund *refund
}

func (o outgoing) books() *books {
	if o.refund != nil {
		return &o.refund.books
	}
	return &o.attempt.books
}

// describe is what an adapter is told of it.
func (o outgoing) describe() *provider.Operation {
	a := o.attempt
	op := &provider.Operation{
		Kind: o.Kind, Reference: o.Reference, Money: a.View.Money, Extra: o.Extra, Began: cmp.Or(o.First, a.View.CreatedAt),
		Payment: provider.Payment{
			Terms: a.Terms, Reference: a.View.Reference, ProviderID: a.View.ProviderID, Handles: a.Handles,
			Authorized: a.Facts.Authorized > 0, Created: a.View.CreatedAt,
		},
	}
	if o.refund != nil {
		op.Money, op.ProviderID = o.refund.View.Money, o.refund.View.ProviderID
	} else if o.Kind == provider.Capture {
		op.Amount, op.ProviderID = a.captureOf(o.send).Amount, a.captureOf(o.send).ProviderID
	}
	return op
}

// prepare fills in a new send's reference and request.
func (c *change) prepare(o outgoing) error {
	account, err := c.s.account(o.attempt.View.Provider)
	if err != nil {
		return err
	}
	if o.Reference, err = c.s.deriver.Reference(o.Origin, account.Kind, o.operation()); err != nil {
		return err
	}
	if o.Kind == provider.Charge {
		o.attempt.View.Reference = o.Reference
	}
	o.Phase, o.Account = queued, account.Account
	o.Request, err = account.Prepare(o.describe())
	return err
}

// begin marks a send as under way. Whoever commits this change must then deliver it.
func (c *change) begin(o outgoing) *outgoing {
	o.Phase, o.Busy, o.Sender, o.Tries = open, true, store.NewVersion(), o.Tries+1
	o.First, o.Deadline = cmp.Or(o.First, c.now), c.now.Add(c.s.config.SendTimeout)
	if o.Tries == 1 {
		o.books().note(o.operation() + " sent")
	}
	return &o
}
