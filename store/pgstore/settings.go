package pgstore

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

const directKey = "idem.direct"

// scope is how long a setting lasts, as set_config takes it.
type scope string

const (
	forSession     scope = "false"
	forTransaction scope = "true"
)

// setting is a name, and its value as SQL.
type setting struct{ name, value string }

var (
	// durable makes a commit wait for the disk and for any synchronous standby, and lets
	// through the warning that tells of a cancelled wait.
	durable = []setting{
		{"synchronous_commit", "CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END"},
		{"client_min_messages", "'warning'"},
	}
	// ownSettings are for the store's own connections.
	ownSettings = slices.Concat(durable, []setting{
		// A batch waits only briefly for a row, and then goes on in halves. That also breaks
		// a deadlock long before the server looks for one.
		{"lock_timeout", "'200ms'"},
		// These keep to an index when a table was empty at the time of a plan, or its statistics say so.
		{"enable_seqscan", "'off'"}, {"enable_bitmapscan", "'off'"}, {"jit", "'off'"},
	})

	// The statements count on seeing each other's commits, whatever the default isolation is.
	// Left to choose, the server plans a prepared statement anew on each call, which takes longer than running it.
	directSQL = "SET default_transaction_isolation = 'read committed'; SET plan_cache_mode = force_generic_plan; " +
		setSQL(forSession, ownSettings...)
	pooledSQLs = []string{"SET transaction_isolation = 'read committed'", setSQL(forTransaction, ownSettings...)}
	// customPlansSQL lets the planner see the arguments of statements that are not prepared.
	customPlansSQL = setSQL(forTransaction, setting{"plan_cache_mode", "'force_custom_plan'"})
)

func setSQL(lasting scope, settings ...setting) string {
	calls := make([]string, len(settings))
	for i, s := range settings {
		calls[i] = "set_config('" + s.name + "', " + s.value + ", " + string(lasting) + ")"
	}
	return "SELECT " + strings.Join(calls, ", ")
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
	_, err := conn.Exec(ctx, directSQL)
	return err
}

func isDirect(conn *pgx.Conn) bool { return conn.PgConn().CustomData()[directKey] != nil }

// preamble returns the statements with which a transaction on conn must begin.
func preamble(conn *pgx.Conn) []string {
	if isDirect(conn) {
		return nil
	}
	return pooledSQLs
}
