package simulation

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var errNoAnswer = errors.New("the store did not answer")

// storeConn is an instance's unreliable connection to the database.
type storeConn struct {
	*instance
	// changed is closed once the database has changed since the last schedule that was read.
	changed atomic.Pointer[<-chan struct{}]
}

func (w *world) storeOutage(d time.Duration) {
	w.disruption("store outage", d)
	w.record(func(h *checker.History) {
		h.Outages = append(h.Outages, checker.Span{From: time.Now(), To: time.Now().Add(d)})
	})
}

func (w *world) storeIsDown() (down bool) {
	w.record(func(h *checker.History) {
		down = slices.ContainsFunc(h.Outages, func(o checker.Span) bool { return !time.Now().After(o.To) })
	})
	return down
}

func (c *storeConn) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return callStore(c, "get "+key.String(), func() (store.Result, error) { return c.w.database.Get(ctx, key) })
}

func (c *storeConn) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return callStore(c, "list "+string(q.Kind), func() ([]store.Record, error) { return c.w.database.List(ctx, q) })
}

func (c *storeConn) Kinds(ctx context.Context) ([]store.Kind, error) {
	return callStore(c, "kinds", func() ([]store.Kind, error) { return c.w.database.Kinds(ctx) })
}

// Schedule waits while it would have nothing new to say, so that simulated days cost next to nothing.
func (c *storeConn) Schedule(ctx context.Context) (store.Schedule, error) {
	if changed := c.changed.Load(); changed != nil {
		select {
		case <-*changed:
		case <-ctx.Done():
			return store.Schedule{}, ctx.Err()
		}
	}
	changed := c.w.database.nextChange()
	schedule, err := callStore(c, "schedule", func() (store.Schedule, error) { return c.w.database.Schedule(ctx) })
	if err == nil {
		c.changed.Store(&changed)
	}
	return schedule, err
}

func (c *storeConn) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return callStore(c, "lease "+string(kind), func() ([]store.Record, error) { return c.w.database.Lease(ctx, kind, quotas, d) })
}

func (c *storeConn) Commit(_ context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return c.commit(head, also, nil)
}

func (c *storeConn) commit(head store.Write, also []store.Write, rows []row) (store.Result, error) {
	also = slices.Clone(also)
	return callStore(c, "write "+head.String(), func() (store.Result, error) { return c.w.database.commit(head, also, rows) })
}

func (c *storeConn) Put(ctx context.Context, w store.Write) (store.Result, error) {
	if w.Expect != w.Version {
		return c.Commit(ctx, w)
	}
	// A renewal is made under a mutex, and a fake clock stands still while anyone waits for one.
	// So it is never held up: where it would be, it fails.
	name := "renew " + w.String()
	r := c.w.rng(c.name, name)
	switch {
	case !c.alive():
		return store.Result{}, store.ErrClosed
	case c.pauseLeft() > 0 || c.w.storeIsDown():
		return store.Result{}, errNoAnswer
	case c.w.strikes(r, c.w.plan.store):
		return store.Result{}, c.fail(r, name, func() { _, _ = c.w.database.Put(ctx, w) })
	}
	return c.w.database.Put(ctx, w)
}

// Begin shares a transaction with a handler, as PostgreSQL's store does.
func (c *storeConn) Begin(context.Context, time.Time) (store.Tx, error) {
	return callStore(c, "begin", func() (store.Tx, error) { return &transaction{conn: c}, nil })
}

// transaction holds a handler's rows, which nobody sees until it commits.
type transaction struct {
	conn *storeConn
	rows []row
}

func (tx *transaction) Commit(_ context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return tx.conn.commit(head, also, tx.rows)
}

func (*transaction) Rollback(context.Context) {}

// insert adds a row to the transaction of the handler that ctx belongs to.
func insert(ctx context.Context, r row) error {
	tx, err := store.TxFrom(ctx)
	if err != nil {
		return err
	}
	own := tx.(*transaction)
	own.rows = append(own.rows, r)
	return nil
}

func callStore[T any](c *storeConn, name string, call func() (T, error)) (none T, _ error) {
	w := c.w
	r := w.rng(c.name, name)
	// Store calls are far more frequent than the other points at which a process can fail.
	processFaults := w.plan.process / 10
	time.Sleep(r.latency())
	if w.strikes(r, w.plan.store/2) {
		w.disruption("store delay", c.name, name)
		time.Sleep(pick(r, 300*time.Millisecond, 4*time.Second))
	}
	switch {
	case !c.survives(r, processFaults, "before "+name):
		return none, store.ErrClosed
	case w.storeIsDown():
		return none, pick(r, store.ErrUnreachable, errNoAnswer)
	case w.strikes(r, w.plan.store):
		return none, c.fail(r, name, func() { _, _ = call() })
	}
	result, err := call()
	if !c.survives(r, processFaults, "after "+name) {
		return none, store.ErrClosed
	}
	return result, err
}

// fail returns the error of a call that has happened, never will, or still may.
func (c *storeConn) fail(r rng, name string, call func()) error {
	switch r.IntN(4) {
	case 0:
		c.w.disruption("store refuses", c.name, name)
		return store.ErrBusy
	case 1:
		c.w.disruption("store loses the call", c.name, name)
	case 2:
		c.w.disruption("store loses the answer", c.name, name)
		call()
	default:
		c.w.disruption("store acts after its error", c.name, name)
		time.AfterFunc(r.latency()+pick(r, 0, time.Second, 40*time.Second), call)
	}
	return errNoAnswer
}
