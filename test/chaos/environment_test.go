package chaos

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

// largest is the gateway's default limit on a body, and on a stored response.
const largest = 8 << 20

// sinkPath is a write at the proxied account that takes larger bodies than the simulator does.
const sinkPath = "/v1/invoices"

// environment is all that idem talks to but its store: three provider accounts, an upstream with no
// idempotency of its own, and a receiver of events. Each keeps its own log.
type environment struct {
	address   string
	providers map[string]sim.Simulator
	// proxied has no webhooks, and idem has no credentials for it.
	proxied *stripesim.Stripe

	mu sync.Mutex
	// runs has the origin of each run of a key.
	runs       map[string][]string
	deliveries []delivery
}

// delivery is an event as the receiver got it.
type delivery struct {
	WebhookID string `json:"-"`
	Type      string `json:"type"`
	Data      record `json:"data"`
}

// record is a payment, a refund or a payout. A provider's event has only the ID.
type record struct {
	ID         string `json:"id"`
	Status     string `json:"status"`
	ProviderID string `json:"provider_id"`
}

func startEnvironment(t *testing.T) *environment {
	stripe, square := stripesim.New(), squaresim.New()
	square.AutoSettle = true
	w := &environment{providers: map[string]sim.Simulator{"stripe": stripe, "square": square}, runs: map[string][]string{}}
	w.proxied = stripesim.New()
	mux := http.NewServeMux()
	mux.Handle("/"+proxied+"/", http.StripPrefix("/"+proxied, w.proxied))
	mux.HandleFunc("/"+proxied+sinkPath, func(out http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // The reply is the same for a body that was cut short.
		_, _ = io.WriteString(out, `{"id":"in_1","object":"invoice"}`)
	})
	mux.Handle("/v1/", stripe)
	mux.Handle("/v2/", square)
	mux.HandleFunc("/once", w.run)
	mux.HandleFunc("/resume", w.run)
	mux.HandleFunc("/events", w.receive)
	large := strings.Repeat("x", largest)
	mux.HandleFunc("/large", func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, large) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	w.address = server.Listener.Addr().String()
	return w
}

func (w *environment) run(out http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // a request that has begun to arrive counts
	key := r.Header.Get("Idempotency-Key")
	w.mu.Lock()
	w.runs[key] = append(w.runs[key], r.Header.Get("Idem-Origin"))
	run := len(w.runs[key])
	w.mu.Unlock()
	out.WriteHeader(http.StatusCreated)
	fmt.Fprintf(out, "%s run %d", key, run)
}

func (w *environment) receive(out http.ResponseWriter, r *http.Request) {
	got := delivery{WebhookID: r.Header.Get("Webhook-Id")}
	if json.NewDecoder(r.Body).Decode(&got) != nil {
		out.WriteHeader(http.StatusBadRequest)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.deliveries = append(w.deliveries, got)
}
