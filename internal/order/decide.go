package order

import (
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// Rules decide what happens to the orders of one application.
type Rules struct {
	// Prefix and KeySecret go into every origin.
	Prefix    string
	KeySecret []byte
	// Account is the payment's. The rules only ask it to prepare requests, which does no I/O. If this
	// instance lacks it, NoAccount says why.
	Account   *operation.Account
	NoAccount error
}

// Input is something that happens to an order: an API call, a provider's reply or update, a step of
// the resolver, or an operator's verdict.
type Input interface{ apply(*decision) error }

// Decision is what follows from an input.
type Decision struct {
	Order Order
	// Send, if it is set, has begun in Order, and must be sent once that is committed.
	Send *Call
	// Events are to be queued in the same commit, in this order.
	Events []Event
	// Released lists the provider's IDs that the payment has given up.
	Released []string
	// TooEarly says that an update could not be placed yet, and must be given again.
	TooEarly bool
}

// decision is a [Decision] while it is being made.
type decision struct {
	Decision
	rules  *Rules
	now    time.Time
	source Source
	// by is the operator, if there is one.
	by string
	// silent says that the input only records the past, of which no event is to tell.
	silent bool
}

// Decide applies an input to an order at a moment of the store's clock. It leaves o as it is.
func (r *Rules) Decide(o Order, input Input, now time.Time) (Decision, error) {
	d := &decision{Decision: Decision{Order: o.clone()}, rules: r, now: now, source: FromRequest}
	d.Order.Record.Format = Format
	if err := input.apply(d); err != nil {
		return Decision{}, err
	}
	if d.Order.Attempt != nil {
		d.recompute()
	} else if d.Order.Payout != nil {
		d.recomputePayout()
	}
	d.Order.dropForgotten()
	return d.Decision, nil
}

// attempt returns the order's attempt, for the inputs that need one.
func (d *decision) attempt() (*Attempt, error) {
	if d.Order.Attempt == nil {
		return nil, operator.ErrNotFound
	}
	return d.Order.Attempt, nil
}

// checkExists is for the inputs that need an attempt or a payout.
func (d *decision) checkExists() error {
	if _, exists := d.Order.Provider(); !exists {
		return operator.ErrNotFound
	}
	return nil
}

func (d *decision) origin(recordType string, names ...string) string {
	id := d.Order.ID
	fields := append([]string{recordType, d.rules.Prefix, id.Merchant, id.Order, id.Attempt}, names...)
	return downstream.Origin(d.rules.KeySecret, fields...)
}

func (d *decision) newSummary(id, providerName string, money provider.Money) Summary {
	order := d.Order.ID
	return Summary{
		ID: id, Money: money, Provider: providerName, CreatedAt: d.now,
		Merchant: order.Merchant, Order: order.Order, Attempt: order.Attempt,
	}
}
