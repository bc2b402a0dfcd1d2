package simulation

import (
	"context"
	"sync"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// database is the one store of all instances. It knows when work is due, so that a poll which would
// find nothing can wait instead, and simulated days cost next to nothing.
type database struct {
	memory *memstore.Store
	// skew is how far its clock is ahead of the instances'.
	skew time.Duration

	mu      sync.Mutex
	due     map[store.Key]time.Time
	changed map[store.Kind]chan struct{}
}

func newDatabase(memory *memstore.Store, skew time.Duration) *database {
	return &database{memory: memory, skew: skew, due: map[store.Key]time.Time{}, changed: map[store.Kind]chan struct{}{}}
}

func (d *database) commit(head store.Write, also []store.Write) (store.Result, error) {
	result, err := d.memory.Commit(context.Background(), head, also...)
	d.touch(head.Key)
	for _, w := range also {
		d.touch(w.Key)
	}
	return d.skewResult(result), err
}

func (d *database) touch(key store.Key) {
	d.mu.Lock()
	defer d.mu.Unlock()
	due := must(d.memory.Get(context.Background(), key)).Due
	if due.IsZero() {
		delete(d.due, key)
		return
	}
	d.due[key] = due
	if changed := d.changed[key.Kind]; changed != nil {
		close(changed)
		delete(d.changed, key.Kind)
	}
}

// awaitDue returns once a record of this kind is due, or ctx has ended.
func (d *database) awaitDue(ctx context.Context, kind store.Kind) {
	for ctx.Err() == nil {
		wait, changed := d.nextDue(kind)
		if wait <= 0 {
			return
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(wait):
		}
	}
}

func (d *database) nextDue(kind store.Kind) (time.Duration, <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	wait := 1000 * time.Hour
	for key, due := range d.due {
		if key.Kind == kind {
			wait = min(wait, time.Until(due))
		}
	}
	if d.changed[kind] == nil {
		d.changed[kind] = make(chan struct{})
	}
	return wait, d.changed[kind]
}

func (d *database) skewResult(result store.Result) store.Result {
	return store.Result{Record: d.skewRecords([]store.Record{result.Record})[0], Now: result.Now.Add(d.skew)}
}

func (d *database) skewRecords(records []store.Record) []store.Record {
	for i := range records {
		for _, t := range []*time.Time{&records[i].Updated, &records[i].Due, &records[i].Expires} {
			if !t.IsZero() {
				*t = t.Add(d.skew)
			}
		}
	}
	return records
}
