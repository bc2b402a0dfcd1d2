package pgstore

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	sessionKey = "idem.session"

	// The statements count on seeing each other's commits, whatever the default is.
	isolationSQL = "SET transaction_isolation = 'read committed'"
	// Only a warning tells that the wait for a standby was cancelled.
	warningsSQL = "SELECT set_config('client_min_messages', 'warning', true)"
	// A plan may be made while the table is empty, or its statistics say so. Each page of a listing
	// would then read and sort all the rest.
	pooledSQL  = warningsSQL + ", set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true)"
	sessionSQL = "SET default_transaction_isolation = 'read committed'; SET lock_timeout = '" + batchLockWait + "';" +
		"SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET client_min_messages = warning"
)

// session is what a connection has prepared, by name. A connection has one only if
// it leads straight to the server: a pooler may give each transaction to another
// backend, and that backend to another client.
type session map[string]*pgconn.StatementDescription

// startSession tells a pooler by the process ID that it makes up.
func startSession(ctx context.Context, conn *pgx.Conn) error {
	var backend uint32
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()").Scan(&backend); err != nil || backend != conn.PgConn().PID() {
		return err
	}
	conn.PgConn().CustomData()[sessionKey] = session{}
	_, err := conn.Exec(ctx, sessionSQL)
	return err
}

func sessionOf(conn *pgconn.PgConn) session {
	s, _ := conn.CustomData()[sessionKey].(session)
	return s
}

// transact commits q in a transaction of its own, and returns its rows.
func transact(ctx context.Context, conn *pgconn.PgConn, q *query) ([]row, error) {
	queries := []*query{q}
	switch s := sessionOf(conn); {
	case s == nil:
		queries = []*query{{sql: isolationSQL}, {sql: pooledSQL}, q}
	case q.name != "" && s[q.name] == nil:
		prepared, err := conn.Prepare(ctx, q.name, q.sql, nil)
		if err != nil {
			return nil, err
		}
		s[q.name] = prepared
	}
	results, err := pipeline(ctx, conn, queries...)
	if err != nil {
		return nil, err
	}
	return results[len(results)-1], nil
}

// pipeline sends the queries in one round trip, and returns the rows of each. The
// first that fails skips the rest. Outside a transaction they make one, and have
// committed when it returns.
func pipeline(ctx context.Context, conn *pgconn.PgConn, queries ...*query) ([][]row, error) {
	var request pgconn.Batch
	for _, q := range queries {
		if prepared := sessionOf(conn)[q.name]; prepared != nil {
			request.ExecStatement(prepared, q.params, binaryFormat, binaryFormat)
		} else {
			request.ExecParams(q.sql, q.params, nil, binaryFormat, binaryFormat)
		}
	}
	reply := conn.ExecBatch(ctx, &request)
	results := make([][]row, 0, len(queries))
	for reply.NextResult() {
		var rows []row
		for result := reply.ResultReader(); result.NextRow(); {
			rows = append(rows, cloneRow(result.Values()))
		}
		results = append(results, rows)
	}
	return results, cmp.Or(reply.Close(), takeCutShort(conn))
}
