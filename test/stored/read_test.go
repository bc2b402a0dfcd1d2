//go:build unix

package stored

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/testserver"
)

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func copyFile(t *testing.T, from, to string) {
	require.NoError(t, os.WriteFile(to, readFile(t, from), 0o644))
}

func startPostgres(t *testing.T) (url string) {
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	return server.URL
}

// inEachFormat runs test on a store's fixture of every format.
func inEachFormat(t *testing.T, f fixture, test func(*testing.T, fixture)) {
	t.Parallel()
	for format := 1; format <= currentFormat; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			t.Parallel()
			test(t, f.in(format))
		})
	}
}

func TestSQLiteFileOpensWhole(t *testing.T) {
	inEachFormat(t, sqlite, func(t *testing.T, f fixture) {
		path := filepath.Join(t.TempDir(), "idem.db")
		copyFile(t, f.dataPath(), path)
		db, err := sqlitestore.Open(t.Context(), path)
		require.NoError(t, err)
		defer db.Close()
		f.check(t, db)
	})
}

func TestPostgreSQLDumpOpensWhole(t *testing.T) {
	inEachFormat(t, postgres, func(t *testing.T, f fixture) {
		url := startPostgres(t)
		conn, err := pgx.Connect(t.Context(), url)
		require.NoError(t, err)
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), string(readFile(t, f.dataPath())))
		require.NoError(t, err)
		db, err := pgstore.Open(t.Context(), url, pgstore.Config{})
		require.NoError(t, err)
		defer db.Close()
		f.check(t, db)
	})
}

func (f fixture) check(t *testing.T, db store.Database) {
	var seen notes
	require.NoError(t, json.Unmarshal([]byte(renamedEffects.Replace(string(readFile(t, f.notesPath())))), &seen))
	stripe := stripesim.New()
	for _, c := range seen.Calls {
		c.send(t, sim.Transport(stripe))
	}
	stripe.Clock.Advance(time.Hour) // its search lags
	unanswered := stripe.Ledger.Charges()[3]
	var handled sync.Map
	s := f.open(t, db, sim.Transport(stripe), func(ctx context.Context, e event.Event) error {
		handled.Store(e.ID, bankKey(ctx))
		return nil
	}, storeKey)

	f.checkKinds(t, db, s)
	var view any
	text, err := json.Marshal(s.view())
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &view))
	assert.Len(t, view, len(seen.View))
	AssertKept(t, "view", seen.View, view)

	s.checkRequests(&seen)
	s.checkPayments(stripe)
	s.checkWebhooks()

	charges := len(stripe.Ledger.Charges())
	s.runUntil(func(t *assert.CollectT) {
		settled, err := s.payments.Get(s.t.Context(), attempt("unknown"))
		assert.NoError(t, err)
		assert.Equal(t, payment.Succeeded, settled.Status)
		assert.Equal(t, unanswered.Payment, settled.ProviderID)
		assert.Empty(t, collect(t, s.inbox.Attention(s.t.Context())))
	})
	s.drain()
	assert.Len(t, stripe.Ledger.Charges(), charges)
	s.checkEvents(&seen, &handled)
	f.checkLists(s)
}

// checkKinds finds every kind of record that the format has, and each of the main ones both in
// the clear and encrypted.
func (f fixture) checkKinds(t *testing.T, plain store.Database, s *shop) {
	main := append(f.kinds("order", "pay", "refund", "alias", "event", "hook", "relay", "thing"), store.KindRequest)
	var others []store.Kind
	if f.format >= 2 {
		main = append(main, claim.EffectsKind)
		others = append(f.kinds("dest", "remind"), backfill.Kind)
	}
	kinds, err := plain.Kinds(t.Context())
	require.NoError(t, err)
	assert.Subset(t, kinds, slices.Concat(main, others))

	for _, kind := range main {
		encrypted := map[bool]bool{}
		for _, record := range collect(t, store.All(t.Context(), plain, store.Query{Kind: kind})) {
			opened, err := s.db.Get(t.Context(), record.Key)
			require.NoError(t, err)
			encrypted[!bytes.Equal(opened.Body, record.Body)] = true
			assert.False(t, record.ExpiredBy(time.Date(2190, 1, 1, 0, 0, 0, 0, time.UTC)), record.Key)
		}
		assert.Len(t, encrypted, 2, kind)
	}
}

// checkLists sees that every record is in the lists by time, and that a hashed label still finds its records.
func (f fixture) checkLists(s *shop) {
	s.runUntil(func(t *assert.CollectT) {
		list := func(q store.Query) []store.Record { return collect(t, store.All(s.t.Context(), s.db, q)) }
		for _, kind := range append(f.kinds("pay", "refund", "event", "hook"), store.KindRequest) {
			assert.Len(t, list(store.Query{Kind: kind, Newest: true}), len(list(store.Query{Kind: kind})), kind)
		}
		payments := store.Query{Kind: f.kinds("pay")[0]}
		ofMerchant := store.Query{Kind: payments.Kind, Newest: true, Labels: store.Labels{Merchant: attempt("").Merchant}}
		assert.Len(t, list(ofMerchant), len(list(payments)))
	})
}

