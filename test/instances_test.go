package test

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/testserver"
)

var sharedStores = map[string]func(*testing.T) string{
	"postgres": startPostgres,
	"redis":    func(t *testing.T) string { _, url := startRedis(t); return url },
	"redis cluster": func(t *testing.T) string {
		cluster, err := testserver.StartRedisCluster()
		testserver.Check(t, err)
		t.Cleanup(cluster.Close)
		return cluster.URL
	},
}

// storm sends each key six times at once, spread over the instances.
type storm struct {
	sent    atomic.Int64
	stop    atomic.Bool
	clients sync.WaitGroup

	mu sync.Mutex
	// successes has the different 201 bodies that each key got.
	successes map[string]map[string]bool
}

func startStorm(instances ...*idemproc.Process) *storm {
	const maxRequests = 100_000
	s := &storm{successes: map[string]map[string]bool{}}
	for i := range 24 {
		s.clients.Go(func() {
			for !s.stop.Load() && s.sent.Load() < maxRequests {
				n := s.sent.Add(1) / 6
				path := []string{"/once", "/resume"}[n%2]
				key := fmt.Sprint(path, n)
				r := post(instances[i%len(instances)], path, key)
				s.note(key, r)
				if r.status == 0 {
					return // its instance is dead
				}
			}
		})
	}
	return s
}

func (s *storm) note(key string, r reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.successes[key] == nil {
		s.successes[key] = map[string]bool{}
	}
	if r.status == http.StatusCreated {
		s.successes[key][r.body] = true
	}
}

func (s *storm) await(t *testing.T, more int64) {
	goal := s.sent.Load() + more
	require.Eventually(t, func() bool { return s.sent.Load() >= goal }, patience, time.Millisecond)
}

func TestThreeInstancesWithOneKilledAndOnePaused(t *testing.T) {
	for name, start := range sharedStores {
		t.Run(name, func(t *testing.T) {
			url, upstream := start(t), startApp(t)
			dir := configure(t, url, upstream, "")
			killed, paused, healthy := serve(t, dir), serve(t, dir), serve(t, dir)
			upstream.hold(t, killed, "/once", "held-killed-once")
			upstream.hold(t, killed, "/resume", "held-killed-resume")
			late := upstream.hold(t, paused, "/once", "held-paused-once")
			fenced := upstream.hold(t, paused, "/resume", "held-paused-resume")

			load := startStorm(killed, paused, healthy)
			load.await(t, 1500)
			killed.Kill()
			load.await(t, 500)
			paused.Pause()
			retryUntil(t, healthy, "/resume", "held-killed-resume", "run 2")
			retryUntil(t, healthy, "/resume", "held-paused-resume", "run 2")
			retryUntil(t, healthy, "/once", "held-killed-once", "outcome-unknown")
			retryUntil(t, healthy, "/once", "held-paused-once", "outcome-unknown")

			upstream.release()
			paused.Resume()
			assert.Contains(t, (<-fenced).body, "taken-over")
			assert.Equal(t, reply{201, "held-paused-once run 1"}, <-late, "nobody took it over, so it counts")
			load.await(t, 1000)
			load.stop.Store(true)
			load.clients.Wait()

			assert.Equal(t, reply{201, "held-paused-resume run 2"}, post(paused, "/resume", "held-paused-resume"))
			assert.Len(t, upstream.runs("held-killed-once"), 1)
			origins := upstream.runs("held-killed-resume")
			assert.Equal(t, []string{origins[0], origins[0]}, origins)

			answered := 0
			for key, bodies := range load.successes {
				require.LessOrEqual(t, len(bodies), 1, "%s got %v", key, bodies)
				answered += len(bodies)
				if key[1] == 'o' {
					require.LessOrEqual(t, len(upstream.runs(key)), 1, key)
				}
			}
			assert.Greater(t, answered, 400)
		})
	}
}
