package idemstripe

import (
	"slices"
	"strings"

	"github.com/idem/idem/provider/internal/webhook"
)

var (
	// switched is the lifecycle of an object that is only turned on and off.
	switched        = webhook.Lifecycle{{Recurring: "active inactive"}}
	treasuryPayment = webhook.Lifecycle{{Once: "processing"}, {Once: "posted canceled failed"}, {Once: "returned"}}
	treasuryReceipt = webhook.Lifecycle{{Once: "succeeded failed"}}
)

// lifecycles has every object of Stripe's that has both a status and events.
var lifecycles = map[string]webhook.Lifecycle{
	"apps.install":                        {{Recurring: "installing install_failed installed uninstalling uninstall_failed"}},
	"bank_account":                        {{Recurring: "new validated verified verification_failed errored tokenized_account_number_deactivated"}},
	"billing.meter":                       switched,
	"capability":                          {{Recurring: "unrequested pending active inactive"}},
	"card":                                {{Recurring: "new errored"}},
	"charge":                              {{Once: "pending"}, {Once: "succeeded"}, {Once: "failed"}},
	"checkout.session":                    {{Once: "open"}, {Once: "complete expired"}},
	"climate.order":                       {{Once: "open awaiting_funds"}, {Once: "confirmed"}, {Once: "delivered canceled"}},
	"credit_note":                         {{Once: "issued"}, {Once: "void"}},
	"financial_connections.account":       {{Recurring: "active inactive"}, {Once: "disconnected"}},
	"financial_connections.authorization": switched,
	"identity.verification_session":       {{Recurring: "requires_input processing"}, {Once: "verified canceled"}},
	"invoice":                             {{Once: "draft"}, {Once: "open"}, {Once: "uncollectible"}, {Once: "paid void"}},
	"invoice_payment":                     {{Once: "open"}, {Once: "paid canceled"}},
	"issuing.authorization":               {{Once: "pending"}, {Recurring: "closed expired reversed"}},
	"issuing.card":                        {{Recurring: "active inactive"}, {Once: "canceled"}},
	"issuing.cardholder":                  {{Recurring: "active inactive blocked"}},
	"issuing.dispute":                     {{Once: "unsubmitted"}, {Once: "submitted"}, {Once: "won lost expired"}},
	"issuing.personalization_design":      {{Recurring: "review rejected active inactive"}},
	"issuing.token":                       {{Once: "requested"}, {Recurring: "active suspended"}, {Once: "deleted"}},
	"mandate":                             {{Once: "pending"}, {Recurring: "active inactive"}},
	"payout":                              {{Once: "pending"}, {Once: "in_transit"}, {Once: "paid"}, {Once: "failed canceled"}},
	"quote":                               {{Once: "draft"}, {Once: "open"}, {Once: "accepted canceled"}},
	"refund":                              {{Recurring: "pending requires_action"}, {Once: "succeeded"}, {Once: "failed canceled"}},
	"reporting.report_run":                {{Once: "pending"}, {Once: "succeeded failed"}},
	"reserve.plan":                        {{Once: "active"}, {Once: "disabled expired"}},
	"scheduled_query_run":                 {{Once: "completed canceled failed timed_out"}},
	"setup_intent":                        {{Recurring: "requires_payment_method requires_confirmation requires_action processing"}, {Once: "succeeded canceled"}},
	"source":                              {{Recurring: "pending chargeable"}, {Once: "consumed canceled failed"}},
	"source_mandate_notification":         {{Once: "pending"}, {Once: "submitted"}},
	"source_transaction":                  {{Once: "pending"}, {Once: "succeeded failed"}},
	"subscription":                        {{Once: "incomplete"}, {Recurring: "trialing active past_due unpaid paused"}, {Once: "canceled incomplete_expired"}},
	"subscription_schedule":               {{Once: "not_started"}, {Once: "active"}, {Once: "completed released canceled"}},
	"tax.settings":                        {{Recurring: "pending active"}},
	"terminal.device_asset_version":       {{Recurring: "awaiting_review approved rejected archived"}},
	"terminal.reader":                     {{Recurring: "online offline"}},
	"test_helpers.test_clock":             {{Recurring: "ready advancing"}, {Once: "internal_failure"}},
	"three_d_secure.authentication":       {{Recurring: "requires_submission requires_challenge"}, {Once: "succeeded failed error canceled"}},
	"topup":                               {{Once: "pending"}, {Once: "succeeded failed canceled"}, {Once: "reversed"}},
	"treasury.credit_reversal":            {{Once: "processing"}, {Once: "posted canceled"}},
	"treasury.debit_reversal":             {{Once: "processing"}, {Once: "succeeded failed"}},
	"treasury.financial_account":          {{Once: "open"}, {Once: "closed"}},
	"treasury.inbound_transfer":           {{Once: "processing"}, {Once: "succeeded failed canceled"}},
	"treasury.outbound_payment":           treasuryPayment,
	"treasury.outbound_transfer":          treasuryPayment,
	"treasury.received_credit":            treasuryReceipt,
	"treasury.received_debit":             treasuryReceipt,

	"dispute": {
		{Recurring: "warning_needs_response warning_under_review"}, {Once: "warning_closed"}, {Once: "needs_response"}, {Once: "under_review"},
		{Once: "prevented", Recurring: "lost appeal_needs_response appeal_under_review"}, {Once: "won"},
	},
	"payment_intent": {
		{Recurring: "requires_payment_method requires_confirmation requires_action processing"}, {Recurring: "requires_capture"}, {Once: "succeeded canceled"},
	},
}

// synonyms has the statuses that Stripe's event types call by another word.
var synonyms = map[string][]string{
	"aborted":   {"canceled"},
	"closed":    {"won", "lost", "prevented", "warning_closed"},
	"completed": {"complete", "succeeded", "failed"},
	"errored":   {"error"},
	"failed":    {"complete"}, // a Checkout Session is complete while its payment is still under way
	"finalized": {"open"},
	"succeeded": {"complete", "paid"},
	"voided":    {"void"},
}

// announces reports whether an event's verb, such as "marked_uncollectible", says that its object
// has just entered the status. Any other event only shows the status that the object is in.
func announces(verb, status string) bool {
	lastWord := verb[strings.LastIndexByte(verb, '_')+1:]
	return status != "" && (verb == status || lastWord == status || slices.Contains(synonyms[lastWord], status))
}

// statusNamed returns the one status of a lifecycle that a verb stands for, or nothing.
func statusNamed(life webhook.Lifecycle, verb string) string {
	if life.Rank(verb) > 0 {
		return verb
	}
	candidates := slices.DeleteFunc(slices.Clone(synonyms[verb]), func(status string) bool { return life.Rank(status) == 0 })
	if len(candidates) != 1 {
		return ""
	}
	return candidates[0]
}
