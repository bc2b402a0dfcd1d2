package idemstripe

import (
	"cmp"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// reply is Stripe's answer to a write: an object, or an error.
type reply struct {
	raw *provider.Reply
	resource
	Error apiError `json:"error"`
	// Action is a Terminal reader's.
	Action struct {
		Status string `json:"status"`
	} `json:"action"`
}

// parseReply lets a name repeat, as the SDKs do. With an error, the reply has what could be read.
func parseReply(raw *provider.Reply) (*reply, error) {
	var r reply
	err := json.Unmarshal(raw.Body, &r, jsontext.AllowDuplicateNames(true))
	if err != nil {
		// An object that idem does not know may have a member of another type. Malformed JSON fills no field.
		r = reply{}
		provider.ReadLeniently(raw.Body, &r)
	}
	r.raw = raw
	return &r, err
}

func classifyReply(raw *provider.Reply) provider.Verdict {
	r, _ := parseReply(raw) // A field that could not be read leaves the outcome unknown.
	if raw.Status/100 != 2 {
		return r.errorVerdict()
	}
	if r.Object == "" {
		return provider.Verdict{Outcome: provider.Unknown, Code: "unreadable"}
	}
	v := provider.Verdict{Outcome: r.outcome(), Code: r.Status}
	if v.Outcome == provider.Declined && r.declined() {
		v.Code = r.LastPaymentError.name()
	}
	v.Conclusive = v.Outcome == provider.InProgress
	return v
}

// verb is the last part of the call's path.
func (r *reply) verb() string { return path.Base(r.raw.Request.URL.Path) }

// outcome reads a 2xx.
func (r *reply) outcome() provider.Outcome {
	verb, status := r.verb(), r.Status
	_, movesMoney := states[r.Object]
	switch {
	case verb == r.ID:
		// An update has worked, whatever the state of what it changed.
		return provider.Succeeded
	case !movesMoney || r.Object == "dispute":
		return r.otherOutcome()
	case verb != "cancel" && verb != "expire":
		return r.state().Outcome()
	case status == "canceled", status == "expired":
		return provider.Succeeded
	default:
		return provider.Unknown
	}
}

// statusMatters matches the objects outside the table whose status says whether the call has worked.
var statusMatters = regexp.MustCompile(`^(treasury\.|issuing\.(authorization|dispute)|setup_intent|subscription$)`)

var goodStatuses = []string{"", "succeeded", "posted", "active", "trialing"}

// otherOutcome reads a 2xx whose object is not a payment, a refund or a payout.
func (r *reply) otherOutcome() provider.Outcome {
	verb, status := r.verb(), r.Status
	switch {
	case r.Object == "subscription" && status == "incomplete", r.Object == "invoice" && verb == "pay" && status != "paid":
		return provider.InProgress
	case status == "canceled" && (verb == "cancel" || r.raw.Request.Method == http.MethodDelete):
		return provider.Succeeded
	case statusMatters.MatchString(r.Object) && !slices.Contains(goodStatuses, status), r.Action.Status == "in_progress", r.Action.Status == "failed":
		return provider.Unknown
	default:
		return provider.Succeeded
	}
}

func (r *reply) errorVerdict() provider.Verdict {
	replayed := r.raw.Header.Get("Idempotent-Replayed") == "true"
	v := provider.Verdict{
		Outcome: r.errorOutcome(), Code: cmp.Or(r.Error.name(), strconv.Itoa(r.raw.Status)), Retry: !replayed && r.asksForRetry(),
	}
	v.Conclusive = replayed && v.Outcome == provider.Rejected && r.raw.Status != http.StatusTooManyRequests
	return v
}

// refusedEarly are the statuses of a call that Stripe never began, whatever its code.
var refusedEarly = []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusTooManyRequests}

func (r *reply) errorOutcome() provider.Outcome {
	e, status := &r.Error, r.raw.Status
	meaning := errorCodes[e.Code]
	switch {
	case e.Type == "", status/100 != 4:
		// An error that is not in Stripe's words may come from something on the way to it.
		return provider.Unknown
	case e.Code == "idempotency_key_in_use":
		return provider.InProgress
	case status == http.StatusConflict:
		return provider.Unknown
	case e.Type == "idempotency_error":
		return provider.Mismatch
	case meaning == alreadyDone, meaning == wrongState && mayHaveCaused(r.verb(), cmp.Or(e.Intent, &resource{}).Status):
		return provider.DuplicateReference
	case meaning == inconclusive:
		return provider.Unknown
	case status == http.StatusPaymentRequired && (e.Type == "card_error" || meaning == declined):
		return provider.Declined
	case status == http.StatusPaymentRequired && meaning != unlisted:
		return provider.Rejected
	case status == http.StatusBadRequest && (meaning != unlisted || e.Code == "" && e.Type != "api_error"):
		// Most refusals of a parameter have no code.
		return provider.Rejected
	case slices.Contains(refusedEarly, status):
		return provider.Rejected
	default:
		return provider.Unknown
	}
}

// isUnexplainedFailure reports whether Stripe says that the request failed, with no known code to say how far it got.
func (r *reply) isUnexplainedFailure() bool {
	e := &r.Error
	return r.raw.Status == http.StatusPaymentRequired && e.Type == "invalid_request_error" && errorCodes[e.Code] == unlisted
}

func (r *reply) asksForRetry() bool {
	if advice := r.raw.Header.Get("Stripe-Should-Retry"); advice != "" {
		return advice == "true"
	}
	status := r.raw.Status
	return status == http.StatusConflict || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

type apiError struct {
	Type        string `json:"type"`
	Code        string `json:"code"`
	DeclineCode string `json:"decline_code"`
	Message     string `json:"message"`
	// Intent comes with a decline, and with a refusal for the intent's state.
	Intent *resource `json:"payment_intent"`
}

func (e *apiError) name() string { return cmp.Or(e.DeclineCode, e.Code, e.Type) }

// mayHaveCaused reports whether a call with this verb can leave an intent in this status, which is
// empty if Stripe did not show the intent.
func mayHaveCaused(verb, status string) bool {
	switch verb {
	case "payment_intents", "refunds", "transfers":
		return false
	case "cancel":
		return status == "" || status == "canceled"
	case "capture":
		return status == "" || status == "succeeded" || status == "processing"
	default:
		return status != "canceled" && status != "requires_payment_method"
	}
}
