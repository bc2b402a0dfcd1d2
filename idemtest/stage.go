package idemtest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// stage is one scenario's store and provider.
type stage struct {
	app      *App
	key      string
	store    *memstore.Store
	provider sim.Simulator
}

func newStage(app *App, key string) *stage {
	return &stage{app: app, key: key, store: memstore.New(memstore.Config{}), provider: app.Provider()}
}

func (s *stage) close() { _ = s.store.Close() }

func (s *stage) start(st store.Store) http.Handler {
	return s.app.Start(Env{Store: st, Transport: sim.Transport(s.provider)})
}

// run is one request, and what the provider saw of it.
type run struct {
	*httptest.ResponseRecorder
	writes []sim.Call
	moved  int
	// references are those of the movements.
	references []string
}

func (s *stage) send(instance http.Handler, caller, key string) run {
	core := s.provider.State()
	calls, movements := len(core.Calls()), len(core.Ledger.Movements())
	r := run{ResponseRecorder: httptest.NewRecorder()}
	instance.ServeHTTP(r.ResponseRecorder, s.app.Request(caller, key))
	s.provider.Settle()

	for _, m := range core.Ledger.Movements()[movements:] {
		r.moved, r.references = r.moved+1, append(r.references, m.Reference)
	}
	r.writes = slices.DeleteFunc(core.Calls()[calls:], func(c sim.Call) bool {
		return c.Operation == sim.OpLookup || c.Key == "" && c.Error == "" && !slices.Contains([]string{sim.OpCharge, sim.OpContinue, sim.OpCapture, sim.OpCancel, sim.OpRefund}, c.Operation)
	})
	return r
}

// crashing is the store of an instance that dies just before it stores a response.
// It leaves the claim in place, with its lease run out.
type crashing struct {
	store.Store
	claims sync.Map
}

func (c *crashing) Put(ctx context.Context, w store.Write) (store.Result, error) {
	first, ends := c.claims.LoadOrStore(w.Key, w)
	if !ends || w.Version == w.Expect {
		return c.Store.Put(ctx, w)
	}
	lapsed, _ := first.(store.Write)
	lapsed.Expect, lapsed.DueIn = lapsed.Version, store.AtOnce
	result, err := c.Store.Put(ctx, lapsed)
	result.Version = w.Version
	return result, err
}
