package sqlitestore

import (
	"database/sql"
	"go/build"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// otherConnection connects to the file as another program would.
func otherConnection(t *testing.T, path string) *sql.DB {
	db, err := driver.Open(path)
	require.NoError(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func runSQL(t *testing.T, path, script string) {
	db := otherConnection(t, path)
	_, err := db.Exec(script)
	require.NoError(t, err)
	require.NoError(t, db.Close())
}

func requireStored(t *testing.T, s *Store, w store.Write) {
	t.Helper()
	res, err := s.Get(t.Context(), w.Key)
	require.NoError(t, err)
	require.Equal(t, w.Version, res.Version)
}

func TestTheViewOfRefundsLeavesOutOneThatExpires(t *testing.T) {
	path := filepath.Join(t.TempDir(), "idem.db")
	s := openAt(t, path)
	for id, ttl := range map[string]time.Duration{"kept": 0, "superseded": time.Hour} {
		body := []byte(`{"record":{"id":"` + id + `"}}`)
		_, err := s.Put(t.Context(), store.Write{Key: store.Key{Kind: "refund", ID: id}, Version: store.NewVersion(), Body: body, TTL: ttl})
		require.NoError(t, err)
	}
	var listed string
	require.NoError(t, otherConnection(t, path).QueryRow("SELECT group_concat(id) FROM refunds").Scan(&listed))
	assert.Equal(t, "kept", listed)
}

func TestPathsAreFileNames(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes, and forbids these names")
	}
	for _, name := range []string{"idem.db", "a b.db", "a?mode=memory", "a#b", "a%20b", "a+b&c", "é支.db", "file:a", ":memory:"} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			s := openAt(t, name)
			w := serve(t, s)
			for _, suffix := range []string{"", "-wal", "-shm", "-reserve"} {
				info, err := os.Stat(name + suffix)
				require.NoError(t, err)
				assert.Equal(t, os.FileMode(0o600), info.Mode())
			}
			require.NoError(t, s.Close())

			files, err := filepath.Glob("*")
			require.NoError(t, err)
			assert.Equal(t, []string{name, name + "-reserve"}, files, "Close folds the log into the file")
			requireStored(t, openAt(t, name), w)
		})
	}
}

func TestOpenTogether(t *testing.T) {
	path := tempPath(t)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if s, err := Open(t.Context(), path); assert.NoError(t, err) {
				serve(t, s)
				assert.NoError(t, s.Close())
			}
		})
	}
	wg.Wait()
	page, err := openAt(t, path).List(t.Context(), store.Query{Kind: "req", Limit: 10})
	require.NoError(t, err)
	assert.Len(t, page, 8)
}

func TestUnusablePaths(t *testing.T) {
	_, err := Open(t.Context(), "")
	assert.ErrorContains(t, err, "path is empty")
	_, err = Open(t.Context(), t.TempDir())
	assert.ErrorContains(t, err, "names a directory")
	_, err = Open(t.Context(), filepath.Join(t.TempDir(), "missing", "idem.db"))
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	text := func(content string) func(*testing.T, string) {
		return func(t *testing.T, path string) { require.NoError(t, os.WriteFile(path, []byte(content), 0o600)) }
	}
	database := func(script string) func(*testing.T, string) {
		return func(t *testing.T, path string) { runSQL(t, path, script) }
	}
	for name, tc := range map[string]struct {
		create func(t *testing.T, path string)
		want   string
	}{
		"one byte":       {text("\n"), "not a SQLite database"},
		"text":           {text(strings.Repeat("listen = 1\n", 1000)), "not a SQLite database"},
		"other tables":   {database("CREATE TABLE records (id)"), "another application's database"},
		"other identity": {database("PRAGMA application_id = 7"), "another application's database"},
		"newer release": {func(t *testing.T, path string) {
			require.NoError(t, openAt(t, path).Close())
			runSQL(t, path, "INSERT INTO migrations (version_id, is_applied) VALUES (999, 1)")
		}, "from a newer release (schema 999"},
	} {
		t.Run(name, func(t *testing.T) {
			path := tempPath(t)
			tc.create(t, path)
			before, err := os.ReadFile(path)
			require.NoError(t, err)

			_, err = Open(t.Context(), path)
			require.ErrorContains(t, err, tc.want)
			require.ErrorContains(t, err, "idem.db")

			after, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, before, after)
		})
	}
}

func TestConnectionsSyncFully(t *testing.T) {
	s := openAt(t, tempPath(t))
	const query = "SELECT journal_mode || ' ' || synchronous || ' ' || fullfsync FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync"
	requireFull := func(c *conn) error {
		return c.query(query, nil, func(row *sqlite3.Stmt) { assert.Equal(t, "wal 2 1", row.ColumnText(0)) })
	}
	require.NoError(t, s.writer.inTurn(t.Context(), func() error { return requireFull(s.writer.conn) }))
	require.NoError(t, s.view(t.Context(), requireFull))
}

func TestImportRegistersNoDriver(t *testing.T) {
	imports, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	assert.NotContains(t, imports.Imports, "github.com/ncruces/go-sqlite3/driver", "it takes the name sqlite3 from the program's own driver")
}

func TestClosedStore(t *testing.T) {
	s := openAt(t, tempPath(t))
	require.NoError(t, s.Close())
	_, put := s.Put(t.Context(), claim())
	_, get := s.Get(t.Context(), claim().Key)
	_, list := s.List(t.Context(), store.Query{Kind: "req", Limit: 1})
	_, lease := s.Lease(t.Context(), "event", []store.Quota{{Limit: 1}}, time.Second)
	for _, err := range []error{put, get, list, lease} {
		assert.ErrorIs(t, err, store.ErrClosed)
	}
}
