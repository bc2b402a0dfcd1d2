package idemsquare

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// reply is the body of Square's answer to a call about one object.
type reply struct {
	Errors  []apiError `json:"errors"`
	Payment *resource  `json:"payment"`
	Refund  *resource  `json:"refund"`
	// Checkout is a Terminal's payment.
	Checkout    *resource `json:"checkout"`
	PaymentLink *struct{} `json:"payment_link"`
}

type apiError struct {
	Category string `json:"category"`
	Code     string `json:"code"`
	Detail   string `json:"detail"`
}

func parseReply(raw *provider.Reply) (*reply, error) {
	var r *reply
	if err := json.Unmarshal(raw.Body, &r); err != nil || r == nil {
		return nil, cmp.Or(err, errors.New("the reply is null"))
	}
	return r, nil
}

func classifyReply(raw *provider.Reply) provider.Verdict {
	r, err := parseReply(raw)
	if err != nil {
		return provider.Verdict{Outcome: provider.Unknown, Code: strconv.Itoa(raw.Status), Retry: raw.Status == http.StatusTooManyRequests}
	}
	return r.verdict(raw)
}

func (r *reply) object() *resource { return cmp.Or(r.Payment, r.Refund, r.Checkout) }

func (r *reply) news() []provider.News {
	switch {
	case r.Payment != nil:
		return r.Payment.news(provider.OfPayment, r.Errors...)
	case r.Refund != nil:
		return r.Refund.news(provider.OfRefund, r.Errors...)
	default:
		return nil
	}
}

func (r *reply) verdict(raw *provider.Reply) provider.Verdict {
	v := provider.Verdict{Outcome: provider.Unknown}
	asked, object := actionOf(raw.Request), r.object()
	switch {
	case len(r.Errors) > 0:
		v.Outcome, v.Code = r.errorOutcome(asked, raw.Status)
	case raw.Status != http.StatusOK, object == nil && asked.money:
		v.Code = strconv.Itoa(raw.Status)
	case object != nil:
		v.Outcome, v.Code = asked.outcomeOf(object.Status), object.Status
	case r.PaymentLink != nil:
		v.Outcome = provider.InProgress
	default:
		v.Outcome = provider.Succeeded
	}
	v.Retry = raw.Status == http.StatusTooManyRequests || v.Code == codeTemporary
	// No refusal is conclusive, because Square does not say which checks come before the key's.
	v.Conclusive = v.Outcome == provider.InProgress
	return v
}

// action is what a call asks of Square.
type action struct {
	// money says that a success must show a payment or a refund.
	money            bool
	complete, cancel bool
}

func actionOf(r *http.Request) action {
	endpoint := endpointOf(r)
	first, _, _ := strings.Cut(endpoint, "/")
	return action{
		money: first == "payments" || first == "refunds" ||
			strings.HasPrefix(endpoint, "terminals/checkouts") || strings.HasPrefix(endpoint, "terminals/refunds"),
		complete: strings.HasSuffix(endpoint, "/complete"),
		cancel:   strings.HasSuffix(endpoint, "/cancel"),
	}
}

// outcomeOf reads the status of a payment, a refund or a Terminal's request for either.
func (a action) outcomeOf(status string) provider.Outcome {
	state := cmp.Or(states[provider.OfPayment][status], states[provider.OfRefund][status])
	switch {
	case a.cancel && state == provider.StateCanceled:
		return provider.Succeeded
	case status == "CANCEL_REQUESTED", status == "IN_PROGRESS" && !a.cancel:
		// Only a Terminal has these two.
		return provider.InProgress
	case a.cancel, a.complete && state == provider.StateAuthorized:
		return provider.Unknown
	default:
		return state.Outcome()
	}
}

// errorOutcome reads a reply that has errors, and may have the object too.
func (r *reply) errorOutcome(asked action, status int) (_ provider.Outcome, code string) {
	// An error that leaves room for an effect counts first, whatever comes with it.
	for _, open := range []provider.Outcome{provider.Unknown, provider.Mismatch, provider.DuplicateReference} {
		if i := slices.IndexFunc(r.Errors, func(e apiError) bool { return errorOutcomes[e.Code] == open }); i >= 0 {
			return open, r.Errors[i].Code
		}
	}
	code, object := r.Errors[0].Code, r.object()
	refused := status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusConflict
	isUnlisted := slices.ContainsFunc(r.Errors, func(e apiError) bool { return errorOutcomes[e.Code] == "" })
	switch {
	case status == http.StatusTooManyRequests, refused && r.hasSpentSource():
		return provider.Rejected, code
	case object != nil && (refused || status == http.StatusOK) && asked.outcomeOf(object.Status) == provider.Declined:
		return provider.Declined, code
	case object != nil, !refused:
		return provider.Unknown, code
	case (asked.complete || asked.cancel) && status == http.StatusBadRequest:
		// Square may answer a repeat with no more than BAD_REQUEST.
		return provider.DuplicateReference, code
	case isUnlisted && asked.money:
		return provider.Unknown, code
	case errorOutcomes[code] == provider.Declined && !asked.cancel:
		return provider.Declined, code
	default:
		return provider.Rejected, code
	}
}

func (r *reply) hasSpentSource() bool {
	return slices.ContainsFunc(r.Errors, func(e apiError) bool { return slices.Contains(spentSourceCodes, e.Code) })
}
