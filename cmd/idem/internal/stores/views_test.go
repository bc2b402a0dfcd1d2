//go:build unix

package stores_test

import (
	"database/sql"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/ncruces/go-sqlite3/driver"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/test/subjects"
	"github.com/idem/idem/test/testserver"
)

func TestViewsInSQLite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "idem.db")
	testViews(t, "sqlite:"+path, "sqlite3", path)
}

func TestViewsInPostgreSQL(t *testing.T) {
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	testViews(t, server.URL, "pgx", server.URL+"&search_path=idem")
}

func testViews(t *testing.T, url, driver, source string) {
	location, err := stores.Parse(url, "")
	require.NoError(t, err)
	opened, err := location.Open(t.Context())
	require.NoError(t, err)
	defer opened.Close()
	db := opened.(store.Database)
	reader, err := sql.Open(driver, source)
	require.NoError(t, err)
	defer reader.Close()

	p, r := payAndRefund(t, db, "")
	row := func(c payment.Common, kind string, more map[string]any) []map[string]any {
		maps.Copy(more, map[string]any{
			"id": c.ID, "merchant": "shop", "order": oddOrder, "attempt": "1", "status": "succeeded", "currency": "USD",
			"provider": "it", "provider_id": c.ProviderID, "reference": c.Reference, "attention": nil, "kind": kind, "connected_account": nil,
		})
		return []map[string]any{more}
	}
	for view, want := range map[string]struct {
		record payment.Common
		rows   []map[string]any
	}{
		"payments": {p.Common, row(p.Common, "pay", map[string]any{
			"amount": int64(1000), "captured": int64(1000), "refunded": int64(300), "disputed": int64(0), "refundable": int64(700),
			"order_total": int64(2500), "capturable": nil,
		})},
		"refunds": {r.Common, row(r.Common, "refund", map[string]any{"amount": int64(300), "payment": p.ID, "case": "torn"})},
	} {
		got := query(t, reader, "SELECT * FROM "+view)
		require.Len(t, got, 1)
		for column, moment := range map[string]time.Time{"created_at": want.record.CreatedAt, "updated_at": want.record.UpdatedAt} {
			assert.WithinDuration(t, moment, asTime(t, got[0][column]), time.Millisecond)
			delete(got[0], column)
		}
		assert.Equal(t, want.rows, got)
	}

	t.Log("an application with a prefix has rows too, and an encrypted record has an empty one")
	payAndRefund(t, db, "other")
	keys, err := sealed.NewKeys(strings.Repeat("A", 43) + "=")
	require.NoError(t, err)
	payAndRefund(t, sealed.Database(db, keys), "secret")
	for _, view := range []string{"payments", "refunds"} {
		assert.Equal(t, []map[string]any{{"kinds": int64(3), "ids": int64(2)}},
			query(t, reader, "SELECT count(DISTINCT kind) AS kinds, count(id) AS ids FROM "+view))
	}

	t.Log("no body fails a view")
	odd := []string{
		"", "\x00", "{", "\xff{}", "null", "7", "[]", "{}", `{"record":null}`, `{"record":"{"}`, `{"record":[1]}`,
		`{"record":{"amount":"many"}}`, `{"record":{"amount":1e999999}}`, `{"record":{"created_at":"soon"}}`,
		`{"record":{"order":"\ud800"}}`, strings.Repeat("[", 100_000),
		`{"reply":"\u0000\\\u0000","record":{"id":"x","attention":"stuck"}}`,
	}
	// A prefix adds ten letters to a kind.
	for view, kind := range map[string]store.Kind{"payments": "payoddoddxodd", "refunds": "refundoddoddxodd"} {
		for i, body := range odd {
			_, err := db.Put(t.Context(), store.Write{Key: store.Key{Kind: kind, ID: fmt.Sprint(i)}, Version: 1, Body: []byte(body)})
			require.NoError(t, err)
		}
		assert.Len(t, query(t, reader, "SELECT * FROM "+view), 3+len(odd))
		assert.Equal(t, []map[string]any{{"id": "x", "attention": "stuck"}},
			query(t, reader, "SELECT id, attention FROM "+view+" WHERE kind LIKE '%odd' AND id IS NOT NULL"))
	}
}

const oddOrder = `注文 "1" \u0000`

func payAndRefund(t *testing.T, db store.Database, prefix string) (payment.Payment, payment.Refund) {
	stripe, id := subjects.Stripe(), payment.ID{Merchant: "shop", Order: oddOrder, Attempt: "1"}
	adapter, _, err := stripe.Connect(sim.Transport(stripe.Simulator()))
	require.NoError(t, err)
	service, err := payment.New(db, payment.Config{
		Providers: map[string]provider.Adapter{"it": adapter}, Prefix: prefix, Logger: slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	request := adaptertest.Request(stripe.Pays)
	request.OrderTotal = 2500
	_, err = service.Pay(t.Context(), id, request)
	require.NoError(t, err)
	r, err := service.Refund(t.Context(), id, "torn", payment.RefundRequest{Money: adaptertest.USD(300)})
	require.NoError(t, err)
	p, err := service.Get(t.Context(), id)
	require.NoError(t, err)
	return p, r
}

func query(t *testing.T, db *sql.DB, text string) (all []map[string]any) {
	rows, err := db.QueryContext(t.Context(), text)
	require.NoError(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	require.NoError(t, err)
	for rows.Next() {
		row, values := map[string]any{}, make([]any, len(columns))
		for i := range values {
			values[i] = new(any)
		}
		require.NoError(t, rows.Scan(values...))
		for i, column := range columns {
			row[column] = *values[i].(*any)
		}
		all = append(all, row)
	}
	require.NoError(t, rows.Err())
	return all
}

func asTime(t *testing.T, value any) time.Time {
	if moment, ok := value.(time.Time); ok {
		return moment
	}
	moment, err := time.Parse("2006-01-02T15:04:05.000Z", value.(string))
	require.NoError(t, err)
	return moment
}
