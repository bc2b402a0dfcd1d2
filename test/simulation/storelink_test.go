package simulation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var errNoAnswer = errors.New("the store did not answer")

// storeLink is an instance's unreliable connection to the database.
type storeLink struct{ *instance }

func (w *world) storeOutage(d time.Duration) {
	w.fault("store outage", d)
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

func (l storeLink) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return overLink(l, "get "+key.String(), func() (store.Result, error) {
		result, err := l.w.database.memory.Get(ctx, key)
		return l.w.database.skewResult(result), err
	})
}

func (l storeLink) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return overLink(l, "list "+string(q.Kind), func() ([]store.Record, error) {
		records, err := l.w.database.memory.List(ctx, q)
		return l.w.database.skewRecords(records), err
	})
}

func (l storeLink) Kinds(ctx context.Context) ([]store.Kind, error) {
	return l.w.database.memory.Kinds(ctx)
}

func (l storeLink) Schedule(ctx context.Context) (store.Schedule, error) {
	return l.w.database.memory.Schedule(ctx)
}

func (l storeLink) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return overLink(l, "lease "+string(kind), func() ([]store.Record, error) {
		records, err := l.w.database.memory.Lease(ctx, kind, quotas, d)
		for _, record := range records {
			l.w.database.touch(record.Key)
		}
		return l.w.database.skewRecords(records), err
	})
}

func (l storeLink) Commit(_ context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	also = slices.Clone(also)
	return overLink(l, "write "+head.String(), func() (store.Result, error) { return l.w.database.commit(head, also) })
}

func (l storeLink) Put(ctx context.Context, w store.Write) (store.Result, error) {
	if w.Expect != w.Version {
		return l.Commit(ctx, w)
	}
	// A renewal is made under a mutex, and a fake clock stands still while anyone waits for one.
	// So it is never held up: where it would be, it fails.
	name := "renew " + w.String()
	r, write := l.w.roll(l.name, name), func() (store.Result, error) { return l.w.database.commit(w, nil) }
	switch {
	case !l.alive():
		return store.Result{}, store.ErrClosed
	case l.pauseLeft() > 0 || l.w.storeIsDown():
		return store.Result{}, errNoAnswer
	case l.w.strikes(r, l.w.storeFaults):
		return store.Result{}, l.fail(r, name, func() { _, _ = write() })
	}
	return write()
}

func overLink[T any](l storeLink, name string, call func() (T, error)) (none T, _ error) {
	w, r := l.w, l.w.roll(l.name, name)
	// Store calls are far more frequent than the other points at which a process can fail.
	processFaults := w.processFaults / 10
	time.Sleep(r.latency())
	if w.strikes(r, w.storeFaults/2) {
		w.fault("store delay", l.name, name)
		time.Sleep(pick(r, 300*time.Millisecond, 4*time.Second))
	}
	switch {
	case !l.survives(r, processFaults, "before "+name):
		return none, store.ErrClosed
	case w.storeIsDown():
		return none, pick(r, store.ErrUnreachable, errNoAnswer)
	case w.strikes(r, w.storeFaults):
		return none, l.fail(r, name, func() { _, _ = call() })
	}
	result, err := call()
	if !l.survives(r, processFaults, "after "+name) {
		return none, store.ErrClosed
	}
	return result, err
}

// fail returns the error of a call that has happened, never will, or still may.
func (l storeLink) fail(r roll, name string, call func()) error {
	switch r.IntN(4) {
	case 0:
		l.w.fault("store refuses", l.name, name)
		return store.ErrBusy
	case 1:
		l.w.fault("store loses the call", l.name, name)
	case 2:
		l.w.fault("store loses the answer", l.name, name)
		call()
	default:
		l.w.fault("store acts after its error", l.name, name)
		time.AfterFunc(r.latency()+pick(r, 0, time.Second, 40*time.Second), call)
	}
	return errNoAnswer
}
