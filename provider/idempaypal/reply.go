package idempaypal

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// reply is the body of PayPal's answer to a write: an object, or an error.
type reply struct {
	object
	Name       string `json:"name"`
	OAuthError string `json:"error"`
	Issues     []struct {
		Issue string `json:"issue"`
	} `json:"details"`
}

// parseReply returns an empty reply with an error.
func parseReply(raw *provider.Reply) (*reply, error) {
	var r reply
	if err := json.Unmarshal(raw.Body, &r); err != nil {
		return &reply{}, err
	}
	return &r, nil
}

func classifyReply(raw *provider.Reply) provider.Verdict {
	var v provider.Verdict
	r, err := parseReply(raw)
	shows := kindOf(raw.Request)
	switch {
	case raw.Status/100 != 2:
		v = r.errorVerdict(raw.Status)
	case raw.Status == http.StatusNoContent && (shows == aVoid || shows == ""):
		v.Outcome = provider.Succeeded
	case err == nil:
		v = r.verdict(shows, raw)
		v.Conclusive = v.Outcome == provider.InProgress
	}
	v.Outcome = cmp.Or(v.Outcome, provider.Unknown)
	if v.Code == "" {
		v.Code = strconv.Itoa(raw.Status)
	}
	return v
}

// verdict reads a 2xx.
func (r *reply) verdict(shows kind, raw *provider.Reply) provider.Verdict {
	path := raw.Request.URL.Path
	switch {
	case shows == anOrder, strings.HasSuffix(path, "/confirm-payment-source"):
		return r.orderVerdict()
	case shows == aVoid && r.Status == "VOIDED":
		return provider.Verdict{Outcome: provider.Succeeded, Code: r.Status}
	case shows != "":
		return r.statusVerdict(shows)
	case raw.Status == http.StatusAccepted, r.Status == "APPROVAL_PENDING", r.Status == "PAYER_ACTION_REQUIRED":
		return provider.Verdict{Outcome: provider.InProgress, Code: r.Status}
	case strings.Contains(path, "/v1/payments/"), strings.Contains(path, "/v1/billing/subscriptions"):
		// Payouts, subscriptions and the first Payments API move money, and have other statuses.
		return provider.Verdict{Outcome: provider.Unknown, Code: r.Status}
	default:
		return provider.Verdict{Outcome: provider.Succeeded, Code: r.Status}
	}
}

func (o *object) statusVerdict(k kind) provider.Verdict {
	state := states[k][o.Status]
	if state == provider.StateCanceled {
		// A replay shows the present state. Only a lookup shows whether a part was captured first.
		return provider.Verdict{Outcome: provider.DuplicateReference, Code: o.Status}
	}
	return provider.Verdict{Outcome: state.Outcome(), Code: o.Status}
}

// orderVerdict goes by the payments of a completed order, which must all agree.
func (o *object) orderVerdict() provider.Verdict {
	if o.Status != "COMPLETED" {
		return o.statusVerdict(anOrder)
	}
	unclear := provider.Verdict{Outcome: provider.Unknown, Code: o.Status}
	v := unclear
	for i := range o.Units {
		k, payments := o.Units[i].firstTransactions()
		if len(payments) == 0 {
			return unclear
		}
		for j := range payments {
			next := payments[j].statusVerdict(k)
			if i+j > 0 && next.Outcome != v.Outcome {
				return unclear
			}
			v = next
		}
	}
	return v
}

// errorVerdict finds no refusal conclusive, because PayPal does not say that it saves errors.
func (r *reply) errorVerdict(status int) provider.Verdict {
	v := provider.Verdict{Code: cmp.Or(r.Name, r.OAuthError)}
	if len(r.Issues) > 0 {
		v.Code = cmp.Or(r.Issues[0].Issue, v.Code)
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusTooManyRequests:
		v.Outcome, v.Retry = provider.Rejected, status == http.StatusTooManyRequests
	case v.Code == "":
		v.Outcome = provider.Unknown
	case status == http.StatusBadRequest, status == http.StatusForbidden, status == http.StatusNotFound:
		v.Outcome = provider.Rejected
	case status == http.StatusConflict, status == http.StatusUnprocessableEntity:
		return r.issuesVerdict(status, v.Code)
	}
	return v
}

// issuesVerdict reads a 409 or a 422. Of several issues, one that leaves the outcome open counts first.
func (r *reply) issuesVerdict(status int, code string) provider.Verdict {
	v := provider.Verdict{Outcome: provider.Rejected, Code: code}
	for _, detail := range r.Issues {
		outcome := issues[detail.Issue]
		if outcome == provider.DuplicateReference || outcome == provider.InProgress {
			return provider.Verdict{Outcome: outcome, Code: detail.Issue, Retry: outcome == provider.InProgress}
		}
		if outcome == provider.Declined {
			v = provider.Verdict{Outcome: outcome, Code: detail.Issue}
		}
	}
	if status == http.StatusConflict || len(r.Issues) == 0 {
		return provider.Verdict{Outcome: provider.Unknown, Code: code}
	}
	return v
}

// issues are those that mean more than that this call was refused. CAPTURE_FULLY_REFUNDED is not
// among them: if the refund were this one, its key would have been replayed.
var issues = map[string]provider.Outcome{
	"INSTRUMENT_DECLINED":                  provider.Declined,
	"PAYER_CANNOT_PAY":                     provider.Declined,
	"PAYMENT_SOURCE_DECLINED_BY_PROCESSOR": provider.Declined,
	"TRANSACTION_REFUSED":                  provider.Declined,

	"ORDER_COMPLETION_IN_PROGRESS": provider.InProgress,
	"PREVIOUS_REQUEST_IN_PROGRESS": provider.InProgress,

	"AUTHORIZATION_ALREADY_CAPTURED":   provider.DuplicateReference,
	"DUPLICATE_INVOICE_ID":             provider.DuplicateReference,
	"MAX_AUTHORIZATION_COUNT_EXCEEDED": provider.DuplicateReference,
	"ORDER_ALREADY_AUTHORIZED":         provider.DuplicateReference,
	"ORDER_ALREADY_CAPTURED":           provider.DuplicateReference,
	"ORDER_ALREADY_COMPLETED":          provider.DuplicateReference,
	"ORDER_COMPLETED_OR_VOIDED":        provider.DuplicateReference,
	"PREVIOUSLY_CAPTURED":              provider.DuplicateReference,
	"PREVIOUSLY_VOIDED":                provider.DuplicateReference,
}
