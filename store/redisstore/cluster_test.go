//go:build unix

package redisstore_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

// onEveryMaster writes enough records that each master has some.
func onEveryMaster(t *testing.T, st store.Store) (writes []store.Write) {
	for i := range 30 {
		w := create(fmt.Sprint(i))
		w.DueIn = store.AtOnce
		writes = append(writes, apply(t, st, w))
	}
	return writes
}

func listAll(st store.Store, overdue bool) ([]store.Record, error) {
	return st.List(context.Background(), store.Query{Kind: "test", Overdue: overdue, Limit: store.MaxPage})
}

// comesToList waits until both kinds of listing work, and requires n records of each.
func comesToList(t *testing.T, st store.Store, n int) {
	t.Helper()
	for _, overdue := range []bool{false, true} {
		var page []store.Record
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			var err error
			page, err = listAll(st, overdue)
			require.NoError(t, err)
		}, patience, poll)
		require.Len(t, page, n)
	}
}

func TestClusterOutlivesAMaster(t *testing.T) {
	t.Parallel()
	cluster := start(t, testserver.StartRedisCluster)
	st := open(t, cluster.URL)
	writes := onEveryMaster(t, st)

	cluster.Nodes[0].Kill()
	failed := 0
	for _, w := range writes {
		if _, err := st.Put(t.Context(), w); err != nil {
			failed++
		}
	}
	require.Positive(t, failed)
	require.Less(t, failed, len(writes), "the other masters still serve")
	for _, overdue := range []bool{false, true} {
		_, err := listAll(st, overdue)
		require.Error(t, err, "a listing never leaves a master out")
	}

	require.NoError(t, cluster.Nodes[0].Start())
	for _, w := range writes {
		require.EventuallyWithT(t, func(t *assert.CollectT) { holds(t, st, w) }, patience, poll)
	}
}

func TestClusterFailover(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*testserver.Redis){"killed": (*testserver.Redis).Kill, "frozen": (*testserver.Redis).Pause} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cluster := start(t, testserver.StartRedisCluster, "cluster-node-timeout 1000", "cluster-replica-validity-factor 0")
			master := cluster.Nodes[0]
			replica, err := cluster.AddReplica(master)
			require.NoError(t, err)
			st := open(t, master.URL) // the one node that it names is the one that ends
			writes := onEveryMaster(t, st)
			size := do(t, master, "DBSIZE")
			require.NotEqual(t, "0", size)
			require.Eventually(t, func() bool { copied, _ := replica.Do("DBSIZE"); return copied == size }, patience, poll)

			end(master)
			comesToList(t, st, len(writes))
			for _, w := range writes {
				replay, err := st.Put(t.Context(), create(w.ID))
				require.NoError(t, err)
				require.Equal(t, w.Version, replay.Version)
				apply(t, st, finish(w))
				apply(t, st, create("after "+w.ID))
			}
			require.Contains(t, do(t, replica, "INFO"), "role:master")
		})
	}
}

func finish(w store.Write) store.Write {
	done := create(w.ID)
	done.Expect = w.Version
	return done
}

// move is a slot on its way between masters, in the steps that redis-cli takes.
type move struct {
	t        *testing.T
	slot     string
	from, to *testserver.Redis
}

func (m move) setSlot(on *testserver.Redis, state string, node *testserver.Redis) {
	do(m.t, on, "CLUSTER SETSLOT "+m.slot+" "+state+" "+do(m.t, node, "CLUSTER MYID"))
}

func (m move) begin() {
	m.setSlot(m.to, "IMPORTING", m.from)
	m.setSlot(m.from, "MIGRATING", m.to)
}

func (m move) carry(key string) {
	host, port, _ := net.SplitHostPort(m.to.Addr)
	require.Equal(m.t, "OK", do(m.t, m.from, "MIGRATE "+host+" "+port+" "+key+" 0 10000"))
}

