package queue_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// put stores records that are due.
func (r *rig) put(g queue.Group, prefix string, n int) {
	for i := range n {
		key := store.Key{Kind: "job", ID: fmt.Sprint(prefix, i)}
		_, err := r.db.Put(r.Context(), store.Write{Key: key, Labels: store.Labels{Group: g.String()}, Version: store.NewVersion(), DueIn: store.AtOnce})
		require.NoError(r, err)
	}
}

// startWorker finishes each record for which task returns.
func (r *rig) startWorker(limit int, task func(store.Record)) (stop func()) {
	w := queue.NewWorker(queue.WorkerConfig{
		DB: r.db, Kind: "job", Lease: time.Minute, Limit: limit, Logger: slog.New(slog.DiscardHandler),
		Task: func(ctx context.Context, record store.Record) error {
			task(record)
			r.mu.Lock()
			r.done = append(r.done, record.ID)
			r.mu.Unlock()
			_, err := r.db.Put(ctx, record.AsWrite())
			return err
		},
	})
	return background(w.Run)
}

func TestHungWorkLeavesWorkersForTheRest(t *testing.T) {
	const limit = 16
	healthy := queue.Group{Destination: "d", Account: "a", Type: "t"}
	for name, c := range map[string]struct {
		hung func(i string) queue.Group
		most int64
	}{
		"one type":                 {func(string) queue.Group { return queue.Group{Destination: "d", Account: "a", Type: "hung"} }, limit},
		"one type of many tenants": {func(i string) queue.Group { return queue.Group{Destination: "d", Account: i, Type: "hung"} }, 3 * limit},
		"an account":               {func(i string) queue.Group { return queue.Group{Destination: "d", Account: "hung", Type: i} }, 3 * limit},
		"most types of an account": {func(i string) queue.Group { return queue.Group{Destination: "d", Account: "a", Type: i} }, 3 * limit},
		"a destination":            {func(i string) queue.Group { return queue.Group{Destination: "hung", Account: i, Type: i} }, 4 * limit},
	} {
		t.Run(name, func(t *testing.T) {
			inRig(t, func(r *rig) {
				for i := range 12 {
					r.put(c.hung(fmt.Sprint(i)), fmt.Sprint("hung", i, "/"), 25)
				}
				var hanging atomic.Int64
				end := make(chan struct{})
				defer r.startWorker(limit, func(record store.Record) {
					if strings.HasPrefix(record.ID, "hung") {
						hanging.Add(1)
						<-end
					}
				})()
				defer close(end)
				r.after(time.Second)
				r.put(healthy, "healthy", 50)
				assert.Len(r, r.after(time.Second), 50)
				assert.GreaterOrEqual(r, hanging.Load(), int64(limit))
				assert.LessOrEqual(r, hanging.Load(), c.most)
			})
		})
	}
}

func TestFirstTriesGoBeforeRetries(t *testing.T) {
	inRig(t, func(r *rig) {
		r.put(queue.Group{Account: "a", Retry: true}, "retry", 3)
		r.after(time.Second)
		r.put(queue.Group{Account: "a"}, "first", 3)
		defer r.startWorker(1, func(store.Record) { time.Sleep(time.Second) })()
		assert.Equal(r, []string{"first0", "first1", "first2", "retry0", "retry1", "retry2"}, r.after(7*time.Second))
	})
}

func TestPanicFailsOnlyItsRecord(t *testing.T) {
	inRig(t, func(r *rig) {
		r.put(queue.Group{}, "job", 3)
		var panicked atomic.Bool
		defer r.startWorker(1, func(record store.Record) {
			if record.ID == "job0" && !panicked.Swap(true) {
				panic("bug")
			}
		})()
		assert.Equal(r, []string{"job1", "job2"}, r.after(time.Second))
		assert.Equal(r, []string{"job1", "job2", "job0"}, r.after(time.Minute))
	})
}

func TestSecondRunTakesOverWhenTheFirstEnds(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(succeed)
		defer background(in.Run)()
		r.after(time.Second)
		in.stop()
		r.open(nil).add(single("e"))
		assert.Equal(r, []string{"e"}, r.after(time.Second))
	})
}

// callCounter counts store calls.
type callCounter struct{ atomic.Int64 }

func (c *callCounter) Begin(ctx context.Context, what observe.Area, _ string) (context.Context, func(string)) {
	if what == observe.Store {
		c.Add(1)
	}
	return ctx, func(string) {}
}

func TestIdleTenantsShareOnePoll(t *testing.T) {
	inRig(t, func(r *rig) {
		var calls callCounter
		for i := range 1000 {
			in := r.open(succeed, func(c *queue.Config) {
				c.DB = observed.Database(r.db, &calls)
				c.Prefix = fmt.Sprint("tenant", i)
				c.Kind = queue.KindFor("event", c.Prefix)
			})
			in.stop = background(in.Run)
		}
		r.after(time.Second)
		// The poll outlives the tenant that began it.
		r.instances[0].stop()
		before := calls.Load()
		r.after(time.Minute)
		assert.LessOrEqual(r, calls.Load()-before, int64(2*60))

		r.instances[500].add(single("own"))
		assert.Equal(r, []string{"own"}, r.after(0))
		r.open(nil, func(c *queue.Config) { c.Kind = queue.KindFor("event", "tenant7") }).add(single("from another instance"))
		assert.Len(r, r.after(time.Second), 2)
	})
}

func FuzzGroupLabel(f *testing.F) {
	f.Add("default", "a/b%", "lookup", "stripe.x/y", true)
	f.Add("", "\x00\xff", "", strings.Repeat("é", 2000), false)
	f.Fuzz(func(t *testing.T, destination, account, needs, eventType string, retry bool) {
		g := queue.Group{Destination: destination, Account: account, Needs: needs, Type: eventType, Retry: retry}
		parsed := queue.ParseGroup(g.String())
		g.Type = parsed.Type
		assert.Equal(t, g, parsed)
		if len(destination+account+needs) <= 280 {
			query := store.Query{Kind: "event", Labels: store.Labels{Group: g.String()}, Limit: 1}
			assert.NoError(t, query.Validate())
		}
		queue.ParseGroup(eventType)
	})
}
