package idemadyen

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

const (
	codeInProgress    = "704"
	codeRateLimited   = "705"
	codeConfiguration = "905"
)

// success is what is read of a 2xx.
type success struct {
	ResultCode string `json:"resultCode"`
	Status     string `json:"status"`
	ID         string `json:"id"`
}

func sortReply(reply *provider.Reply) provider.Verdict {
	if reply.Status/100 != 2 {
		return sortError(reply)
	}
	var body success
	if reply.Status != http.StatusNoContent && json.Unmarshal(reply.Body, &body) != nil {
		return provider.Verdict{Outcome: provider.Unknown}
	}
	outcome := endpointOf(reply.Request).read(body)
	return provider.Verdict{Outcome: outcome, Conclusive: outcome == provider.InProgress, Code: cmp.Or(body.ResultCode, body.Status)}
}

// sortError calls nothing conclusive: no reply shows that it is a replay.
func sortError(reply *provider.Reply) provider.Verdict {
	var body struct {
		ErrorCode string `json:"errorCode"`
	}
	v := provider.Verdict{Outcome: provider.Unknown, Retry: strings.EqualFold(reply.Header.Get("Transient-Error"), "true")}
	if json.Unmarshal(reply.Body, &body) != nil || body.ErrorCode == "" {
		return v // even a 422, which may be a 704
	}
	v.Code = body.ErrorCode
	switch status := reply.Status; {
	case v.Code == codeInProgress:
		// Without the header, the first call may be over, and only its webhook will tell.
		if v.Retry {
			v.Outcome = provider.InProgress
		}
	case status == http.StatusBadRequest, status == http.StatusUnauthorized, status == http.StatusForbidden,
		status == http.StatusUnprocessableEntity, status == http.StatusTooManyRequests,
		status/100 == 4 && v.Code == codeRateLimited,
		status == http.StatusInternalServerError && v.Code == codeConfiguration:
		v.Outcome = provider.Rejected
	}
	return v
}

// readPayment leaves PartiallyAuthorised unknown: money is held, but not what was asked.
func readPayment(body success) provider.Outcome {
	switch body.ResultCode {
	case "Authorised":
		return provider.Succeeded
	case "Refused", "Cancelled", "Error":
		return provider.Declined
	case "Received", "Pending", "RedirectShopper", "IdentifyShopper", "ChallengeShopper", "PresentToShopper",
		"AuthenticationFinished", "AuthenticationNotRequired":
		return provider.InProgress
	default:
		return provider.Unknown
	}
}

func readModification(body success) provider.Outcome {
	return readStatus(body.Status, "authorised", "received", "refused")
}

func readDonation(body success) provider.Outcome {
	return readStatus(body.Status, "completed", "pending", "refused")
}

func readOrder(body success) provider.Outcome {
	return readStatus(strings.ToLower(cmp.Or(body.ResultCode, body.Status)), "success", "received", "error")
}

func readStatus(status, done, waiting, refused string) provider.Outcome {
	switch status {
	case done:
		return provider.Succeeded
	case waiting:
		return provider.InProgress
	case refused:
		return provider.Declined
	default:
		return provider.Unknown
	}
}

// readCheckout reads a new session or link, which waits for the buyer.
func readCheckout(body success) provider.Outcome {
	if body.ID != "" && (body.Status == "" || body.Status == "active") {
		return provider.InProgress
	}
	return provider.Unknown
}

func readExpiry(body success) provider.Outcome {
	if body.Status == "expired" {
		return provider.Succeeded
	}
	return provider.Unknown
}

// readObject reads what is no payment.
func readObject(success) provider.Outcome { return provider.Succeeded }

func readNothing(success) provider.Outcome { return provider.Unknown }
