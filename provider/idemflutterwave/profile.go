package idemflutterwave

import (
	"net/http"
	"slices"
	"strings"

	"github.com/idem/idem/provider"
)

// Profile describes Flutterwave v3. It has no SetKey, since no call takes a key.
// A 400 on a charge may hide a decline, so its outcome is [provider.Unknown].
func Profile() provider.Profile {
	return provider.Profile{Name: providerKind, Classify: classifyCall, Sort: classifyReply}
}

// endpoint is a group of writes whose replies read alike.
type endpoint uint8

const (
	// charge is also any write that is not known to move no money.
	charge endpoint = iota
	capture
	void
	refund
	preauthRefund
	createLink
	disableLink
	resendHook
	noPayment
)

var noPayments = []string{"beneficiaries", "otps", "payment-plans", "subaccounts", "tokens", "virtual-account-numbers"}

func endpointOf(r *http.Request) endpoint {
	_, path, _ := strings.Cut(strings.TrimRight(r.URL.Path, "/"), "/v3/")
	resource, rest, _ := strings.Cut(path, "/")
	// A flw_ref may have slashes of its own.
	action := rest[strings.LastIndexByte(rest, '/')+1:]
	switch {
	case path == "payments":
		return createLink
	case path == "payments/link/disable":
		return disableLink
	case resource == "charges" && action == "capture":
		return capture
	case resource == "charges" && action == "void":
		return void
	case resource == "charges" && action == "refund":
		return preauthRefund
	case resource == "transactions" && action == "refund":
		return refund
	case resource == "transactions" && action == "resend-hook":
		return resendHook
	case slices.Contains(noPayments, resource):
		return noPayment
	default:
		return charge
	}
}

func classifyCall(r *http.Request) provider.CallKind {
	switch endpointOf(r) {
	case capture, void, disableLink:
		return provider.Transition
	case resendHook:
		return provider.Harmless
	default:
		return provider.Keyless
	}
}
