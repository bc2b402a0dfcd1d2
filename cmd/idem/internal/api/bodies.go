package api

import (
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/xhit/go-str2duration/v2"

	"github.com/idem/idem/provider"
)

// The tags beside json are for the OpenAPI document. Package payment checks the values.

type paymentRequest struct {
	Provider string `json:"provider" doc:"The NAME of a [provider.NAME] table."`
	provider.Money
	Instrument  string          `json:"instrument,omitempty" doc:"The provider's token for a card or a wallet. Without one, the buyer is asked."`
	Beneficiary string          `json:"beneficiary,omitempty" doc:"The provider's ID of a seller who gets the money."`
	Capture     string          `json:"capture,omitempty" enum:"automatic,manual,multiple" doc:"The default is automatic. With manual, the payment is only authorized. With multiple, it can then be captured in parts."`
	Customer    string          `json:"customer,omitempty" doc:"The provider's ID of the buyer."`
	OffSession  bool            `json:"off_session,omitzero" doc:"The buyer is not there to act."`
	ReturnURL   string          `json:"return_url,omitempty" format:"uri" doc:"Where the buyer comes back to."`
	ExpiresIn   expiry          `json:"expires_in,omitzero" doc:"How long the buyer has to act: seconds, or a duration such as 30m. The default is an hour."`
	Options     json.RawMessage `json:"options,omitempty" doc:"The provider's own fields."`
	ProviderID  string          `json:"provider_id,omitempty" doc:"Adopts a payment that was made elsewhere, and charges nothing."`

	OrderTotal       *int64 `json:"order_total,omitempty" doc:"Lets several attempts pay the order, up to this amount in all. Every attempt must give the same."`
	Hosted           bool   `json:"hosted,omitzero" doc:"Sends the buyer to the provider's own checkout page. It needs return_url."`
	RetryOnDecline   bool   `json:"retry_on_decline,omitzero" doc:"Leaves a declined payment open, so that the buyer can try again on the same form."`
	ConnectedAccount string `json:"connected_account,omitempty" doc:"The Stripe Connect account on which the payment is made."`
}

type continueRequest struct {
	Details json.RawMessage `json:"details,omitempty" doc:"What the provider gave the buyer to bring back."`
}

type captureRequest struct {
	provider.Money
	Final *bool `json:"final,omitempty" doc:"The default is true, which releases the rest of the authorization."`
}

// expiry is a number of seconds, or a duration in a string.
type expiry time.Duration

// UnmarshalJSON refuses zero, which package payment would take for its default.
func (e *expiry) UnmarshalJSON(data []byte) error {
	text := string(data)
	if text == "null" {
		return nil
	}
	if _, err := strconv.Atoi(text); err == nil {
		text += "s"
	} else if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	d, err := str2duration.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("not a duration above zero")
	}
	*e = expiry(d)
	return nil
}
