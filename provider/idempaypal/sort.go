package idempaypal

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// outcomes reads each subject's statuses. A replay shows the present state, so a
// capture may have been refunded since. If an authorization has been voided since,
// only a lookup shows whether some of it was captured first.
var outcomes = map[subject]map[string]provider.Outcome{
	order: {
		"CREATED": provider.InProgress, "SAVED": provider.InProgress, "APPROVED": provider.InProgress,
		"PAYER_ACTION_REQUIRED": provider.InProgress, "VOIDED": provider.DuplicateReference,
	},
	authorization: {
		"CREATED": provider.Succeeded, "PARTIALLY_CAPTURED": provider.Succeeded, "CAPTURED": provider.Succeeded,
		"PENDING": provider.InProgress, "DENIED": provider.Declined, "VOIDED": provider.DuplicateReference,
	},
	void: {"VOIDED": provider.Succeeded},
	capture: {
		"COMPLETED": provider.Succeeded, "PARTIALLY_REFUNDED": provider.Succeeded, "REFUNDED": provider.Succeeded,
		"PENDING": provider.InProgress, "DECLINED": provider.Declined, "FAILED": provider.Declined,
	},
	refund: {"COMPLETED": provider.Succeeded, "PENDING": provider.InProgress, "FAILED": provider.Declined, "CANCELLED": provider.Declined},
}

type state struct {
	Status string `json:"status"`
}

type resource struct {
	Status string `json:"status"`
	Units  []struct {
		Payments struct {
			Authorizations []state `json:"authorizations"`
			Captures       []state `json:"captures"`
		} `json:"payments"`
	} `json:"purchase_units"`
}

func sortReply(reply *provider.Reply) provider.Verdict {
	var v provider.Verdict
	if reply.Status/100 == 2 {
		v = sortAccepted(reply)
		v.Conclusive = v.Outcome == provider.InProgress
	} else {
		v = sortError(reply)
	}
	v.Outcome = cmp.Or(v.Outcome, provider.Unknown)
	if v.Code == "" {
		v.Code = strconv.Itoa(reply.Status)
	}
	return v
}

func verdictOn(s subject, status string) provider.Verdict {
	return provider.Verdict{Outcome: outcomes[s][status], Code: status}
}

func sortAccepted(reply *provider.Reply) provider.Verdict {
	var r resource
	switch s := subjectOf(reply.Request); {
	case reply.Status == http.StatusNoContent && (s == void || s == other):
		return provider.Verdict{Outcome: provider.Succeeded}
	case json.Unmarshal(reply.Body, &r) != nil:
		return provider.Verdict{}
	case s == other:
		return sortOther(reply, &r)
	case s == order:
		return sortOrder(&r)
	default:
		return verdictOn(s, r.Status)
	}
}

// sortOrder goes by the payments of a completed order, which must all agree.
func sortOrder(r *resource) provider.Verdict {
	if r.Status != "COMPLETED" {
		return verdictOn(order, r.Status)
	}
	unclear := provider.Verdict{Code: r.Status}
	v := unclear
	for i, unit := range r.Units {
		s, payments := authorization, unit.Payments.Authorizations
		if len(payments) == 0 {
			s, payments = capture, unit.Payments.Captures
		}
		if len(payments) == 0 {
			return unclear
		}
		for j, payment := range payments {
			next := verdictOn(s, payment.Status)
			if i+j > 0 && next.Outcome != v.Outcome {
				return unclear
			}
			v = next
		}
	}
	return v
}

// sortOther reads the reply to a write outside the keyed calls.
func sortOther(reply *provider.Reply, r *resource) provider.Verdict {
	switch path := reply.Request.URL.Path; {
	case strings.HasSuffix(path, "/confirm-payment-source"):
		return sortOrder(r)
	case reply.Status == http.StatusAccepted, r.Status == "APPROVAL_PENDING", r.Status == "PAYER_ACTION_REQUIRED":
		return provider.Verdict{Outcome: provider.InProgress, Code: r.Status}
	case strings.Contains(path, "/v1/payments/"), strings.Contains(path, "/v1/billing/subscriptions"):
		// Payouts, subscriptions and the first Payments API move money in other words.
		return provider.Verdict{Code: r.Status}
	default:
		return provider.Verdict{Outcome: provider.Succeeded, Code: r.Status}
	}
}

// sortError finds no refusal conclusive: PayPal does not say that it saves errors.
func sortError(reply *provider.Reply) provider.Verdict {
	var e struct {
		Name    string `json:"name"`
		OAuth   string `json:"error"`
		Details []struct {
			Issue string `json:"issue"`
		} `json:"details"`
	}
	readable := json.Unmarshal(reply.Body, &e) == nil
	v := provider.Verdict{Code: cmp.Or(e.Name, e.OAuth)}
	if len(e.Details) > 0 {
		v.Code = cmp.Or(e.Details[0].Issue, v.Code)
	}

	switch status := reply.Status; {
	case status == http.StatusUnauthorized, status == http.StatusTooManyRequests:
		v.Outcome, v.Retry = provider.Rejected, status == http.StatusTooManyRequests
	case !readable || v.Code == "":
	case status == http.StatusBadRequest, status == http.StatusForbidden, status == http.StatusNotFound:
		v.Outcome = provider.Rejected
	case status == http.StatusConflict, status == http.StatusUnprocessableEntity:
		// Of several issues, one that leaves the outcome open counts first.
		for _, detail := range e.Details {
			switch outcome := issues[detail.Issue]; {
			case outcome == provider.DuplicateReference, outcome == provider.InProgress:
				return provider.Verdict{Outcome: outcome, Code: detail.Issue, Retry: outcome == provider.InProgress}
			case status == http.StatusConflict:
			case outcome == provider.Declined:
				v.Outcome, v.Code = outcome, detail.Issue
			default:
				v.Outcome = cmp.Or(v.Outcome, provider.Rejected)
			}
		}
	}
	return v
}

// issues are those that mean more than that this call was refused.
var issues = map[string]provider.Outcome{
	"INSTRUMENT_DECLINED":                  provider.Declined,
	"PAYER_CANNOT_PAY":                     provider.Declined,
	"PAYMENT_SOURCE_DECLINED_BY_PROCESSOR": provider.Declined,
	"TRANSACTION_REFUSED":                  provider.Declined,

	"ORDER_COMPLETION_IN_PROGRESS": provider.InProgress,
	"PREVIOUS_REQUEST_IN_PROGRESS": provider.InProgress,

	"AUTHORIZATION_ALREADY_CAPTURED":   provider.DuplicateReference,
	"CAPTURE_FULLY_REFUNDED":           provider.DuplicateReference,
	"DUPLICATE_INVOICE_ID":             provider.DuplicateReference,
	"MAX_AUTHORIZATION_COUNT_EXCEEDED": provider.DuplicateReference,
	"ORDER_ALREADY_AUTHORIZED":         provider.DuplicateReference,
	"ORDER_ALREADY_CAPTURED":           provider.DuplicateReference,
	"ORDER_ALREADY_COMPLETED":          provider.DuplicateReference,
	"ORDER_COMPLETED_OR_VOIDED":        provider.DuplicateReference,
	"PREVIOUSLY_CAPTURED":              provider.DuplicateReference,
	"PREVIOUSLY_VOIDED":                provider.DuplicateReference,
}
