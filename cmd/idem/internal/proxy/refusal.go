package proxy

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

// refusal is an answer of the proxy's own. One that is given without reading the call's record has
// an unknown outcome, since an earlier call under the same name may have run.
type refusal struct {
	status        int
	outcome       provider.Outcome
	code, message string
	// retry says that the same call may get another answer soon.
	retry bool
}

func (h *handler) refuse(x *exchange, r *refusal) {
	header := x.w.Header()
	body, err := h.account.Refuse(header, descriptor.Refusal{Status: r.status, Code: "idem_" + r.code, Message: "idem: " + r.message, Retry: r.retry})
	if err != nil {
		body = []byte("{}")
	}
	header.Set("Content-Type", "application/json")
	if r.retry {
		header.Set("Retry-After", "1")
	}
	x.reply(r.status, outcomeName(r.outcome), body)
}

const (
	notSent   = " Nothing was sent."
	repeatIt  = " Repeat it under the same name."
	noNewName = " It may have moved money, so do not send it under another name."
)

func askAnOperator(id string) string { return " An operator must resolve " + id + "." }

func rejected(status int, code, message string) *refusal {
	return &refusal{status: status, outcome: provider.Rejected, code: code, message: message + notSent}
}

// turnedAway refuses a call that may be a good repeat of one that ran.
func turnedAway(status int, code, message string) *refusal {
	return &refusal{status: status, outcome: provider.Unknown, code: code, message: message + notSent}
}

func untrusted() *refusal {
	return turnedAway(http.StatusForbidden, "untrusted", "This address is not among the proxy's trusted_proxies.")
}

func notAnAPICall() *refusal {
	return rejected(http.StatusBadRequest, "not_an_api_call", "Make this address the SDK's base URL, and not its HTTP proxy.")
}

func tooLarge() *refusal {
	return rejected(http.StatusRequestEntityTooLarge, "body_too_large", "The body is larger than 8 MiB.")
}

func bodyCutShort() *refusal {
	return turnedAway(http.StatusBadRequest, "body_incomplete", "The body ended early, or came too slowly.")
}

func badBody(cause error) *refusal {
	return rejected(http.StatusBadRequest, "body_invalid", fmt.Sprintf("The body cannot be used: %.200s.", cause))
}

func badName(cause error) *refusal {
	return rejected(http.StatusBadRequest, "name_invalid", "The call's name "+cause.Error()+".")
}

func (h *handler) unnamed(r *http.Request) *refusal {
	how := "Send the headers " + originHeader + " and " + operationHeader + "."
	if field := h.account.KeyHeader + h.account.KeyField; field != "" {
		how = "Set its " + field + " to ORIGIN:OPERATION, such as id:order-42:charge, or send the headers " + originHeader + " and " + operationHeader + "."
	}
	return rejected(http.StatusBadRequest, "name_missing", fmt.Sprintf("%s %.200s can move money, so it needs a name. %s", r.Method, r.URL.EscapedPath(), how))
}

func noCredential(header string) *refusal {
	return turnedAway(http.StatusUnauthorized, "credential_missing", "The call has no credential in "+header+", and the proxy adds none.")
}

func otherCredential() *refusal {
	return &refusal{
		status: http.StatusForbidden, outcome: provider.Unknown, code: "other_credential",
		message: "A call under this name was first made with another credential. Repeat it with that one, or with the one in idem's settings." + noNewName,
	}
}

func overloaded() *refusal {
	return &refusal{
		status: http.StatusServiceUnavailable, outcome: provider.Unknown, code: "overloaded", retry: true,
		message: "The proxy is too busy to take the call." + repeatIt,
	}
}

func storeFailed() *refusal {
	return &refusal{
		status: http.StatusServiceUnavailable, outcome: provider.Unknown, code: "store_unavailable", retry: true,
		message: "The proxy's store failed, so it cannot take the call now." + repeatIt,
	}
}

func passFailed() *refusal {
	return &refusal{status: http.StatusBadGateway, outcome: provider.Unknown, code: "no_reply", retry: true, message: "The provider did not answer."}
}

func mismatch(id string) *refusal {
	return &refusal{
		status: http.StatusUnprocessableEntity, outcome: provider.Mismatch, code: "mismatch",
		message: "This name was used for a call with other parameters, " + id + ". Give each call its own name, and send the same on every run." + notSent,
	}
}

func inProgress() *refusal {
	return &refusal{
		status: http.StatusConflict, outcome: provider.InProgress, code: "in_progress", retry: true,
		message: "A call under this name is still under way." + repeatIt,
	}
}

func gone(id string, repeat *claim.Repeat) *refusal {
	outcome := repeat.RestoreCall(http.Header{})
	return &refusal{
		status: http.StatusGone, outcome: provider.Outcome(outcome), code: "gone",
		message: "An operator has closed " + id + ", and it has no reply to give. Its outcome is: " + outcome + ".",
	}
}

func cannotResend(id string, kind provider.CallKind) *refusal {
	why := "it takes no key that would stop a second one"
	if kind == provider.Keyed {
		why = "the provider may have forgotten its key"
	}
	return &refusal{
		status: http.StatusConflict, outcome: provider.Unknown, code: "unknown",
		message: "An earlier call under this name got no verdict, and " + why + ", so it is not sent again." + noNewName + askAnOperator(id),
	}
}

func noReply(id string, result *provider.Result) *refusal {
	if !result.Open {
		return &refusal{
			status: http.StatusBadGateway, outcome: provider.Rejected, code: "unreachable", retry: true,
			message: "The provider cannot be reached." + notSent + repeatIt,
		}
	}
	return &refusal{
		status: http.StatusBadGateway, outcome: provider.Unknown, code: "no_reply", retry: true,
		message: "The provider gave no reply to " + id + "." + noNewName + repeatIt,
	}
}

func resendRejected(id string, result *provider.Result) *refusal {
	said := strconv.Itoa(result.Status)
	if message := result.Message(); message != "" {
		said += ": " + message
	}
	return &refusal{
		status: http.StatusBadGateway, outcome: provider.Unknown, code: "unknown", retry: result.Status == http.StatusTooManyRequests,
		message: "The provider refused a resend of " + id + " (" + said + "), which says nothing of the first send." + noNewName + repeatIt,
	}
}
