package pgstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const blockingCursor = "idem_block_commit"

// beforeCompletion readies a handler's transaction for the store's write.
var beforeCompletion = []string{
	"CLOSE " + blockingCursor,
	// The connection has the application's settings. A transaction cannot be tried again,
	// so it outwaits any batch.
	setSQL(forTransaction, slices.Concat(durable, []setting{{"lock_timeout", "'3s'"}, {"client_encoding", "'UTF8'"}})...),
	// Deferred checks may wait for other transactions, so they go before the write.
	"SET CONSTRAINTS ALL IMMEDIATE",
}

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
//
// If a response grows past the guard's MaxResponse, the transaction commits at that moment.
func Tx(ctx context.Context) (pgx.Tx, error) {
	tx, err := store.TxFrom(ctx)
	if err != nil {
		return nil, err
	}
	t, ok := tx.(*transaction)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	return &txHandle{Tx: t.tx, abandoned: &t.abandoned}, nil
}

// txHandle is one user's handle on a transaction, which it cannot end.
type txHandle struct {
	pgx.Tx
	committed atomic.Bool
	abandoned *atomic.Bool
}

func (h *txHandle) Commit(context.Context) error {
	if h.abandoned.Load() {
		return pgx.ErrTxClosed
	}
	if h.Conn().PgConn().TxStatus() == 'E' {
		return pgx.ErrTxCommitRollback
	}
	h.committed.Store(true)
	return nil
}

func (h *txHandle) Rollback(context.Context) error {
	if h.committed.Load() {
		return pgx.ErrTxClosed
	}
	h.abandoned.Store(true)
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
func (t *transaction) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	done, err := t.commit(ctx, &batch.Call{First: first, Also: also})
	if err == nil {
		t.end(ctx, t.tx.Commit)
		return applied(&first, done.at), t.confirm(ctx, &first, done)
	}
	t.Rollback(ctx)
	if sqlState(err) != stateRefused {
		return store.Result{}, err
	}
	stored, err := t.store.Get(ctx, first.Key)
	if stored.Version == first.Version {
		return store.Result{}, errRepeated
	}
	return stored, err
}

// committed is what the server says of a commit.
type committed struct {
	at time.Time
	// hasStandby is set if the commit was to wait for a synchronous standby.
	hasStandby bool
}

// confirm waits for the standby again if the first wait may have been cancelled unseen.
// Only the connections of the store's own pools pass on that warning.
func (t *transaction) confirm(ctx context.Context, w *store.Write, done committed) error {
	if t.store.ownsHandlers || !done.hasStandby {
		return nil
	}
	// The store's error may say that nothing was written, which is not so of the transaction.
	if _, err := t.store.Put(ctx, *w); err != nil {
		return fmt.Errorf("the transaction has committed, but the standby may not have it: %s", err.Error())
	}
	return nil
}

func (t *transaction) commit(ctx context.Context, c *batch.Call) (done committed, err error) {
	if err := store.ValidateCommit(&c.First, c.Also); err != nil {
		return done, err
	}
	conn := t.conn.Conn()
	switch {
	case t.abandoned.Load():
		return done, errAbandoned
	case conn.PgConn().IsBusy():
		return done, errConnBusy
	case conn.IsClosed(), conn.PgConn().TxStatus() == 'E':
		return done, store.ErrAborted
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err = t.store.uncancelled(ctx, conn, func() error { return t.send(ctx, conn, c, &done) })
	switch {
	case sqlState(err) == stateNoCursor:
		return done, errEndedEarly
	case err != nil:
		return done, classify(err)
	}
	return done, nil
}

// send sends the write and COMMIT together, so that the record is never locked while
// the server waits for this process. A refused write fails, which skips the COMMIT.
func (t *transaction) send(ctx context.Context, conn *pgx.Conn, c *batch.Call, done *committed) error {
	refuse := t.store.abortSQL(stateRefused, "the handler no longer holds its idem record")
	write := query{
		sql: "SELECT CASE WHEN call IS NULL THEN modified ELSE " + refuse + " END," +
			" current_setting('synchronous_standby_names') <> '' FROM " + t.store.schema + writeCall,
		args: writeArrays([]*batch.Call{c}),
		read: scanInto(&done.at, &done.hasStandby),
	}
	return pipelineWrite(ctx, conn, beforeCompletion, write, []string{"COMMIT"})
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
