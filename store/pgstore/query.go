package pgstore

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
)

const (
	directKey = "idem.direct"

	// durableSQL makes a commit wait for the disk and for any synchronous standby, and
	// lets through the warning that tells of a cancelled wait. $1 limits it to one transaction.
	durableSQL = `SELECT set_config('client_min_messages', 'warning', $1),
		set_config('synchronous_commit', CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, $1)`
	// A batch waits only briefly for a row, and then goes on in halves. That also breaks a
	// deadlock long before the server looks for one. The planner's settings keep it on an
	// index when a table was empty at the time of a plan, or its statistics say so.
	settingsSQL = durableSQL + `, set_config('lock_timeout', '200ms', $1),
		set_config('enable_seqscan', 'off', $1), set_config('enable_bitmapscan', 'off', $1), set_config('jit', 'off', $1)`
)

// query is a statement of the store's own.
type query struct {
	sql  string
	args []any
	read func(pgx.Rows) error
	// prepare is set if one plan suits all arguments.
	prepare bool
}

// setUp gives a connection its settings once, if it leads straight to the server. A
// pooler, which shows by the process ID that it makes up, may give each transaction to
// another backend, and that backend to another client.
func setUp(ctx context.Context, conn *pgx.Conn) error {
	var backend uint32
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()").Scan(&backend); err != nil || backend != conn.PgConn().PID() {
		return err
	}
	conn.PgConn().CustomData()[directKey] = true
	_, err := conn.Exec(ctx, settingsSQL+", set_config('default_transaction_isolation', 'read committed', $1)", false)
	return err
}

func isDirect(conn *pgx.Conn) bool { return conn.PgConn().CustomData()[directKey] != nil }

// transact commits the queries in one round trip and one transaction.
func transact(ctx context.Context, conn *pgx.Conn, queries ...query) error {
	var all pgx.Batch
	direct := isDirect(conn)
	if !direct {
		// The statements count on seeing each other's commits, whatever the default is.
		all.Queue("SET transaction_isolation = 'read committed'")
		all.Queue(settingsSQL, true)
	}
	for _, q := range queries {
		if direct && q.prepare {
			if _, err := conn.Prepare(ctx, q.sql, q.sql); err != nil {
				return err
			}
		}
		queued := all.Queue(q.sql, q.args...)
		if q.read != nil {
			queued.Query(q.read)
		}
	}
	return cmp.Or(conn.SendBatch(ctx, &all).Close(), takeCancelledWait(conn.PgConn()))
}
