package idemsquare

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// answer is what sort reads of a reply. Checkout is a Terminal's payment.
type answer struct {
	Errors      []apiError `json:"errors"`
	Payment     *state     `json:"payment"`
	Refund      *state     `json:"refund"`
	Checkout    *state     `json:"checkout"`
	PaymentLink *struct{}  `json:"payment_link"`
}

type apiError struct {
	Category string `json:"category"`
	Code     string `json:"code"`
}

type state struct {
	Status string `json:"status"`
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

func sort(reply *provider.Reply) provider.Verdict {
	v := provider.Verdict{Outcome: provider.Unknown, Retry: reply.Status == http.StatusTooManyRequests}
	var body *answer
	if err := json.Unmarshal(reply.Body, &body); err != nil || body == nil {
		v.Code = strconv.Itoa(reply.Status)
		return v
	}
	asked, object := actionOf(reply.Request), cmp.Or(body.Payment, body.Refund, body.Checkout)

	switch {
	case len(body.Errors) > 0:
		v.Outcome, v.Code = asked.sortErrors(reply.Status, body.Errors, object)
		v.Retry = v.Retry || v.Code == codeTemporary
	case reply.Status != http.StatusOK, object == nil && asked.money:
		v.Code = strconv.Itoa(reply.Status)
	case object != nil:
		v.Outcome, v.Code = asked.sortStatus(object.Status), object.Status
	case body.PaymentLink != nil:
		v.Outcome = provider.InProgress
	default:
		v.Outcome = provider.Succeeded
	}
	// No refusal is conclusive: Square does not say which checks precede the key's.
	v.Conclusive = v.Outcome == provider.InProgress
	return v
}

func (a action) sortStatus(status string) provider.Outcome {
	switch {
	case a.cancel && status == "CANCELED":
		return provider.Succeeded
	case status == "CANCEL_REQUESTED":
		return provider.InProgress
	case a.cancel, a.complete && status == "APPROVED":
		return provider.Unknown
	}
	switch status {
	case "APPROVED", "COMPLETED":
		return provider.Succeeded
	case "PENDING", "IN_PROGRESS":
		return provider.InProgress
	case "FAILED", "REJECTED", "CANCELED":
		return provider.Declined
	default:
		return provider.Unknown
	}
}

const codeTemporary = "TEMPORARY_ERROR"

// doubts are the errors that leave room for an effect, whatever comes with them.
var doubts = []struct {
	code    string
	outcome provider.Outcome
}{
	{codeTemporary, provider.Unknown},
	{"IDEMPOTENCY_KEY_REUSED", provider.Mismatch},
	{"CARD_TOKEN_USED", provider.DuplicateReference},
	{"SOURCE_USED", provider.DuplicateReference},
}

// sortErrors reads a reply that has errors, and may have the object too.
func (a action) sortErrors(status int, errs []apiError, object *state) (_ provider.Outcome, code string) {
	for _, doubt := range doubts {
		if slices.ContainsFunc(errs, func(e apiError) bool { return e.Code == doubt.code }) {
			return doubt.outcome, doubt.code
		}
	}
	code = errs[0].Code
	refused := status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusConflict
	switch {
	case status == http.StatusTooManyRequests:
		return provider.Rejected, code
	case object != nil && (refused || status == http.StatusOK) && a.sortStatus(object.Status) == provider.Declined:
		return provider.Declined, code
	case object != nil, !refused:
		return provider.Unknown, code
	case (a.complete || a.cancel) && status == http.StatusBadRequest:
		// No code says that this was done already.
		return provider.DuplicateReference, code
	case !a.cancel && (errs[0].Category == "PAYMENT_METHOD_ERROR" || code == "REFUND_DECLINED"):
		return provider.Declined, code
	default:
		return provider.Rejected, code
	}
}
