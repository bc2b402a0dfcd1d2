package redisstore

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/rueidis"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

// entriesEach is how many entries one round reads of each bucket. Records are spread evenly, so
// a round yields more than the largest page.
const entriesEach = 16

var (
	//go:embed range.lua
	rangeSource string
	rangeScript = rueidis.NewLuaScript(rangeSource)
)

// indexRange is the part of an index that a listing still has to read.
type indexRange struct {
	index index
	// args are those of range.lua.
	args     []string
	position func(rueidis.ZScore) store.Cursor
	compare  func(a, b store.Cursor) int
	// after is the listing's cursor, unless it is at its start.
	after *store.Cursor
}

// readDue finds the candidates of a listing by due time.
func (s *Store) readDue(ctx context.Context, q *store.Query) (candidates, error) {
	last := "now"
	if q.OrLater {
		last = "+inf"
	}
	return s.readRange(ctx, q.Kind, &indexRange{
		index: byDue,
		args:  []string{strconv.FormatInt(q.After.Due.UnixMilli(), 10), last, strconv.Itoa(entriesEach)},
		position: func(entry rueidis.ZScore) store.Cursor {
			return store.Cursor{Due: time.UnixMilli(int64(entry.Score)), ID: s.keys.parse(entry.Member).ID}
		},
		compare: func(a, b store.Cursor) int { return cmp.Or(a.Due.Compare(b.Due), strings.Compare(a.ID, b.ID)) },
		after:   &q.After,
	})
}

// readNewest finds the candidates of a listing by creation time.
func (s *Store) readNewest(ctx context.Context, q *store.Query) (candidates, error) {
	r := &indexRange{
		index: byCreated,
		position: func(entry rueidis.ZScore) store.Cursor {
			return store.Cursor{Created: createdTime(int64(entry.Score)), ID: entry.Member}
		},
		compare: func(a, b store.Cursor) int { return cmp.Or(b.Created.Compare(a.Created), strings.Compare(b.ID, a.ID)) },
	}
	if needsAttention(q) {
		r.index = byAttention
	}
	first := "+inf"
	if !q.Until.IsZero() {
		first = strconv.FormatInt(q.Until.UnixMicro(), 10)
	}
	if !q.After.Created.IsZero() && (q.Until.IsZero() || !q.After.Created.After(q.Until)) {
		first = strconv.FormatInt(q.After.Created.UnixMicro(), 10)
		r.after = &q.After
	}
	r.args = []string{first, strconv.FormatInt(max(createdScore(q.Since), 1), 10), strconv.Itoa(entriesEach), "REV"}
	return s.readRange(ctx, q.Kind, r)
}

func needsAttention(q *store.Query) bool { return q.Attention || q.Reason != "" || q.State != "" }

// readRange merges the next entries of every bucket, as far as none can be missing.
func (s *Store) readRange(ctx context.Context, kind store.Kind, r *indexRange) (candidates, error) {
	var mu sync.Mutex
	var positions []store.Cursor
	// ends has the last entry that was read of each bucket that may have more.
	var ends []store.Cursor
	err := s.eachBucket(ctx, func(ctx context.Context, bucket byte) error {
		ties, beyond, err := parseRange(rangeScript.Exec(ctx, s.client, []string{s.keys.index(kind, r.index, bucket)}, r.args))
		mu.Lock()
		defer mu.Unlock()
		for _, entry := range slices.Concat(ties, beyond) {
			positions = append(positions, r.position(entry))
		}
		if len(beyond) == entriesEach {
			ends = append(ends, positions[len(positions)-1])
		}
		return err
	})
	if r.after != nil {
		positions = slices.DeleteFunc(positions, func(p store.Cursor) bool { return r.compare(p, *r.after) <= 0 })
	}
	if len(ends) > 0 {
		end := slices.MinFunc(ends, r.compare)
		positions = slices.DeleteFunc(positions, func(p store.Cursor) bool { return r.compare(p, end) > 0 })
	}
	slices.SortFunc(positions, r.compare)
	return candidates{positions: positions, complete: len(ends) == 0}, err
}

func parseRange(reply rueidis.RedisResult) (ties, beyond []rueidis.ZScore, err error) {
	parts, err := reply.ToArray()
	if err != nil {
		return nil, nil, err
	}
	if len(parts) != 2 {
		return nil, nil, fmt.Errorf("an index's range came in %d parts", len(parts))
	}
	ties, tiesErr := parts[0].AsZScores()
	beyond, beyondErr := parts[1].AsZScores()
	return ties, beyond, cmp.Or(tiesErr, beyondErr)
}

// eachBucket calls read for every bucket, several at once, each with a time limit.
func (s *Store) eachBucket(ctx context.Context, read func(ctx context.Context, bucket byte) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for bucket := range buckets {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, replyTimeout)
			defer cancel()
			return read(ctx, byte(bucket))
		})
	}
	if err := group.Wait(); err != nil {
		return s.explain(err)
	}
	return nil
}
