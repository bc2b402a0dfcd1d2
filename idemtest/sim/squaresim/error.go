package squaresim

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"

	"github.com/idem/idem/idemtest/sim"
)

const (
	maxKey    = 45
	maxAmount = 1e12
)

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

type apiError struct {
	Category string `json:"category"`
	Code     string `json:"code"`
	Detail   string `json:"detail"`
	Field    string `json:"field,omitempty"`
}

type failure struct {
	Errors  []apiError `json:"errors"`
	Payment *payment   `json:"payment,omitempty"`
}

// reply refuses a request before it runs, which leaves its key free.
func (e *apiError) reply() sim.Reply {
	status := http.StatusBadRequest
	if e.Code == "NOT_FOUND" {
		status = http.StatusNotFound
	}
	reply := sim.JSON(status, failure{Errors: []apiError{*e}})
	reply.Unsaved = true
	return reply
}

func invalid(code, field, detail string) *apiError {
	return &apiError{Category: "INVALID_REQUEST_ERROR", Code: code, Field: field, Detail: detail}
}

func notFound(what string) sim.Reply {
	return invalid("NOT_FOUND", "", "There is no "+what+".").reply()
}

func required(field, value string) *apiError {
	if value == "" {
		return invalid("MISSING_REQUIRED_PARAMETER", field, "This field is required.")
	}
	return nil
}

// atMost counts bytes, where Square may count characters.
func atMost(limit int, field, value string) *apiError {
	if len(value) > limit {
		return invalid("VALUE_TOO_LONG", field, fmt.Sprintf("This field has a length of at most %d.", limit))
	}
	return nil
}

func checkKey(key string) *apiError {
	return cmp.Or(required("idempotency_key", key), atMost(maxKey, "idempotency_key", key))
}

type money struct {
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
}

// check refuses a bad amount, and any currency but the given one, if there is one.
func (m money) check(currency string) *apiError {
	switch {
	case m == money{}:
		return required("amount_money", "")
	case m.Amount <= 0:
		return invalid("VALUE_TOO_LOW", "amount_money.amount", "The amount must be above zero.")
	case m.Amount > maxAmount:
		return invalid("VALUE_TOO_HIGH", "amount_money.amount", "The amount is too high.")
	case !currencyCode.MatchString(m.Currency):
		return invalid("INVALID_ENUM_VALUE", "amount_money.currency", "The currency must be an ISO 4217 code in capitals.")
	case currency != "" && m.Currency != currency:
		return invalid("INVALID_VALUE", "amount_money.currency", "The currency must be "+currency+".")
	}
	return nil
}
