//go:build unix

package upgrade

import (
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"net/http"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/ncruces/go-sqlite3/driver"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/idemproc"
)

var records = flag.Int("records", 12_000, "how many records the migration that is killed has")

// modelOrder is the order whose records are copied.
const modelOrder = "model-order"

// A checkout leaves four records: its request, its order, its payment and an event.
const recordsEach = 4

const listening = `"msg":"listening"`

var listedKinds = []store.Kind{"req", "pay", "event"}

// migration is the upgrade of a shop that has had many checkouts.
type migration struct {
	*shop
	checkouts int
	// replay is the released binary's for the one request that it ran.
	replay reply
	began  time.Time
}

func TestMigrationThatIsKilledFinishesOnTheNextStart(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			// On a busy machine a small store may be done before the kill arrives, so a larger one follows.
			for checkouts := *records / recordsEach; ; checkouts *= 2 {
				m := &migration{shop: newShop(t, engine, false), checkouts: checkouts}
				m.replay = m.writeCheckouts(checkouts)
				idemproc.Current(t) // Building it is no part of the time.
				m.began = time.Now()
				if m.killWhileMigrating() && m.killWhileIndexing() {
					m.finish()
					return
				}
				require.Less(t, checkouts, 4**records, "no kill arrived in time")
			}
		})
	}
}

func (m *migration) start() *idemproc.Process {
	return idemproc.Current(m.t).Start(m.t, m.dir, "--config", "idem.toml")
}

func (m *migration) await(what string, happened func() bool) {
	m.t.Helper()
	wait := patience + time.Duration(m.checkouts*recordsEach)*time.Millisecond
	require.Eventually(m.t, happened, wait, time.Duration(m.checkouts)*time.Microsecond, what)
	m.t.Logf("%d records, after %v: %s", m.checkouts*recordsEach, time.Since(m.began).Round(time.Second/10), what)
}

// killWhileMigrating reports whether the process died in the middle of the schema's steps.
func (m *migration) killWhileMigrating() bool {
	p := m.start()
	halfway := func() bool { return strings.Contains(p.Log(), `"step":10,`) }
	if !strings.HasPrefix(m.storeURL, "sqlite:") {
		// Most of PostgreSQL's work is to move the requests to their own table, ten thousand at a time.
		db, err := sql.Open("pgx", m.storeURL)
		require.NoError(m.t, err)
		defer db.Close()
		halfway = func() bool {
			var moved int
			err := db.QueryRow("SELECT count(*) FROM idem.request_records").Scan(&moved)
			return err == nil && moved >= m.checkouts/2/10_000*10_000 && strings.Contains(p.Log(), `"step":7,`)
		}
	}
	m.await("the migration is halfway", halfway)
	p.Kill()
	return !strings.Contains(p.Log(), listening)
}

// killWhileIndexing reports whether the next process died before the lists were complete.
func (m *migration) killWhileIndexing() bool {
	p := m.start()
	m.await("the next process serves", func() bool { return strings.Contains(p.Log(), listening) })
	assert.NotContains(m.t, p.Log(), `"step":5,`, "it goes on from where the first was")

	st := m.openStore()
	m.await("half of the payments are listed", func() bool {
		page, err := st.List(m.t.Context(), store.Query{Kind: "pay", After: store.Cursor{ID: "8"}, Limit: 1})
		return err == nil && !page[0].Created.IsZero()
	})
	p.Kill()
	return !m.listsAreComplete(st)
}

func (m *migration) finish() {
	t, st := m.t, m.openStore()
	p := m.serve(idemproc.Current(t))
	assert.Equal(t, m.replay, post(p, "/orders", "model"))
	m.await("the lists are complete", func() bool { return m.listsAreComplete(st) })

	for _, kind := range listedKinds {
		assert.Equal(t, m.checkouts, countListed(t, st, store.Query{Kind: kind, Newest: true}), kind)
	}
	assert.Zero(t, countListed(t, st, store.Query{Kind: "pay", Attention: true}))
	another := putPayment(p, fmt.Sprint("order-", m.checkouts-1, "/2"), charge("stripe", stripesim.Pays, ""))
	assert.Contains(t, another.body, "urn:idem:problem:order-held")
}

