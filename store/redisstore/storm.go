package redisstore

import (
	"context"
	"slices"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store/internal/batch"
)

// stormSize is the smallest batch that can show a storm of retries.
const stormSize = 4

// clockScript fails on a replica as putScript does, so it vouches for a read.
const clockScript = `#!lua flags=allow-oom
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)`

// applyBatch is apply, except in a storm of retries. While whole batches are
// refused, a plain read answers them for far less of the server's time. The batch
// that ends the storm takes one more round trip.
func (s *Store) applyBatch(calls []*batch.Call) error {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	if len(calls) < stormSize || slices.ContainsFunc(calls, isUpdate) {
		return s.apply(ctx, calls)
	}
	if s.storm.Load() {
		if err := s.read(ctx, calls); err != nil || !slices.ContainsFunc(calls, isNew) {
			return err
		}
	}
	err := s.apply(ctx, calls)
	s.storm.Store(err == nil && !slices.ContainsFunc(calls, isNew))
	return err
}

func isUpdate(c *batch.Call) bool { return c.Head.Expect != 0 }

// isNew reports whether a create met no other writer's record.
func isNew(c *batch.Call) bool { return !c.Result.Found() || c.Result.Version == c.Head.Version }

// read sets each call's result to what is stored.
func (s *Store) read(ctx context.Context, calls []*batch.Call) error {
	keys := make([]string, len(calls))
	for i, c := range calls {
		keys[i] = rueidis.BinaryString(s.keys.appendKey(make([]byte, 0, len(s.keys)+keyFraming+len(c.Head.ID)), c.Head.Key))
	}
	replies := s.client.DoMulti(ctx,
		s.client.B().Mget().Key(keys...).Build(),
		s.client.B().Eval().Script(clockScript).Numkeys(0).Build())
	values, err := replies[0].ToArray()
	if err != nil {
		return s.explain(err)
	}
	now, err := replies[1].ToMessage()
	if err != nil {
		return s.explain(err)
	}
	return setResults(calls, append(values, now))
}
