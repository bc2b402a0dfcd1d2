package storetest

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const (
	kind      store.Kind = "test"
	otherKind store.Kind = "other"

	// brief passes while a test waits, and long never does. No test counts on
	// finishing within brief.
	brief = 20 * time.Millisecond
	long  = time.Hour
	// tick is the coarsest clock that the contract allows.
	tick = time.Millisecond

	racers = 16
)

// reporter is what the checks need of a [testing.T].
type reporter interface {
	require.TestingT
	Helper()
	Context() context.Context
}

// subject is a store under test. Its methods end the test on any error, so they
// are for the test's own goroutine.
type subject struct {
	reporter
	ctx   context.Context
	store store.Store
	db    store.Database // nil if the store is not one
}

func newSubject(t reporter, st store.Store) *subject {
	db, _ := st.(store.Database)
	return &subject{reporter: t, ctx: t.Context(), store: st, db: db}
}

// create returns a write that creates id.
func create(id string) store.Write {
	return store.Write{Key: store.Key{Kind: kind, ID: id}, Version: store.NewVersion(), Body: []byte("first " + id)}
}

// update returns a write that follows w.
func update(w store.Write) store.Write {
	return store.Write{Key: w.Key, Expect: w.Version, Version: store.NewVersion(), Body: []byte("next " + w.ID)}
}

func withTTL(w store.Write, ttl time.Duration) store.Write {
	w.TTL = ttl
	return w
}

func withDue(w store.Write, dueIn time.Duration) store.Write {
	w.DueIn = dueIn
	return w
}

func withCreated(w store.Write, created time.Time) store.Write {
	w.Created = created
	return w
}

// setters has a function for each label, which sets it.
var setters = []func(*store.Labels, string){
	func(l *store.Labels, text string) { l.Group = text },
	func(l *store.Labels, text string) { l.State = text },
	func(l *store.Labels, text string) { l.Reference = text },
	func(l *store.Labels, text string) { l.ProviderID = text },
	func(l *store.Labels, text string) { l.Status = text },
	func(l *store.Labels, text string) { l.Merchant = text },
	func(l *store.Labels, text string) { l.Provider = text },
	func(l *store.Labels, text string) { l.Route = text },
	func(l *store.Labels, text string) { l.Caller = text },
	func(l *store.Labels, text string) { l.Type = text },
}

// labelsOf returns labels in which the nth has the value text(n).
func labelsOf(text func(n int) string) (labels store.Labels) {
	for n, set := range setters {
		set(&labels, text(n))
	}
	return labels
}

// eachLabel is like labelsOf, but returns each label by itself.
func eachLabel(text func(n int) string) []store.Labels {
	each := make([]store.Labels, len(setters))
	for n, set := range setters {
		set(&each[n], text(n))
	}
	return each
}

func withLabels(w store.Write, labels store.Labels) store.Write {
	w.Labels = labels
	return w
}

func (s *subject) get(key store.Key) store.Result {
	s.Helper()
	res, err := s.store.Get(s.ctx, key)
	require.NoError(s, err)
	return res
}

func (s *subject) put(w store.Write) store.Result {
	s.Helper()
	res, err := s.store.Put(s.ctx, w)
	require.NoError(s, err)
	return res
}

// apply puts w, requires it to be in force, and returns the record.
func (s *subject) apply(w store.Write) store.Record {
	s.Helper()
	res := s.put(w)
	s.same(w.At(res.Updated), res.Record)
	return res.Record
}

// holds requires the store to hold want.
func (s *subject) holds(want store.Record) {
	s.Helper()
	s.same(want, s.get(want.Key).Record)
}

// absent requires res to have nothing but the time.
func (s *subject) absent(res store.Result) {
	s.Helper()
	s.same(store.Record{}, res.Record)
	require.False(s, res.Now.IsZero(), "a result always has the store's time")
}

// same compares records by meaning: time zones do not count, and an empty body
// may be nil.
func (s *subject) same(want, got store.Record) {
	s.Helper()
	require.Equal(s, want.Key, got.Key)
	require.Equal(s, want.Version, got.Version, "version of %q", want.Key)
	require.Equal(s, want.Labels, got.Labels)
	require.True(s, bytes.Equal(want.Body, got.Body), "body of %q: want %d bytes, %.40q; got %d, %.40q",
		want.Key, len(want.Body), want.Body, len(got.Body), got.Body)
	require.WithinDuration(s, want.Created, got.Created, 0, "Created")
	require.WithinDuration(s, want.Updated, got.Updated, 0, "Updated")
	require.WithinDuration(s, want.Due, got.Due, 0, "Due")
	require.WithinDuration(s, want.Expires, got.Expires, 0, "Expires")
}

// now reads the store's clock.
func (s *subject) now() time.Time {
	s.Helper()
	return s.get(store.Key{Kind: "clock", ID: "absent"}).Now
}

// waitPast polls until the store's clock has passed moment.
func (s *subject) waitPast(moment time.Time) {
	s.Helper()
	for start := time.Now(); !s.now().After(moment); time.Sleep(tick) {
		require.Less(s, time.Since(start), 30*time.Second, "the store's clock never reached %v", moment)
	}
}

// together runs n calls at once, and requires that none fails.
func (s *subject) together(n int, call func(i int) error) {
	s.Helper()
	errs := make([]error, n)
	start := make(chan struct{})
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			<-start
			errs[i] = call(i)
		})
	}
	close(start)
	wg.Wait()
	require.NoError(s, errors.Join(errs...))
}

func ids(records []store.Record) []string {
	list := []string{}
	for i := range records {
		list = append(list, records[i].ID)
	}
	return list
}
