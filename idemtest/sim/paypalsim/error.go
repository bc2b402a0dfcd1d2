package paypalsim

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

type apiError struct {
	Name    string   `json:"name"`
	Message string   `json:"message"`
	DebugID string   `json:"debug_id"`
	Details []detail `json:"details,omitempty"`
}

type detail struct {
	Field       string `json:"field,omitempty"`
	Issue       string `json:"issue"`
	Description string `json:"description,omitempty"`
	Links       []link `json:"link,omitempty"`
}

var errorNames = map[int]string{
	http.StatusBadRequest:      "INVALID_REQUEST",
	http.StatusUnauthorized:    "AUTHENTICATION_FAILURE",
	http.StatusForbidden:       "NOT_AUTHORIZED",
	http.StatusNotFound:        "RESOURCE_NOT_FOUND",
	http.StatusConflict:        "RESOURCE_CONFLICT",
	http.StatusTooManyRequests: "RATE_LIMIT_REACHED",
}

func failure(status int, details ...detail) sim.Reply {
	text := http.StatusText(status)
	name := cmp.Or(errorNames[status], strings.ToUpper(strings.ReplaceAll(text, " ", "_")))
	return sim.JSON(status, apiError{Name: name, Message: text + ".", DebugID: "simulated", Details: details})
}

// refuse saves nothing under the request ID, so a resend runs afresh and may end
// otherwise. Whether PayPal saves errors is unconfirmed.
func refuse(status int, issue, field string) sim.Reply {
	reply := failure(status, detail{Field: field, Issue: issue, Description: sentence(issue)})
	reply.Unsaved = true
	return reply
}

// sentence stands in for PayPal's description of a code.
func sentence(code string) string { return strings.ToLower(strings.ReplaceAll(code, "_", " ")) }

func invalid(issue, field string) sim.Reply { return refuse(http.StatusBadRequest, issue, field) }

func unprocessable(issue string) sim.Reply { return refuse(http.StatusUnprocessableEntity, issue, "") }

func notFound() sim.Reply { return refuse(http.StatusNotFound, "INVALID_RESOURCE_ID", "") }

func inProgress() sim.Reply { return refuse(http.StatusConflict, "PREVIOUS_REQUEST_IN_PROGRESS", "") }
