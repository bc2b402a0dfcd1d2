package pgstore

import (
	"context"
	"errors"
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
)

var (
	errNoRollback = errors.New("idem ends this transaction, so Rollback did nothing: " +
		"to undo work, answer 5xx, or do it in a savepoint from Begin")
	errEndedEarly = errors.New("the handler ended idem's transaction with SQL of its own")
	errConnBusy   = errors.New("the handler left a query open: close its Rows")
	errRepeated   = errors.New("the write was already in force, so its transaction was rolled back")
)

// Tx returns the READ COMMITTED transaction of the handler that ctx belongs to,
// which is the same on every call. The first call waits for a connection until
// ctx ends.
//
// When the handler returns, idem adds its response to the transaction and
// commits: both or neither. That includes a 4xx that is stored. A 5xx, a panic,
// a released request or a lost lease rolls it back.
//
// So the transaction's own Commit and Rollback do nothing, and the usual
// "defer tx.Rollback(ctx)" is harmless. To undo work and still give an answer,
// do the work in a savepoint: the pgx.Tx from Begin commits and rolls back as usual.
func Tx(ctx context.Context) (pgx.Tx, error) {
	tx, err := store.TxFrom(ctx)
	if err != nil {
		return nil, err
	}
	t, ok := tx.(*transaction)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	return &t.lent, nil
}

// lentTx is a transaction that its user cannot end.
type lentTx struct {
	pgx.Tx
	committed atomic.Bool
}

func (l *lentTx) Commit(context.Context) error {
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
	return errNoRollback
}

// transaction is a [store.Tx].
type transaction struct {
	store *Store
	conn  *pgxpool.Conn
	lent  lentTx
}

// Commit implements [store.Tx].
func (t *transaction) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	now, err := t.commit(ctx, &batch.Call{Head: head, Also: also})
	if err == nil {
		t.end(ctx, t.lent.Tx.Commit)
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
	case conn.IsBusy():
		return now, errConnBusy
	case conn.IsClosed(), conn.TxStatus() == 'E':
		return now, store.ErrAborted
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	results, err := pipeline(ctx, conn,
		&query{sql: "CLOSE " + pinCursor},
		// Deferred checks may wait for other transactions, so they go first.
		&query{sql: "SET CONSTRAINTS ALL IMMEDIATE"},
		&query{sql: t.store.sql.complete, params: writeParams([]*batch.Call{c}, txLockWait)},
		&query{sql: "COMMIT"})
	switch {
	case sqlState(err) == stateNoCursor:
		return now, errEndedEarly
	case err != nil:
		return now, classify(err)
	}
	return results[2][0].time(0), nil
}

// Rollback implements [store.Tx].
func (t *transaction) Rollback(ctx context.Context) { t.end(ctx, t.lent.Tx.Rollback) }

// end closes pgx's Tx, so that a handler which kept it cannot reach the
// connection's next user.
func (t *transaction) end(ctx context.Context, closeTx func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pingTimeout)
	defer cancel()
	_ = closeTx(ctx) // the pool drops a connection that is broken or in a transaction
	t.conn.Release()
}
