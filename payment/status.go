package payment

import (
	"cmp"
	"slices"
	"time"

	"github.com/idem/idem/provider"
)

// facts are what has been heard of a payment. News only ever adds to them, and the status
// follows from them alone, so the order in which news comes cannot change the result.
type facts struct {
	Action *provider.Action `json:"action,omitempty"`
	// Exposed says that a link or a secret may be in the buyer's hands.
	Exposed bool `json:"exposed,omitzero"`
	// Approved asks the resolver to continue for a buyer who has not returned.
	Approved bool `json:"approved,omitzero"`
	Pending  bool `json:"pending,omitzero"`
	// Failure is set once it was declined.
	Failure *provider.Failure `json:"failure,omitempty"`
	// Authorized and Received are the largest amounts that were reported.
	Authorized int64 `json:"authorized,omitzero"`
	Paid       bool  `json:"paid,omitzero"`
	Received   int64 `json:"received,omitzero"`
	// Unwanted says that idem is to cancel it, and Canceled that it can take no more money.
	Unwanted bool `json:"unwanted,omitzero"`
	Canceled bool `json:"canceled,omitzero"`
	Reversed bool `json:"reversed,omitzero"`
	// WrittenOff says that Canceled is only an operator's word, and Vouched that the money is.
	// These are the facts that can be taken back: the provider's word outweighs them.
	WrittenOff bool `json:"written_off,omitzero"`
	Vouched    bool `json:"vouched,omitzero"`
	// Unaudited says that it may have refunds or disputes that idem could not place when they came.
	Unaudited bool `json:"unaudited,omitzero"`
	// Unplaced has the amounts of refunds, by the provider's IDs, that may or may not be idem's own.
	Unplaced map[string]int64 `json:"unplaced,omitempty"`

	Mismatched bool               `json:"mismatched,omitzero"`
	Disputes   map[string]dispute `json:"disputes,omitempty"`
	// Reported is what reports show to have been taken back, or below zero returned, by entry.
	Reported map[string]int64 `json:"reported,omitempty"`
	// Twins are the provider's IDs of further payments under the same reference.
	Twins []string `json:"twins,omitempty"`
}

type dispute struct {
	Amount int64 `json:"amount"`
	Won    bool  `json:"won,omitzero"`
	Lost   bool  `json:"lost,omitzero"`
}

// paymentRules is the state machine: a payment has the first status whose rule holds.
var paymentRules = []struct {
	status Status
	holds  func(a *attempt, now time.Time) bool
}{
	{Reversed, func(a *attempt, _ time.Time) bool { return a.Facts.Reversed || !a.paid() && a.captureUndone() }},
	{Succeeded, func(a *attempt, _ time.Time) bool { return a.paid() }},
	{Authorized, func(a *attempt, now time.Time) bool {
		return a.Facts.Authorized > 0 && (!a.Facts.Canceled || a.mayLand(now))
	}},
	{InProgress, func(a *attempt, now time.Time) bool { return a.undecided(now) && a.firstTry(now) }},
	{Unknown, func(a *attempt, now time.Time) bool { return a.undecided(now) }},
	{Failed, func(a *attempt, _ time.Time) bool {
		return a.Facts.Failure != nil && a.Facts.Authorized == 0 && a.closed()
	}},
	{Canceled, func(a *attempt, _ time.Time) bool { return a.Facts.Canceled }},
	{RequiresAction, func(a *attempt, _ time.Time) bool { return a.awaitsBuyer() }},
	{Pending, func(*attempt, time.Time) bool { return true }},
}

func (a *attempt) status(now time.Time) Status {
	for _, rule := range paymentRules {
		if rule.holds(a, now) {
			return rule.status
		}
	}
	return Pending
}

func (a *attempt) paid() bool { return a.Facts.Paid || a.captured() > 0 }

// captured counts only what the provider has confirmed.
func (a *attempt) captured() int64 {
	var sum int64
	for _, c := range a.Captures {
		if c.Facts.Succeeded && !c.Facts.Reversed {
			sum += c.Amount
		}
	}
	if a.capturesSilently() && !a.captureUndone() {
		sum = max(sum, a.Facts.Authorized)
	}
	return max(sum, a.Facts.Received)
}

