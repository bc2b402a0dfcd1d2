package redisstore

import (
	"bytes"
	"context"
	_ "embed" // for the script

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
)

var (
	//go:embed rewrite.lua
	rewriteSource string
	rewriteScript = rueidis.NewLuaScript(rewriteSource)
)

// Rewrite implements [store.Rewriter].
func (s *Store) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	w := r.AsWrite()
	if err := s.ready(w.Validate()); err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	key := s.keys.key(r.Key)
	value, err := s.client.Do(ctx, s.client.B().Get().Key(key).Build()).AsBytes()
	if rueidis.IsRedisNil(err) {
		return false, nil
	} else if err != nil {
		return false, s.explain(err)
	}
	if current, ok := decode(r.Key, value); !ok || current.Version != r.Version || !bytes.Equal(current.Body, was) {
		return false, nil
	}

	if err := s.markBeforeWrite(ctx); err != nil {
		return false, err
	}
	s.noteTimed(&w)
	bucket := bucketOf(r.ID)
	keys := []string{key, s.keys.index(r.Kind, byCreated, bucket), s.keys.index(r.Kind, byAttention, bucket)}
	args := []string{
		string(value[versionAt:dueAt]), string(value[createdAt:]), string(appendContent(nil, &w)), r.ID, string(appendEntry(nil, &w)),
	}
	applied, err := rewriteScript.Exec(ctx, s.client, keys, args).AsBool()
	if err != nil {
		return false, s.explain(err)
	}
	return applied, nil
}
