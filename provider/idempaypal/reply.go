package idempaypal

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// reply is the body of PayPal's answer to a write: an object, or an error.
type reply struct {
	object
	Name       string        `json:"name"`
	OAuthError string        `json:"error"`
	Issues     []errorDetail `json:"details"`
	Batch      batchHeader   `json:"batch_header"`
}

type errorDetail struct {
	Issue string `json:"issue"`
	Field string `json:"field"`
	Links []link `json:"link"`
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
		v = r.errorVerdict(raw)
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
	case isPayoutCall(raw.Request):
		return provider.Verdict{Outcome: batchStates[r.Batch.Status].Outcome(), Code: r.Batch.Status}
	case raw.Status == http.StatusAccepted, r.Status == "APPROVAL_PENDING", r.Status == "PAYER_ACTION_REQUIRED":
		return provider.Verdict{Outcome: provider.InProgress, Code: r.Status}
	case strings.Contains(path, "/v1/payments/"), strings.Contains(path, "/v1/billing/subscriptions"):
		// Subscriptions and the first Payments API move money, and have other statuses.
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
func (r *reply) errorVerdict(raw *provider.Reply) provider.Verdict {
	status := raw.Status
	v := provider.Verdict{Outcome: provider.Unknown, Code: r.errorCode(raw.Request)}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusTooManyRequests:
		v.Outcome, v.Retry = provider.Rejected, status == http.StatusTooManyRequests
	case status/100 != 4, status == http.StatusRequestTimeout, v.Code == "":
		return v
	case r.isRepeatedBatch():
		v.Outcome = provider.DuplicateReference
	default:
		v.Outcome, v.Code = r.refusalOutcome(raw.Request, v.Code)
		v.Retry = v.Outcome == provider.InProgress
	}
	// A conflict is with another call, which may be an earlier try of this one.
	if status == http.StatusConflict && (v.Outcome == provider.Rejected || v.Outcome == provider.Declined) {
		v.Outcome = provider.Unknown
	}
	return v
}

// errorCode is the first issue, except in the Payouts API, whose issues are free text.
func (r *reply) errorCode(request *http.Request) string {
	name := cmp.Or(r.Name, r.OAuthError)
	if len(r.Issues) == 0 || isPayoutCall(request) {
		return name
	}
	return cmp.Or(r.Issues[0].Issue, name)
}

// refusalOutcome reads a 4xx by its name and all of its issues. One that leaves the outcome open counts first.
func (r *reply) refusalOutcome(request *http.Request, firstCode string) (_ provider.Outcome, code string) {
	codes := []string{firstCode}
	for _, detail := range r.Issues {
		codes = append(codes, detail.Issue)
	}
	for _, outcome := range []provider.Outcome{provider.DuplicateReference, provider.InProgress, provider.Declined} {
		if i := slices.IndexFunc(codes, func(code string) bool { return errorOutcomes[code] == outcome }); i >= 0 {
			return outcome, codes[i]
		}
	}
	isUnlisted := func(code string) bool { return errorOutcomes[code] != provider.Rejected }
	// The table does not cover PayPal's other APIs, such as Invoicing.
	isOtherAPI := kindOf(request) == "" && !isPayoutCall(request)
	if isOtherAPI || !isUnlisted(r.Name) || !slices.ContainsFunc(codes, isUnlisted) {
		return provider.Rejected, firstCode
	}
	return provider.Unknown, firstCode
}
