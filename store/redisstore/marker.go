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

// mark returns the marker, and writes it if there is none.
func (s *Store) mark(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	marker, err := markScript.Exec(ctx, s.client, []string{s.keys.key(markerKey)}, []string{markerPrefix + rand.Text()}).ToString()
	if err != nil {
		return "", s.explain(err)
	}
	if !strings.HasPrefix(marker, markerPrefix) {
		return "", fmt.Errorf("redis: %w: the store is from a newer release: upgrade idem", store.ErrUnreadable)
	}
	return marker, nil
}

// markBeforeWrite marks a store that [OpenUnmarked] found with no marker, since format 1 cannot read what follows.
func (s *Store) markBeforeWrite(ctx context.Context) error {
	if !s.unmarked.Load() {
		return nil
	}
	_, err := s.mark(ctx)
	if err == nil {
		s.unmarked.Store(false)
	}
	return err
}

// readMarker returns "" if there is none.
func (s *Store) readMarker(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	marker, err := s.client.Do(ctx, s.client.B().Get().Key(s.keys.key(markerKey)).Build()).ToString()
	if rueidis.IsRedisNil(err) {
		return "", nil
	}
	return marker, err
}

// checkMarker stops the store while the server's data is not the data that was opened. Every
// retry would otherwise run again, with no sign that anything was wrong.
func (s *Store) checkMarker(ctx context.Context) {
	if marker, err := s.readMarker(ctx); err == nil {
		s.emptied.Store(marker != s.marker)
	}
}