func (m *migration) listsAreComplete(st store.Store) bool {
	incomplete, err := backfill.Incomplete(m.t.Context(), st, listedKinds...)
	return err == nil && !incomplete
}

func countListed(t *testing.T, st store.Store, q store.Query) (n int) {
	for _, err := range store.All(t.Context(), st, q.Unpaged()) {
		require.NoError(t, err)
		n++
	}
	return n
}

// writeCheckouts has the released binary make one checkout, and copies its records until there are n.
// It returns the replay of that checkout's request.
func (s *shop) writeCheckouts(n int) reply {
	t := s.t
	old := s.serve(released(t))
	post(old, "/orders", "model")
	replay := post(old, "/orders", "model")
	paid := putPayment(old, modelOrder+"/1", charge("stripe", stripesim.Pays, ""))
	require.Equal(t, http.StatusOK, paid.status, paid.body)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Contains(c, callAPI(old, http.MethodGet, "records?kind=event", "").body, `"status":"done"`)
	}, patience, poll)
	old.Terminate()
	require.Zero(t, old.Wait())

	var model struct {
		ProviderID string `json:"provider_id"`
		Reference  string `json:"reference"`
	}
	require.NoError(t, json.Unmarshal([]byte(paid.body), &model))
	s.copyCheckout(n, model.ProviderID, model.Reference)
	return replay
}

// orderID is how format 1 derives the start of the store ID of each of an order's records.
func orderID(order string) string {
	name := fnv.New32a()
	name.Write([]byte(order))
	return fmt.Sprintf("%08x", name.Sum32()) + downstream.Origin(nil, "shop", order)[:32]
}

// copyCheckout gives each copy an order, a reference and a provider's ID of its own.
func (s *shop) copyCheckout(n int, providerID, reference string) {
	t := s.t
	driver, source := "pgx", s.storeURL+"&search_path=idem"
	asText, asBytes := "convert_from(body, 'UTF8')", "convert_to(%s, 'UTF8')"
	if path, ok := strings.CutPrefix(s.storeURL, "sqlite:"); ok {
		driver, source = "sqlite3", path
		asText, asBytes = "CAST(body AS TEXT)", "CAST(%s AS BLOB)"
	}
	db, err := sql.Open(driver, source)
	require.NoError(t, err)
	defer db.Close()
	tx, err := db.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	exec := func(query string) {
		_, err := tx.ExecContext(t.Context(), query)
		require.NoError(t, err)
	}

	exec("CREATE TEMPORARY TABLE model AS SELECT * FROM records")
	exec("CREATE TEMPORARY TABLE copies (name text, stem text)")
	var rows []string
	for i := 1; i < n; i++ {
		name := fmt.Sprint("order-", i)
		rows = append(rows, fmt.Sprintf("('%s', '%s')", name, orderID(name)))
		if len(rows) == 1000 || i == n-1 {
			exec("INSERT INTO copies VALUES " + strings.Join(rows, ", "))
			rows = nil
		}
	}
	renamed := fmt.Sprintf(`replace(replace(replace(%s, '%s', name), '"%s"', '"pi_' || name || '"'), '%s', substr(stem, 9))`,
		asText, modelOrder, providerID, reference)
	exec(`INSERT INTO records (kind, id, version, updated, due, expires, reference, provider_id, body)
		SELECT kind, stem || substr(id, 41), version, updated, due, expires,
			CASE kind WHEN 'pay' THEN substr(stem, 9) END, CASE kind WHEN 'pay' THEN 'pi_' || name END,
			CASE kind WHEN 'req' THEN body ELSE ` + fmt.Sprintf(asBytes, renamed) + ` END
		FROM copies CROSS JOIN model`)
	require.NoError(t, tx.Commit())
}
