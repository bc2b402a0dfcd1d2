package proxy_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/console"
	"github.com/idem/idem/store"
)

// watchedStore counts the commits that a durable store would sync, and can fail them.
type watchedStore struct {
	store.Database
	commits int
	failing bool
}

func (s *watchedStore) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return s.Commit(ctx, w)
}

func (s *watchedStore) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	if s.failing {
		s.failing = false
		return store.Result{}, errors.New("the store is down")
	}
	result, err := s.Database.Commit(ctx, first, also...)
	if result.Version == first.Version {
		s.commits++
	}
	return result, err
}

func (r *rig) watchStore() *watchedStore {
	watched := &watchedStore{Database: r.store.(store.Database)}
	r.store = watched
	r.start(proxy.Config{Observer: console.NewTraffic()}) // The server always has an observer.
	return watched
}

func TestNewCallIsTwoCommitsAndAReplayNone(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		watched := r.watchStore()
		for range 2 {
			assert.Equal(r, "succeeded", r.pay(origin+":charge").outcome())
			assert.Equal(r, 2, watched.commits)
		}
	})
}

func TestCallThatCannotBeRecordedIsNotSent(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.watchStore().failing = true
		assert.Equal(r, "503 unknown", r.pay(origin+":charge").String())
		assert.Empty(r, r.sends())
		synctest.Wait()
		assert.Equal(r, "succeeded", r.pay(origin+":charge").outcome())
	})
}