func (a *attempt) capturesSilently() bool { return a.Traits.AuthorizationCaptures && !a.Terms.Manual }

// captureUndone reports whether a capture that had counted turned out not to happen.
func (a *attempt) captureUndone() bool {
	return a.capturesSilently() && a.Facts.Authorized > 0 && a.Facts.Canceled ||
		slices.ContainsFunc(a.Captures, func(c *capture) bool { return c.Facts.Reversed })
}

// closed reports whether a declined payment can no longer be paid.
func (a *attempt) closed() bool {
	return a.Facts.Canceled || !a.Traits.DeclineKeepsOpen || !a.Facts.Exposed
}

func (a *attempt) awaitsBuyer() bool {
	return a.Facts.Action != nil && !a.Facts.Pending && !a.Facts.Unwanted && a.Facts.Failure == nil
}

// undecided reports whether a send that could take money has no verdict. Bad news does not
// count while such a send may still land.
func (a *attempt) undecided(now time.Time) bool {
	return slices.ContainsFunc(a.Sends, func(s *send) bool { return s.takesMoney() && s.Phase == open }) ||
		a.mayLand(now) && (a.Facts.Failure != nil || a.Facts.Canceled)
}

func (a *attempt) mayLand(now time.Time) bool {
	return slices.ContainsFunc(a.Sends, func(s *send) bool { return s.takesMoney() && s.Deadline.After(now) })
}

func (a *attempt) firstTry(now time.Time) bool {
	return slices.ContainsFunc(a.Sends, func(s *send) bool { return s.firstTry(now) })
}

func (a *attempt) disputed() int64 {
	var withheld int64
	var disputes []dispute
	// A verdict that names no dispute is that of the only one. Among several, it frees nothing.
	unnamed, has := a.Facts.Disputes[""]
	for id, d := range a.Facts.Disputes {
		if has && len(a.Facts.Disputes) == 2 {
			if id == "" {
				continue
			}
			d = dispute{Amount: max(d.Amount, unnamed.Amount), Won: d.Won || unnamed.Won, Lost: d.Lost || unnamed.Lost}
		}
		if disputes = append(disputes, d); d.Lost || !d.Won {
			withheld += d.Amount
		}
	}
	if len(a.Facts.Reported) > 0 {
		return withheldByBoth(disputes, a.Facts.Reported)
	}
	return withheld
}

// room is what may still be refunded. It is below zero if disputes, or refunds made
// elsewhere, have taken what was reserved.
func (a *attempt) room() int64 {
	if a.Facts.Reversed {
		return -a.Reserved
	}
	return a.captured() - a.disputed() - a.View.Refunded - a.Reserved
}

// refundable is what a new refund may take.
func (a *attempt) refundable() int64 {
	room := a.room()
	for _, amount := range a.Facts.Unplaced {
		room -= amount
	}
	return max(room, 0)
}

// verdicts are what has been heard of a refund or a capture.
type verdicts struct {
	Pending   bool `json:"pending,omitzero"`
	Succeeded bool `json:"succeeded,omitzero"`
	// Failed is the provider's word on what it had accepted. Refused is a rejected call's,
	// or an operator's, which the provider's own word outweighs.
	Failed   bool              `json:"failed,omitzero"`
	Refused  bool              `json:"refused,omitzero"`
	Reversed bool              `json:"reversed,omitzero"`
	Failure  *provider.Failure `json:"failure,omitempty"`
}

// status is the state machine of refunds and captures. s is nil for one made elsewhere.
func (v *verdicts) status(s *send, now time.Time) Status {
	s = cmp.Or(s, &send{Phase: closed})
	switch failed := v.Failed || v.Reversed; {
	case failed && !s.Deadline.After(now):
		return Failed
	case v.Succeeded:
		return Succeeded
	case v.Pending:
		return Pending
	case v.Refused && !s.Deadline.After(now):
		return Failed
	case s.Phase == queued || s.firstTry(now):
		return InProgress
	default:
		return Unknown
	}
}
