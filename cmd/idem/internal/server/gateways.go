package server

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/cmd/idem/internal/gateway"
	"github.com/idem/idem/internal/claim"
)

// sharedGateway is a gateway with a count of its users. One that a reload has replaced goes on serving
// the requests that it has, and is shut down after the last.
type sharedGateway struct {
	*gateway.Gateway
	// users counts the requests under way, and one more until the gateway is replaced.
	users  atomic.Int64
	unused func()
}

// acquire reports false once the gateway has lost its last user. After true, call release.
func (g *sharedGateway) acquire() bool {
	for users := g.users.Load(); users > 0; users = g.users.Load() {
		if g.users.CompareAndSwap(users, users+1) {
			return true
		}
	}
	return false
}

func (g *sharedGateway) release() {
	if g.users.Add(-1) == 0 {
		go g.unused()
	}
}

// gateways are those that may still have requests to run or outcomes to store.
type gateways struct {
	mu sync.Mutex
	// open has the longest that a guarded request can take on each.
	open map[*sharedGateway]time.Duration
}

func (s *Server) openGateway(settings gateway.Config) (*sharedGateway, error) {
	settings.Guard.Observer = s.observer
	if s.traces != nil {
		settings.Propagate = propagate
	}
	opened, err := gateway.New(s.sealed, &settings, s.logger)
	if err != nil {
		return nil, err
	}
	return s.gateways.add(opened, settings.LongestRun()), nil
}

func (all *gateways) add(opened *gateway.Gateway, longestRun time.Duration) *sharedGateway {
	g := &sharedGateway{Gateway: opened}
	g.users.Store(1)
	g.unused = func() {
		// Outcomes wait for the store as long as the server runs. If it stops first, shutdown reports them.
		_ = g.Shutdown(claim.Patiently(context.Background()))
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.open, g)
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.open == nil {
		all.open = map[*sharedGateway]time.Duration{}
	}
	all.open[g] = longestRun
	return g
}

// shutdown gives each guarded request its whole timeout, as one that is cut is an unknown.
func (all *gateways) shutdown() (err error) {
	all.mu.Lock()
	open := maps.Clone(all.open)
	all.mu.Unlock()
	began := time.Now()
	for g, longestRun := range open {
		ctx, cancel := context.WithDeadline(context.Background(), began.Add(longestRun+storeGrace))
		err = errors.Join(err, g.Shutdown(ctx))
		cancel()
	}
	return err
}
