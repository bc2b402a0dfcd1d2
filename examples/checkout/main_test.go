//go:build unix

package main

import (
	"io"
	"log"
	"net"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/testserver"
)

// childVariable makes the test binary run the shop, on the listener that it inherits.
const childVariable = "CHECKOUT_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // It ends when the test's process does.
		os.Exit(1)
	}()
	listener, err := net.FileListener(os.NewFile(3, "listener"))
	if err == nil {
		err = serve(listener, 3*time.Second)
	}
	log.Fatal("the shop has stopped: ", err)
}

// startDatabase returns a new PostgreSQL server that has the shop's tables.
func startDatabase(t *testing.T) (pool *pgxpool.Pool, url string) {
	postgres, err := testserver.StartPostgres()
	testserver.Check(t, err)
	t.Cleanup(postgres.Close)
	pool, err = pgxpool.New(t.Context(), postgres.URL)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	_, err = pool.Exec(t.Context(), schema)
	require.NoError(t, err)
	return pool, postgres.URL
}

func column(t *testing.T, pool *pgxpool.Pool, query string) []string {
	rows, _ := pool.Query(t.Context(), query)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}
