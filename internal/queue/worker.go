package queue

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/store"
)

const defaultLimit = 64

// WorkerConfig sets up a [Worker].
type WorkerConfig struct {
	DB   store.Database
	Kind store.Kind
	// Lease is how long a record is left alone if its task does not rewrite it.
	Lease time.Duration
	// Limit is how many tasks one group may have under way. The default is 64. An account or an
	// event type may have twice as many, and a destination four times.
	Limit int
	// Accepts reports whether this instance can do a group's work. It is asked whenever that work is
	// due. If it is nil, every group is accepted.
	Accepts func(context.Context, Group) bool
	// Task must rewrite the record with its next due time, or with none. Its context does not end
	// with Run's. After an error or a panic, the record is due again when its lease ends.
	Task   func(context.Context, store.Record) error
	Logger *slog.Logger

	// prepare, if set, must succeed before any task starts. It is told whether any record with a due
	// time has no group.
	prepare func(ctx context.Context, ungrouped bool) error
}

// Worker runs a task for each due record of one kind. Any number of workers, in any number of
// processes, may share the work.
type Worker struct {
	config WorkerConfig
	// changed wakes Run after any change to the fields below.
	changed chan struct{}
	inRun   chan struct{}
	tasks   sync.WaitGroup

	mu sync.Mutex
	// polled is what the last poll showed, and is nil before the first. written has this instance's
	// own writes, which that poll may have missed.
	polled, written dueTimes
	// backlogged has the groups that filled their last lease, and so may have more.
	backlogged map[string]bool
	shares     shares
	// running is Run's context, while tasks may start.
	running context.Context
}

// NewWorker returns a worker, which works once it is Run.
func NewWorker(config WorkerConfig) *Worker {
	config.Limit = cmp.Or(config.Limit, defaultLimit)
	return &Worker{
		config: config, changed: make(chan struct{}, 1), inRun: make(chan struct{}, 1),
		written: dueTimes{}, backlogged: map[string]bool{},
		shares: shares{limit: config.Limit, held: map[share]int{}},
	}
}

// Wake says that this instance has stored a record of the group that is due after d.
func (w *Worker) Wake(g Group, d time.Duration) {
	label, due := g.String(), time.Now().Add(d)
	w.mu.Lock()
	defer w.mu.Unlock()
	if earlier, ok := w.written[label]; !ok || due.Before(earlier) {
		w.written[label] = due
		w.signal()
	}
}

func (w *Worker) setPolled(due dueTimes) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.polled = make(dueTimes, len(due))
	maps.Copy(w.polled, due)
	w.signal()
}

func (w *Worker) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// Run works until ctx ends, and returns when its tasks have. A second call stands by until the first has returned.
func (w *Worker) Run(ctx context.Context) {
	select {
	case <-ctx.Done():
		return
	case w.inRun <- struct{}{}:
		defer func() { <-w.inRun }()
	}
	defer subscribe(w)()
	if !w.prepare(ctx) {
		return
	}
	w.allowTasks(ctx)
	defer w.drainTasks()

	for ctx.Err() == nil {
		persist(ctx, w.config.Logger, "could not lease due work", func() error { return w.leaseDue(ctx) })
		select {
		case <-ctx.Done():
		case <-w.changed:
		case <-w.nextDue():
		}
	}
}

// prepare waits for the first poll, and reports false if ctx ends before the worker is ready.
func (w *Worker) prepare(ctx context.Context) bool {
	for w.config.prepare != nil {
		w.mu.Lock()
		polled := w.polled != nil
		_, ungrouped := w.polled[""]
		w.mu.Unlock()
		if polled {
			return persist(ctx, w.config.Logger, "could not start a queue", func() error { return w.config.prepare(ctx, ungrouped) })
		}
		select {
		case <-ctx.Done():
			return false
		case <-w.changed:
		}
	}
	return true
}

func (w *Worker) drainTasks() {
	w.mu.Lock()
	w.running = nil
	w.mu.Unlock()
	w.tasks.Wait()
}

func (w *Worker) allowTasks(ctx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = ctx
}

// isStopping is for a long task, which should not hold up a shutdown.
func (w *Worker) isStopping() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.running == nil
}

// nextDue fires when a group is due and has room. One with no room waits for a task to end instead.
func (w *Worker) nextDue() <-chan time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	var next time.Time
	for _, times := range []dueTimes{w.polled, w.written} {
		for label, due := range times {
			if (next.IsZero() || due.Before(next)) && w.shares.room(ParseGroup(label)) > 0 {
				next = due
			}
		}
	}
	if next.IsZero() {
		return nil
	}
	return time.After(time.Until(next))
}

