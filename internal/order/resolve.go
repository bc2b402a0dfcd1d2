package order

import (
	"cmp"
	"slices"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// operatorFailure is the code of a failure that only an operator has reported.
const operatorFailure = "operator"

// Resolve is an operator's finding about a payment or a refund.
type Resolve struct {
	Target Target
	operator.Resolution
	// IDConfirmed says that a lookup has shown the resolution's ProviderID to be the record's.
	IDConfirmed bool
}

func (in Resolve) apply(d *decision) error {
	call, err := d.openForOperator(in.Target, in.By, in.Version)
	if err != nil {
		return err
	}
	if !slices.Contains(call.Findings(), in.As) {
		return operator.Refuse("it is " + string(call.Summary().Status) + ", and cannot be resolved as " + string(in.As))
	}
	record := call.Metadata()
	record.note("resolved as " + string(in.As) + ": " + in.Reason)

	switch in.As {
	case operator.Succeeded:
		return d.markSucceeded(call, in.ProviderID, in.IDConfirmed)
	case operator.Failed:
		d.markFailed(call)
	default:
		record.Flags = without(record.Flags, record.activeFlags(call.Summary().Status)[0])
	}
	return nil
}

// Retry notes that an operator has asked for a lookup. For a payment that is a full one.
type Retry struct {
	Target     Target
	By, Reason string
	Version    store.Version
	// Later leaves the lookup to the resolver, and makes its next round due.
	Later bool
}

func (in Retry) apply(d *decision) error {
	call, err := d.openForOperator(in.Target, in.By, in.Version)
	if err != nil {
		return err
	}
	record := call.Metadata()
	record.note(operator.Retried + ": " + in.Reason)
	if in.Later && !record.Due.IsZero() {
		record.Due = d.now
	}
	if call.isOfPayment() && call.Attempt.Summary.ProviderID != "" {
		d.requestAudit()
		call.Attempt.Rounds = min(call.Attempt.Rounds, auditRounds-1)
	}
	return nil
}

func (d *decision) openForOperator(target Target, by string, version store.Version) (Call, error) {
	d.source = FromOperator
	d.by = by
	call, err := d.Order.Unfinished(target)
	if err == nil && version != 0 && version != store.Version(call.Summary().Version) {
		return Call{}, operator.ErrChanged
	}
	return call, err
}

// Findings returns those that an operator can give the record now.
func (c Call) Findings() (findings []operator.Finding) {
	neverRan := c.Phase == operation.Queued && c.Kind != provider.Cancel
	if c.isUnsettled() && !neverRan || c.takesProviderID() {
		findings = append(findings, operator.Succeeded)
	}
	if c.isUnsettled() || c.mayRetract() {
		findings = append(findings, operator.Failed)
	}
	if len(c.Metadata().activeFlags(c.Summary().Status)) > 0 {
		findings = append(findings, operator.Accepted)
	}
	return findings
}

// isUnsettled reports whether the operation, or else its record, has no outcome yet.
func (c Call) isUnsettled() bool {
	status := c.Summary().Status
	awaitsRepair := c.isOfPayment() && c.Attempt.captureAwaitingRepair() != nil
	return c.Phase != operation.Closed || status == Pending || status == RequiresAction || awaitsRepair
}

// takesProviderID reports whether an operator may give or correct the ID of a payment that an
// operator has marked as succeeded.
func (c Call) takesProviderID() bool {
	a := c.Attempt
	if !c.isOfPayment() || a.Summary.Status.FreesOrder() {
		return false
	}
	return a.Facts.IDUnconfirmed || a.Facts.MarkedSucceeded && a.Summary.ProviderID == ""
}

// mayRetract reports whether nothing but an operator's word says that the payment has money.
func (c Call) mayRetract() bool {
	a := c.Attempt
	if !c.isOfPayment() || a.Summary.Status.FreesOrder() {
		return false
	}
	return a.Facts.MarkedSucceeded && a.Summary.Refunded+a.Reserved == 0 && !a.hasLiveCapture()
}

// markSucceeded records an operator's word as the update that the provider would have given.
func (d *decision) markSucceeded(call Call, providerID string, idConfirmed bool) error {
	a, summary := call.Attempt, call.Summary()
	if !call.isOfPayment() && providerID != "" && cmp.Or(summary.ProviderID, providerID) != providerID {
		return operator.Refuse("the provider has this " + string(call.Kind) + " as " + summary.ProviderID)
	}
	update := provider.News{State: provider.StateSucceeded, Reference: call.Reference, ID: providerID}
	switch {
	case call.Payout != nil:
		update.Subject = provider.OfPayout
	case call.Refund != nil:
		call.Refund.Outcome.repair()
		update.Subject = provider.OfRefund
		update.ID = cmp.Or(summary.ProviderID, providerID, a.onlyUnplaced(summary.Amount))
	case call.Kind == provider.Capture:
		if a.belongsElsewhere(providerID, call.Name) {
			return operator.Refuse(providerID + " names the payment or another capture: give this capture's own ID, or none")
		}
		update.Subject = provider.OfCapture
	case call.Kind == provider.Cancel:
		a.Facts.MarkedFailed = !a.Facts.Canceled
		update = provider.News{Subject: provider.OfPayment, State: provider.StateCanceled}
	case a.captureAwaitingRepair() != nil:
		a.captureAwaitingRepair().Outcome.repair()
		return nil
	default:
		return d.markPaymentSucceeded(call, providerID, idConfirmed)
	}
	d.applyUpdates([]provider.News{update})
	return nil
}

// belongsElsewhere reports whether a provider's ID cannot be that of one of several captures. Two
// captures with one ID would count as one, and their events would have one ID.
func (a *Attempt) belongsElsewhere(providerID, captureID string) bool {
	isOther := func(c *Capture) bool { return c.ProviderID == providerID && c.ID != captureID && c.ID != "" }
	return a.Terms.MultipleCaptures && providerID != "" && (providerID == a.Summary.ProviderID || slices.ContainsFunc(a.Captures, isOther))
}

func (d *decision) markPaymentSucceeded(call Call, providerID string, idConfirmed bool) error {
	a := call.Attempt
	known := a.Summary.ProviderID
	isNewID := providerID != "" && !a.HasProviderID(providerID)
	switch {
	case providerID == "" && !call.isUnsettled():
		return operator.Refuse("it has succeeded already, so it takes only the provider's ID")
	case isNewID && a.Facts.IDUnconfirmed:
		d.dropProviderID("an operator has corrected it")
	case isNewID && known != "" && !idConfirmed:
		return operator.Refuse("the provider has this payment as " + known)
	}

	update := provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded}
	if a.Terms.Manual || a.capturesSilently() {
		update.State = provider.StateAuthorized
	}
	if isNewID {
		update.PaymentID = providerID
		a.Facts.IDUnconfirmed = !idConfirmed
		d.requestAudit()
	}
	a.Facts.MarkedSucceeded = true
	d.applyUpdates([]provider.News{update})
	return nil
}

