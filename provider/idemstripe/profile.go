package idemstripe

import (
	"cmp"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// Profile returns Stripe's rules for keys and replies.
func Profile() provider.Profile {
	return provider.Profile{Name: "stripe", Classify: classify, SetKey: provider.KeyInHeader("Idempotency-Key"), Sort: sortReply}
}

func classify(r *http.Request) provider.CallKind {
	switch {
	case r.Method == http.MethodDelete:
		return provider.Transition
	case r.Method == http.MethodPost && !strings.Contains(r.URL.Path, "/oauth/"):
		return provider.Keyed
	default:
		return provider.Keyless
	}
}

func sortReply(reply *provider.Reply) provider.Verdict {
	action := path.Base(reply.Request.URL.Path)
	if reply.Status/100 == 2 {
		return sortObject(reply, action)
	}
	return sortError(reply, action)
}

// outcomes has the statuses of the objects that move money.
var outcomes = map[string]map[string]provider.Outcome{
	"payment_intent": {
		"succeeded": provider.Succeeded, "requires_capture": provider.Succeeded, "canceled": provider.Declined,
		"processing": provider.InProgress, "requires_action": provider.InProgress,
		"requires_confirmation": provider.InProgress, "requires_payment_method": provider.InProgress,
	},
	"charge": {"succeeded": provider.Succeeded, "pending": provider.InProgress, "failed": provider.Declined},
	"refund": {
		"succeeded": provider.Succeeded, "pending": provider.InProgress, "requires_action": provider.InProgress,
		"failed": provider.Declined, "canceled": provider.Declined,
	},
	"payout": {
		"paid": provider.Succeeded, "pending": provider.InProgress, "in_transit": provider.InProgress,
		"failed": provider.Declined, "canceled": provider.Declined,
	},
	"topup": {"succeeded": provider.Succeeded, "pending": provider.InProgress, "failed": provider.Declined, "canceled": provider.Declined},
	// "complete" is left unknown, since the payment may still be pending.
	"checkout.session": {"open": provider.InProgress, "expired": provider.Declined},
}

// unsettling matches other objects whose status says whether the call has worked.
var unsettling = regexp.MustCompile(`^(treasury\.|issuing\.(authorization|dispute)|setup_intent|subscription$)`)

type object struct {
	ID               string    `json:"id"`
	Kind             string    `json:"object"`
	Status           string    `json:"status"`
	LastPaymentError *apiError `json:"last_payment_error"`
	// Action is a Terminal reader's.
	Action struct {
		Status string `json:"status"`
	} `json:"action"`
}

// asSDKsRead lets a name repeat, as the SDKs do. The search for one would double the cost of a reply.
var asSDKsRead = jsontext.AllowDuplicateNames(true)

// sortObject reads a 2xx. The action is the last part of the call's path.
func sortObject(reply *provider.Reply, action string) provider.Verdict {
	var o object
	if err := json.Unmarshal(reply.Body, &o, asSDKsRead); err != nil || o.Kind == "" {
		return provider.Verdict{Outcome: provider.Unknown, Code: "unreadable"}
	}
	v := provider.Verdict{Outcome: provider.Succeeded, Code: o.Status}
	switch statuses, movesMoney := outcomes[o.Kind]; {
	case action == o.ID:
		// An update has worked, whatever the state of what it changed.
	case o.Kind == "subscription" && o.Status == "incomplete", o.Kind == "invoice" && action == "pay" && o.Status != "paid":
		v.Outcome = provider.InProgress
	case !movesMoney && unsettling.MatchString(o.Kind) && !slices.Contains([]string{"", "succeeded", "posted", "active", "trialing"}, o.Status), o.Action.Status == "in_progress", o.Action.Status == "failed":
		if o.Status != "canceled" || action != "cancel" && reply.Request.Method != http.MethodDelete {
			v.Outcome = provider.Unknown
		}
	case !movesMoney:
	case action == "cancel", action == "expire":
		if o.Status != "canceled" && o.Status != "expired" {
			v.Outcome = provider.Unknown
		}
	case o.Status == "requires_payment_method" && o.LastPaymentError != nil:
		v.Outcome, v.Code = provider.Declined, o.LastPaymentError.name()
	default:
		v.Outcome = cmp.Or(statuses[o.Status], provider.Unknown)
	}
	v.Conclusive = v.Outcome == provider.InProgress
	return v
}

type apiError struct {
	Type        string `json:"type"`
	Code        string `json:"code"`
	DeclineCode string `json:"decline_code"`
	Intent      struct {
		Status string `json:"status"`
	} `json:"payment_intent"`
}

func (e *apiError) name() string { return cmp.Or(e.DeclineCode, e.Code, e.Type) }

// mayBeDone reports whether the call was refused for a state that an earlier call
// for the same operation could have brought about.
func (e *apiError) mayBeDone(action string) bool {
	switch e.Code {
	case "charge_already_captured", "charge_already_refunded", "resource_already_exists", "token_already_used":
		return true
	case "payment_intent_unexpected_state":
		switch status := e.Intent.Status; action {
		case "payment_intents":
			return false
		case "cancel":
			return status == "" || status == "canceled"
		case "capture":
			return status == "" || status == "succeeded" || status == "processing"
		default:
			return status != "canceled" && status != "requires_payment_method"
		}
	default:
		return false
	}
}

func sortError(reply *provider.Reply, action string) provider.Verdict {
	var body struct {
		Error apiError `json:"error"`
	}
	// What is not in Stripe's words may be from something on the way to it.
	readable := json.Unmarshal(reply.Body, &body, asSDKsRead) == nil && body.Error.Type != ""
	e, status := &body.Error, reply.Status
	replayed := reply.Header.Get("Idempotent-Replayed") == "true"

	v := provider.Verdict{Outcome: provider.Unknown, Code: cmp.Or(e.name(), strconv.Itoa(status)), Retry: !replayed && retryable(reply)}
	switch {
	case !readable, status/100 != 4:
	case e.Code == "idempotency_key_in_use":
		v.Outcome = provider.InProgress
	case status == http.StatusConflict:
	case e.Type == "idempotency_error":
		v.Outcome = provider.Mismatch
	case e.mayBeDone(action):
		v.Outcome = provider.DuplicateReference
	case status == http.StatusPaymentRequired && e.Type == "card_error":
		v.Outcome = provider.Declined
	case status == http.StatusTooManyRequests:
		v.Outcome = provider.Rejected
	case status == http.StatusBadRequest, status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusNotFound:
		v.Outcome, v.Conclusive = provider.Rejected, replayed
	}
	return v
}

func retryable(reply *provider.Reply) bool {
	if advice := reply.Header.Get("Stripe-Should-Retry"); advice != "" {
		return advice == "true"
	}
	return reply.Status == http.StatusConflict || reply.Status == http.StatusTooManyRequests || reply.Status >= http.StatusInternalServerError
}
