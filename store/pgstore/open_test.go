package pgstore

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

func openError(t *testing.T, url string, config Config) string {
	t.Helper()
	_, err := Open(t.Context(), url, config)
	require.Error(t, err)
	return err.Error()
}

func TestAnySchemaNameIsText(t *testing.T) {
	admin := connect(t, direct(t))
	for i, name := range []string{"Shop", "a.b, c", `x"; DROP SCHEMA public; --`, "it's $$ $1 %d \\", "a\nb {{.}}\r", "支払い", strings.Repeat("n", 62)} {
		migrated, byHand := name+"1", name+"2"
		steps, err := Migrations(byHand)
		require.NoError(t, err)
		for _, step := range steps {
			exec(t, admin, step.SQL)
		}
		for _, schema := range []string{migrated, byHand} {
			s, w := openAt(t, direct(t), schema), create(fmt.Sprint(i))
			tx, err := s.Begin(t.Context(), time.Time{})
			require.NoError(t, err)
			_, err = tx.Commit(t.Context(), w)
			require.NoError(t, err)
			apply(t, s, update(w))
			assert.Equal(t, w.ID, scalar[string](t, admin, "SELECT id FROM "+pgx.Identifier{schema, "records"}.Sanitize()))
		}
	}
	for _, name := range []string{strings.Repeat("n", 64), "a\x00b", "\xff", "$user", "pg_temp"} {
		assert.Contains(t, openError(t, direct(t), Config{Schema: name}), "schema")
		_, err := Migrations(name)
		assert.Error(t, err)
	}
}

func TestMissingRightsAreNamedAtStart(t *testing.T) {
	schema, admin := newSchema(), connect(t, direct(t))
	openAt(t, direct(t), schema)
	exec(t, admin, "CREATE USER "+schema+"; SET search_path = "+schema)
	url := direct(t) + "&user=" + schema
	for _, right := range []string{
		"USAGE ON SCHEMA " + schema, "SELECT ON idem_migrations", "SELECT ON records", "INSERT ON records",
		"UPDATE ON records", "DELETE ON records", "EXECUTE ON FUNCTION write_records",
		"INSERT ON request_records", "EXECUTE ON FUNCTION sweep_request_records",
	} {
		exec(t, admin, "REVOKE "+right+" FROM PUBLIC, "+schema)
		_, grants, found := strings.Cut(openError(t, url, Config{Schema: schema}), "must run: ")
		require.True(t, found, right)
		exec(t, admin, grants)
		apply(t, openAt(t, url, schema), create(right))
	}
}

func TestMissingSchemaIsNamed(t *testing.T) {
	assert.Contains(t, openError(t, direct(t)+"&schema=typo", Config{SkipMigrations: true}), `there is no store in schema "typo"`)
}

func TestRefusedLoginComesFirst(t *testing.T) {
	t.Parallel()
	server := ownServer(t)
	admin, url := connect(t, server.URL), strings.Replace(server.URL, "disable", "prefer", 1)
	exec(t, admin, "CREATE USER shop PASSWORD 'right'")
	rules := scalar[string](t, admin, "SHOW hba_file")
	require.NoError(t, os.WriteFile(rules, []byte("host all shop all scram-sha-256\nhost all all all trust\n"), 0o600))
	server.Kill()
	require.NoError(t, server.Start())
	for login, cause := range map[string]string{
		"&user=shop&password=hunter2": "password authentication failed", "&user=typo": `role "typo"`, "&dbname=typo": `database "typo"`,
	} {
		message := openError(t, url+login, Config{})
		assert.Contains(t, message, "refused the login: FATAL: "+cause)
		assert.NotRegexp(t, "(?i)tls|hunter2|\n", message)
	}
}

func TestOtherTextIsNotTakenForKeywords(t *testing.T) {
	for _, start := range []string{"postgresql+psycopg://", "jdbc:postgresql://", "postgres:/", "\ufeffpostgres://", `"postgres://`, ""} {
		_, err := Describe(start + "u:hunter2@127.0.0.1:1/db?sslmode=disable")
		assert.ErrorIs(t, err, errMalformed, start)
	}
}

