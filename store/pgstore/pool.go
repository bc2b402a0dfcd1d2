package pgstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// callTimeout covers getting a connection and the server's answer.
	callTimeout    = 4 * time.Second
	acquireTimeout = 2 * time.Second
	// A connection attempt outlives the call that began it, and serves a later one.
	connectTimeout = 5 * time.Second

	// No server restarts within trustedIdle. A connection that has been idle for
	// longer is tested first, because a write that fails on it has an unknown outcome.
	trustedIdle = 100 * time.Millisecond
	pingTimeout = time.Second

	// lockTries is how often a call that is alone is tried while its row is locked.
	lockTries = 5
	// descriptions is how many statements a connection remembers the types of.
	descriptions = 512
)

// pool is a pool of the store's own connections.
type pool struct{ conns *pgxpool.Pool }

// newPool connects as model does, with the same credentials and hooks.
func newPool(model *pgxpool.Pool, size int32) (*pool, error) {
	config := model.Config()
	if config.New2Options != nil {
		return nil, errors.New("a pool from pgxpool.New2 cannot be copied: make it with pgxpool.New or NewWithConfig")
	}
	prepareConnecting(config)
	config.ConnConfig.RuntimeParams["client_encoding"] = "UTF8"
	// This mode prepares nothing, so it works through a pooler.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	config.ConnConfig.DescriptionCacheCapacity = descriptions
	config.MaxConns = size
	config.MinConns, config.MinIdleConns = 0, 0
	// These hooks are for the application's own queries. A tracer would log the records' bodies.
	config.ConnConfig.Tracer = nil
	config.PrepareConn, config.BeforeAcquire, config.AfterRelease = nil, nil, nil //nolint:staticcheck // A user may still set it.
	config.ShouldPing = func(_ context.Context, conn pgxpool.ShouldPingParams) bool { return conn.IdleDuration > trustedIdle }
	config.PingTimeout = pingTimeout
	given := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		ctx, cancel := context.WithTimeout(ctx, config.ConnConfig.ConnectTimeout)
		defer cancel()
		if given != nil {
			if err := given(ctx, conn); err != nil {
				return err
			}
		}
		return setUp(ctx, conn)
	}
	conns, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	return &pool{conns}, nil
}

// prepareConnecting makes a pool give up on a silent host, and pass over a
// standby, whose records may be stale.
func prepareConnecting(config *pgxpool.Config) {
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectTimeout)
	noteCancelledWaits(&conn.Config)
	given := conn.ValidateConnect
	conn.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn)
		if errors.Is(err, pgconn.ErrReadOnlyConnection) {
			return errReadOnly
		}
		if err != nil || given == nil {
			return err
		}
		return given(ctx, conn)
	}
}

// retry repeats a call that is alone while its row is locked. It has a batch halved
// if the failure may spare some of its calls, as a full disk spares replays.
func (p *pool) retry(calls int, try func(context.Context, *pgx.Conn) error) error {
	for tries := 1; ; tries++ {
		err := p.use(context.Background(), try)
		switch {
		case calls > 1 && (lockedOut(err) || errors.Is(err, store.ErrInvalid) || errors.Is(err, store.ErrFull)):
			return fmt.Errorf("%w: %w", batch.ErrRolledBack, err)
		case !lockedOut(err) || tries == lockTries:
			return err
		}
	}
}

// use lends a connection to work, and classifies its error.
func (p *pool) use(ctx context.Context, work func(context.Context, *pgx.Conn) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	conn, err := p.acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()

	err = work(ctx, conn.Conn())
	if err == nil {
		return nil
	}
	if conn.Conn().IsClosed() && ctx.Err() == nil || sqlState(err) == stateReadOnly {
		p.conns.Reset() // the others lead to the same server
	}
	return classify(err)
}

func (p *pool) acquire(ctx context.Context) (*pgxpool.Conn, error) {
	limited, cancel := context.WithTimeout(ctx, acquireTimeout)
	defer cancel()
	conn, err := p.conns.Acquire(limited)
	switch {
	case err == nil:
		return conn, nil
	case ctx.Err() != nil:
		return nil, batch.Withdrawn(ctx)
	case limited.Err() != nil:
		return nil, fmt.Errorf("%w: no connection within %v", store.ErrUnreachable, acquireTimeout)
	default:
		return nil, cmp.Or(loginRefusal(err), fmt.Errorf("%w: %w", store.ErrUnreachable, err))
	}
}

// inBackground runs queries on a connection that no batch of reads or writes needs.
func (s *Store) inBackground(ctx context.Context, queries ...query) error {
	if s.alive.Err() != nil {
		return store.ErrClosed
	}
	return s.background.use(ctx, func(ctx context.Context, conn *pgx.Conn) error { return transact(ctx, conn, queries...) })
}
