package redisstore

import (
	"context"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// clockScript fails on a replica as putScript does, so it vouches for a read.
const clockScript = `#!lua flags=allow-oom
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)`

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	if s.reads == nil {
		return s.getAndTidy(ctx, key)
	}
	result, err := s.reads.Get(ctx, key)
	return readable(key, &result, err)
}

// getAndTidy reads through put.lua, which also drops the index entry of a record that has gone.
func (s *Store) getAndTidy(ctx context.Context, key store.Key) (store.Result, error) {
	if err := s.ready(key.Validate()); err != nil {
		return store.Result{}, err
	}
	result, err := s.applyOne(ctx, &store.Write{Key: key, Expect: noVersion})
	return readable(key, &result, err)
}

// read sets each call's result to what is stored, for far less of the server's time than a script takes.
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
