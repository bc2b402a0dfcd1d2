package redisstore

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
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

// read is the store's [batch.Read]. It takes far less of the server's time than a script would.
func (s *Store) read(records []*store.Record) (time.Time, error) {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	keys := make([]string, len(records))
	for i, r := range records {
		keys[i] = rueidis.BinaryString(s.keys.appendKey(make([]byte, 0, len(s.keys)+keyFraming+len(r.ID)), r.Key))
	}
	replies := s.client.DoMulti(ctx,
		s.client.B().Eval().Script(clockScript).Numkeys(0).Build(),
		s.client.B().Mget().Key(keys...).Build())
	now, clockErr := replies[0].ToInt64()
	values, valuesErr := replies[1].ToArray()
	if err := cmp.Or(clockErr, valuesErr); err != nil {
		return time.Time{}, s.explain(err)
	}
	if len(values) != len(records) {
		return time.Time{}, fmt.Errorf("redis: %d keys got %d values", len(records), len(values))
	}
	for i, r := range records {
		*r = stored(r.Key, &values[i])
	}
	return time.UnixMilli(now), nil
}
