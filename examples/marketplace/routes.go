package main

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// routes has no login, and a real marketplace needs one. Every call may be repeated.
func (m *marketplace) routes(stripeURL func(tenant string) string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /tenants/{tenant}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("tenant")
		account := idemstripe.Config{URL: stripeURL(name), APIKey: r.FormValue("api_key"), WebhookSecrets: []string{r.FormValue("webhook_secret")}}
		reply(w, name, m.tenants.put(name, account))
	})
	mux.HandleFunc("POST /tenants/{tenant}/webhooks", func(w http.ResponseWriter, r *http.Request) {
		m.webhooks.Handler(r.PathValue("tenant")).ServeHTTP(w, r)
	})
	mux.HandleFunc("PUT /tenants/{tenant}/orders/{order}/{part}", func(w http.ResponseWriter, r *http.Request) {
		paid, err := m.pay(r.Context(), orderOf(r), r.PathValue("part"), r.FormValue("card"))
		reply(w, paid, err)
	})
	mux.HandleFunc("PUT /tenants/{tenant}/orders/{order}/parcels/{parcel}", func(w http.ResponseWriter, r *http.Request) {
		paid, err := m.ship(r.Context(), orderOf(r), r.PathValue("parcel"), r.FormValue("last") == "true")
		reply(w, paid, err)
	})
	mux.HandleFunc("PUT /tenants/{tenant}/orders/{order}/refunds/{parcel}", func(w http.ResponseWriter, r *http.Request) {
		refund, err := m.refund(r.Context(), orderOf(r), r.PathValue("parcel"))
		reply(w, refund, err)
	})
	return mux
}

func orderOf(r *http.Request) order {
	return order{tenant: r.PathValue("tenant"), number: r.PathValue("order")}
}

func reply[T any](w http.ResponseWriter, result T, err error) {
	_, isBadInput := errors.AsType[*provider.InputError](err)
	switch {
	case err == nil:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // a client that has gone can ask again
	case isBadInput:
		http.Error(w, err.Error(), http.StatusBadRequest)
	case errors.Is(err, payment.ErrNotFound):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, payment.ErrOverCap), errors.Is(err, payment.ErrWrongStatus), errors.Is(err, payment.ErrMismatch):
		http.Error(w, err.Error(), http.StatusConflict)
	default:
		http.Error(w, "try again", http.StatusServiceUnavailable)
	}
}