// dueGroup is a group whose work is due, and how many workers are set aside for it.
type dueGroup struct {
	Group
	label string
	since time.Time
	quota int
}

// leaseDue makes one lease for all due groups, and starts a task for each record.
func (w *Worker) leaseDue(ctx context.Context) error {
	groups := w.takeDue()
	if w.config.Accepts != nil {
		groups = slices.DeleteFunc(groups, func(g dueGroup) bool { return !w.config.Accepts(ctx, g.Group) })
	}
	quotas := w.allot(groups)
	if len(quotas) == 0 {
		return nil
	}
	records, err := w.config.DB.Lease(context.WithoutCancel(ctx), w.config.Kind, quotas, w.config.Lease)
	leased := map[string]int{}
	for _, record := range records {
		leased[record.Group]++
		w.tasks.Add(1)
		slot := slot{worker: w, group: ParseGroup(record.Group), ctx: ctx}
		slot.start(record.Key, func(ctx context.Context) error { return w.config.Task(ctx, record) })
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	for _, g := range groups {
		w.shares.add(g.Group, leased[g.label]-g.quota)
		if err != nil || leased[g.label] == g.quota {
			w.backlogged[g.label] = true
			w.written[g.label] = time.Now()
		} else {
			delete(w.backlogged, g.label)
		}
	}
	return err
}

// takeDue returns the groups that are due and have room, and forgets their due times.
func (w *Worker) takeDue() []dueGroup {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := time.Now()
	taken := map[string]dueGroup{}
	for _, times := range []dueTimes{w.polled, w.written} {
		for label, due := range times {
			if due.After(now) {
				continue
			}
			if g := ParseGroup(label); w.shares.room(g) > 0 {
				taken[label] = dueGroup{Group: g, label: label, since: due}
				delete(times, label)
			}
		}
	}
	return slices.Collect(maps.Values(taken))
}

// allot sets workers aside for each group: first tries before retries, and then for those that have fewest.
func (w *Worker) allot(groups []dueGroup) (quotas []store.Quota) {
	w.mu.Lock()
	defer w.mu.Unlock()
	slices.SortFunc(groups, func(a, b dueGroup) int {
		if a.Retry != b.Retry {
			return cmp.Compare(a.label, b.label) // a label starts with firstTry or laterTry
		}
		return cmp.Or(cmp.Compare(w.shares.running(a.Group), w.shares.running(b.Group)), a.since.Compare(b.since), cmp.Compare(a.label, b.label))
	})
	for i := range groups {
		g := &groups[i]
		g.quota = w.shares.room(g.Group)
		// Unless older work is waiting, producers keep half of the room while the lease is under way.
		if !w.backlogged[g.label] {
			g.quota = (g.quota + 1) / 2
		}
		if g.quota > 0 {
			w.shares.add(g.Group, g.quota)
			quotas = append(quotas, store.Quota{Group: g.label, Limit: g.quota})
		}
	}
	return quotas
}

// slot is one worker, set aside for a task. It must be started or released.
type slot struct {
	worker *Worker
	group  Group
	ctx    context.Context
}

// reserve returns a slot for a record that the caller is about to store as leased. It returns nil
// if the group has no room, or has older work waiting.
func (w *Worker) reserve(g Group) *slot {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running == nil || w.running.Err() != nil || w.backlogged[g.String()] || w.shares.room(g) == 0 {
		return nil
	}
	w.shares.add(g, 1)
	w.tasks.Add(1)
	return &slot{worker: w, group: g, ctx: w.running}
}

func (s *slot) start(key store.Key, task func(context.Context) error) {
	go func() {
		defer s.release()
		logger := s.worker.config.Logger
		if err := recovering(logger, key, func() error { return task(context.WithoutCancel(s.ctx)) }); err != nil {
			logger.Error("background work failed, and will be tried again", "id", key.String(), "error", err)
		}
	}()
}

func (s *slot) release() {
	w := s.worker
	defer w.tasks.Done()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shares.add(s.group, -1)
	if len(w.polled)+len(w.written) > 0 {
		w.signal()
	}
}

// recovering turns a panic into an error, so that it fails only the record that caused it.
func recovering(logger *slog.Logger, key store.Key, work func() error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			logger.Error("background work panicked", "id", key.String(), "panic", panicked, "stack", string(debug.Stack()))
			err = fmt.Errorf("it panicked: %v", panicked)
		}
	}()
	return work()
}
