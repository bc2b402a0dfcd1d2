package pgstore

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

const (
	patience = 30 * time.Second
	poll     = 5 * time.Millisecond
)

// Tests that leave the server alone share one, each in a schema of its own.
var shared struct {
	server                *testserver.Postgres
	bouncer               *testserver.PgBouncer
	serverErr, bouncerErr error
	schemas               atomic.Int64
}

// logs has all that the package has logged.
var logs logBuffer

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

// about returns the lines that mention a schema.
func (b *logBuffer) about(schema string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Join(regexp.MustCompile(`.*\b`+schema+`\b.*`).FindAllString(b.text.String(), -1), "\n")
}

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(&logs, nil)))
	shared.server, shared.serverErr = testserver.StartPostgres("max_connections=300")
	shared.bouncerErr = shared.serverErr
	if shared.serverErr == nil {
		defer shared.server.Close()
		shared.bouncer, shared.bouncerErr = testserver.StartPgBouncer(shared.server)
		if shared.bouncerErr == nil {
			defer shared.bouncer.Close()
		}
	}
	m.Run()
}

func direct(t *testing.T) string {
	testserver.Check(t, shared.serverErr)
	return shared.server.URL
}

func pooled(t *testing.T) string {
	testserver.Check(t, shared.bouncerErr)
	return shared.bouncer.URL
}

// bothWays runs test directly, and through PgBouncer.
func bothWays(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("direct", func(t *testing.T) { test(t, direct(t)) })
	t.Run("pgbouncer", func(t *testing.T) { test(t, pooled(t)) })
}

// ownServer is for a test that stops its server, or watches all that it does.
func ownServer(t *testing.T, settings ...string) *testserver.Postgres {
	server, err := testserver.StartPostgres(settings...)
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	return server
}

func newSchema() string { return fmt.Sprint("s", shared.schemas.Add(1)) }

func openAt(t *testing.T, url, schema string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url, Config{Schema: schema})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url+"&default_query_exec_mode=exec")
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func exec(t *testing.T, conn *pgx.Conn, sql string) {
	t.Helper()
	_, err := conn.Exec(t.Context(), sql)
	require.NoError(t, err)
}

func scalar[T any](t *testing.T, conn *pgx.Conn, sql string) (value T) {
	t.Helper()
	require.NoError(t, conn.QueryRow(t.Context(), sql).Scan(&value))
	return value
}

func create(id string) store.Write {
	return store.Write{Key: store.Key{Kind: "test", ID: id}, Version: store.NewVersion(), Body: []byte("first " + id)}
}

// request creates a record that belongs in the table of requests.
func request(n int) store.Write {
	w := create(fmt.Sprintf("%040x", n))
	w.Kind = store.KindRequest
	return w
}

func update(w store.Write) store.Write {
	return store.Write{Key: w.Key, Expect: w.Version, Version: store.NewVersion(), Body: []byte("next " + w.ID)}
}

// apply requires w to be written.
func apply(t *testing.T, s *Store, w store.Write) store.Write {
	t.Helper()
	res, err := s.Put(t.Context(), w)
	require.NoError(t, err)
	require.Equal(t, w.Version, res.Version)
	return w
}

func versionOf(t *testing.T, s *Store, key store.Key) store.Version {
	t.Helper()
	res, err := s.Get(t.Context(), key)
	require.NoError(t, err)
	return res.Version
}
