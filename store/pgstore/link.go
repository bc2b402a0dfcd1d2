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
	// longer is tested first, because a write that fails on it is left in doubt.
	trustedIdle = 100 * time.Millisecond
	pingTimeout = time.Second
)

// link is a pool of the store's own connections.
type link struct{ pool *pgxpool.Pool }

// newLink connects as model does, with the same credentials and hooks.
func newLink(model *pgxpool.Pool, conns int32) (*link, error) {
	config := model.Config()
	if config.New2Options != nil {
		return nil, errors.New("a pool from pgxpool.New2 cannot be copied: make it with pgxpool.New or NewWithConfig")
	}
	prepareConnecting(config)
	config.ConnConfig.RuntimeParams["client_encoding"] = "UTF8"
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	config.MaxConns, config.MinConns, config.MinIdleConns = conns, 0, 0
	// These hooks are for the application's own queries.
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
		return startSession(ctx, conn)
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	return &link{pool}, nil
}

// prepareConnecting makes a pool give up on a silent host, and pass over a
// standby, whose records may be stale.
func prepareConnecting(config *pgxpool.Config) {
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectTimeout)
	noteCutShort(&conn.Config)
	given := conn.ValidateConnect
	conn.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		switch err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn); {
		case errors.Is(err, pgconn.ErrReadOnlyConnection):
			return errReadOnly
		case err != nil || given == nil:
			return err
		}
		return given(ctx, conn)
	}
}

// use lends a connection to work, and classifies its error.
func (l *link) use(ctx context.Context, work func(context.Context, *pgconn.PgConn) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	conn, err := l.acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()

	if err = work(ctx, conn.Conn().PgConn()); err == nil {
		return nil
	}
	if conn.Conn().IsClosed() && ctx.Err() == nil || sqlState(err) == stateReadOnly {
		l.pool.Reset() // the others lead to the same server
	}
	return classify(err)
}

func (l *link) acquire(ctx context.Context) (*pgxpool.Conn, error) {
	limited, cancel := context.WithTimeout(ctx, acquireTimeout)
	defer cancel()
	switch conn, err := l.pool.Acquire(limited); {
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

// chore runs q on a connection that no batch needs.
func (s *Store) chore(ctx context.Context, q *query) (rows []row, err error) {
	if s.alive.Err() != nil {
		return nil, store.ErrClosed
	}
	err = s.chores.use(ctx, func(ctx context.Context, conn *pgconn.PgConn) error {
		rows, err = transact(ctx, conn, q)
		return err
	})
	return rows, err
}
