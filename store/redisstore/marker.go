package redisstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// The marker is a key whose value is the store's format and a random name for its data.
//
// A format 1 process reads this key as a record when it starts, so it refuses a store that has it.
var markerKey = store.Key{Kind: "open", ID: "probe"}

const markerPrefix = "format 2 "

var (
	// markScript runs on a full server too, which must not stop a start.
	markScript = rueidis.NewLuaScript("#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]")

	errEmptied = batch.Unusable(errors.New("the server lost idem's records while the store was open, " +
		"by a FLUSHALL or a restart without its data: restore them if you can, and restart idem"))
)

// mark reads the marker, and writes it if there is none.
func (s *Store) mark(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	s.marker, err = markScript.Exec(ctx, s.client, []string{s.keys.key(markerKey)}, []string{markerPrefix + rand.Text()}).ToString()
	if err != nil {
		return s.explain(err)
	}
	if !strings.HasPrefix(s.marker, markerPrefix) {
		return fmt.Errorf("redis: %w: the store is from a newer release: upgrade idem", store.ErrUnreadable)
	}
	return nil
}

// checkMarker stops the store while the server's data is not the data that was opened. Every
// retry would otherwise run again, with no sign that anything was wrong.
func (s *Store) checkMarker(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	marker, err := s.client.Do(ctx, s.client.B().Get().Key(s.keys.key(markerKey)).Build()).ToString()
	if err == nil || rueidis.IsRedisNil(err) {
		s.emptied.Store(marker != s.marker)
	}
}
