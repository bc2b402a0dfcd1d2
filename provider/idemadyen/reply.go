package idemadyen

import (
	"cmp"
	"net/http"
	"slices"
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
		return provider.Verdict{Outcome: errorOutcome(raw.Status, r.ErrorCode, transient), Retry: transient, Code: r.ErrorCode}
	}
	if err != nil {
		return provider.Verdict{Outcome: provider.Unknown}
	}
	outcome := endpointOf(raw.Request).read(r).Outcome()
	return provider.Verdict{Outcome: outcome, Conclusive: outcome == provider.InProgress, Code: cmp.Or(r.ResultCode, string(r.Status))}
}

const (
	codeInProgress    = "704"
	codeRateLimited   = "705"
	codeConfiguration = "905"
)

var refusals = []int{
	http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusUnprocessableEntity, http.StatusTooManyRequests,
}

func errorOutcome(status int, code string, transient bool) provider.Outcome {
	switch {
	case code == codeInProgress && transient:
		return provider.InProgress
	case code == codeInProgress, code == "":
		// The first call may be over, and only its webhook will tell. A 422 with no code may be a 704.
		return provider.Unknown
	case slices.Contains(refusals, status), status/100 == 4 && code == codeRateLimited,
		status == http.StatusInternalServerError && code == codeConfiguration:
		return provider.Rejected
	default:
		return provider.Unknown
	}
}

// resultCodes leaves out PartiallyAuthorised: money is held, but not what was asked.
var resultCodes = map[string]provider.State{
	"Authorised": provider.StateAuthorized,
	"Refused":    provider.StateFailed, "Cancelled": provider.StateFailed, "Error": provider.StateFailed,
	"Received": provider.StatePending, "Pending": provider.StatePending,
	"RedirectShopper": provider.StatePending, "IdentifyShopper": provider.StatePending, "ChallengeShopper": provider.StatePending,
	"PresentToShopper": provider.StatePending, "AuthenticationFinished": provider.StatePending, "AuthenticationNotRequired": provider.StatePending,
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
