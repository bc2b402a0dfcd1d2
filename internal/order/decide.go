package order

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
	// Accounts are those that this instance has credentials for. The rules only ask them to prepare
	// requests, which does no I/O.
	Accounts map[string]*operation.Account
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
	}
	return d.Decision, nil
}

// Account returns the account with this name, or an error that lists the names.
func (r *Rules) Account(name string) (*operation.Account, error) {
	if account := r.Accounts[name]; account != nil {
		return account, nil
	}
	names := strings.Join(slices.Sorted(maps.Keys(r.Accounts)), ", ")
	return nil, badInput("provider", fmt.Sprintf("is %q, and the providers are: %s", name, names))
}

// attempt returns the order's attempt, for the inputs that need one.
func (d *decision) attempt() (*Attempt, error) {
	if d.Order.Attempt == nil {
		return nil, operator.ErrNotFound
	}
	return d.Order.Attempt, nil
}

// account returns the attempt's account, or nil if this instance lacks it.
func (d *decision) account() *operation.Account {
	return d.rules.Accounts[d.Order.Attempt.Summary.Provider]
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

// checkSoleHolder refuses to take money while another attempt holds the order.
func (d *decision) checkSoleHolder() error {
	id := d.Order.ID
	for _, holder := range d.Order.Record.Holders {
		if holder != id.Attempt {
			return &HeldError{By: ID{id.Merchant, id.Order, holder}}
		}
	}
	return nil
}
