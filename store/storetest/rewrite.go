package storetest

import (
	"errors"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var rewriteChecks = []check{
	{"RewriteKeepsVersionAndTimes", rewriteKeepsVersionAndTimes},
	{"RewriteRefusesAChangedRecord", rewriteRefusesAChangedRecord},
}

func (s *subject) rewrite(r store.Record, was []byte) bool {
	s.Helper()
	applied, err := store.Rewrite(s.ctx, s.store, r, was)
	require.NoError(s, err)
	return applied
}

// relabelled returns r with other labels, another body and a creation time.
func relabelled(r store.Record) store.Record {
	r.Labels = allLabels
	r.Created = noon
	r.Body = []byte("rewritten")
	return r
}

func rewriteKeepsVersionAndTimes(s *subject) {
	for id, body := range map[string][]byte{"full": []byte("first"), "empty": nil} {
		w := withTTL(withDue(create(id), store.AtOnce), long)
		w.Body = body
		read := s.apply(w)
		s.waitPast(read.Updated)
		w.Expect = w.Version
		renewed := s.apply(withDue(w, long))
		s.waitPast(renewed.Updated)

		applied, err := store.Rewrite(s.ctx, s.store, relabelled(read), read.Body)
		if errors.Is(err, errors.ErrUnsupported) {
			s.holds(renewed)
			return
		}
		require.NoError(s, err)
		require.True(s, applied)
		s.holds(relabelled(renewed))
		s.lists(store.Query{Kind: kind, Labels: allLabels, Newest: true, Overdue: true, OrLater: true, Limit: 10}, []store.Record{relabelled(renewed)})
		// Its holder can still finish it.
		s.apply(update(w))
	}
}

func rewriteRefusesAChangedRecord(s *subject) {
	w := create("a")
	read := s.apply(w)

	w.Expect = w.Version
	w.Body = []byte("the same version with another body")
	stored := s.apply(w)
	require.False(s, s.rewrite(relabelled(read), read.Body))
	s.holds(stored)

	next := update(w)
	next.Body = stored.Body
	newer := s.apply(next)
	require.False(s, s.rewrite(relabelled(stored), stored.Body))
	s.holds(newer)

	expired := s.apply(withTTL(create("expired"), tick))
	s.waitPast(expired.Expires)
	require.False(s, s.rewrite(relabelled(expired), expired.Body))
	s.absent(s.get(expired.Key))

	invalid := relabelled(newer)
	invalid.Caller = "\x00"
	_, err := store.Rewrite(s.ctx, s.store, invalid, newer.Body)
	require.ErrorIs(s, err, store.ErrInvalid)
}