func (m move) end() {
	m.setSlot(m.to, "NODE", m.to)
	m.setSlot(m.from, "NODE", m.to)
}

// moveOf returns a move of the slot that has id, and its index's key.
func moveOf(t *testing.T, cluster *testserver.RedisCluster, id string) (m move, index string) {
	index = fmt.Sprintf("idem:test:{%02x}", byte(crc32.ChecksumIEEE([]byte(id))))
	slot := do(t, cluster.Nodes[0], "CLUSTER KEYSLOT "+index)
	for i, node := range cluster.Nodes {
		if do(t, node, "CLUSTER COUNTKEYSINSLOT "+slot) != "0" {
			m = move{t, slot, node, cluster.Nodes[(i+1)%len(cluster.Nodes)]}
		}
	}
	return m, index
}

func TestRecordInAMovingSlotIsNeverTakenForAbsent(t *testing.T) {
	t.Parallel()
	cluster := start(t, testserver.StartRedisCluster)
	st := open(t, cluster.URL)
	w := create("a")
	w.DueIn, w.Created, w.State = store.AtOnce, time.Now(), "unknown" // It is in every index.
	apply(t, st, w)
	m, index := moveOf(t, cluster, w.ID)

	m.begin()
	holds(t, st, w)
	m.carry(index + w.ID)
	_, err := st.Put(t.Context(), create(w.ID))
	require.ErrorIs(t, err, store.ErrBusy)
	_, err = listAll(st, false)
	require.ErrorContains(t, err, "moving slots")
	for _, name := range []string{"test:", "test.created:", "test.attention:"} {
		m.carry(strings.Replace(index, "test:", name, 1))
	}
	holds(t, st, w)
	m.end()
	comesToList(t, st, 1)
	apply(t, st, finish(w))
}

func TestScanNeverMissesARecordThatMoves(t *testing.T) {
	t.Parallel()
	cluster := start(t, testserver.StartRedisCluster, "enable-debug-command yes")
	st := open(t, cluster.URL)
	w := apply(t, st, create("a"))
	m, index := moveOf(t, cluster, w.ID)
	// The record leaves a master that is slow to scan, for one whose scan is over.
	do(t, m.from, "DEBUG POPULATE 200000 {"+fillerTag(t, m)+"}")

	for range 3 {
		scans := func() string { return scanCount.FindString(do(t, m.from, "INFO commandstats")) }
		before := scans()
		var listing sync.WaitGroup
		listing.Go(func() {
			if page, err := listAll(st, false); err == nil {
				assert.Len(t, page, 1)
			}
		})
		require.Eventually(t, func() bool { return scans() != before }, patience, time.Millisecond)
		for range 2 {
			m.begin()
			m.carry(index + w.ID)
			m.end()
			listing.Wait()
			m.from, m.to = m.to, m.from
		}
	}
	require.Eventually(t, func() bool { page, _ := listAll(st, false); return len(page) == 1 }, patience, poll)
}

var scanCount = regexp.MustCompile(`cmdstat_scan:calls=\d+`)

// fillerTag returns a hash tag of another slot that m.from serves.
func fillerTag(t *testing.T, m move) string {
	for i := 0; ; i++ {
		tag := strconv.Itoa(i)
		if _, err := m.from.Do("EXISTS", tag); err == nil && do(t, m.from, "CLUSTER KEYSLOT "+tag) != m.slot {
			return tag
		}
	}
}

func TestListingFindsANewMaster(t *testing.T) {
	t.Parallel()
	cluster := start(t, testserver.StartRedisCluster)
	st := open(t, cluster.URL)
	writes := onEveryMaster(t, st)
	added, err := cluster.AddMaster()
	require.NoError(t, err)

	// No record is ever in this slot, so no redirect leads to its master.
	m := move{t, "0", cluster.Nodes[0], added}
	m.begin()
	m.end()
	comesToList(t, st, len(writes))
}
