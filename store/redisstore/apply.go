package redisstore

import (
	"context"
	_ "embed" // for the scripts
	"fmt"
	"strconv"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	// noVersion is expected by a read, as no record has it. In a result it marks a
	// record that cannot be read.
	noVersion store.Version = -1

	// The usual sizes of a key less its prefix and ID, and of a write less its body.
	keyFraming, valueFraming = 24, 128
)

var (
	//go:embed put.lua
	putSource string

	// Redis takes a script with a #! line for a write. It refuses one on a replica
	// and, unless allow-oom is set, when memory is full, before any of it runs.
	putScript     = rueidis.NewLuaScript("#!lua\n" + putSource)
	updatesScript = rueidis.NewLuaScript("#!lua flags=allow-oom\n" + putSource)
)

// apply makes the calls in one round trip and sets their results. If the server is
// full it only reads for a create, whose result may then be absent.
func (s *Store) apply(ctx context.Context, calls []*batch.Call) error {
	keys, args := s.arguments(calls)
	replies, err := putScript.Exec(ctx, s.client, keys, args).ToArray()
	if errorCode(err) == "OOM" {
		for i, c := range calls {
			if c.First.Expect == 0 {
				args[i] = string(appendVersion(nil, noVersion))
			}
		}
		replies, err = updatesScript.Exec(ctx, s.client, keys, args).ToArray()
	}
	if errorCode(err) == "CROSSSLOT" && len(calls) > 1 {
		// The server is sharded behind one address. The batch is tried again in parts.
		s.sharded.Store(true)
		return fmt.Errorf("redis: %w: %w", batch.ErrRolledBack, err)
	}
	if err != nil {
		return s.explain(err)
	}
	return setResults(calls, replies)
}

// arguments returns put.lua's KEYS and ARGV, which share one buffer.
func (s *Store) arguments(calls []*batch.Call) (keys, args []string) {
	const keysEach, argsEach = 4, 3
	n, size := len(calls), 0
	for _, c := range calls {
		size += (keysEach-1)*(len(s.keys)+keyFraming) + len(c.First.ID) + valueFraming + len(c.First.Body)
	}
	buffer := make([]byte, 0, size)
	take := func(filled []byte) string {
		buffer = filled[len(filled):]
		return rueidis.BinaryString(filled)
	}
	keys, args = make([]string, keysEach*n), make([]string, argsEach*n, argsEach*n+1)
	for i, c := range calls {
		w := &c.First
		bucket := bucketOf(w.ID)
		keys[i] = take(s.keys.appendKey(buffer, w.Key))
		keys[n+i] = keys[i][:len(keys[i])-len(w.ID)]
		keys[2*n+i] = take(s.keys.appendIndex(buffer, w.Kind, byCreated, bucket))
		keys[3*n+i] = take(s.keys.appendIndex(buffer, w.Kind, byAttention, bucket))
		if w.Expect != 0 {
			args[i] = take(appendVersion(buffer, w.Expect))
		}
		args[n+i] = take(appendValue(buffer, w))
		args[2*n+i] = take(appendEntry(buffer, w))
	}
	return keys, append(args, strconv.Itoa(batch.BodyLimit(calls)))
}

// appendEntry adds what the scripts need to index w: its creation time, after a + if it has a State.
func appendEntry(dst []byte, w *store.Write) []byte {
	if w.State != "" {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, createdScore(w.Created), 10)
}

func setResults(calls []*batch.Call, replies []rueidis.RedisMessage) error {
	if len(replies) != len(calls)+1 {
		return fmt.Errorf("redis: %d calls got a reply of %d parts", len(calls), len(replies))
	}
	now, err := replies[len(calls)].ToInt64()
	if err != nil {
		return fmt.Errorf("redis: reading the time: %w", err)
	}
	for i, c := range calls {
		c.Result = store.Result{Now: time.UnixMilli(now)}
		reply := &replies[i]
		switch {
		case reply.IsInt64():
			c.Result.Record = written(&c.First, now)
		case reply.IsArray():
			c.Result.Version = batch.LeftOut
		case !reply.IsNil():
			value, _ := reply.AsBytes() // Anything else is unreadable too.
			c.Result.Record = stored(c.First.Key, value)
		}
	}
	return nil
}

// stored decodes a value, and marks it if it is unreadable.
func stored(key store.Key, value []byte) store.Record {
	if record, ok := decode(key, value); ok {
		return record
	}
	return store.Record{Version: noVersion}
}

// readable turns the mark of an unreadable record into an error for its own call
// alone.
func readable(key store.Key, result *store.Result, err error) (store.Result, error) {
	if result.Version == noVersion {
		return store.Result{}, fmt.Errorf("redis: %w: %q is damaged, or from a newer release of idem", store.ErrUnreadable, key)
	}
	return *result, err
}
