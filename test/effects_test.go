package test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/idemproc"
)

// checkout is a Go shop on PostgreSQL, whose event handler ships from the order's row.
type checkout struct {
	pool     *pgxpool.Pool
	guard    *idem.Guard
	payments *payment.Service
	stripe   *sim.Core
}

func openCheckout(t *testing.T) *checkout {
	url := startPostgres(t)
	pool, err := pgxpool.New(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	_, err = pool.Exec(t.Context(), `CREATE TABLE orders (id bigserial PRIMARY KEY, shipped boolean NOT NULL DEFAULT false)`)
	require.NoError(t, err)
	db, err := pgstore.Open(t.Context(), url, pgstore.Config{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })

	simulator := stripesim.New()
	stripe, err := idemstripe.New(idemstripe.Config{APIKey: "sk_test", URL: "https://stripe.test", Base: sim.Transport(simulator)})
	require.NoError(t, err)
	c := &checkout{pool: pool, stripe: simulator.Core}
	quiet := slog.New(slog.DiscardHandler)
	c.payments, err = payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": stripe}, Handler: c.ship, Logger: quiet})
	require.NoError(t, err)
	var running sync.WaitGroup
	running.Go(func() { c.payments.Run(t.Context()) })
	t.Cleanup(running.Wait)
	c.guard, err = idem.New(db, idem.Config{Caller: idem.SingleCaller, Logger: quiet})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.guard.Shutdown(context.Background())) })
	return c
}

// ship takes a missing row for an order that was deleted, as many handlers do.
func (c *checkout) ship(ctx context.Context, e event.Event) error {
	if e.Type != "payment.succeeded" {
		return nil
	}
	var paid payment.Payment
	if err := json.Unmarshal(e.Data, &paid); err != nil {
		return err
	}
	_, err := c.pool.Exec(ctx, `UPDATE orders SET shipped = true WHERE id::text = $1`, paid.Order)
	return err
}

// insertAndPay takes the order's ID from its new row, and works on for a moment after it has paid.
func (c *checkout) insertAndPay(ctx context.Context) (payment.ID, error) {
	id := payment.ID{Merchant: "shop", Attempt: "1"}
	tx, err := pgstore.Tx(ctx)
	if err != nil {
		return id, err
	}
	if err := tx.QueryRow(ctx, `INSERT INTO orders DEFAULT VALUES RETURNING id::text`).Scan(&id.Order); err != nil {
		return id, err
	}
	terms := provider.Terms{Money: provider.Money{Amount: 1000, Currency: "USD"}, Instrument: stripesim.Pays}
	if _, err := c.payments.Pay(ctx, id, payment.Request{Provider: "stripe", Terms: terms}); err != nil {
		return id, err
	}
	_, err = tx.Exec(ctx, `SELECT pg_sleep(0.005)`)
	return id, err
}

func (c *checkout) send(key string, route idem.Route, handler http.HandlerFunc) int {
	r := httptest.NewRequest(http.MethodPost, "/checkout", nil)
	r.Header.Set("Idempotency-Key", key)
	w := httptest.NewRecorder()
	c.guard.Require(handler, route).ServeHTTP(w, r)
	return w.Code
}

func (c *checkout) count(t require.TestingT, condition string) int {
	rows, _ := c.pool.Query(context.Background(), `SELECT count(*) FROM orders WHERE `+condition) // The rows carry the error.
	n, err := pgx.CollectOneRow(rows, pgx.RowTo[int])
	require.NoError(t, err)
	return n
}

