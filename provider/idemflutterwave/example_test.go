package idemflutterwave_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemflutterwave"
	"github.com/idem/idem/store/memstore"
)

const api = "https://flutterwave.test/v3"

type shop struct{ client *http.Client }

type transaction struct {
	ID     int64  `json:"id"`
	Status string `json:"status"`
}

// pay is safe to run again. On a later run the Transport refuses to send the
// charge, so CreateOrFind goes straight to the lookup.
func (s shop) pay(w http.ResponseWriter, r *http.Request) {
	reference, err := idem.DownstreamReference(r.Context(), "flutterwave", "charge")
	if err != nil {
		http.Error(w, "try again later", http.StatusServiceUnavailable)
		return
	}
	paid, outcome, _ := provider.CreateOrFind(r.Context(), "charge",
		func(ctx context.Context) (transaction, error) { return s.charge(ctx, reference) },
		func(ctx context.Context) (transaction, provider.Outcome, error) { return s.verify(ctx, reference) },
	)
	switch outcome {
	case provider.Succeeded:
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintln(w, "paid in transaction", paid.ID)
	case provider.InProgress:
		w.WriteHeader(http.StatusAccepted)
	case provider.Declined, provider.Rejected:
		http.Error(w, "not paid", http.StatusPaymentRequired)
	default:
		http.Error(w, "not known yet: retry with the same key", http.StatusBadGateway)
	}
}

func (s shop) charge(ctx context.Context, reference string) (transaction, error) {
	body, err := json.Marshal(map[string]string{
		"tx_ref": reference, "token": flutterwavesim.Pays, "email": "buyer@example.com",
		"amount": "2500", "currency": "NGN", "country": "NG", "narration": "Order 123", "redirect_url": "https://shop.example/thanks",
	})
	if err != nil {
		return transaction{}, err
	}
	return s.call(ctx, http.MethodPost, "/tokenized-charges", body)
}

// verify reports Unknown when it finds nothing: the charge may be on its way.
func (s shop) verify(ctx context.Context, reference string) (transaction, provider.Outcome, error) {
	found, err := s.call(ctx, http.MethodGet, "/transactions/verify_by_reference?tx_ref="+url.QueryEscape(reference), nil)
	switch found.Status {
	case "successful":
		return found, provider.Succeeded, err
	case "failed":
		return found, provider.Declined, err
	case "pending":
		return found, provider.InProgress, err
	default:
		return found, provider.Unknown, err
	}
}

func (s shop) call(ctx context.Context, method, path string, body []byte) (transaction, error) {
	request, err := http.NewRequestWithContext(ctx, method, api+path, bytes.NewReader(body))
	if err != nil {
		return transaction{}, err
	}
	request.Header = http.Header{"Authorization": {"Bearer FLWSECK_TEST-example"}, "Content-Type": {"application/json"}}
	response, err := s.client.Do(request)
	if err != nil {
		return transaction{}, err
	}
	defer response.Body.Close()
	var reply struct{ Data transaction }
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply.Data, err
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Flutterwave takes the money, its reply is lost, and the first lookup fails too.
// The client's retry finds the charge by its reference, and does not send it again.
func Example() {
	flutterwave := flutterwavesim.New()
	check(flutterwave.Script(
		sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge},
		sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusServiceUnavailable},
	))

	st := memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	check(err)

	transport := &provider.Transport{Profile: idemflutterwave.Profile(), Base: sim.Transport(flutterwave)}
	handler := guard.Require(http.HandlerFunc(shop{transport.Client()}.pay), idem.Route{Resumable: true})

	for range 2 {
		r, w := httptest.NewRequest(http.MethodPost, "/orders/123/pay", nil), httptest.NewRecorder()
		r.Header.Set("Idempotency-Key", "order-123")
		handler.ServeHTTP(w, r)
		fmt.Println(w.Code, strings.TrimSpace(w.Body.String()))
	}
	for _, call := range flutterwave.Calls() {
		fmt.Println(call.Endpoint)
	}
	fmt.Println("charges:", len(flutterwave.Ledger.Charges()))
	// Output:
	// 502 not known yet: retry with the same key
	// 201 paid in transaction 1001
	// POST /v3/tokenized-charges
	// GET /v3/transactions/verify_by_reference
	// GET /v3/transactions/verify_by_reference
	// charges: 1
}