func (s *shop) checkRequests(seen *notes) {
	t := s.t
	never := func(http.ResponseWriter, *http.Request) { t.Error("a request ran again") }
	require.GreaterOrEqual(t, len(seen.Replies), 3)
	for key, first := range seen.Replies {
		first.Header.Set("Idempotent-Replayed", "true")
		assert.Equal(t, first, s.post(key, requestBody, never), key)
		assert.Equal(t, first, s.post(key, `{"note":"caf\u00e9","amount":500}`, never), key)
		assert.Equal(t, http.StatusUnprocessableEntity, s.post(key, `{"amount": 501}`, never).Status, key)
	}
	result, err := s.job("it ran again")
	require.NoError(t, err)
	assert.Equal(t, "invoice 42", result)

	var key string
	derive := func(_ http.ResponseWriter, r *http.Request) { key = bankKey(r.Context()) }
	s.post("released", requestBody, derive)
	assert.Equal(t, seen.Key, key)
	assert.Regexp(t, "^[0-9a-f]{64}$", key)

	assert.Contains(t, string(s.post("unknown", requestBody, never).Body), string(idem.ErrUnknown))
	unknown := collect(t, s.guard.Unknown(t.Context()))
	require.Len(t, unknown, 1)
	_, err = s.guard.Resolve(t.Context(), unknown[0].ID, idem.Resolution{As: idem.Released, By: "operator", Reason: "nothing moved"})
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, s.post("unknown", requestBody, derive).Status)
	assert.Equal(t, keyOf(t, unknown[0].Origin), key, "this version derives the origin afresh")
}

func keyOf(t *testing.T, origin string) string {
	key, err := downstream.Key(origin, "bank", "transfer")
	require.NoError(t, err)
	return key
}

func (s *shop) checkPayments(stripe *stripesim.Stripe) {
	t, ctx, calls := s.t, s.t.Context(), len(stripe.Calls())
	for order, left := range map[string]int64{"paid": 600, "captured": 600, "sealed": 750} {
		_, err := s.refund(order, "too much", left+1)
		assert.ErrorIs(t, err, payment.ErrOverCap, order)
	}
	for _, order := range []string{"paid", "authorized", "sealed", "pending", "unknown"} {
		second := attempt(order)
		second.Attempt = "2"
		_, err := s.payments.Pay(ctx, second, charge(stripesim.Pays))
		assert.ErrorIs(t, err, payment.ErrOrderHeld, order)
	}
	_, err := s.payments.Pay(ctx, attempt("paid"), charge(stripesim.Declines))
	assert.ErrorIs(t, err, payment.ErrMismatch)
	paid, err := s.payments.Pay(ctx, attempt("paid"), charge(stripesim.Pays))
	require.NoError(t, err)
	_, err = s.refund("paid", "damaged", 300)
	require.NoError(t, err)
	assert.Len(t, stripe.Calls(), calls, "the records answer all of those")

	for _, name := range []string{paid.ProviderID, paid.Reference, "alias_paid"} {
		found, err := s.payments.Find(ctx, name)
		require.NoError(t, err)
		require.NotEmpty(t, found, name)
		assert.Equal(t, paid.ID, found[0].Common().ID)
	}
	refund, err := s.refund("paid", "the rest", 600)
	require.NoError(t, err)
	assert.Equal(t, payment.Succeeded, refund.Status)
	captured, err := s.payments.Capture(ctx, attempt("authorized"), "all", usd(1000))
	require.NoError(t, err)
	assert.EqualValues(t, 1000, captured.Captured)
	require.Len(t, stripe.Ledger.Charges(), 5)
}

func (s *shop) checkWebhooks() {
	t, ctx := s.t, s.t.Context()
	receipts := len(collect(t, s.inbox.All(ctx)))
	s.receive(webhook("evt_done", "pi_done", 500))
	s.receive(webhook("evt_sealed", "pi_sealed", 500))
	assert.Len(t, collect(t, s.inbox.All(ctx)), receipts, "they are known again")
	s.receive(webhook("evt_same_change", "pi_done", 500))

	waiting := collect(t, s.inbox.Attention(ctx))
	require.Len(t, waiting, 2)
	require.True(t, waiting[0].Quarantined())
	require.NoError(t, s.inbox.Discard(ctx, waiting[0], "operator", "a forgery"))
	require.NoError(t, s.inbox.Retry(ctx, waiting[1], "operator", "the handler is mended"))
}

// checkEvents sees that queued events were handled with their recorded keys, and no others again.
func (s *shop) checkEvents(seen *notes, handled *sync.Map) {
	t, queued := s.t, 0
	for id, was := range seen.View {
		was := was.(map[string]any)
		key, ran := handled.Load(id)
		switch was["end"] {
		case "":
			queued++
			assert.Equal(t, keyOf(t, was["origin"].(string)), key, id)
		case "done":
			assert.False(t, ran, id)
		}
	}
	assert.Greater(t, queued, 2)
	ran := map[string]bool{}
	for _, receipt := range collect(t, s.inbox.All(t.Context())) {
		_, ran[receipt.Identity] = handled.Load(receipt.ID)
	}
	assert.Subset(t, ran, map[string]bool{"evt_dead": true, "evt_queued": true, "evt_same_change": false})
}

// renamedEffects puts today's words in the place of what format 1's release called a webhook's effects.
var renamedEffects = strings.NewReplacer(
	`"handed on"`, strconv.Quote(string(inbox.ForHandler)),
	`"fed payments"`, strconv.Quote(string(inbox.AppliedToPayment)),
	`"same change"`, strconv.Quote(string(inbox.Duplicate)),
)