func (d *decision) markFailed(call Call) {
	failure := &provider.Failure{Code: operatorFailure, Message: "An operator found that it failed."}
	if call.Phase == operation.Queued {
		failure.Message = "An operator withdrew it before it was sent."
	}
	if !call.isOfPayment() {
		call.reject(failure, true)
		return
	}
	if !call.isUnsettled() {
		d.retract()
	}

	a := call.Attempt
	facts := &a.Facts
	failedCapture := a.captureAwaitingRepair()
	cancelWasTried := facts.CancelWanted && (a.Rounds > 0 || a.operation(provider.Cancel, "") != nil)
	switch {
	case call.Kind == provider.Cancel:
		call.reject(failure, true)
		facts.CancelWanted = false
	case call.Kind == provider.Capture:
		call.reject(failure, true)
	case failedCapture != nil:
		failedCapture.Outcome.Refused = true
	case facts.Exposed && !facts.Canceled && !cancelWasTried:
		call.Phase = operation.Closed
		facts.CancelWanted = true
		a.note("the buyer may hold its link, so it is cancelled first")
	default:
		call.reject(failure, true)
		facts.MarkedFailed = facts.MarkedFailed || !facts.Canceled
		facts.Canceled = true
	}
}

// retract takes back an operator's word that the payment succeeded.
func (d *decision) retract() {
	a := d.Order.Attempt
	if a.Facts.IDUnconfirmed {
		d.dropProviderID("an operator has taken it back")
	}
	a.Facts.MarkedSucceeded = false
	a.Facts.Paid = false
	a.Facts.Received = 0
	a.Facts.Authorized = 0
	a.Flags = without(a.Flags, ReasonContradicted)
}

// overruleOperator weighs an update of the payment against what only an operator has said. It comes
// before the update is added to the facts.
func (a *Attempt) overruleOperator(update *provider.News) {
	facts, state := &a.Facts, update.State
	// What the operator already knew contradicts nothing.
	isAlive := state == provider.StateSucceeded ||
		state == provider.StateAuthorized && facts.Authorized == 0 ||
		state == provider.StatePending && !facts.Pending
	hasEnded := state == provider.StateFailed && facts.Failure == nil || state == provider.StateCanceled && !facts.Canceled

	if (isAlive || state == provider.StateFailed) && facts.Failure != nil && facts.Failure.Code == operatorFailure {
		facts.Failure = nil
	}
	switch {
	case facts.MarkedFailed && isAlive:
		facts.MarkedFailed = false
		facts.Canceled = false
	case facts.MarkedFailed && state == provider.StateCanceled:
		facts.MarkedFailed = false
	case facts.MarkedSucceeded && showsMoney(update):
		facts.MarkedSucceeded = false
	case facts.MarkedSucceeded && hasEnded:
		// The order stays held, since the failure may be that of an earlier try.
		a.flag(ReasonContradicted)
	}
}

// LastDeadline returns when no try of the call's record can land any more.
func (c Call) LastDeadline() time.Time {
	last := c.Deadline
	if c.isOfPayment() {
		for _, op := range c.Attempt.Operations {
			last = later(last, op.Deadline)
		}
	}
	return last
}
