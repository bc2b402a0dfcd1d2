package pgstore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/idem/idem/store"
)

// A commit that waits for a synchronous standby stays hidden until the standby has
// it. If the wait is cancelled, the commit shows at once, and even reports success.

const (
	cutShortKey = "idem.cutShort"

	stuckSQL = `SELECT FROM pg_stat_activity
		WHERE wait_event = 'SyncRep' AND query_start < clock_timestamp() - interval '2 seconds' LIMIT 1`
)

var (
	errCutShort  = errors.New("the wait for a synchronous standby was cancelled, so the write may be on the primary alone")
	errNoStandby = fmt.Errorf("%w: commits are waiting for a standby in synchronous_standby_names", store.ErrBusy)
)

// noteCutShort makes connections note the warning that ends a cancelled wait.
func noteCutShort(config *pgconn.Config) {
	given := config.OnNotice
	config.OnNotice = func(conn *pgconn.PgConn, notice *pgconn.Notice) {
		if notice.Routine == "SyncRepWaitForLSN" {
			conn.CustomData()[cutShortKey] = errCutShort
		}
		if given != nil {
			given(conn, notice)
		}
	}
}

// takeCutShort returns an error if that warning has come since the last call.
func takeCutShort(conn *pgconn.PgConn) error {
	err, _ := conn.CustomData()[cutShortKey].(error)
	delete(conn.CustomData(), cutShortKey)
	return err
}

// uncancelled runs a write whose commit goes on waiting if the answer is given up.
// Each such commit keeps a backend, so no more are sent while one is stuck.
func (s *Store) uncancelled(ctx context.Context, conn *pgconn.PgConn, write func() error) error {
	if s.unanswered.Load() {
		switch stuck, err := pipeline(ctx, conn, &query{sql: stuckSQL}); {
		case err != nil:
			return err
		case len(stuck[0]) > 0:
			return errNoStandby
		}
		s.unanswered.Store(false)
	}
	// pgx cancels whatever runs on a connection that it gives up, and has no setting
	// against that. The server ignores a cancel that has the wrong key.
	key := slices.Clone(conn.SecretKey())
	clear(conn.SecretKey())
	err := write()
	if conn.IsClosed() {
		s.unanswered.Store(true)
	} else {
		copy(conn.SecretKey(), key)
	}
	return err
}
