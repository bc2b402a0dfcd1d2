package storetest

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// broken is a sound store with some of its methods replaced.
type broken struct {
	store.Database
	get    func(context.Context, store.Key) (store.Result, error)
	put    func(context.Context, store.Write) (store.Result, error)
	list   func(context.Context, store.Query) ([]store.Record, error)
	commit func(context.Context, store.Write, ...store.Write) (store.Result, error)
	lease  func(context.Context, store.Kind, []store.Quota, time.Duration) ([]store.Record, error)
}

func (b *broken) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return b.get(ctx, key)
}

func (b *broken) Put(ctx context.Context, w store.Write) (store.Result, error) { return b.put(ctx, w) }

func (b *broken) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return b.list(ctx, q)
}

func (b *broken) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return b.commit(ctx, first, also...)
}

func (b *broken) Lease(ctx context.Context, k store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return b.lease(ctx, k, quotas, d)
}

// force writes w over whatever is stored.
func (b *broken) force(ctx context.Context, w store.Write) (store.Result, error) {
	guard := create(fmt.Sprint(store.NewVersion()))
	guard.Kind = "guard"
	res, err := b.Database.Commit(ctx, guard, w)
	res.Record = w.At(res.Now)
	return res, err
}

// window stands for the round trip between two steps that should have been one.
func window() { time.Sleep(time.Millisecond) }

func checksThenWrites(b *broken) {
	b.put = func(ctx context.Context, w store.Write) (store.Result, error) {
		if res, err := b.Database.Get(ctx, w.Key); err != nil || res.Version != w.Expect {
			return res, err
		}
		window()
		return b.force(ctx, w)
	}
}

func cachesReads(b *broken) {
	var cache sync.Map
	b.get = func(ctx context.Context, key store.Key) (store.Result, error) {
		res, err := b.Database.Get(ctx, key)
		if previous, ok := cache.Swap(key, res); ok {
			return previous.(store.Result), err
		}
		return res, err
	}
}

func altersWrites(alter func(*store.Write)) func(*broken) {
	return func(b *broken) {
		b.put = func(ctx context.Context, w store.Write) (store.Result, error) {
			altered := w
			alter(&altered)
			res, err := b.Database.Put(ctx, altered)
			if res.Version == w.Version {
				res.Record = w.At(res.Updated)
			}
			return res, err
		}
	}
}

func altersQueries(alter func(*store.Query)) func(*broken) {
	return func(b *broken) {
		b.list = func(ctx context.Context, q store.Query) ([]store.Record, error) {
			alter(&q)
			return b.Database.List(ctx, q)
		}
	}
}

func deniesWrites(b *broken) {
	b.put = func(ctx context.Context, w store.Write) (store.Result, error) {
		res, err := b.Database.Put(context.WithoutCancel(ctx), w)
		if ctx.Err() != nil {
			return store.Result{}, store.ErrBusy
		}
		return res, err
	}
}

func commitsInSteps(b *broken) {
	b.commit = func(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
		res, err := b.Database.Put(ctx, first)
		for _, w := range also {
			if window(); err == nil && res.Version == first.Version {
				_, err = b.force(ctx, w)
			}
		}
		return res, err
	}
}

func listsThenLeases(b *broken) {
	b.lease = func(ctx context.Context, k store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
		due, err := b.Database.List(ctx, store.Query{Kind: k, Overdue: true, Limit: quotas[0].Limit})
		if err != nil {
			return nil, err
		}
		window()
		_, err = b.Database.Lease(ctx, k, quotas, d)
		return due, err
	}
}

func TestSuiteCatchesBrokenStores(t *testing.T) {
	for fault, tc := range map[string]struct {
		spoil    func(*broken)
		caughtBy []string
	}{
		"checks, then writes": {checksThenWrites, []string{"RaceOnAbsentKey", "RaceOnExpiredKey", "RaceOnUpdate", "RaceOnManyKeys", "Linearizable"}},
		"caches reads":        {cachesReads, []string{"Create", "Linearizable"}},
		"denies a write":      {deniesWrites, []string{"AbandonedCall"}},
		"never expires":       {altersWrites(func(w *store.Write) { w.TTL = 0 }), []string{"Expiry", "UpdateMovesExpiry", "ListFilters", "DistantTimes"}},
		"is never due":        {altersWrites(func(w *store.Write) { w.DueIn = 0 }), []string{"DueTimes", "Renewal", "ListOverdue", "LeaseFences"}},
		"folds case":          {altersWrites(func(w *store.Write) { w.ID = strings.ToLower(w.ID) }), []string{"OddText", "ListByID"}},
		"cuts bodies":         {altersWrites(func(w *store.Write) { w.Body = w.Body[:min(len(w.Body), 8<<20)] }), []string{"Bodies"}},
		"mends bad writes":    {altersWrites(func(w *store.Write) { w.TTL = max(w.TTL, 0) }), []string{"InvalidFailsAlone"}},
		"drops a filter":      {altersQueries(func(q *store.Query) { q.ProviderID = "" }), []string{"ListFilters", "ListFollowsUpdates"}},
		"drops a time range":  {altersQueries(func(q *store.Query) { q.Until = time.Time{} }), []string{"ListNewest", "ListFilters"}},
		"drops a reason":      {altersQueries(func(q *store.Query) { q.Reason = "" }), []string{"ListByReason", "ListFilters"}},
		"rounds times":        {altersWrites(func(w *store.Write) { w.Created = w.Created.Truncate(time.Millisecond) }), []string{"ListNewest"}},
		"drops a label":       {altersWrites(func(w *store.Write) { w.Route = "" }), []string{"Create", "CountByBucket", "CountFilters"}},
		"drops the cursor":    {altersQueries(func(q *store.Query) { q.After = store.Cursor{} }), []string{"ListOverdue", "ListFullPage"}},
		"commits in steps":    {commitsInSteps, []string{"CommitIsSeenWhole", "CommitRefusedWritesNone", "CommitInvalidWritesNone"}},
		"lists, then leases":  {listsThenLeases, []string{"LeaseIsExclusive", "LeaseTakesDueRecords"}},
	} {
		for _, name := range tc.caughtBy {
			t.Run(fault+"/"+name, func(t *testing.T) {
				require.Empty(t, failure(t, name, func(*broken) {}), "the sound store must pass")
				require.NotEmpty(t, failure(t, name, tc.spoil))
			})
		}
	}
}

// failure runs one check on a spoiled store and returns its complaint.
func failure(t *testing.T, name string, spoil func(*broken)) string {
	sound := memstore.New(memstore.Config{})
	defer sound.Close()
	b := &broken{sound, sound.Get, sound.Put, sound.List, sound.Commit, sound.Lease}
	spoil(b)

	all := slices.Concat(storeChecks, databaseChecks)
	c := all[slices.IndexFunc(all, func(c check) bool { return c.name == name })]
	r := &recorder{T: t}
	var wg sync.WaitGroup
	wg.Go(func() { c.run(newSubject(r, b)) })
	wg.Wait()
	return r.complaint
}

type recorder struct {
	*testing.T
	complaint string
}

func (r *recorder) Errorf(format string, args ...any) { r.complaint = fmt.Sprintf(format, args...) }

func (r *recorder) FailNow() { runtime.Goexit() }
