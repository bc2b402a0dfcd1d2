package pgstore

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	pinCursor = "idem_pin"
	// A transaction cannot be tried again, so it outwaits any batch.
	txLockWait = "3s"
	// The connection has the application's settings.
	txSettingsSQL = warningsSQL + ", set_config('lock_timeout', '" + txLockWait + "', true), set_config('client_encoding', 'UTF8', true)"
)

var (
	errAbandoned  = fmt.Errorf("%w: the handler called Rollback, and not Commit before it", store.ErrAborted)
	errEndedEarly = errors.New("the handler ended idem's transaction with SQL of its own")
	errConnBusy   = errors.New("the handler left a query open: close its Rows")
	errRepeated   = errors.New("the write was already in force, so its transaction was rolled back")
)

// Tx returns the READ COMMITTED transaction of the handler that ctx belongs to,
// which every call shares. The first call waits for a connection until ctx ends.
//
// When the handler returns, idem adds its response to the transaction and
// commits: both or neither. That includes a 4xx that is stored. A 5xx, a panic,
// a released request or a lost lease rolls it back.
//
// The handler need not call Commit, which only marks the work as wanted. Rollback
// without an earlier Commit undoes the handler's rows: a 4xx is then stored without
// them, and a success is neither stored nor sent. So "defer tx.Rollback(ctx)" needs
// its Commit, as always, and on the same value: each call returns one of its own.
// Savepoints from Begin work as usual.
func Tx(ctx context.Context) (pgx.Tx, error) {
	tx, err := store.TxFrom(ctx)
	if err != nil {
		return nil, err
	}
	t, ok := tx.(*transaction)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	return &lentTx{Tx: t.tx, abandoned: &t.abandoned}, nil
}

// lentTx is one user's handle on a transaction, which it cannot end.
type lentTx struct {
	pgx.Tx
	committed atomic.Bool
	abandoned *atomic.Bool
}

func (l *lentTx) Commit(context.Context) error {
	if l.abandoned.Load() {
		return pgx.ErrTxClosed
	}
	if l.Conn().PgConn().TxStatus() == 'E' {
		return pgx.ErrTxCommitRollback
	}
	l.committed.Store(true)
	return nil
}

func (l *lentTx) Rollback(context.Context) error {
	if l.committed.Load() {
		return pgx.ErrTxClosed
	}
	l.abandoned.Store(true)
	return nil
}

// transaction is a [store.Tx].
type transaction struct {
	store *Store
	conn  *pgxpool.Conn
	tx    pgx.Tx
	// abandoned is set once any handle is rolled back.
	abandoned atomic.Bool
}

// Commit implements [store.Tx].
func (t *transaction) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	now, err := t.commit(ctx, &batch.Call{Head: head, Also: also})
	if err == nil {
		t.end(ctx, t.tx.Commit)
		return applied(&head, now), nil
	}
	t.Rollback(ctx)
	if sqlState(err) != stateRefused {
		return store.Result{}, err
	}
	stored, err := t.store.Get(ctx, head.Key)
	if stored.Version == head.Version {
		return store.Result{}, errRepeated
	}
	return stored, err
}

// commit sends the write and COMMIT together, so that the record is never locked
// while the server waits for this process. A refused write fails, which skips
// the COMMIT.
func (t *transaction) commit(ctx context.Context, c *batch.Call) (now time.Time, err error) {
	if err := store.ValidateCommit(&c.Head, c.Also); err != nil {
		return now, err
	}
	conn := t.conn.Conn().PgConn()
	switch {
	case t.abandoned.Load():
		return now, errAbandoned
	case conn.IsBusy():
		return now, errConnBusy
	case conn.IsClosed(), conn.TxStatus() == 'E':
		return now, store.ErrAborted
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var results [][]row
	err = t.store.uncancelled(ctx, conn, func() (err error) {
		results, err = pipeline(ctx, conn,
			&query{sql: "CLOSE " + pinCursor},
			// Deferred checks may wait for other transactions, so they go first.
			&query{sql: txSettingsSQL},
			&query{sql: "SET CONSTRAINTS ALL IMMEDIATE"},
			&query{sql: t.store.sql.complete, params: writeParams([]*batch.Call{c}, txLockWait)},
			&query{sql: "COMMIT"})
		return err
	})
	switch {
	case sqlState(err) == stateNoCursor:
		return now, errEndedEarly
	case err != nil:
		return now, classify(err)
	}
	return results[3][0].time(0), nil
}

// Rollback implements [store.Tx].
func (t *transaction) Rollback(ctx context.Context) { t.end(ctx, t.tx.Rollback) }

// end closes pgx's Tx, so that a handler which kept it cannot reach the
// connection's next user.
func (t *transaction) end(ctx context.Context, closeTx func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pingTimeout)
	defer cancel()
	_ = closeTx(ctx) // the pool drops a connection that is broken or in a transaction
	t.conn.Release()
}
