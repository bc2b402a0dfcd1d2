//go:build unix

package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/testserver"
)

func TestALostReplyChargesOnceAndShipsOnce(t *testing.T) {
	ctx := t.Context()
	postgres, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer postgres.Close()
	pool, err := pgxpool.New(ctx, postgres.URL)
	require.NoError(t, err)
	defer pool.Close()
	records, err := pgstore.New(ctx, pool, pgstore.Config{})
	require.NoError(t, err)
	defer records.Close()

	stripe := stripesim.New()
	api := httptest.NewServer(stripe)
	defer api.Close()
	s, err := newShop(ctx, pool, records, idemstripe.Config{URL: api.URL, APIKey: "sk_test", WebhookSecrets: []string{stripe.WebhookSecret}})
	require.NoError(t, err)
	routes := s.routes()
	order := func(key, card string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader("item=mug&payment_method="+card)), httptest.NewRecorder()
		r.Header = http.Header{"X-User-Id": {"u1"}, "Idempotency-Key": {key}, "Content-Type": {"application/x-www-form-urlencoded"}}
		routes.ServeHTTP(w, r)
		return w
	}

	// Stripe takes the money, its reply is lost, and it refuses the resend.
	require.NoError(t, stripe.Script(sim.Fault{Kind: sim.LoseReply}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized}))
	require.Equal(t, http.StatusServiceUnavailable, order("order-1", stripesim.Pays).Code)
	require.Len(t, stripe.Ledger.Charges(), 1)
	payment := stripe.Ledger.Charges()[0].Payment
	for _, replayed := range []string{"", "true"} {
		retry := order("order-1", stripesim.Pays)
		assert.Equal(t, "paid: "+payment+"\n", retry.Body.String())
		assert.Equal(t, replayed, retry.Header().Get("Idempotent-Replayed"))
	}
	assert.Equal(t, http.StatusPaymentRequired, order("order-2", stripesim.Declines).Code)
	assert.Len(t, stripe.Ledger.Charges(), 1)

	// Every webhook comes twice.
	for _, e := range append(stripe.Events(), stripe.Events()...) {
		r, err := e.Request(ctx, "http://shop.example/webhooks/stripe")
		require.NoError(t, err)
		w := httptest.NewRecorder()
		routes.ServeHTTP(w, r)
		require.Equal(t, http.StatusOK, w.Code)
	}
	running, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() { s.inbox.Run(running); close(stopped) }()
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		for receipt, err := range s.inbox.All(ctx) {
			require.NoError(t, err)
			assert.EqualValues(t, "done", receipt.Work.End)
		}
	}, time.Minute, 10*time.Millisecond)
	stop()
	<-stopped

	for _, table := range []string{"orders", "shipments"} {
		rows, _ := pool.Query(ctx, "SELECT payment || ' ' || item FROM "+table)
		got, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(t, err)
		assert.Equal(t, []string{payment + " mug"}, got, table)
	}
}
