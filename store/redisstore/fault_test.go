//go:build unix

package redisstore_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

func create(id string) store.Write {
	return store.Write{Key: store.Key{Kind: "test", ID: id}, Version: store.NewVersion(), Body: []byte(id)}
}

func do(t *testing.T, server *testserver.Redis, command string) string {
	t.Helper()
	reply, err := server.Do(strings.Fields(command)...)
	require.NoError(t, err)
	return reply
}

func apply(t require.TestingT, st store.Store, w store.Write) store.Write {
	res, err := st.Put(context.Background(), w)
	require.NoError(t, err)
	require.Equal(t, w.Version, res.Version)
	return w
}

func holds(t require.TestingT, st store.Store, w store.Write) {
	res, err := st.Get(context.Background(), w.Key)
	require.NoError(t, err)
	require.Equal(t, w.Version, res.Version, w.ID)
}

// recovers repeats w until the store takes it.
func recovers(t *testing.T, st store.Store, w store.Write) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) { apply(t, st, w) }, patience, poll)
}

// comesToRefuse repeats a write until it provably fails for the given cause.
func comesToRefuse(t *testing.T, st store.Store, cause string) {
	t.Helper()
	var tries atomic.Int64
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		_, err := st.Put(context.Background(), create(fmt.Sprint("try ", tries.Add(1))))
		require.ErrorIs(t, err, store.ErrUnreachable)
		require.ErrorContains(t, err, cause)
	}, patience, poll)
}

func TestKillLosesNothingAcknowledged(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)

	var acknowledged, unsent sync.Map
	var count atomic.Int64
	var writers sync.WaitGroup
	for range 16 {
		writers.Go(func() {
			for {
				w := create(fmt.Sprint(count.Add(1)))
				switch _, err := st.Put(t.Context(), w); {
				case err == nil:
					acknowledged.Store(w.ID, w)
				case store.NotWritten(err):
					unsent.Store(w.ID, store.Write{Key: w.Key})
					return
				}
			}
		})
	}
	require.Eventually(t, func() bool { return count.Load() > 500 }, patience, time.Millisecond)
	server.Kill()
	writers.Wait()

	// The new server has no scripts.
	require.NoError(t, server.Start())
	recovers(t, st, create("after"))
	for _, writes := range []*sync.Map{&acknowledged, &unsent} {
		for _, w := range writes.Range {
			holds(t, st, w.(store.Write))
		}
	}
}

func TestFrozenServer(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	server.Pause()

	w := create("a")
	var calls sync.WaitGroup
	calls.Go(func() {
		_, err := st.Get(t.Context(), w.Key)
		assert.Error(t, err)
	})
	for _, overdue := range []bool{false, true} {
		calls.Go(func() {
			_, err := st.List(t.Context(), store.Query{Kind: w.Kind, Overdue: overdue, Limit: 1})
			assert.Error(t, err)
		})
	}
	_, err := st.Put(t.Context(), w)
	calls.Wait()
	require.Error(t, err)
	require.False(t, store.NotWritten(err), "it was sent, and may yet be applied: %v", err)

	server.Resume()
	recovers(t, st, w)
}

func TestSentinelFailover(t *testing.T) {
	t.Parallel()
	servers := start(t, testserver.StartRedisSentinel)
	st := open(t, servers.URL)
	before := apply(t, st, create("before"))
	require.Eventually(t, func() bool { size, _ := servers.Replica.Do("DBSIZE"); return size == "2" }, patience, poll)

	do(t, servers.Replica, "CONFIG SET appendfsync everysec")
	servers.Master.Kill()
	comesToRefuse(t, st, "appendfsync is everysec")

	do(t, servers.Replica, "CONFIG SET appendfsync always")
	recovers(t, st, create("after"))
	holds(t, st, before)
}

func TestDemotedMasterIsNotRead(t *testing.T) {
	t.Parallel()
	server, other := start(t, testserver.StartRedis), start(t, testserver.StartRedis)
	st := open(t, server.URL)
	w := apply(t, st, create("a"))

	do(t, server, "REPLICAOF "+strings.Replace(other.Addr, ":", " ", 1))
	_, err := st.Get(t.Context(), w.Key)
	require.ErrorContains(t, err, "READONLY")
	comesToRefuse(t, st, "READONLY")

	do(t, server, "REPLICAOF NO ONE")
	recovers(t, st, create("b"))
}

func TestFullServerFinishesWork(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st := open(t, server.URL)
	running := apply(t, st, create("running"))
	do(t, server, "CONFIG SET maxmemory 1")

	refused := create("new")
	_, err := st.Put(t.Context(), refused)
	require.ErrorIs(t, err, store.ErrFull)
	holds(t, st, store.Write{Key: refused.Key})

	done := apply(t, st, finish(running))
	replay, err := st.Put(t.Context(), create("running"))
	require.NoError(t, err)
	require.Equal(t, done.Version, replay.Version)

	do(t, server, "CONFIG SET maxmemory 0")
	apply(t, st, refused)
}

func TestClosed(t *testing.T) {
	t.Parallel()
	st := open(t, start(t, testserver.StartRedis).URL)
	require.NoError(t, st.Close())
	w := create("a")
	_, putErr := st.Put(t.Context(), w)
	_, getErr := st.Get(t.Context(), w.Key)
	_, listErr := st.List(t.Context(), store.Query{Kind: w.Kind, Limit: 1})
	for _, err := range []error{putErr, getErr, listErr} {
		require.ErrorIs(t, err, store.ErrClosed)
	}
	require.NotImplements(t, (*store.Database)(nil), st)
}

func TestEmptiedServerIsRefusedUntilARestart(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st, careless := open(t, server.URL), open(t, with(server.URL, "allow_loss=true"))
	apply(t, st, create("a"))

	do(t, server, "FLUSHALL")
	apply(t, open(t, server.URL), create("b"))
	comesToRefuse(t, st, "lost idem's records")
	apply(t, careless, create("c"))
}

func TestShardedServerBehindOneAddress(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartShardedRedis)
	require.Eventually(t, func() bool { return strings.Contains(do(t, server, "hidden INFO"), "cluster_state:ok") }, patience, poll)
	_, err := server.Do("MGET", "a", "b")
	require.ErrorContains(t, err, "CROSSSLOT")

	st := open(t, server.URL)
	var writers sync.WaitGroup
	for i := range 200 {
		writers.Go(func() {
			w := create(fmt.Sprint(i))
			w.Created = time.Now()
			res, err := st.Put(t.Context(), w)
			assert.NoError(t, err)
			assert.Equal(t, w.Version, res.Version)
		})
	}
	writers.Wait()
	page, err := st.List(t.Context(), store.Query{Kind: "test", Newest: true, Limit: store.MaxPage})
	require.NoError(t, err)
	require.Len(t, page, 200)
}
