package idem_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/sqlitestore"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// userID stands in for an application's own login.
func userID(r *http.Request) (string, error) { return r.Header.Get("X-User-Id"), nil }

func send(handler http.Handler, key, body string) {
	r := httptest.NewRequest(http.MethodPost, "/payments", strings.NewReader(body))
	r.Header = http.Header{"Idempotency-Key": {key}, "X-User-Id": {"u1"}, "Content-Type": {"application/json"}}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	fmt.Printf("%d, replayed: %q\n", w.Code, w.Header().Get("Idempotent-Replayed"))
}

func charge(w http.ResponseWriter, key string) {
	fmt.Println("charging under", key[:16])
	w.WriteHeader(http.StatusCreated)
}

func pay(w http.ResponseWriter, r *http.Request) {
	key, err := idem.DownstreamKey(r.Context(), "stripe", "charge")
	if err != nil {
		http.Error(w, "try again later", http.StatusServiceUnavailable)
		return
	}
	charge(w, key) // sends key to Stripe as its Idempotency-Key
}

func Example() {
	ctx, mux := context.Background(), http.NewServeMux()
	dir, err := os.MkdirTemp("", "idem")
	check(err)
	defer os.RemoveAll(dir)

	st, err := sqlitestore.Open(ctx, filepath.Join(dir, "idem.db"))
	check(err)
	defer st.Close()

	guard, err := idem.New(st, idem.Config{Caller: userID})
	check(err)
	defer func() { check(guard.Shutdown(ctx)) }()

	mux.Handle("POST /payments", guard.Require(http.HandlerFunc(pay), idem.Route{Resumable: true}))

	send(mux, "order-123", `{"amount": 500}`)
	send(mux, "order-123", `{"amount": 500}`)
	send(mux, "order-123", `{"amount": 900}`)
	// Output:
	// charging under ec49cae0029676dd
	// 201, replayed: ""
	// 201, replayed: "true"
	// 422, replayed: ""
}

func ExampleGuard_Middleware() {
	st := memstore.New(memstore.Config{})
	defer st.Close()
	router := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) })

	guard, err := idem.New(st, idem.Config{
		Caller: userID,
		Routes: map[string]idem.Route{
			"POST /payments": {
				Resumable:   true,
				Wait:        5 * time.Second,
				Fingerprint: idem.Fingerprint{Exclude: []string{"metadata.sent_at"}},
			},
		},
	})
	check(err)
	handler := guard.Middleware(router)

	send(handler, "K", `{"amount": 500, "metadata": {"sent_at": 1}}`)
	send(handler, "K", `{"metadata": {"sent_at": 2}, "amount": 500}`)
	// Output:
	// 201, replayed: ""
	// 201, replayed: "true"
}

func ExampleDo() {
	ctx, st := context.Background(), memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller})
	check(err)

	type Invoice struct{ Amount int64 }
	message := struct {
		ID      string
		Invoice Invoice
	}{"msg-7", Invoice{500}}
	bill := func(_ context.Context, invoice Invoice) (string, error) {
		fmt.Println("billing", invoice.Amount)
		return "receipt 1", nil
	}

	for range 2 {
		receipt, err := idem.Do(ctx, guard, idem.Job{Key: message.ID}, message.Invoice, bill)
		switch {
		case err == nil:
			fmt.Println("acknowledge:", receipt)
		case errors.Is(err, idem.ErrGone):
			fmt.Println("acknowledge: it is closed")
		case errors.Is(err, idem.ErrMismatch), errors.Is(err, idem.ErrUnknown), errors.Is(err, idem.ErrWindowPassed):
			fmt.Println("dead-letter:", err)
		default:
			fmt.Println("deliver again later:", err)
		}
	}
	// Output:
	// billing 500
	// acknowledge: receipt 1
	// acknowledge: receipt 1
}

func ExampleGuard_Resolve() {
	ctx, st := context.Background(), memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: userID})
	check(err)
	handler := guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		idem.MarkUnknown(r.Context(), "the bank did not answer")
		w.WriteHeader(http.StatusBadGateway)
	}), idem.Route{})
	send(handler, "K", "{}")
	send(handler, "K", "{}")

	for request, err := range guard.Unknown(ctx) {
		check(err)
		fmt.Println(request.Key, request.Doubt)
		_, err = guard.Resolve(ctx, request.ID, idem.Resolution{
			As: idem.Succeeded, By: "on-call", Reason: "the bank shows the charge",
			Version: request.Version, Status: http.StatusCreated,
		})
		check(err)
	}

	send(handler, "K", "{}")
	// Output:
	// 502, replayed: ""
	// 409, replayed: ""
	// K the bank did not answer
	// 201, replayed: "true"
}
