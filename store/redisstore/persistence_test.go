//go:build unix

package redisstore_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/test/testserver"
)

// slowRewrites keeps a rewrite of the log going for minutes.
func slowRewrites(t *testing.T, server *testserver.Redis) {
	do(t, server, "MSET a 1 b 2 c 3")
	do(t, server, "CONFIG SET rdb-key-save-delay 100000000")
}

// Redis says that its log is on from the start of the first rewrite, but a restart
// reads none of it until that has ended.
func TestRefusesAServerWhoseFirstLogIsUnfinished(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "appendonly no")
	slowRewrites(t, server)
	do(t, server, "CONFIG SET appendonly yes")
	require.ErrorContains(t, refusal(t, server.URL), "first append-only file")

	do(t, server, "CONFIG SET rdb-key-save-delay 0 appendonly no")
	do(t, server, "CONFIG SET appendonly yes")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		require.Contains(c, do(t, server, "INFO"), "aof_rewrite_in_progress:0")
	}, patience, poll)
	apply(t, open(t, server.URL), create("a"))

	slowRewrites(t, server)
	do(t, server, "BGREWRITEAOF")
	apply(t, open(t, server.URL), create("during a later rewrite"))
}

// Redis says that its log is off while it reads it.
func TestLoadingServerIsNotCalledUnsafe(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "enable-debug-command yes")
	do(t, server, "DEBUG POPULATE 100000")
	do(t, server, "BGREWRITEAOF")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		require.Contains(c, do(t, server, "INFO"), "aof_rewrite_in_progress:0")
	}, patience, poll)
	do(t, server, "CONFIG SET key-load-delay 1000 loading-process-events-interval-bytes 1024")

	var loading sync.WaitGroup
	defer loading.Wait()
	defer server.Kill()
	loading.Go(func() { _, _ = server.Do("DEBUG", "LOADAOF") })
	require.Eventually(t, func() bool { info, _ := server.Do("INFO"); return strings.Contains(info, "\nloading:1") }, patience, poll)

	err := refusal(t, server.URL)
	require.NotErrorIs(t, err, redisstore.ErrUnsafe)
	require.ErrorContains(t, err, "loading")
}

// What is written to a replica reaches no other server, and ends at its next sync.
func TestRefusesAReplicaThatTakesWrites(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "replica-read-only no")
	master := start(t, testserver.StartRedis, "repl-diskless-sync-delay 0")
	st := open(t, server.URL)
	apply(t, st, create("a"))

	do(t, server, "REPLICAOF "+strings.Replace(master.Addr, ":", " ", 1))
	comesToRefuse(t, st, "replica-read-only is no")
	require.ErrorIs(t, refusal(t, server.URL), redisstore.ErrUnsafe)
}