func TestAPaymentInsideAGuardedHandler(t *testing.T) {
	t.Parallel()
	c := openCheckout(t)
	answering := func(t *testing.T, status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_, err := c.insertAndPay(r.Context())
			assert.NoError(t, err)
			w.WriteHeader(status)
		}
	}
	// check runs a scenario that must make so many charges, and ship so many orders.
	check := func(name string, charges, shipments int, scenario func(*testing.T)) {
		t.Run(name, func(t *testing.T) {
			charged, stored := len(c.stripe.Ledger.Charges()), c.count(t, "true")
			scenario(t)
			assert.Len(t, c.stripe.Ledger.Charges(), charged+charges)
			assert.Equal(t, stored+shipments, c.count(t, "true"))
			require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Zero(t, c.count(t, "NOT shipped")) }, patience, 20*time.Millisecond)
		})
	}

	check("its event waits for the handler's rows", 50, 50, func(t *testing.T) {
		for i := range 50 {
			require.Equal(t, 201, c.send(strconv.Itoa(i), idem.Route{}, answering(t, 201)))
		}
	})
	check("its event waits for a job's rows", 10, 10, func(t *testing.T) {
		for i := range 10 {
			_, err := idem.Do(t.Context(), c.guard, idem.Job{Key: strconv.Itoa(i)}, i, func(ctx context.Context, _ int) (payment.ID, error) {
				return c.insertAndPay(ctx)
			})
			require.NoError(t, err)
		}
	})
	check("a 429 does not release it", 1, 1, func(t *testing.T) {
		for range 3 {
			require.Equal(t, 429, c.send("limited", idem.Route{}, answering(t, 429)))
		}
	})
	for name, fail := range map[string]func(http.ResponseWriter){
		"a 503":        func(w http.ResponseWriter) { w.WriteHeader(http.StatusServiceUnavailable) },
		"a gRPC error": func(w http.ResponseWriter) { w.Header().Set(http.TrailerPrefix+"Grpc-Status", "14") },
	} {
		check("after "+name+" no other order is paid", 1, 0, func(t *testing.T) {
			var ids []payment.ID
			var errs []error
			for range 2 {
				c.send(name, idem.Route{Resumable: true}, func(w http.ResponseWriter, r *http.Request) {
					id, err := c.insertAndPay(r.Context())
					ids = append(ids, id)
					errs = append(errs, err)
					fail(w)
				})
			}
			require.NoError(t, errs[0])
			require.ErrorIs(t, errs[1], downstream.ErrChanged)
			require.ErrorContains(t, errs[1], "serial number")
			_, err := c.payments.Get(t.Context(), ids[1])
			require.ErrorIs(t, err, payment.ErrNotFound)

			requests, err := c.guard.Find(t.Context(), name)
			require.NoError(t, err)
			assert.Equal(t, "unknown", requests[0].State)
			require.Len(t, requests[0].Effects, 1)
			assert.Contains(t, requests[0].Effects[0].Name, "shop:"+ids[0].Order)
			require.EventuallyWithT(t, func(t *assert.CollectT) {
				paid, err := c.payments.Get(context.Background(), ids[0])
				require.NoError(t, err)
				assert.Contains(t, paid.Reasons, payment.ReasonRolledBack)
			}, patience, 20*time.Millisecond)
		})
	}
}

func TestAPaymentOverTheAPIIsAnEffectOfItsRequest(t *testing.T) {
	t.Parallel()
	stripe := stripesim.New()
	api := httptest.NewServer(stripe)
	defer api.Close()

	// The application makes a new order ID in each run, and answers what its query says.
	var gateway atomic.Pointer[idemproc.Process]
	var orders atomic.Int32
	payAs := func(origin string) (string, error) {
		url := fmt.Sprintf("%s/v1/payments/shop/%d/1", gateway.Load().AdminURL, orders.Add(1))
		r, _ := http.NewRequest(http.MethodPut, url, strings.NewReader(charge))
		r.Header = http.Header{"Authorization": {"Bearer token"}, "Idem-Origin": {origin}}
		response, err := client.Do(r)
		if err != nil {
			return "", err
		}
		body, err := io.ReadAll(response.Body)
		return string(body), errors.Join(err, response.Body.Close())
	}
	application := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := payAs(r.Header.Get("Idem-Origin"))
		assert.NoError(t, err)
		if r.URL.Query().Has("crash") && !strings.Contains(body, "problem") {
			gateway.Load().Kill()
		}
		status, _ := strconv.Atoi(r.URL.Query().Get("status"))
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	defer application.Close()

	dir := configure(t, "sqlite:idem.db", &app{url: application.URL}, fmt.Sprintf(`api_token = "token"
		store_keys = ["MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="]
		provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test" }`, api.URL))
	gateway.Store(serve(t, dir))

	first := post(gateway.Load(), "/pay?status=429", "limited")
	assert.Equal(t, 429, first.status)
	assert.Equal(t, first, post(gateway.Load(), "/pay?status=429", "limited"))
	assert.Len(t, stripe.Ledger.Charges(), 1)

	assert.Contains(t, post(gateway.Load(), "/resume?status=503", "failed").body, "succeeded")
	assert.Contains(t, post(gateway.Load(), "/resume?status=503", "failed").body, "urn:idem:problem:other-order")
	assert.Len(t, stripe.Ledger.Charges(), 2)
	assert.Contains(t, idemproc.Run(t, dir, "list", "--attention", "--config", "idem.toml").Stdout, "POST /resume")
	assert.Contains(t, idemproc.Run(t, dir, "show", "failed", "--config", "idem.toml").Stdout, "shop:2")

	assert.Zero(t, post(gateway.Load(), "/resume?status=201&crash", "crashed").status)
	gateway.Store(serve(t, dir))
	retryUntil(t, gateway.Load(), "/resume?status=201&crash", "crashed", "other-order")
	assert.Len(t, stripe.Ledger.Charges(), 3)

	refusal, err := payAs("undefined")
	require.NoError(t, err)
	assert.Contains(t, refusal, `"field":"Idem-Origin"`)
	assert.Len(t, stripe.Ledger.Charges(), 3)
}
