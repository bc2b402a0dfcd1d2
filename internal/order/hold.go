package order

import (
	"slices"
	"time"
)

// Hold keeps an order's events waiting while the guarded request that changed the order is still
// running, so that an event's handler finds that request's own rows. It is stored.
type Hold struct {
	// Token is a random number that names the hold.
	Token int64 `json:"token"`
	// Request is the guarded request's ID, and Record is that of the payment or the refund.
	Request string `json:"request"`
	Record  string `json:"record"`
	// Until is when the hold lapses, unless it is renewed.
	Until time.Time `json:"until"`
	// Created says that the request made the record, and Creates that its call is one which can.
	Created bool `json:"created,omitzero"`
	Creates bool `json:"creates,omitzero"`
	// SuccessEvent is set if the record had succeeded and been rolled back before this run. It is the
	// ID of that success's event, which may have come while the request's rows were missing.
	SuccessEvent string `json:"success_event,omitempty"`
	// InTransaction says that the request has begun the store's transaction.
	InTransaction bool `json:"in_transaction,omitzero"`
}

// HeldUntil returns when the order's last hold lapses, or zero if it has none.
func (r *Record) HeldUntil() (until time.Time) {
	for _, hold := range r.Holds {
		until = later(until, hold.Until)
	}
	return until
}

// Guarded is an API call that a guarded request makes.
type Guarded struct {
	Input  Input
	Target Target
	// Hold needs its Token, Request and InTransaction.
	Hold  Hold
	Lease time.Duration
}

func (in Guarded) apply(d *decision) error {
	hold := in.Hold
	earlier, absence := d.Order.Unfinished(in.Target)
	if absence == nil && earlier.Summary().Status == Succeeded && earlier.Summary().hasReason(ReasonRolledBack) {
		hold.SuccessEvent = d.rules.eventID(statusEvent(earlier.Summary()), "")
	}
	if err := in.Input.apply(d); err != nil {
		return err
	}
	hold.Record = in.Target.String()
	hold.Until = d.now.Add(in.Lease)
	hold.Created = absence != nil
	if made, err := d.Order.Unfinished(in.Target); err == nil && hold.Created {
		made.Metadata().Request = hold.Request
	}
	switch in.Input.(type) {
	case Pay, Adopt, StartRefund, StartPayout:
		hold.Creates = true
	}
	if d.holdIndex(hold.Token) < 0 {
		d.Order.Record.Holds = append(d.Order.Record.Holds, hold)
	}
	return nil
}

func (d *decision) holdIndex(token int64) int {
	return slices.IndexFunc(d.Order.Record.Holds, func(hold Hold) bool { return hold.Token == token })
}

// RenewHold extends a hold, as its request's lease was.
type RenewHold struct {
	Token         int64
	Lease         time.Duration
	InTransaction bool
}

func (in RenewHold) apply(d *decision) error {
	if i := d.holdIndex(in.Token); i >= 0 {
		hold := &d.Order.Record.Holds[i]
		hold.Until = d.now.Add(in.Lease)
		hold.InTransaction = in.InTransaction
	}
	return nil
}

// Transaction is how a guarded request's transaction ended.
type Transaction uint8

// The ends of a transaction.
const (
	NoTransaction Transaction = iota
	Committed
	RolledBack
)

// EndHold lets the order's events go, because a request has ended or its lease has lapsed.
type EndHold struct {
	Hold        Hold
	Transaction Transaction
	// EventWillComeAgain says that the hold's SuccessEvent has not been handled yet.
	EventWillComeAgain bool
}

func (in EndHold) apply(d *decision) error {
	i := d.holdIndex(in.Hold.Token)
	hadLapsed := i < 0
	if !hadLapsed {
		d.Order.Record.Holds = slices.Delete(d.Order.Record.Holds, i, i+1)
	}
	target, _ := ParseTarget(in.Hold.Record)
	call, err := d.Order.Unfinished(target)
	if err != nil {
		// The store has lost the record, so there is only the hold to end.
		return nil //nolint:nilerr // see above
	}

	record := call.Metadata()
	switch {
	case in.Transaction == Committed && in.Hold.Creates:
		record.Committed = true
		if !slices.Contains(record.Flags, ReasonRolledBack) {
			return nil
		}
		record.note("a later run committed its transaction: " + in.Hold.Request)
		// A run that stalled past its lease has let the events go, and may commit after them.
		eventCameFirst := in.Hold.SuccessEvent != "" && !in.EventWillComeAgain || hadLapsed && call.Summary().Status == Succeeded
		if !eventCameFirst {
			record.Flags = without(record.Flags, ReasonRolledBack)
		} else {
			record.note("its event may have been handled before that, while the request's rows were missing")
		}
	case in.Transaction == RolledBack && in.Hold.Created && !record.Committed:
		if record.flagOnce(ReasonRolledBack) {
			record.note("the transaction of the request that made it rolled back: " + in.Hold.Request)
		}
	}
	return nil
}

// AwaitsEventWithRows reports whether a rollback has been made good, except that the record's success
// event may have been handled while the request's rows were missing.
func (m *Metadata) AwaitsEventWithRows() bool {
	return m.Committed && slices.Contains(m.Flags, ReasonRolledBack)
}

// EventFindsRows says that a try at a record's success event has begun since a later run committed.
type EventFindsRows struct{ Target Target }

func (in EventFindsRows) apply(d *decision) error {
	call, err := d.Order.Unfinished(in.Target)
	if err != nil {
		return err
	}
	if record := call.Metadata(); record.AwaitsEventWithRows() {
		record.Flags = without(record.Flags, ReasonRolledBack)
		record.note("its event has come again, now that the request's rows are there")
	}
	return nil
}
