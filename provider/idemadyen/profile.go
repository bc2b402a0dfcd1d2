package idemadyen

import (
	"net/http"
	"path"
	"strings"

	"github.com/idem/idem/provider"
)

// Profile returns what a [provider.Transport] must know of Adyen's Checkout API.
// A write to an endpoint that it does not know is sent once, and its success is
// [provider.Unknown]. Captures, cancels and refunds are [provider.InProgress] until
// a webhook tells their result.
func Profile() provider.Profile {
	return provider.Profile{
		Name:     providerKind,
		Classify: func(r *http.Request) provider.CallKind { return endpointOf(r).kind },
		SetKey:   provider.KeyInHeader("Idempotency-Key"),
		Sort:     classifyReply,
	}
}

// endpoint is a kind of call, and how to read a 2xx from it.
type endpoint struct {
	suffix string
	kind   provider.CallKind
	read   func(*reply) provider.State
}

// posts are matched in order, by how the path ends: it starts differently on live hosts.
var posts = []endpoint{
	{"/payments", provider.Keyed, readPayment},
	{"/payments/details", provider.Keyed, readPayment},
	{"/captures", provider.Keyed, readModification},
	{"/refunds", provider.Keyed, readModification},
	{"/cancels", provider.Keyed, readModification},
	{"/reversals", provider.Keyed, readModification},
	{"/amountUpdates", provider.Keyed, readModification},
	{"/donations", provider.Keyed, readDonation},
	{"/applePay/sessions", provider.Harmless, readNothing},
	{"/sessions", provider.Keyed, readCheckout},
	{"/paymentLinks", provider.Keyed, readCheckout},
	{"/orders", provider.Keyed, readOrder},
	{"/orders/cancel", provider.Keyed, readOrder},
	{"/paypal/updateOrder", provider.Keyed, readOrder},
	{"/storedPaymentMethods", provider.Keyed, readObject},
	{"/forward", provider.Keyed, readNothing}, // the answer is a third party's
	{"/paymentMethods", provider.Harmless, readNothing},
	{"/paymentMethods/balance", provider.Harmless, readNothing},
	{"/cardDetails", provider.Harmless, readNothing},
	{"/donationCampaigns", provider.Harmless, readNothing},
	{"/originKeys", provider.Harmless, readNothing},
	{"/validateShopperId", provider.Harmless, readNothing},
}

func endpointOf(r *http.Request) endpoint {
	if r.Method == http.MethodPost {
		for _, e := range posts {
			if strings.HasSuffix(r.URL.Path, e.suffix) {
				return e
			}
		}
	}
	// Only a POST takes a key.
	switch r.Method + " " + path.Base(path.Dir(r.URL.Path)) {
	case "PATCH paymentLinks":
		return endpoint{kind: provider.Transition, read: readExpiry}
	case "DELETE storedPaymentMethods":
		return endpoint{kind: provider.Transition, read: readObject}
	case "PATCH sessions":
		return endpoint{kind: provider.Keyless, read: readObject}
	default:
		return endpoint{kind: provider.Keyless, read: readNothing}
	}
}
