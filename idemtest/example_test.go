package idemtest_test

import (
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

func newShop(st store.Store, base http.RoundTripper) http.Handler {
	guard, err := idem.New(st, idem.Config{Caller: func(r *http.Request) (string, error) { return r.Header.Get("X-User-Id"), nil }})
	if err != nil {
		log.Fatal(err)
	}
	profile := provider.Profile{Name: "mybank", SetKey: provider.KeyInHeader("Idempotency-Key")}
	client := (&provider.Transport{Profile: profile, Base: base}).Client()

	return guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, call := provider.Begin(r.Context(), "charge")
		form := strings.NewReader("amount=500&currency=usd&confirm=true&payment_method=pm_card_visa")
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://bank.test/v1/payment_intents", form)
		request.Header.Set("Authorization", "Bearer test")
		if response, err := client.Do(request); err == nil {
			response.Body.Close()
		}
		if call.Outcome() != provider.Succeeded {
			w.WriteHeader(http.StatusBadGateway)
		}
	}), idem.Route{Resumable: true})
}

func TestShop(t *testing.T) {
	idemtest.Run(t, idemtest.App{
		Provider: func() sim.Simulator { return stripesim.New() },
		Start: func(env idemtest.Env) http.Handler {
			return newShop(env.Store, env.Transport)
		},
		Request: func(caller, key string) *http.Request {
			r := httptest.NewRequest(http.MethodPost, "/payments", nil)
			r.Header = http.Header{"X-User-Id": {caller}, "Idempotency-Key": {key}}
			return r
		},
	})
}
