package flutterwavesim

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// envelope's status says only whether the call ran. The outcome is in its data.
type envelope[T any] struct {
	Status  string `json:"status"`
	Message string `json:"message"`
	Meta    meta   `json:"meta,omitzero"`
	Data    T      `json:"data"`
}

type meta struct {
	PageInfo      pageInfo      `json:"page_info,omitzero"`
	Authorization authorization `json:"authorization,omitzero"`
}

type authorization struct {
	Mode     string `json:"mode"`
	Redirect string `json:"redirect"`
}

func success[T any](message string, data T) sim.Reply {
	return sim.JSON(http.StatusOK, envelope[T]{Status: "success", Message: message, Data: data})
}

func failure(status int, message string) sim.Reply {
	return sim.JSON(status, envelope[*struct{}]{Status: "error", Message: message})
}

func refuse(message string) sim.Reply { return failure(http.StatusBadRequest, message) }

// noTransaction may be a 400 or a 404. The 400 looks like any other mistake.
func noTransaction() sim.Reply { return refuse("No transaction was found for this id") }

// major writes an amount as Flutterwave does, with no trailing zeros.
func major(amount int64, currency string) json.Number {
	text := sim.Major(amount, sim.Decimals(currency))
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return json.Number(text)
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
