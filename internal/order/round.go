package order

import (
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// A round of the resolver uses what the provider offers, in turn: [Resend], a lookup, and then
// [FollowLookup]. [EndRound] plans the next.

// continuesByResolver bounds how often idem continues for a buyer while the provider refuses.
const continuesByResolver = 3

// Resend sends an operation that is waiting, or one with no verdict whose key the provider still has.
type Resend struct{ Target Target }

func (in Resend) apply(d *decision) error {
	d.source = FromResolver
	call, err := d.Order.Unfinished(in.Target)
	if err != nil || call.InFlight(d.now) || d.rules.Account == nil {
		return err
	}
	if call.Phase == operation.Queued {
		d.sendQueued(call)
	} else if d.mayResend(call, false) {
		d.begin(call)
	}
	return nil
}

func (d *decision) sendQueued(call Call) {
	if call.Refund != nil && !call.Attempt.isTurnOf(call.Refund) || call.isOfPayment() && call.Attempt.mustWait(call.Operation) {
		return
	}
	failure := d.checkStillAllowed(call)
	// No try has run, so the request may be prepared again for other credentials.
	if failure == nil && call.Account != d.rules.Account.Account {
		if err := d.prepare(call); err != nil {
			failure = &provider.Failure{Code: "account_changed", Message: "While it waited, the provider's account changed: " + err.Error()}
		}
	}
	if failure != nil {
		call.reject(failure, false)
		call.Metadata().note(call.KeyName() + " not sent: " + failure.Code)
		return
	}
	// If this try's reply is lost, the resolver starts again with short pauses.
	call.Metadata().Rounds = 0
	d.begin(call)
}

// checkStillAllowed holds an operation that was stored a while ago to the order as it is now.
func (d *decision) checkStillAllowed(call Call) *provider.Failure {
	if call.Refund != nil && call.Attempt.room() < 0 {
		return &provider.Failure{Code: "over_cap", Message: "While it waited, too little was left to refund."}
	}
	if call.isOfPayment() && takesMoney(call.Operation) && d.checkRoom() != nil {
		return &provider.Failure{Code: "order_held", Message: "While it waited, another attempt took the order."}
	}
	return nil
}

// mayResend also applies the order's limits, since a resend may be the first try to arrive.
func (d *decision) mayResend(call Call, lookedUp bool) bool {
	return d.rules.Account.MayResend(call.Operation, d.now, lookedUp) && d.checkStillAllowed(call) == nil
}

// FollowLookup does what a lookup has shown to be needed and safe.
type FollowLookup struct {
	Target Target
	// LookedUp is the target's unfinished operation as it stood when the lookup began.
	LookedUp *operation.Operation
	// NoDetails is the digest of a continue that has no details.
	NoDetails string
}

func (in FollowLookup) apply(d *decision) error {
	d.source = FromResolver
	call, err := d.Order.Unfinished(in.Target)
	if err != nil || call.InFlight(d.now) || d.rules.Account == nil {
		return err
	}
	if call.Phase == operation.Open {
		// A lookup that is older than the last try says nothing of that try.
		if call.Reference == in.LookedUp.Reference && call.Tries == in.LookedUp.Tries {
			d.followUpOpen(call)
		}
		return nil
	}
	if !call.isOfPayment() || call.Phase != operation.Closed {
		return nil
	}

	a := call.Attempt
	if a.status(d.now) == RequiresAction {
		holdsOrder := d.checkRoom() == nil
		if a.Facts.Approved && holdsOrder && a.mayContinueForBuyer() {
			return Continue{Digest: in.NoDetails}.apply(d)
		}
		if !holdsOrder || !d.now.Before(a.Expires) {
			a.Facts.CancelWanted = true
			a.note("the buyer has gone, or another attempt has the order")
		}
	}
	if a.WantsCancel() || a.mustReleaseRest() {
		return d.startCancel()
	}
	return nil
}

func (d *decision) followUpOpen(call Call) {
	a := call.Attempt
	if call.Request.Kind == provider.Transition && d.mayResend(call, true) {
		d.begin(call)
		return
	}
	linkIsLost := call.isOfPayment() && call.Request.Inert && !a.Facts.Exposed
	if linkIsLost && (call.Request.Kind != provider.Keyed || !d.now.Before(a.Expires)) {
		call.reject(&provider.Failure{Code: "no_link", Message: "The provider's link never arrived, so nobody can pay."}, false)
		a.note("its link never arrived")
	}
}

func (a *Attempt) mayContinueForBuyer() bool {
	refused := 0
	for _, op := range a.Operations {
		if op.Kind == provider.Continue && op.Rejected && op.NotRun == 0 {
			refused++
		}
	}
	return refused < continuesByResolver && len(a.Operations) < maxOperations
}

// EndRound counts a round, and plans the next.
type EndRound struct {
	Target Target
	// Wait, if it is set, says that the round could not be made. It does not count, and comes again
	// after this pause.
	Wait time.Duration
}

func (in EndRound) apply(d *decision) error {
	d.source = FromResolver
	call, err := d.Order.Unfinished(in.Target)
	if err != nil {
		return err
	}
	record := call.Metadata()
	if in.Wait > 0 {
		record.notBefore = d.now.Add(in.Wait)
	} else if !call.InFlight(d.now) {
		record.Rounds++
		record.Due = time.Time{}
		record.flagUnansweredEvents()
	}
	return nil
}

// Recompute brings a record up to the present, as when a deadline has passed.
type Recompute struct{ Source Source }

func (in Recompute) apply(d *decision) error {
	d.source = in.Source
	return d.checkExists()
}
