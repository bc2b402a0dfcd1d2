package queue

import (
	"context"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// pollInterval is how soon work is seen that another instance wrote. It keeps an idle instance under
// two store calls a second.
const pollInterval = 600 * time.Millisecond

// pollers has the poller of each store on which a worker is running. It is the process's, because
// services that share a store know nothing of each other.
var pollers = struct {
	sync.Mutex
	byStore map[store.Database]*poller
}{byStore: map[store.Database]*poller{}}

// dueTimes gives, by the label of a group, when it next has work on this process's clock.
type dueTimes map[string]time.Time

// poller tells all the workers on one store when their groups are due. The lock of pollers guards it.
type poller struct {
	workers map[*Worker]bool
	// latest is nil until the store has answered.
	latest map[store.Kind]dueTimes
	stop   context.CancelFunc
	done   chan struct{}
}

// subscribe has w told of its store's schedule until the returned function is called.
func subscribe(w *Worker) (unsubscribe func()) {
	key := identity(w.config.DB)
	pollers.Lock()
	defer pollers.Unlock()
	p := pollers.byStore[key]
	if p == nil {
		ctx, stop := context.WithCancel(context.Background())
		p = &poller{workers: map[*Worker]bool{}, stop: stop, done: make(chan struct{})}
		pollers.byStore[key] = p
		go p.run(ctx, w.config.DB, w.config.Logger)
	}
	p.workers[w] = true
	if p.latest != nil {
		w.setPolled(p.latest[w.config.Kind])
	}

	return func() {
		pollers.Lock()
		delete(p.workers, w)
		last := len(p.workers) == 0
		if last {
			delete(pollers.byStore, key)
		}
		pollers.Unlock()
		if last {
			p.stop()
			<-p.done
		}
	}
}

// identity returns the database under all wrappers, as a value that can be a map's key.
func identity(db store.Database) store.Database {
	for {
		wrapper, ok := db.(interface{ Unwrap() store.Database })
		if !ok {
			break
		}
		db = wrapper.Unwrap()
	}
	if !reflect.ValueOf(db).Comparable() {
		return &struct{ store.Database }{db}
	}
	return db
}

func (p *poller) run(ctx context.Context, db store.Database, logger *slog.Logger) {
	defer close(p.done)
	poll := func() error {
		schedule, err := db.Schedule(ctx)
		if err == nil {
			p.publish(schedule)
		}
		return err
	}
	for persist(ctx, logger, "could not look for due work", poll) {
		if !sleep(ctx, pollInterval) {
			return
		}
	}
}

func (p *poller) publish(schedule store.Schedule) {
	now := time.Now()
	byKind := map[store.Kind]dueTimes{}
	for _, g := range schedule.Groups {
		if byKind[g.Kind] == nil {
			byKind[g.Kind] = dueTimes{}
		}
		byKind[g.Kind][g.Group] = now.Add(g.Due.Sub(schedule.Now))
	}

	pollers.Lock()
	defer pollers.Unlock()
	for w := range p.workers {
		kind := w.config.Kind
		if p.latest == nil || len(p.latest[kind]) > 0 || len(byKind[kind]) > 0 {
			w.setPolled(byKind[kind])
		}
	}
	p.latest = byKind
}

// persist calls a store until it succeeds, and reports false if ctx ends first.
func persist(ctx context.Context, logger *slog.Logger, problem string, call func() error) bool {
	for failures := 0; ; failures++ {
		err := call()
		if err == nil {
			return true
		}
		if ctx.Err() == nil {
			logger.Error(problem, "error", err)
		}
		if !sleep(ctx, retry.Backoff(failures, time.Second, 5*time.Second)) {
			return false
		}
	}
}

// sleep reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
