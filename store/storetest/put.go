package storetest

import (
	"context"
	"strconv"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var putChecks = []check{
	{"Create", createOnce},
	{"UpdateReplacesAll", updateReplacesAll},
	{"UpdateNeedsVersion", updateNeedsVersion},
	{"Renewal", renewal},
	{"LostAcknowledgement", lostAcknowledgement},
	{"AbandonedCall", abandonedCall},
}

var (
	allLabels = labelsOf(labelText)
	noon      = time.Date(2030, time.January, 31, 12, 0, 0, 0, time.UTC)
)

func labelText(n int) string { return "label " + strconv.Itoa(n) }

// rich sets everything in w that is optional.
func rich(w store.Write) store.Write {
	return withCreated(withLabels(withDue(withTTL(w, 2*long), long), allLabels), noon)
}

func createOnce(s *subject) {
	w := rich(create("a"))
	s.absent(s.get(w.Key))
	first := s.apply(w)
	s.holds(first)

	s.waitPast(first.Updated)
	refused := s.put(create("a"))
	s.same(first, refused.Record)
	require.True(s, refused.Now.After(first.Updated), "a refusal carries the present time")
	s.holds(first)

	w.Kind, w.Version = otherKind, store.NewVersion()
	s.holds(s.apply(w))
	s.holds(first)
}

func updateReplacesAll(s *subject) {
	w := rich(create("a"))
	first := s.apply(w)
	s.waitPast(first.Updated)

	bare := update(w)
	bare.Body = nil
	second := s.apply(bare)
	require.True(s, second.Updated.After(first.Updated), "an update moves Updated")
	s.holds(second)

	s.holds(s.apply(rich(update(bare))))
}

func updateNeedsVersion(s *subject) {
	// Neighbours this large are one number to a store that compares floats.
	w := create("a")
	w.Version = 1<<63 - 1
	near := update(w)
	near.Expect--

	s.absent(s.put(update(w)))
	s.absent(s.get(w.Key))

	first := s.apply(w)
	s.same(first, s.put(near).Record)
	second := s.apply(update(w))
	s.same(second, s.put(rich(update(w))).Record)
	s.holds(second)
}

func renewal(s *subject) {
	w := withDue(create("a"), brief)
	first := s.apply(w)
	s.waitPast(first.Due)

	renew := withDue(w, long)
	renew.Expect = w.Version
	s.holds(s.apply(renew))

	// The holder is not fenced by its own renewal, and a late one undoes nothing.
	done := s.apply(update(w))
	s.same(done, s.put(renew).Record)
	s.holds(done)
}

func lostAcknowledgement(s *subject) {
	w := rich(create("a"))
	next := rich(update(w))
	for _, write := range []store.Write{w, next} {
		applied := s.apply(write)
		s.waitPast(applied.Updated)
		s.same(applied, s.put(write).Record)
	}
	last := s.apply(update(next))
	s.same(last, s.put(w).Record)
	s.same(last, s.put(next).Record)
}

// A caller that gives up, before or during a Put, is never told a falsehood and
// can find out what happened.
func abandonedCall(s *subject) {
	const n = 4 * racers
	writes, errs := make([]store.Write, n), make([]error, n)
	s.together(n, func(i int) error {
		ctx, cancel := context.WithCancel(s.ctx)
		if i%4 == 0 {
			cancel()
		} else {
			go cancel()
		}
		writes[i] = create(strconv.Itoa(i))
		_, errs[i] = s.store.Put(ctx, writes[i])
		return nil
	})
	for i, w := range writes {
		switch {
		case errs[i] == nil:
			require.Equal(s, w.Version, s.get(w.Key).Version)
		case store.NotWritten(errs[i]):
			s.absent(s.get(w.Key))
		}
		s.holds(s.apply(w))
	}
}
