package observe

// The outcomes. Besides these, a call of package payment ends with its record's status.
const (
	// Executed: the handler ran, and its response is stored.
	Executed = "executed"
	// Replayed: a repeat got the stored response, or the payment, refund or payout that exists.
	Replayed = "replayed"
	// Released: the handler ran, and a retry may run it again.
	Released = "released"
	// Conflict: the request is still running, or the order, the cap or the status forbids the call.
	Conflict = "conflict"
	// Mismatch: the key or the ID was used for something else.
	Mismatch = "mismatch"
	// Refused: the input, the caller or the signature is wrong, or there is nothing to replay.
	Refused = "refused"
	// Shed: the instance is overloaded or stopping, and started nothing.
	Shed = "shed"
	// Unknown: it may have had an effect, and nobody saw which.
	Unknown = "unknown"
	// LeaseLost: another run or an operator took the work, and this run's result was dropped.
	LeaseLost = "lease_lost"
	// Error: the store or a provider failed, or idem is set up wrongly.
	Error = "error"

	// WouldReplay, WouldConflict, WouldMismatch and WouldRefuse: the request ran in observe mode. If
	// enforced, it would have been replayed, or refused as still running, as changed, or for another reason.
	WouldReplay   = "would_replay"
	WouldConflict = "would_conflict"
	WouldMismatch = "would_mismatch"
	WouldRefuse   = "would_refuse"

	// Succeeded, Declined, Rejected and InProgress are as in package provider.
	Succeeded  = "succeeded"
	Declined   = "declined"
	Rejected   = "rejected"
	InProgress = "in_progress"

	// Stored: a webhook is new, and is committed.
	Stored = "stored"
	// Duplicate: a webhook came again, or a provider has seen the reference before.
	Duplicate = "duplicate"
	// Quarantined: a webhook has the identity of an earlier one, and other contents.
	Quarantined = "quarantined"

	// Done: the call or the try did its work.
	Done = "done"
	// Retried: the try failed, and another follows.
	Retried = "retried"
	// Postponed: the event is not ready, which is no failure.
	Postponed = "postponed"
	// DeadLetter: the event waits for an operator.
	DeadLetter = "dead_letter"
	// Abandoned: whoever asked the store had stopped waiting.
	Abandoned = "abandoned"
)

// Failed reports whether an outcome is trouble for whoever runs idem. A declined card, a repeat and
// a client's mistake are not.
func Failed(outcome string) bool {
	switch outcome {
	case Shed, Unknown, LeaseLost, Error, Rejected, Quarantined, Retried, DeadLetter:
		return true
	}
	return false
}

// Outcomes lists every way in which an operation of the area can end.
func (a Area) Outcomes() []string {
	refund := []string{Succeeded, "failed", "pending", InProgress, Unknown, Replayed, Conflict, Mismatch, Refused, Shed, Error}
	return map[Area][]string{
		Request:  {Executed, Replayed, Released, Conflict, Mismatch, Refused, Shed, Unknown, LeaseLost, Error, WouldReplay, WouldConflict, WouldMismatch, WouldRefuse},
		Payment:  append([]string{"requires_action", "authorized", "canceled", "reversed"}, refund...),
		Refund:   refund,
		Payout:   append([]string{"reversed"}, refund...),
		Webhook:  {Stored, Duplicate, Quarantined, Refused, Shed, Error},
		Event:    {Done, Retried, Postponed, DeadLetter, LeaseLost, Error},
		Provider: {Succeeded, Declined, Rejected, InProgress, Mismatch, Duplicate, Unknown},
		Lookup:   {Done, Error},
		Store:    {Done, Abandoned, Error},
	}[a]
}
