// Package pgstore keeps idem's records in PostgreSQL, where any number of
// instances can share them.
//
// Every write is synced before it is acknowledged, whatever synchronous_commit
// says, and concurrent writes share a sync. The store needs no session, so it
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
	// backgroundConns serve lists, counts, leases, rewrites and the sweep.
	backgroundConns = 4

	closeTimeout = 2 * time.Second
)

// Store is a [store.Database] in one schema of a PostgreSQL database. It is safe
// for concurrent use.
//
// It opens up to twelve connections of its own as it needs them, so that renewing
// a lease never waits for a pool that handlers use.
type Store struct {
	// schema is quoted.
	schema              string
	records, requests   table
	readSQL             readStatements
	writeSQL, firstsSQL string

	batches, background *pool
	writes              *batch.Batcher
	reads               *batch.Reader
	firsts              *batch.FirstReader
	rewrites            *batch.Rewriter
	handlers            *pgxpool.Pool
	ownsHandlers        bool
	// unanswered is set once a write has been given up.
	unanswered atomic.Bool

	// alive ends when Close begins.
	alive    context.Context
	stop     context.CancelFunc
	sweepers sync.WaitGroup
}

var (
	_ store.Database   = (*Store)(nil)
	_ store.Counter    = (*Store)(nil)
	_ store.Rewriter   = (*Store)(nil)
	_ store.Gatherer   = (*Store)(nil)
	_ store.Transactor = (*Store)(nil)
)

// Open connects to the database at url, and brings the schema up to date. The url
// is any that pgx takes, and may also set [Config], as in
// "postgres://host/shop?schema=idem&migrate=false". Its pool_max_conns limits how
// many handlers can be inside [Tx] at once. ctx limits only the opening.
//
// A migration logs its progress to [log/slog.Default]. If it is interrupted, the next
// opening goes on with it. A server that is read-only, or a schema from a newer
// release, is refused.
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
	s.writes = batch.New(writers, s.write)
	s.reads = batch.NewReader(readers, s.read)
	s.firsts = batch.NewFirstReader(1, s.readFirsts)
	s.rewrites = batch.NewRewriter(s.rewrite)
	if err := s.open(ctx, config); err != nil {
		return nil, errors.Join(openFailed(err), s.Close())
	}
	s.sweepers.Go(func() { s.sweep(&s.records) })
	s.sweepers.Go(func() { s.sweep(&s.requests) })
	return s, nil
}

func (s *Store) open(ctx context.Context, config Config) error {
	schema, err := quoteSchema(config.Schema)
	if err != nil {
		return err
	}
	s.schema = schema
	s.records, s.requests = newTable(schema, recordsTable), newTable(schema, requestsTable)
	s.readSQL = newReadStatements(&s.records, &s.requests)
	s.writeSQL = writeSQL(schema)
	s.firstsSQL = firstsSQL(&s.records)

	// A connection that broke still counts against its pool for a while.
	s.batches, err = newPool(s.handlers, 2*(writers+readers))
	if err != nil {
		return err
	}
	s.background, err = newPool(s.handlers, backgroundConns)
	if err != nil {
		return err
	}
	return prepareSchema(ctx, s.batches.conns, schema, !config.SkipMigrations)
}

func openFailed(err error) error { return fmt.Errorf("open PostgreSQL store: %w", err) }

// Close finishes the writes already accepted and closes the store's connections.
// Later calls get [store.ErrClosed].
func (s *Store) Close() error {
	s.stop()
	s.writes.Close()
	s.reads.Close()
	s.firsts.Close()
	s.rewrites.Close()
	s.sweepers.Wait()

	var pools []*pgxpool.Pool
	for _, own := range []*pool{s.batches, s.background} {
		if own != nil {
			pools = append(pools, own.conns)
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
