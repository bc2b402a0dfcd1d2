// Package redisstore keeps request records in Redis 7 or later: one server,
// Sentinel or Cluster.
//
// It is a [store.Store] and not a [store.Database], so it serves the guard but
// not payments or the inbox.
//
// It refuses a server that could evict records or does not sync each write.
// Under appendfsync always, Redis syncs before it sends any reply, a read's
// included, so no result shows a write that a crash could undo. Replication is
// asynchronous, so a failover can still lose the last writes.
package redisstore

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// replyTimeout bounds one exchange with a server.
	replyTimeout = 3 * time.Second

	// batches lets the next batch be built while the server works on one.
	batches = 2
)

// Store is a [store.Store] on Redis.
type Store struct {
	client    rueidis.Client
	connector *connector
	keys      keyspace
	// writes and reads are nil on a cluster, where a command cannot span slots.
	writes *batch.Batcher
	reads  *batch.Reader
	// sharded says that a script cannot span slots, though the server is no cluster.
	sharded atomic.Bool
	ahead   lookahead
	// timed is the set of kinds that this process has indexed by time.
	timed sync.Map

	// marker is the value that tells this store's data from any other.
	marker string
	// unmarked says that the marker is to be written before the first record is.
	unmarked atomic.Bool
	// emptied says that the marker has gone.
	emptied atomic.Bool

	open     context.Context
	close    context.CancelFunc
	watching sync.WaitGroup
}

var (
	_ store.Catalog  = (*Store)(nil)
	_ store.Rewriter = (*Store)(nil)
)

// Open connects to the server, cluster or sentinels that url names:
//
//	redis://[[user]:password@]host[:port][/database][?option=value&…]
//
// The scheme rediss uses TLS. A cluster is recognised by itself. The options are:
//
//	addr                 one more cluster node or sentinel, as host:port; may repeat
//	master_set           the master's name, which says that the hosts are sentinels
//	sentinel_username    the sentinels' own login
//	sentinel_password
//	prefix               what every key starts with, before a colon; the default is idem
//	ca_file              PEM certificates to trust in place of the system's
//	cert_file, key_file  a client certificate
//	server_name          the name in every server's certificate, if not its host
//	allow_loss           true accepts a server that can lose its last writes in a crash
//	allow_eviction       true accepts a server that evicts records when it is full
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, false) }

// OpenUnmarked is [Open] for a tool that may only read. Open marks a store of an earlier release as
// this release's, after which the earlier one cannot start on it. OpenUnmarked leaves that to its first write.
func OpenUnmarked(ctx context.Context, url string) (*Store, error) { return open(ctx, url, true) }

func open(ctx context.Context, url string, markLater bool) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, fmt.Errorf("redis URL: %w", err)
	}
	s := &Store{connector: newConnector(config), keys: keyspace(config.prefix)}
	s.client, err = rueidis.NewClient(s.connector.clientOption())
	if err != nil {
		if config.option.Sentinel.MasterSet != "" {
			err = sentinelAdvice(err)
		}
		return nil, s.explain(err)
	}
	s.open, s.close = context.WithCancel(context.Background())
	if s.client.Mode() != rueidis.ClientModeCluster {
		s.writes, s.reads = batch.New(batches, s.applyBatch), batch.NewReader(batches, s.read)
	}
	if err := s.prepare(ctx, markLater); err != nil {
		_ = s.Close() // It never fails.
		return nil, err
	}
	s.every(watchInterval, func(ctx context.Context) { s.connector.recheck(ctx, s.client) })
	if config.allowed == (allowances{}) && s.marker != "" {
		s.every(watchInterval, s.checkMarker)
	}
	s.every(pruneInterval, s.prune)
	return s, nil
}

func (s *Store) prepare(ctx context.Context, markLater bool) (err error) {
	if _, err := s.masters(ctx); err != nil {
		return err
	}
	// A replica, or a user who may not run scripts, fails here and not at a request.
	if _, err := s.getAndUnindex(ctx, store.Key{Kind: markerKey.Kind, ID: "script"}); err != nil {
		return err
	}
	if markLater {
		marker, err := s.readMarker(ctx)
		if err != nil {
			return s.explain(err)
		}
		if marker == "" {
			s.unmarked.Store(true)
			return nil
		}
	}
	s.marker, err = s.mark(ctx)
	return err
}

// every runs task in the background, with a pause before each run, until the store closes.
func (s *Store) every(pause time.Duration, task func(context.Context)) {
	s.watching.Go(func() {
		for {
			select {
			case <-s.open.Done():
				return
			case <-time.After(pause):
				task(s.open)
			}
		}
	})
}

// Close makes every later call fail with [store.ErrClosed].
func (s *Store) Close() error {
	s.close()
	if s.writes != nil {
		s.writes.Close()
		s.reads.Close()
	}
	s.client.Close()
	s.watching.Wait()
	return nil
}

// Put implements [store.Store]. A server at its maxmemory refuses new records
// with [store.ErrFull]. It still takes updates, so that work under way can finish.
func (s *Store) Put(ctx context.Context, w store.Write) (result store.Result, err error) {
	if err := s.ready(w.Validate()); err != nil {
		return store.Result{}, err
	}
	if err := s.markBeforeWrite(ctx); err != nil {
		return store.Result{}, err
	}
	s.noteTimed(&w)
	if s.writes != nil && !s.sharded.Load() {
		result, err = s.writes.Commit(ctx, w)
	} else {
		result, err = s.applyOne(ctx, &w)
	}
	if err == nil && w.Expect == 0 && !result.Found() {
		return store.Result{}, errFull
	}
	return readable(w.Key, &result, err)
}

func (s *Store) applyBatch(calls []*batch.Call) error {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	return s.apply(ctx, calls)
}

func (s *Store) applyOne(ctx context.Context, w *store.Write) (store.Result, error) {
	if ctx.Err() != nil {
		return store.Result{}, batch.Withdrawn(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	call := batch.Call{First: *w}
	err := s.apply(ctx, []*batch.Call{&call})
	return call.Result, err
}

func (s *Store) ready(invalid error) error {
	if s.open.Err() != nil {
		return store.ErrClosed
	}
	if s.emptied.Load() {
		return s.explain(errEmptied)
	}
	return invalid
}
