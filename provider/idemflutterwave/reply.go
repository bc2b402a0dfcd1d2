package idemflutterwave

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// reply is the body of Flutterwave's answer to a write. Its status says only whether the call ran,
// and the outcome is in its data.
type reply struct {
	Status  string     `json:"status"`
	Message string     `json:"message"`
	Errors  []struct{} `json:"errors"`
	Data    data       `json:"data"`
	Meta    meta       `json:"meta"`
}

// data is an object, or true where a link was disabled.
type data struct {
	object
	isTrue bool
}

func (d *data) UnmarshalJSON(value []byte) error {
	d.isTrue = string(value) == "true"
	provider.ReadLeniently(value, &d.object)
	return nil
}

// parseReply returns an empty reply if the body cannot be read.
func parseReply(raw *provider.Reply) *reply {
	var r reply
	if json.Unmarshal(raw.Body, &r) != nil {
		return &reply{}
	}
	return &r
}

func classifyReply(raw *provider.Reply) provider.Verdict { return parseReply(raw).verdict(raw) }

var refusals = []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusTooManyRequests}

func (r *reply) verdict(raw *provider.Reply) provider.Verdict {
	// The code is never the message, which is free text and may quote the request.
	v := provider.Verdict{Outcome: provider.Unknown, Code: strconv.Itoa(raw.Status)}
	called := endpointOf(raw.Request)
	switch {
	case r.Status == "success" && raw.Status/100 == 2:
		v.Outcome = r.Data.outcome(called)
		v.Conclusive = v.Outcome == provider.InProgress
		v.Code = cmp.Or(string(r.Data.Status), v.Code)
	case r.Status == "error" && raw.Status == http.StatusBadRequest:
		v.Outcome = r.badRequestOutcome(called)
	case r.Status == "error" && slices.Contains(refusals, raw.Status):
		v.Outcome, v.Retry = provider.Rejected, raw.Status == http.StatusTooManyRequests
	}
	return v
}

// outcome reads a success.
func (d *data) outcome(called endpoint) provider.Outcome {
	state := transactionStages[d.status()].state
	switch {
	case called == refund:
		return refundStage(d.status()).state.Outcome()
	case called == capture && state == provider.StateAuthorized, called == createLink && d.Link != "":
		return provider.InProgress
	case called == preauthRefund && state == provider.StateSucceeded:
		// This reply is the charge, so its status does not say that the refund is paid.
		return provider.InProgress
	case (called == charge || called == capture) && state != provider.StateCanceled:
		return state.Outcome()
	case called == void && state == provider.StateCanceled, called == disableLink && d.isTrue, called == noPayment, called == resendHook:
		return provider.Succeeded
	default:
		return provider.Unknown
	}
}

// badRequestOutcome has only the message to go by, because Flutterwave has no error codes.
func (r *reply) badRequestOutcome(called endpoint) provider.Outcome {
	message := strings.ToLower(r.Message)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	}
	isRefund := called == refund || called == preauthRefund
	switch {
	case called == disableLink && says("link is currently inactive"):
		// The link is as was asked, and no call looks a link up.
		return provider.Succeeded
	case says("duplicate", "already", "unique"):
		return provider.DuplicateReference
	case len(r.Errors) > 0, namesBadField(message), says("wrong token or email", "no transaction was found"),
		called == charge && says("token") && says("expired"):
		return provider.Rejected
	case called == capture, called == void:
		// The wrong state may be the one that an earlier call left.
		return provider.DuplicateReference
	case called == charge:
		// A charge that ran may end in a 400 too. Only a lookup can tell.
		return provider.Unknown
	case isRefund && !says("amount should be", "more than", "insufficient", "cannot be refunded"):
		// No key would stop a second refund, so only a stated reason frees the amount.
		return provider.Unknown
	default:
		return provider.Rejected
	}
}

var fields = []string{"amount", "country", "currency", "email", "narration", "redirect_url", "token", "tx_ref"}

// namesBadField knows "amount is required" from a bank's "authentication is required".
func namesBadField(message string) bool {
	field, complaint, _ := strings.Cut(message, " ")
	return slices.Contains(fields, field) && (complaint == "is required" || strings.HasPrefix(complaint, "must be "))
}
