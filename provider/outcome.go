package provider

import "github.com/idem/idem/observe"

// Outcome is what became of an operation.
type Outcome string

// The outcomes. Only Declined and Rejected say that no money moved.
const (
	// Succeeded: the provider did what was asked.
	Succeeded Outcome = "succeeded"
	// Declined: it ran, and failed for good, as a refused card does.
	Declined Outcome = "declined"
	// Rejected: the provider refused the call or could not be reached, and no earlier try can have
	// reached it.
	Rejected Outcome = "rejected"
	// InProgress: the provider has it, and has not finished. It may be waiting for
	// the buyer or a bank, or still be working on an earlier call with this key.
	InProgress Outcome = "in progress"
	// Mismatch: the key was used before, with other parameters.
	Mismatch Outcome = "mismatch"
	// DuplicateReference: an earlier call may have done this already. Look it up.
	DuplicateReference Outcome = "duplicate reference"
	// Unknown: it may have moved money, and may yet.
	Unknown Outcome = "unknown"
)

// Label is the outcome as an [observe.Observer] is told it.
func (o Outcome) Label() string {
	switch o {
	case Succeeded, Declined, Rejected, Mismatch:
		return string(o)
	case InProgress:
		return observe.InProgress
	case DuplicateReference:
		return observe.Duplicate
	default:
		return observe.Unknown
	}
}

// Verdict is how a [Profile] reads one reply, with no regard to earlier ones.
type Verdict struct {
	Outcome Outcome
	// Retry says that the provider asks for the same call again.
	Retry bool
	// Conclusive says that a Rejected or InProgress reply is the provider's word on
	// the operation itself, as a replay of its first answer is, and not just on this
	// call, as a 429 is. Succeeded and Declined always are.
	Conclusive bool
	// Code is the provider's name for the error or the state.
	Code string
}

// isFinal reports whether v answers for every call of the operation so far.
func (v Verdict) isFinal() bool {
	return v.Outcome == Succeeded || v.Outcome == Declined ||
		v.Conclusive && (v.Outcome == Rejected || v.Outcome == InProgress)
}
