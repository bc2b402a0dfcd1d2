package queue_test

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

const (
	lease = 12 * time.Second
	day   = 24 * time.Hour
)

// rig is one store on a fake clock, its instances, and a log of what their handlers finished.
type rig struct {
	*testing.T
	db        *memstore.Store
	instances []*instance

	mu   sync.Mutex
	done []string
	// written is closed and replaced after each write.
	written chan struct{}
}

func inRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, db: memstore.New(memstore.Config{}), written: make(chan struct{})}
		defer r.db.Close()
		defer func() {
			for _, in := range r.instances {
				in.stop()
			}
		}()
		test(r)
	})
}

// instance is a queue, and its own connection to the store.
type instance struct {
	*queue.Queue
	rig  *rig
	link *link
	stop func()
}

func succeed(context.Context, *queue.Message) error { return nil }

// open returns an instance that is not running. If handle is nil, it has no destination.
func (r *rig) open(handle queue.Handler, changes ...func(*queue.Config)) *instance {
	in := &instance{rig: r, link: &link{Store: r.db, rig: r}, stop: func() {}}
	deriver, err := downstream.New(downstream.Config{})
	require.NoError(r, err)
	config := queue.Config{DB: in.link, Kind: "event", Name: "payment", Deriver: deriver, Logger: slog.New(slog.DiscardHandler)}
	if handle != nil {
		config.Destinations = queue.Default(r.logging(handle))
	}
	for _, change := range changes {
		change(&config)
	}
	in.Queue = queue.New(config)
	r.instances = append(r.instances, in)
	return in
}

func (r *rig) start(handle queue.Handler, changes ...func(*queue.Config)) *instance {
	in := r.open(handle, changes...)
	in.stop = background(in.Run)
	synctest.Wait()
	return in
}

func background(run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (r *rig) logging(handle queue.Handler) queue.Handler {
	return func(ctx context.Context, m *queue.Message) error {
		if err := handle(ctx, m); err != nil {
			return err
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done = append(r.done, m.ID)
		return nil
	}
}

// after returns the IDs of all that has been handled once d has passed.
func (r *rig) after(d time.Duration) []string {
	time.Sleep(d)
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.done)
}

func (r *rig) announceWrite() {
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.written)
	r.written = make(chan struct{})
}

func single(id string) *queue.Message {
	return &queue.Message{ID: id, Origin: id, Event: event.Event{Type: "test", Account: "shop", Data: []byte("{}")}}
}

func keyed(key string, sequence int) *queue.Message {
	m := single("")
	m.OrderingKey = key
	m.Sequence = sequence
	return m
}

// line returns the IDs of a key's messages.
func line(key string, sequences ...int) (ids []string) {
	for _, sequence := range sequences {
		ids = append(ids, queue.RecordID(key, sequence))
	}
	return ids
}

func upTo(n int) (sequences []int) {
	for i := range n {
		sequences = append(sequences, i+1)
	}
	return sequences
}

// commit queues messages in one commit, as a producer does.
func (in *instance) commit(messages ...*queue.Message) error {
	version := store.NewVersion()
	head := store.Write{Key: store.Key{Kind: "head", ID: queue.RecordID("", int(version))}, Version: version}
	_, err := in.Commit(context.Background(), head, nil, messages...)
	return err
}

// add queues each message in a commit of its own.
func (in *instance) add(messages ...*queue.Message) {
	for _, m := range messages {
		require.NoError(in.rig, in.commit(m))
	}
}

func (in *instance) addLine(key string, n int) {
	for _, sequence := range upTo(n) {
		in.add(keyed(key, sequence))
	}
}

func (in *instance) get(id string) *queue.Message {
	m, err := in.Get(context.Background(), id)
	require.NoError(in.rig, err)
	require.NotNil(in.rig, m, id)
	return m
}

func history(m *queue.Message) (what []string) {
	for _, entry := range m.History {
		what = append(what, entry.What)
	}
	return what
}

// link counts an instance's store calls, and can be cut as if its process had been killed.
type link struct {
	*memstore.Store
	rig *rig
	// before, if set, is called before each call but a poll.
	before func()

	calls, leased atomic.Int64
	// cutAfter is the number of the last call that reaches the store, if it is above zero.
	cutAfter atomic.Int64
	// polled is the rig's channel as of the last poll.
	polled chan struct{}
}

func (l *link) isCut() bool {
	last := l.cutAfter.Load()
	return last > 0 && l.calls.Load() >= last
}

func over[T any](l *link, call func() (T, error)) (none T, _ error) {
	if l.before != nil {
		l.before()
	}
	if n, last := l.calls.Add(1), l.cutAfter.Load(); last > 0 && n > last {
		return none, store.ErrClosed
	}
	result, err := call()
	if l.isCut() {
		return none, store.ErrClosed
	}
	return result, err
}

func (l *link) Get(ctx context.Context, key store.Key) (store.Result, error) {
	return over(l, func() (store.Result, error) { return l.Store.Get(ctx, key) })
}

func (l *link) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return over(l, func() ([]store.Record, error) { return l.Store.List(ctx, q) })
}

func (l *link) Put(ctx context.Context, w store.Write) (store.Result, error) { return l.Commit(ctx, w) }

func (l *link) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	defer l.rig.announceWrite()
	return over(l, func() (store.Result, error) { return l.Store.Commit(ctx, head, also...) })
}

func (l *link) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	defer l.rig.announceWrite()
	records, err := over(l, func() ([]store.Record, error) { return l.Store.Lease(ctx, kind, quotas, d) })
	l.leased.Add(int64(len(records)))
	return records, err
}

// Schedule waits for a write if there has been none since the last poll, so that days pass quickly.
func (l *link) Schedule(ctx context.Context) (store.Schedule, error) {
	if l.polled != nil {
		select {
		case <-l.polled:
		case <-ctx.Done():
		}
	}
	l.rig.mu.Lock()
	l.polled = l.rig.written
	l.rig.mu.Unlock()
	return l.Store.Schedule(ctx)
}
