package redisstore

import (
	"context"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// clockScript fails on a replica as putScript does, so it shows that a read came from the master.
const clockScript = `#!lua flags=allow-oom
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)`

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, key store.Key) (store.Result, error) {
	if err := s.ready(nil); err != nil {
		return store.Result{}, err
	}
	if s.reads == nil {
		return s.getAndUnindex(ctx, key)
	}
	result, err := s.reads.Get(ctx, key)
	return readable(key, &result, err)
}

// getAndUnindex reads through put.lua, which also drops the index entries of a record that has gone.
func (s *Store) getAndUnindex(ctx context.Context, key store.Key) (store.Result, error) {
	if err := s.ready(key.Validate()); err != nil {
		return store.Result{}, err
	}
	result, err := s.applyOne(ctx, &store.Write{Key: key, Expect: noVersion})
	return readable(key, &result, err)
}

// read is the store's [batch.Read]. It takes far less of the server's time than a script would.
func (s *Store) read(records []*store.Record, bodyLimit int) (time.Time, error) {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	commands := append(make(rueidis.Commands, 0, 1+len(records)), s.client.B().Eval().Script(clockScript).Numkeys(0).Build())
	for _, r := range records {
		key := s.keys.appendKey(make([]byte, 0, len(s.keys)+keyFraming+len(r.ID)), r.Key)
		commands = append(commands, s.client.B().Getrange().Key(rueidis.BinaryString(key)).Start(0).End(int64(bodyLimit)).Build())
	}
	replies := s.client.DoMulti(ctx, commands...)
	now, err := replies[0].ToInt64()
	for i := 0; i < len(records) && err == nil; i++ {
		var value []byte
		value, err = replies[1+i].AsBytes()
		switch {
		case errorCode(err) == "WRONGTYPE":
			records[i].Version, err = noVersion, nil
		case len(value) > bodyLimit:
			records[i].Version = batch.LeftOut
		case len(value) > 0:
			*records[i] = stored(records[i].Key, value)
		}
	}
	if err != nil {
		return time.Time{}, s.explain(err)
	}
	return time.UnixMilli(now), nil
}
