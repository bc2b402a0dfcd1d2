// Package pgstore keeps idem's records in PostgreSQL, where any number of
// instances can share them.
//
// Every write is synced before it is acknowledged, even where synchronous_commit
// is off, and concurrent writes share a sync. The store needs no session, so it
// works behind PgBouncer in transaction mode with no setting.
// [Tx] lets a handler commit its own rows together with its response.
package pgstore

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// One batch is worked on while another waits for its sync.
	writers = 2
	readers = 2
	// choreConns serve List, Lease and the sweep.
	choreConns = 4

	closeTimeout = 2 * time.Second
)

// Store is a [store.Database] in one schema of a PostgreSQL database. It is safe
// for concurrent use.
//
// It opens up to twelve connections of its own as it needs them, so that renewing
// a lease never waits for a pool that handlers use.
type Store struct {
	sql             statements
	batches, chores *link
	writes          *batch.Batcher
	reads           *batch.Reader
	handlers        *pgxpool.Pool
	ownsHandlers    bool
	// unanswered is set once a write has been given up.
	unanswered atomic.Bool

	// alive ends when Close begins.
	alive   context.Context
	stop    context.CancelFunc
	sweeper sync.WaitGroup
}

var (
	_ store.Database   = (*Store)(nil)
	_ store.Gatherer   = (*Store)(nil)
	_ store.Transactor = (*Store)(nil)
)

// Open connects to the database at url, and brings the schema up to date. The url
// is any that pgx takes, and may also set [Config], as in
// "postgres://host/shop?schema=idem&migrate=false". Its pool_max_conns limits how
// many handlers can be inside [Tx] at once. ctx limits only the opening.
//
// A server that is read-only, or a schema from a newer release, is refused.
func Open(ctx context.Context, url string, config Config) (*Store, error) {
	poolConfig, err := parseURL(url, &config)
	if err != nil {
		return nil, openFailed(err)
	}
	// Handlers' statements must get through a pooler too.
	if conn := poolConfig.ConnConfig; conn.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		conn.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	prepareConnecting(poolConfig)
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), poolConfig)
	if err != nil {
		return nil, openFailed(err)
	}
	s, err := New(ctx, pool, config)
	if err != nil {
		closePools(pool)
		return nil, err
	}
	s.ownsHandlers = true
	return s, nil
}

// New is [Open] for an application that has a pool. [Tx] takes its transactions
// from pool. The store's own connections are made as pool makes them, and are
// not part of it. Closing the store leaves pool open.
func New(ctx context.Context, pool *pgxpool.Pool, config Config) (*Store, error) {
	s := &Store{handlers: pool}
	s.alive, s.stop = context.WithCancel(context.Background())
	s.writes, s.reads = batch.New(writers, s.write), batch.NewReader(readers, s.read)
	if err := s.open(ctx, config); err != nil {
		return nil, errors.Join(openFailed(err), s.Close())
	}
	s.sweeper.Go(s.sweep)
	return s, nil
}

func (s *Store) open(ctx context.Context, config Config) error {
	schema, err := quoteSchema(config.Schema)
	if err != nil {
		return err
	}
	s.sql = newStatements(schema)
	// A connection that broke keeps its place in a pool for a while.
	if s.batches, err = newLink(s.handlers, 2*(writers+readers)); err != nil {
		return err
	}
	if s.chores, err = newLink(s.handlers, choreConns); err != nil {
		return err
	}
	return prepareSchema(ctx, s.batches.pool, schema, !config.SkipMigrations)
}

func openFailed(err error) error { return fmt.Errorf("open PostgreSQL store: %w", err) }

// Close finishes the writes already accepted and closes the store's connections.
// Later calls get [store.ErrClosed].
func (s *Store) Close() error {
	s.stop()
	s.writes.Close()
	s.reads.Close()
	s.sweeper.Wait()

	var pools []*pgxpool.Pool
	for _, l := range []*link{s.batches, s.chores} {
		if l != nil {
			pools = append(pools, l.pool)
		}
	}
	if s.ownsHandlers {
		pools = append(pools, s.handlers)
	}
	closePools(pools...)
	return nil
}

// closePools does not wait for a frozen server, or for a handler that hangs.
func closePools(pools ...*pgxpool.Pool) {
	closed := make(chan struct{}, len(pools))
	for _, pool := range pools {
		go func() {
			pool.Close()
			closed <- struct{}{}
		}()
	}
	timeout := time.After(closeTimeout)
	for range pools {
		select {
		case <-closed:
		case <-timeout:
			return
		}
	}
}

// Put implements [store.Store].
func (s *Store) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, w)
}

// Commit implements [store.Database].
func (s *Store) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.writes.Commit(ctx, head, also...)
}
