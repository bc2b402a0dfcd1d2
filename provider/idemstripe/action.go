package idemstripe

import (
	"cmp"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

const day = 24 * time.Hour

// Stripe ends an offline payment by itself, so these only bound how long idem waits for that.
const (
	// voucherGrace is how long after its expiry a voucher's payment may still be reported.
	voucherGrace = 5 * day
	// verificationPeriod is how long a buyer has to confirm microdeposits.
	verificationPeriod = 10 * day
	// transferPeriod is idem's own, because Stripe waits for a bank transfer without end.
	transferPeriod = 30 * day
)

// nextAction has the member "type", and its details under that name.
type nextAction map[string]jsontext.Value

// actionDetails has the fields that idem reads of any type of action.
type actionDetails struct {
	RedirectURL     string `json:"url"`
	VoucherURL      string `json:"hosted_voucher_url"`
	VerificationURL string `json:"hosted_verification_url"`
	InstructionsURL string `json:"hosted_instructions_url"`
	ExpiresAt       int64  `json:"expires_at"`
	ExpiresAfter    int64  `json:"expires_after"`
	ArrivalDate     int64  `json:"arrival_date"`
}

// describeAction says what the buyer of an intent must do, and by when. An action that has no page of
// its own is left to Stripe.js.
func (r *resource) describeAction(n *provider.News) {
	var kind string
	var details actionDetails
	provider.ReadLeniently(r.NextAction["type"], &kind)
	provider.ReadLeniently(r.NextAction[kind], &details)

	n.Action = r.clientAction()
	if page := cmp.Or(details.RedirectURL, details.VoucherURL, details.VerificationURL, details.InstructionsURL); page != "" {
		n.Action.Type = "redirect"
		n.Action.URL = page
	}
	if kind == "redirect_to_url" {
		n.Action.Data = nil
	}

	switch kind {
	case "boleto_display_details", "konbini_display_details", "multibanco_display_details", "oxxo_display_details":
		n.Expires = timeOf(cmp.Or(details.ExpiresAt, details.ExpiresAfter, r.Created)).Add(voucherGrace)
	case "pix_display_qr_code":
		n.Expires = timeOf(details.ExpiresAt)
	case "verify_with_microdeposits":
		n.Expires = timeOf(cmp.Or(details.ArrivalDate, r.Created)).Add(verificationPeriod)
	case "display_bank_transfer_instructions":
		n.Expires = timeOf(r.Created).Add(transferPeriod)
	}
	n.Offline = !n.Expires.IsZero()
}

func (r *resource) clientAction() *provider.Action {
	data, _ := json.Marshal(map[string]string{"client_secret": r.ClientSecret}) // A decoded string always encodes.
	return &provider.Action{Type: "client", Data: data}
}
