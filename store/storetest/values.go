package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

var valueChecks = []check{
	{"Bodies", bodies},
	{"LargeBodiesTogether", largeBodiesTogether},
	{"OddText", oddText},
	{"KindAndIDNeverMerge", kindAndIDNeverMerge},
	{"InvalidFailsAlone", invalidFailsAlone},
}

// noise returns n bytes that do not compress, the same for the same n.
func noise(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b) // never fails
	return b
}

// longest is text of the greatest length that does not compress.
func longest() string {
	b := noise(store.MaxText)
	for i := range b {
		b[i] = '!' + b[i]%94
	}
	return string(b)
}

// oddTexts are all different, though some pattern language, collation or type
// conversion would confuse them.
var oddTexts = []string{
	"a", "A", "a ", " a", "ab", "aB", "a.b", "a:b", "a/b", "a\nb", "a\x01", "a\x7f",
	"%", "a%", "a%b", "_", "a_", "a_b", "*", "a*", "?", "a?", "[a]", "[", "^a", `\`, `a\`, `a\%`,
	"'", "a'b", `"`, "a,b", "{a}", "{a}b", "{}", "{", "$1", "NULL",
	"1", "01", "1.0", "1e0", "-1",
	"\u00e9", "e\u0301", "\u00df", "ss", "\u00ff", "支払い", "支", "\uffff", "💸", "\U0010ffff", "\U0010ffffz",
	longest(), longest()[:store.MaxText-1] + " ",
}

func bodies(s *subject) {
	for i, body := range [][]byte{nil, {}, {0}, []byte("007"), []byte("\xff\x00\r\n'"), noise(4096), noise(9 << 20)} {
		w := create(strconv.Itoa(i))
		w.Body = body
		stored := s.apply(w)
		s.holds(stored)
		s.same(stored, s.put(create(w.ID)).Record)
		s.holds(s.apply(update(w)))
	}
}

func largeBodiesTogether(s *subject) {
	var all []store.Record
	for i := range racers / 2 {
		w := create(strconv.Itoa(i))
		w.Body = noise(1 + i%3*300<<10)
		all = append(all, s.apply(w))
	}
	s.together(racers, func(i int) error {
		want, other := all[i%len(all)], all[(i+1)%len(all)]
		refused, putErr := s.store.Put(s.ctx, create(want.ID))
		read, getErr := s.store.Get(s.ctx, want.Key)
		both, allErr := store.GetAll(s.ctx, s.store, other.Key, want.Key)
		if err := errors.Join(putErr, getErr, allErr); err != nil {
			return err
		}
		for _, got := range []store.Result{refused, read, both[1]} {
			if got.Version != want.Version || !bytes.Equal(got.Body, want.Body) {
				return fmt.Errorf("%q has version %d and %d bytes, and not %d and %d", want.Key, got.Version, len(got.Body), want.Version, len(want.Body))
			}
		}
		return nil
	})
}

func oddText(s *subject) {
	var all []store.Record
	for _, text := range oddTexts {
		all = append(all, s.apply(withLabels(create(text), labelsOf(func(int) string { return text }))))
	}
	for i, text := range oddTexts {
		s.holds(all[i])
		for _, labels := range eachLabel(func(int) string { return text }) {
			s.lists(store.Query{Kind: kind, Labels: labels, Limit: store.MaxPage}, all)
		}
		s.lists(store.Query{Kind: kind, IDPrefix: text, Limit: store.MaxPage}, all)
	}
	s.lists(store.Query{Kind: kind, Limit: 7}, all)
}

func kindAndIDNeverMerge(s *subject) {
	var all []store.Record
	for _, key := range []store.Key{{Kind: "a", ID: "bc"}, {Kind: "ab", ID: "c"}, {Kind: "a", ID: "b:c"}, {Kind: "abcdefghijklmnop", ID: "c"}} {
		w := create("")
		w.Key = key
		all = append(all, s.apply(w))
	}
	for _, r := range all {
		s.holds(r)
		s.lists(store.Query{Kind: r.Kind, Limit: 10}, all)
	}
}

func invalidWrites() []store.Write {
	var writes []store.Write
	add := func(spoil func(*store.Write)) {
		w := create("invalid")
		spoil(&w)
		writes = append(writes, w)
	}
	for _, text := range []string{"a\x00b", "a\xff", strings.Repeat("a", store.MaxText+1)} {
		add(func(w *store.Write) { w.ID = text })
		for _, set := range setters {
			add(func(w *store.Write) { set(&w.Labels, text) })
		}
	}
	for _, k := range []store.Kind{"", "Test", "a:b", "abcdefghijklmnopq"} {
		add(func(w *store.Write) { w.Kind = k })
	}
	add(func(w *store.Write) { w.ID = "" })
	add(func(w *store.Write) { w.Version = 0 })
	add(func(w *store.Write) { w.Version = -1 })
	add(func(w *store.Write) { w.Expect = -1 })
	add(func(w *store.Write) { w.TTL = -1 })
	add(func(w *store.Write) { w.Created = time.Unix(-1, 0) })
	add(func(w *store.Write) { w.Created = noon.AddDate(500, 0, 0) })
	return writes
}

func invalidFailsAlone(s *subject) {
	invalid := invalidWrites()
	errs, valid := make([]error, len(invalid)), make([]store.Result, len(invalid))
	s.together(2*len(invalid), func(i int) (err error) {
		if i%2 == 0 {
			_, errs[i/2] = s.store.Put(s.ctx, invalid[i/2])
			return nil
		}
		valid[i/2], err = s.store.Put(s.ctx, create(fmt.Sprint("valid ", i)))
		return err
	})
	var all []store.Record
	for i, w := range invalid {
		require.ErrorIs(s, errs[i], store.ErrInvalid, "invalid write %d", i)
		if w.Key.Validate() != nil {
			_, err := s.store.Get(s.ctx, w.Key)
			require.ErrorIs(s, err, store.ErrInvalid, "Get of %.40q", w.Key)
		}
		require.True(s, valid[i].Found(), "a valid write beside invalid ones")
		all = append(all, valid[i].Record)
	}
	s.lists(store.Query{Kind: kind, Limit: store.MaxPage}, all)
}
