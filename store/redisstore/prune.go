package redisstore

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
)

// Redis expires a record by itself, but leaves its entry in the index by time. So the store
// samples that index, as Redis samples its keys, and goes on while many entries are stale.
const (
	pruneInterval = 5 * time.Second
	pruneSample   = 128
	// staleShare is the part of an index, as one in so many, that may stay stale.
	staleShare = 10
)

// pruneScript removes from the indexes KEYS[1] and KEYS[2] each ID in ARGV whose record, in the rest of KEYS, has gone.
var pruneScript = rueidis.NewLuaScript(`#!lua flags=allow-oom
local removed = 0
for i, id in ipairs(ARGV) do
  if redis.call('EXISTS', KEYS[2 + i]) == 0 then
    removed = removed + redis.call('ZREM', KEYS[1], id)
    redis.call('ZREM', KEYS[2], id)
  end
end
return removed`)

// noteTimed remembers that w's kind has an index by time.
func (s *Store) noteTimed(w *store.Write) {
	if _, known := s.timed.Load(w.Kind); !known && !w.Created.IsZero() {
		s.timed.Store(w.Kind, true)
	}
}

// prune leaves what fails to the next run.
func (s *Store) prune(ctx context.Context) {
	for kind := range s.timed.Range {
		for bucket := byte(rand.N(buckets)); ; bucket++ {
			sampled, removed, err := s.pruneBucket(ctx, kind.(store.Kind), bucket) //nolint:forcetypeassert // The set has only kinds.
			if err != nil || removed*staleShare <= sampled {
				break
			}
		}
	}
}

func (s *Store) pruneBucket(ctx context.Context, kind store.Kind, bucket byte) (sampled, removed int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	keys := []string{s.keys.index(kind, byCreated, bucket), s.keys.index(kind, byAttention, bucket)}
	ids, err := s.client.Do(ctx, s.client.B().Zrandmember().Key(keys[0]).Count(pruneSample).Build()).AsStrSlice()
	if err != nil || len(ids) == 0 {
		return 0, 0, err
	}
	for _, id := range ids {
		keys = append(keys, s.keys.key(store.Key{Kind: kind, ID: id}))
	}
	removed, err = pruneScript.Exec(ctx, s.client, keys, ids).AsInt64()
	return int64(len(ids)), removed, err
}
