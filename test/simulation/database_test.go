package simulation

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/storetest"
)

// database is the one store of all instances. Unlike the memory store it logs each write, so that
// it can lose the last ones, and it starts no sweeper to tick through the simulated days.
type database struct {
	// skew is how far its clock is ahead of the instances'.
	skew time.Duration

	mu      sync.Mutex
	records map[store.Key]store.Record
	undoLog []undo
	// changed is closed, and replaced, at each write.
	changed chan struct{}
	// rows are the application's own, which commit with a handler's transaction.
	rows []row
}

// undo is a record as it was before a write.
type undo struct {
	at     time.Time
	key    store.Key
	record store.Record
}

// row is one of the application's, in the table "orders" or "shipments".
type row struct {
	table, order string
	// run is the ID of the checkout that inserted it, if one did.
	run int
}

func newDatabase(skew time.Duration) *database {
	return &database{skew: skew, records: map[store.Key]store.Record{}, changed: make(chan struct{})}
}

func TestTheDatabaseKeepsTheStoreContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(*testing.T) store.Store { return newDatabase(0) })
}

func (d *database) now() time.Time { return time.Now().Add(d.skew) }

// read needs d.mu.
func (d *database) read(key store.Key) store.Result {
	result := store.Result{Record: d.records[key], Now: d.now()}
	if result.ExpiredBy(result.Now) {
		result.Record = store.Record{}
	}
	return result
}

// write needs d.mu.
func (d *database) write(record store.Record) {
	d.undoLog = append(d.undoLog, undo{time.Now(), record.Key, d.records[record.Key]})
	d.records[record.Key] = record
	d.signal()
}

func (d *database) signal() {
	close(d.changed)
	d.changed = make(chan struct{})
}

// nextChange returns a channel that the next write closes.
func (d *database) nextChange() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.changed
}

func (d *database) Get(_ context.Context, key store.Key) (store.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.read(key), key.Validate()
}

func (d *database) Put(_ context.Context, w store.Write) (store.Result, error) {
	return d.commit(w, nil, nil)
}

func (d *database) Commit(_ context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return d.commit(head, also, nil)
}

func (d *database) commit(head store.Write, also []store.Write, rows []row) (store.Result, error) {
	if err := store.ValidateCommit(&head, also); err != nil {
		return store.Result{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	current := d.read(head.Key)
	if current.Version != head.Expect {
		return current, nil
	}
	for _, w := range append([]store.Write{head}, also...) {
		d.write(w.At(current.Now))
	}
	d.rows = append(d.rows, rows...)
	return store.Result{Record: d.records[head.Key], Now: current.Now}, nil
}

func (d *database) List(_ context.Context, q store.Query) ([]store.Record, error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.list(q), nil
}

// list needs d.mu.
func (d *database) list(q store.Query) []store.Record {
	var matches []store.Record
	now := d.now()
	for key, record := range d.records {
		if key.Kind == q.Kind && q.Matches(&record, now) {
			matches = append(matches, record)
		}
	}
	return q.Page(matches)
}

func (d *database) Kinds(context.Context) ([]store.Kind, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	kinds := map[store.Kind]bool{}
	for key := range d.records {
		kinds[key.Kind] = true
	}
	return slices.Sorted(maps.Keys(kinds)), nil
}

func (d *database) Schedule(context.Context) (store.Schedule, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	schedule := store.Schedule{Now: d.now()}
	for _, record := range d.records {
		if record.Due.IsZero() || record.ExpiredBy(schedule.Now) {
			continue
		}
		i := slices.IndexFunc(schedule.Groups, func(g store.GroupDue) bool { return g.Kind == record.Kind && g.Group == record.Group })
		if i < 0 {
			schedule.Groups = append(schedule.Groups, store.GroupDue{Kind: record.Kind, Group: record.Group, Due: record.Due})
		} else if record.Due.Before(schedule.Groups[i].Due) {
			schedule.Groups[i].Due = record.Due
		}
	}
	return schedule, nil
}

func (d *database) Lease(_ context.Context, kind store.Kind, quotas []store.Quota, lease time.Duration) ([]store.Record, error) {
	if err := store.ValidateLease(kind, quotas, lease); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	due := d.list(store.Query{Kind: kind, Overdue: true, Limit: len(d.records)})
	var leased []store.Record
	for _, quota := range quotas {
		for _, record := range due {
			if record.Group == quota.Group && quota.Limit > 0 {
				quota.Limit--
				record.Version = store.NewVersion()
				record.Due = d.now().Add(lease)
				d.write(record)
				leased = append(leased, record)
			}
		}
	}
	return leased, nil
}

// rollBack undoes every write from a time on, and returns copies of the store before and after.
func (d *database) rollBack(to time.Time) (before, after *database) {
	d.mu.Lock()
	defer d.mu.Unlock()
	before = d.snapshot()
	for _, u := range slices.Backward(d.undoLog) {
		if u.at.Before(to) {
			break
		}
		d.records[u.key] = u.record
	}
	maps.DeleteFunc(d.records, func(_ store.Key, record store.Record) bool { return record.Version == 0 })
	d.signal()
	return before, d.snapshot()
}

// snapshot needs d.mu.
func (d *database) snapshot() *database {
	snapshot := newDatabase(d.skew)
	maps.Copy(snapshot.records, d.records)
	return snapshot
}

// selectRows returns the committed rows of one of the application's tables.
func (d *database) selectRows(table string) []row {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(d.rows), func(r row) bool { return r.table != table })
}
