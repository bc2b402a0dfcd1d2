package api

import (
	"maps"
	"reflect"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/payment"
)

// The types of idem's own events. A test holds them against the table in docs/payments.md.
var (
	paymentEventTypes = []string{
		event.PaymentUnknown, event.PaymentRequiresAction, event.PaymentPending, event.PaymentAuthorized, event.PaymentSucceeded,
		event.PaymentFailed, event.PaymentCanceled, event.PaymentReversed, event.PaymentAdopted, event.PaymentDuplicate,
		event.PaymentMismatched, event.PaymentCaptured, event.PaymentCaptureFailed, event.PaymentDisputed, event.PaymentDisputeWon,
		event.PaymentDisputeLost,
	}
	refundEventTypes = []string{event.RefundUnknown, event.RefundPending, event.RefundSucceeded, event.RefundFailed}
	payoutEventTypes = []string{event.PayoutUnknown, event.PayoutPending, event.PayoutSucceeded, event.PayoutFailed, event.PayoutReversed}
)

// describeEvents returns the deliveries that an application receives, as the document's webhooks.
func describeEvents(types *schemas) map[string]pathItem {
	types.of(reflect.TypeFor[event.Event]())
	envelope := types.named["Event"]
	envelope.Properties["account"].Description = "The NAME of a [provider.NAME] table."
	envelope.Properties["state"].Description = "The state of the event's resource, as of this delivery."
	envelope.Properties["stale"].Description = "The resource has left the state that the event reports."
	variant := func(name string, eventType, data *schema) *schema {
		object := *envelope
		object.Properties = maps.Clone(envelope.Properties)
		object.Properties["type"], object.Properties["data"] = eventType, data
		return types.define(name, &object)
	}

	// A provider's event is not among these, since its open type would stop a compiler from telling them apart.
	own := types.define("Event", &schema{Description: "One of idem's own events.", OneOf: []*schema{
		variant("PaymentEvent", enumOf(paymentEventTypes...), types.of(reflect.TypeFor[payment.EventData]())),
		variant("OrderEvent", enumOf(event.OrderPaid), types.of(reflect.TypeFor[payment.PaidOrder]())),
		variant("RefundEvent", enumOf(refundEventTypes...), types.of(reflect.TypeFor[payment.Refund]())),
		variant("PayoutEvent", enumOf(payoutEventTypes...), types.of(reflect.TypeFor[payment.Payout]())),
		variant("AttentionEvent", enumOf(event.AttentionOpened), types.of(reflect.TypeFor[admin.Incident]())),
	}})
	forwarded := variant("ProviderEvent",
		&schema{Type: "string", Description: "The provider's kind and its own type, such as stripe.invoice.paid."},
		envelope.Properties["data"])
	return map[string]pathItem{
		"event":         delivery("receiveEvent", "A change to a payment, an order, a refund or a payout, or a new incident", own),
		"providerEvent": delivery("receiveProviderEvent", "A provider's webhook, verified and handed on", forwarded),
	}
}

func delivery(id, summary string, body *schema) pathItem {
	header := func(name, description string) parameterSpec {
		return parameterSpec{Name: name, In: "header", Required: true, Description: description, Schema: &schema{Type: "string"}}
	}
	return pathItem{"post": {
		ID: id, Summary: summary, Security: []map[string][]string{},
		Parameters: []parameterSpec{
			header("webhook-id", "The event's ID, which is the same on every try."),
			header("webhook-timestamp", "When this try was signed, in Unix seconds."),
			header("webhook-signature", "The signature, per Standard Webhooks."),
		},
		RequestBody: &bodySpec{Required: true, Content: content("application/json", body)},
		Responses:   map[string]*bodySpec{"2XX": {Description: "The event is done. After any other answer it is sent again."}},
	}}
}
