package idemflutterwave

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// Profile describes Flutterwave v3. It has no SetKey, since no call takes a key.
func Profile() provider.Profile {
	return provider.Profile{Name: "flutterwave", Classify: classify, Sort: sort}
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
	switch action := rest[strings.LastIndexByte(rest, '/')+1:]; {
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

func classify(r *http.Request) provider.CallKind {
	switch endpointOf(r) {
	case capture, void, disableLink:
		return provider.Transition
	case resendHook:
		return provider.Harmless
	default:
		return provider.Keyless
	}
}

// envelope's status says only whether the call ran. The outcome is in its data.
type envelope struct {
	Status  string     `json:"status"`
	Message string     `json:"message"`
	Errors  []struct{} `json:"errors"`
	Data    data       `json:"data"`
}

// data is an object, or true where a link was disabled.
type data struct {
	dataObject
	isTrue bool
}

type dataObject struct {
	Status string `json:"status"`
	Link   string `json:"link"`
}

func (d *data) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	kind := decoder.PeekKind()
	if kind == '{' {
		return json.UnmarshalDecode(decoder, &d.dataObject)
	}
	d.isTrue = kind == 't'
	return decoder.SkipValue()
}

func sort(reply *provider.Reply) provider.Verdict {
	var body envelope
	// The code is never the message, which is free text and may quote the request.
	v := provider.Verdict{Outcome: provider.Unknown, Code: strconv.Itoa(reply.Status)}
	if json.Unmarshal(reply.Body, &body) != nil {
		return v
	}
	switch called := endpointOf(reply.Request); {
	case reply.Status/100 == 2 && body.Status == "success":
		v.Outcome = sortSuccess(called, &body.Data)
		v.Conclusive = v.Outcome == provider.InProgress
		if body.Data.Status != "" {
			v.Code = body.Data.Status
		}
	case body.Status != "error":
	case reply.Status == http.StatusBadRequest:
		v.Outcome = sortBadRequest(called, &body)
	case reply.Status == http.StatusUnauthorized, reply.Status == http.StatusForbidden, reply.Status == http.StatusNotFound:
		v.Outcome = provider.Rejected
	case reply.Status == http.StatusTooManyRequests:
		v.Outcome, v.Retry = provider.Rejected, true
	}
	return v
}

// outcomes gives the meaning of data.status at each endpoint that has one.
var outcomes = map[endpoint]map[string]provider.Outcome{
	charge: {
		"successful": provider.Succeeded, "pending-capture": provider.Succeeded, "failed": provider.Declined,
		"pending": provider.InProgress, "new": provider.InProgress,
	},
	capture: {
		"successful": provider.Succeeded, "failed": provider.Declined,
		"pending": provider.InProgress, "pending-capture": provider.InProgress,
	},
	void: {"voided": provider.Succeeded},
	refund: {
		"completed": provider.InProgress, "processing": provider.InProgress, "pending": provider.InProgress,
		"completed-mpgs": provider.Succeeded, "completed-bank-transfer": provider.Succeeded, "completed-momo": provider.Succeeded,
		"completed-offline": provider.Succeeded, "completed-preauth": provider.Succeeded, "failed": provider.Declined,
	},
	// This reply is the charge, so its status does not say that the refund is paid.
	preauthRefund: {"successful": provider.InProgress},
}

func sortSuccess(called endpoint, d *data) provider.Outcome {
	status := strings.ToLower(d.Status)
	if outcome, listed := outcomes[called][status]; listed {
		return outcome
	}
	switch {
	case called == noPayment, called == resendHook, called == disableLink && d.isTrue:
		return provider.Succeeded
	case called == createLink && d.Link != "", called == refund && strings.HasPrefix(status, "pending-"):
		return provider.InProgress
	default:
		return provider.Unknown
	}
}

// sortBadRequest has only the message to go by: Flutterwave has no error codes.
func sortBadRequest(called endpoint, body *envelope) provider.Outcome {
	message := strings.ToLower(body.Message)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	}
	switch {
	case called == disableLink && says("link is currently inactive"):
		// It is as was asked, and no call looks a link up.
		return provider.Succeeded
	case says("duplicate", "already", "unique"):
		return provider.DuplicateReference
	case len(body.Errors) > 0, namesBadField(message), says("wrong token or email", "no transaction was found"):
		return provider.Rejected
	case called == capture, called == void:
		// The wrong state may be the one that an earlier call left.
		return provider.DuplicateReference
	case called == charge:
		// A charge that ran may end in a 400 too. Only a lookup can tell.
		return provider.Unknown
	case (called == refund || called == preauthRefund) && !says("amount should be", "more than", "insufficient", "cannot be refunded"):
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
