package pgstore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/idem/idem/store"
)

// A commit that waits for a synchronous standby stays hidden until the standby has
// it. If the wait is cancelled, the commit shows at once, and even reports success.

const (
	cancelledWaitKey = "idem.cancelledWait"

	stuckSQL = `SELECT EXISTS (SELECT FROM pg_stat_activity
		WHERE wait_event = 'SyncRep' AND query_start < clock_timestamp() - interval '2 seconds')`
)

var (
	errWaitCancelled = errors.New("the wait for a synchronous standby was cancelled, so the write may be on the primary alone")
	errNoStandby     = fmt.Errorf("%w: commits are waiting for a standby in synchronous_standby_names", store.ErrBusy)
)

// noteCancelledWaits makes connections note the warning that ends a cancelled wait.
func noteCancelledWaits(config *pgconn.Config) {
	given := config.OnNotice
	config.OnNotice = func(conn *pgconn.PgConn, notice *pgconn.Notice) {
		if notice.Routine == "SyncRepWaitForLSN" {
			conn.CustomData()[cancelledWaitKey] = errWaitCancelled
		}
		if given != nil {
			given(conn, notice)
		}
	}
}

// takeCancelledWait returns an error if that warning has come since the last call.
func takeCancelledWait(conn *pgconn.PgConn) error {
	err, _ := conn.CustomData()[cancelledWaitKey].(error)
	delete(conn.CustomData(), cancelledWaitKey)
	return err
}

// uncancelled runs a write whose commit goes on waiting if the answer is given up.
// Each such commit keeps a backend, so no more are sent while one is stuck.
func (s *Store) uncancelled(ctx context.Context, conn *pgx.Conn, write func() error) error {
	if s.unanswered.Load() {
		var stuck bool
		if err := conn.QueryRow(ctx, stuckSQL).Scan(&stuck); err != nil {
			return err
		}
		if stuck {
			return errNoStandby
		}
		s.unanswered.Store(false)
	}
	// pgx cancels whatever runs on a connection that it gives up, and has no setting
	// against that. The server ignores a cancel that has the wrong key.
	key := slices.Clone(conn.PgConn().SecretKey())
	clear(conn.PgConn().SecretKey())
	err := write()
	if conn.IsClosed() {
		s.unanswered.Store(true)
	} else {
		copy(conn.PgConn().SecretKey(), key)
	}
	return err
}
