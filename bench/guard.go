package main

import (
	"io"
	"net/http"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

type closableStore interface {
	store.Store
	io.Closer
}

type storeOpener func(*fixture) (closableStore, error)

// A storeURL sets a store up for idem serve.
type storeURL func(*fixture) (string, error)

// guardOn is idem with its default settings.
func guardOn(open storeOpener) apiMaker {
	return func(s *fixture) (api, error) {
		st, err := open(s)
		if err != nil {
			return api{}, err
		}
		s.cleanup(func() { _ = st.Close() })
		guard, err := newGuard(st)
		if err != nil {
			return api{}, err
		}
		return httpAPI(s, guard.Middleware), nil
	}
}

func newGuard(st store.Store) (*idem.Guard, error) {
	return idem.New(st, idem.Config{Caller: func(r *http.Request) (string, error) { return r.Header.Get(callerHeader), nil }})
}

// guardBenchmarks are the cases new and replay on one store.
func guardBenchmarks(storeName string, ours apiMaker, peerName string, peer apiMaker) []benchmark {
	return []benchmark{
		{name: "new", store: storeName, clients: 64, peerName: peerName, ours: newKeys(ours), peer: newKeys(peer)},
		{name: "replay", store: storeName, clients: 64, peerName: peerName, ours: replays(ours), peer: replays(peer)},
	}
}
