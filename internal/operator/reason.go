package operator

import "slices"

// Reason is why a record needs an operator.
type Reason string

// The reasons that more than one package names. Package payment has the rest.
const (
	Unknown      Reason = "unknown"
	Quarantined  Reason = "quarantined"
	DeadLetter   Reason = "dead_letter"
	Unreadable   Reason = "unreadable"
	Unreconciled Reason = "unreconciled"
	// Delayed is the reason of a backlog as a whole, and of no single record.
	Delayed Reason = "delayed"
)

type explanation struct {
	reason      Reason
	why, advice string
}

// explanations has the gravest reason first. Each has an entry in the runbook, and an alert rule.
var explanations = []explanation{
	{
		"duplicate", "The order was paid twice.",
		"Refund one of the order's charges, and then accept this. Accepting moves no money.",
	},
	{
		"mismatched", "The provider reports another amount or currency.",
		"Compare the amount with the history and the provider's dashboard. Refund the payment or settle the difference, see that the order is fulfilled once, and then accept this.",
	},
	{
		"contradicted", "The provider has gone against an earlier verdict.",
		"The history has both verdicts. Put right what was done on the old one, and then accept this.",
	},
	{
		"id_conflict", "Another payment has the same ID at the provider.",
		"Search for the provider's ID to see both payments, and check in the provider's dashboard whose charge it is.",
	},
	{
		"rolled_back", "The request that made it rolled its transaction back, so the application may lack its rows.",
		"Check whether the application has the order. Create it or refund the payment, and then accept this.",
	},
	{
		Unreconciled, "The provider and idem's records disagree about money.",
		"Search the provider's dashboard for its ID or its reference. Adopt or refund a payment that idem lacks, and then accept this.",
	},
	{
		Unknown, "It may have taken effect, and no verdict has come.",
		"Look in the application's log, and at the provider.",
	},
	{
		"late_failure", "It failed after it had counted, and the provider may still repair it.",
		"Ask the provider whether it will try again. Mark it as failed only once it will not.",
	},
	{
		"not_sent", "The provider has turned it away for an hour, and it has not run.",
		"Read the provider's last reply, and check its status page and your credentials. idem goes on trying, unless you mark it as failed.",
	},
	{
		"stuck", "It has been pending for a week, the provider will not cancel it, or an event about it could not be looked up.",
		"Read the provider's last reply, look it up now, and ask the provider. Some bank methods do take longer.",
	},
	{
		Unreadable, "It is encrypted with a key that is not given, is from a newer release, or is damaged.",
		"Give the store_keys that have its key, or use the server's release of idem. Do not start the work again under another ID.",
	},
	{
		Quarantined, "The webhook conflicts with an earlier one, or the provider does not confirm it.",
		"Compare its payload with the provider's own event log. If the provider never sent it, replace the account's webhook secret.",
	},
	{
		DeadLetter, "The event has used up its tries.",
		"Fix the receiver, and deliver it again. Discard it if you have dealt with it another way.",
	},
	{
		Delayed, "Events have waited for over 15 minutes.",
		"Check that the receiver answers, and that an instance which has this destination is running.",
	},
}

// Reasons lists the reasons, gravest first.
func Reasons() []Reason {
	reasons := make([]Reason, len(explanations))
	for i, e := range explanations {
		reasons[i] = e.reason
	}
	return reasons
}

func (r Reason) rank() int {
	return slices.IndexFunc(explanations, func(e explanation) bool { return e.reason == r })
}

// Compare orders reasons as [Reasons] does.
func (r Reason) Compare(other Reason) int { return r.rank() - other.rank() }

func (r Reason) explanation() explanation {
	if i := r.rank(); i >= 0 {
		return explanations[i]
	}
	return explanation{}
}

// Why explains the reason in a sentence.
func (r Reason) Why() string { return r.explanation().why }

func (r Reason) advice() string { return r.explanation().advice }

// DeadLabel is how a store's State label spells [DeadLetter].
const DeadLabel = "dead"

func (r Reason) label() string {
	if r == DeadLetter {
		return DeadLabel
	}
	return string(r)
}

func reasonOf(label string) Reason {
	if label == DeadLabel {
		return DeadLetter
	}
	return Reason(label)
}