func TestOwnerOfASchemaNeedsNoRightsOnTheDatabase(t *testing.T) {
	schema := newSchema()
	exec(t, connect(t, direct(t)), "CREATE USER "+schema+"; CREATE SCHEMA AUTHORIZATION "+schema)
	apply(t, openAt(t, direct(t)+"&user="+schema, schema), create("a"))
}

func TestUnfitDatabasesAreRefused(t *testing.T) {
	name, admin := newSchema(), connect(t, direct(t))
	openAt(t, direct(t), name)
	exec(t, admin, "INSERT INTO "+name+".idem_migrations (version_id, is_applied) VALUES (999, true)")
	for _, skip := range []bool{false, true} {
		assert.Contains(t, openError(t, direct(t), Config{Schema: name, SkipMigrations: skip}), "newer release")
	}
	assert.Contains(t, openError(t, direct(t)+"&default_transaction_read_only=on", Config{}), "the server is read-only")
	exec(t, admin, "CREATE DATABASE "+name+" TEMPLATE template0 ENCODING latin1")
	assert.Contains(t, openError(t, direct(t)+"&dbname="+name, Config{}), "encoding is LATIN1")
}

func TestBadURLsNameTheCauseAndNoPassword(t *testing.T) {
	for url, cause := range map[string]string{
		"postgres://u:hunter2@127.0.0.1:1/db":                      "refused",
		"postgres://u@127.0.0.1:1/db?password=hunter2":             "refused",
		"postgres://u:hunter2@127.0.0.1:1/db?sslmode=maybe":        "sslmode",
		"postgres://u:hunter2@127.0.0.1:1/db?migrate=maybe":        "true or false",
		"postgres://u:hunter2@127.0.0.1:1/db?schema=other":         "names schema",
		"postgres://u:hunter2@127.0.0.1:x/db":                      "port",
		"postgres://u:a@hunter2@127.0.0.1:1/db":                    "%40",
		"postgres://127.0.0.1:1/hunter2@127.0.0.1:1/db":            "%2F",
		"postgres://u:hunter2%zz@127.0.0.1:1/db":                   "percent-encoded",
		"Postgres://u:hunter2@127.0.0.1:1/db?sslmode=disable":      "127.0.0.1:1",
		" postgres://u:hunter2@127.0.0.1:1/db?sslmode=disable\r\n": "127.0.0.1:1",
		"postgres://127.0.0.1:1?password=hunter2@127.0.0.1:1":      "%40",
		"host=127.0.0.1 port=1 password=a hunter2 sslmode=disable": "percent-encoded",
	} {
		message := openError(t, url, Config{Schema: "idem"})
		assert.Contains(t, message, cause, url)
		assert.NotContains(t, message, "hunter2")
	}
}

func TestNewConnectsAsThePoolDoesAndLeavesItOpen(t *testing.T) {
	config, err := pgxpool.ParseConfig(direct(t) + "&user=nobody")
	require.NoError(t, err)
	var connected atomic.Int64
	config.BeforeConnect = func(_ context.Context, c *pgx.ConnConfig) error { c.User = "postgres"; return nil }
	config.AfterConnect = func(context.Context, *pgx.Conn) error { connected.Add(1); return nil }
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	require.NoError(t, err)
	defer pool.Close()

	s, err := New(t.Context(), pool, Config{Schema: newSchema()})
	require.NoError(t, err)
	w := apply(t, s, create("a"))
	assert.Positive(t, connected.Load())
	assert.Zero(t, pool.Stat().AcquireCount())

	require.NoError(t, s.Close())
	require.NoError(t, s.Close())
	for name, call := range everyCall(t, s, w) {
		assert.ErrorIs(t, call(), store.ErrClosed, name)
	}
	assert.NoError(t, pool.Ping(t.Context()))
}
