package idemadyen

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// reply is the body of Adyen's answer to any call.
type reply struct {
	ID                string         `json:"id"`
	Status            status         `json:"status"`
	ErrorCode         string         `json:"errorCode"`
	ErrorType         string         `json:"errorType"`
	ResultCode        string         `json:"resultCode"`
	PSPReference      string         `json:"pspReference"`
	MerchantReference string         `json:"merchantReference"`
	Amount            amount         `json:"amount"`
	RefusalReason     string         `json:"refusalReason"`
	RefusalReasonCode string         `json:"refusalReasonCode"`
	Action            jsontext.Value `json:"action"`
}

// status is an object's. In an error, the member of that name is a number, which is left out.
type status string

func (s *status) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '"' {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, (*string)(s))
}

func parseReply(raw *provider.Reply) (*reply, error) {
	if raw.Status == http.StatusNoContent {
		return &reply{}, nil
	}
	var r reply
	if err := json.Unmarshal(raw.Body, &r); err != nil {
		return &reply{}, err
	}
	return &r, nil
}

func classifyReply(raw *provider.Reply) provider.Verdict {
	r, err := parseReply(raw)
	if raw.Status/100 != 2 {
		// No error is conclusive, because no reply shows that it is a replay.
		transient := strings.EqualFold(raw.Header.Get("Transient-Error"), "true")
		return provider.Verdict{Outcome: r.errorOutcome(raw.Status, transient), Retry: transient, Code: r.ErrorCode}
	}
	if err != nil {
		return provider.Verdict{Outcome: provider.Unknown}
	}
	outcome := endpointOf(raw.Request).read(r).Outcome()
	return provider.Verdict{Outcome: outcome, Conclusive: outcome == provider.InProgress, Code: cmp.Or(r.ResultCode, string(r.Status))}
}

// resultCodes has an empty state for those that an operator must look at.
var resultCodes = map[string]provider.State{
	"Authorised": provider.StateAuthorized,
	"Refused":    provider.StateFailed, "Cancelled": provider.StateFailed, "Error": provider.StateFailed,
	"Received": provider.StatePending, "Pending": provider.StatePending,
	"RedirectShopper": provider.StatePending, "IdentifyShopper": provider.StatePending, "ChallengeShopper": provider.StatePending,
	"PresentToShopper": provider.StatePending, "AuthenticationFinished": provider.StatePending, "AuthenticationNotRequired": provider.StatePending,
	// Money is held, but not what was asked.
	"PartiallyAuthorised": "",
	// The spec lists this one, and does not say what it means for a payment.
	"Success": "",
}

// The functions below read a 2xx, each from its own endpoints. An empty state is an unknown outcome.

func readPayment(r *reply) provider.State {
	state := resultCodes[r.ResultCode]
	if state == provider.StatePending && r.Action.Kind() == '{' {
		return provider.StateRequiresAction
	}
	return state
}

func readModification(r *reply) provider.State {
	return r.Status.state("authorised", "received", "refused")
}

func readDonation(r *reply) provider.State { return r.Status.state("completed", "pending", "refused") }

func readOrder(r *reply) provider.State {
	return status(strings.ToLower(cmp.Or(r.ResultCode, string(r.Status)))).state("success", "received", "error")
}

// readCheckout reads a new session or link, which waits for the buyer.
func readCheckout(r *reply) provider.State {
	if r.ID != "" && (r.Status == "" || r.Status == "active") {
		return provider.StateRequiresAction
	}
	return ""
}

func readExpiry(r *reply) provider.State {
	if r.Status == "expired" {
		return provider.StateSucceeded
	}
	return ""
}

// readObject reads an object that is no payment.
func readObject(*reply) provider.State { return provider.StateSucceeded }

func readNothing(*reply) provider.State { return "" }

func (s status) state(succeeded, pending, failed status) provider.State {
	switch s {
	case succeeded:
		return provider.StateSucceeded
	case pending:
		return provider.StatePending
	case failed:
		return provider.StateFailed
	default:
		return ""
	}
}
