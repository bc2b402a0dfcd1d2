package pgstore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// A batch waits only briefly for a row, and then goes on in halves. That also
	// breaks a deadlock long before the server looks for one.
	batchLockWait = "200ms"
	// lockTries is how often a call that is alone is tried.
	lockTries = 5
)

// write is the [batch.Apply] of Put and Commit.
func (s *Store) write(calls []*batch.Call) error {
	return s.retry(len(calls), func(ctx context.Context, conn *pgconn.PgConn) error {
		return s.uncancelled(ctx, conn, func() error { return s.send(ctx, conn, calls) })
	})
}

func (s *Store) send(ctx context.Context, conn *pgconn.PgConn, calls []*batch.Call) error {
	if done, err := s.putAlone(ctx, conn, calls); done || err != nil {
		return err
	}
	rows, err := transact(ctx, conn, s.writeQuery(calls))
	if err == nil {
		setResults(calls, rows)
	}
	return err
}

// retry repeats a call that is alone while its row is locked, and has a batch halved.
func (s *Store) retry(calls int, try func(context.Context, *pgconn.PgConn) error) error {
	for tries := 1; ; tries++ {
		err := s.batches.use(context.Background(), try)
		switch {
		case calls > 1 && (lockedOut(err) || errors.Is(err, store.ErrInvalid)):
			return fmt.Errorf("%w: %w", batch.ErrRolledBack, err)
		case !lockedOut(err) || tries == lockTries:
			return err
		}
	}
}

func (s *Store) writeQuery(calls []*batch.Call) *query {
	return &query{name: "idem_write", sql: s.sql.write, params: append(writeParams(calls, batchLockWait), bigint(int64(batch.BodyLimit(calls))))}
}

// setResults reads the rows of write_records.
func setResults(calls []*batch.Call, rows []row) {
	refused, now := rows[:len(rows)-1], rows[len(rows)-1].time(2)
	for _, c := range calls {
		c.Result = applied(&c.Head, now)
	}
	for _, r := range refused {
		c := calls[r.int(0)-1]
		c.Result.Record = r.record(c.Head.Key)
		if c.Result.Updated.After(now) { // it won a race that began after now
			c.Result.Now = c.Result.Updated
		}
	}
}

// applied returns the result of w, as it will read back.
func applied(w *store.Write, now time.Time) store.Result {
	r := w.At(now)
	r.Due, r.Expires = r.Due.Truncate(time.Microsecond), r.Expires.Truncate(time.Microsecond)
	return store.Result{Record: r, Now: now}
}

// writeParams returns the arguments of write_records. The heads come first, so
// that call n's is write n.
func writeParams(calls []*batch.Call, lockWait string) [][]byte {
	n, bodyBytes := 0, 0
	for _, c := range calls {
		n, bodyBytes = n+1+len(c.Also), bodyBytes+c.Bytes()
	}
	ints := func() array { return newArray(pgtype.Int4OID, 8*n) }
	texts := func(size int) array { return newArray(pgtype.TextOID, size*n) }
	var (
		updates, creates, followers, heads = ints(), ints(), ints(), ints()
		kinds, ids                         = texts(12), texts(72)
		expects, versions                  = newArray(pgtype.Int8OID, 12*n), newArray(pgtype.Int8OID, 12*n)
		dueIns, ttls                       = newArray(pgtype.IntervalOID, 20*n), newArray(pgtype.IntervalOID, 20*n)
		groups, states, refs, providerIDs  = texts(4), texts(4), texts(4), texts(4)
		bodies                             = newArray(pgtype.ByteaOID, 4*n+bodyBytes)
		written                            int
	)
	add := func(list *array, head int, w *store.Write) {
		written++
		list.addInt(written)
		heads.addInt(head)
		addBytes(&kinds, string(w.Kind))
		addBytes(&ids, w.ID)
		expects.addVersion(w.Expect)
		versions.addVersion(w.Version)
		dueIns.addSpan(w.DueIn)
		ttls.addSpan(w.TTL)
		addBytes(&groups, w.Group)
		addBytes(&states, w.State)
		addBytes(&refs, w.Reference)
		addBytes(&providerIDs, w.ProviderID)
		addBytes(&bodies, w.Body)
	}
	for i, c := range calls {
		if c.Head.Expect > 0 {
			add(&updates, i+1, &c.Head)
		} else {
			add(&creates, i+1, &c.Head)
		}
	}
	for i, c := range calls {
		for j := range c.Also {
			add(&followers, i+1, &c.Also[j])
		}
	}
	return [][]byte{
		[]byte(lockWait), updates, creates, followers, heads,
		kinds, ids, expects, versions, dueIns, ttls, groups, states, refs, providerIDs, bodies,
	}
}
