package pgstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// limitIdleSQL takes milliseconds, and keeps a shorter limit that is in force.
const limitIdleSQL = `SELECT set_config(name, least(%d, nullif(1000 * extract(epoch FROM current_setting(name)::interval), 0))::int::text, true)
		FROM (VALUES ('idle_in_transaction_session_timeout')) setting (name)`

// Begin implements [store.Transactor]. Handlers call [Tx].
func (s *Store) Begin(ctx context.Context, deadline time.Time) (store.Tx, error) {
	if s.alive.Err() != nil {
		return nil, store.ErrClosed
	}
	// After a restart every connection in the pool may be dead.
	for tries := s.handlers.Stat().TotalConns(); ; tries-- {
		conn, err := s.borrow(ctx)
		if err != nil {
			return nil, err
		}
		tx, err := s.begin(ctx, conn, deadline)
		if err == nil {
			return &transaction{store: s, conn: conn, tx: tx}, nil
		}
		dead := conn.Conn().IsClosed() && !errors.Is(err, context.DeadlineExceeded)
		conn.Release()
		if !dead || tries == 0 {
			return nil, classify(err)
		}
	}
}

// borrow waits for other handlers' connections until ctx ends, but not for a
// server that the store's own connections cannot reach.
func (s *Store) borrow(ctx context.Context) (*pgxpool.Conn, error) {
	waiting, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for {
			select {
			case <-waiting.Done():
				return
			case <-time.After(pingTimeout):
				if _, err := s.Get(waiting, store.Key{Kind: "idem", ID: "probe"}); err != nil {
					stop(err)
				}
			}
		}
	}()
	conn, err := s.handlers.Acquire(waiting)
	switch {
	case err == nil:
		return conn, nil
	case ctx.Err() != nil:
		return nil, batch.Withdrawn(ctx)
	default:
		return nil, cmp.Or(loginRefusal(err), fmt.Errorf("%w: %w", store.ErrUnreachable, cmp.Or(context.Cause(waiting), err)))
	}
}

func (s *Store) begin(ctx context.Context, conn *pgxpool.Conn, deadline time.Time) (pgx.Tx, error) {
	script := "BEGIN ISOLATION LEVEL READ COMMITTED; " + s.blockCommitSQL()
	if !deadline.IsZero() {
		script += "; " + fmt.Sprintf(limitIdleSQL, min(max(time.Until(deadline).Milliseconds(), 0)+1, math.MaxInt32))
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// The real COMMIT is sent with the last write. pgx's only closes its Tx.
	return conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: script, CommitQuery: "-- committed"})
}

// blockCommitSQL keeps the handler's own COMMIT from succeeding. A COMMIT runs the query
// of a held cursor, and this one fails until the store closes it.
func (s *Store) blockCommitSQL() string {
	return "DECLARE " + blockingCursor + " CURSOR WITH HOLD FOR SELECT " +
		s.abortSQL(stateEarlyCommit, "idem commits this transaction when the handler returns")
}

func (s *Store) abortSQL(state, reason string) string {
	return s.schema + ".abort_transaction('" + state + "', '" + reason + "')"
}
