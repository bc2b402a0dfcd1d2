package inbox_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/testserver"
)

func recordShipment(ctx context.Context, e event.Event) error {
	tx, err := pgstore.Tx(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "INSERT INTO shipments (event) VALUES ($1)", e.ID)
	return err
}

func TestEffectInTheStoresTransactionHappensExactlyOnce(t *testing.T) {
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	defer server.Close()
	pool, err := pgxpool.New(ctx, server.URL)
	require.NoError(t, err)
	defer pool.Close()
	_, err = pool.Exec(ctx, "CREATE TABLE shipments (event text)")
	require.NoError(t, err)
	db, err := pgstore.New(ctx, pool, pgstore.Config{})
	require.NoError(t, err)
	defer db.Close()

	running, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	f, tries := newFixture(t, db), 0
	f.fail = func(ctx context.Context, e event.Event) error {
		err := recordShipment(ctx, e)
		tries++
		if tries == 1 {
			return errors.New("it fails after its insert")
		}
		stop()
		return err
	}
	f.post(paid, paid)
	f.inbox.Run(running)

	var shipments int
	require.NoError(t, pool.QueryRow(ctx, "SELECT count(*) FROM shipments").Scan(&shipments))
	assert.Equal(t, []int{2, 1}, []int{tries, shipments})
	assert.EqualValues(t, "done", f.receipts(f.inbox.All)[0].Work.End)
}
