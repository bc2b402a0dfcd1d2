package sealed_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/sealed"
)

func reseal(t *testing.T, st store.Store, letters string, kinds ...store.Kind) sealed.Tally {
	tally, err := sealed.Reseal(t.Context(), st, keys(t, letters), kinds...)
	require.NoError(t, err)
	return tally
}

func TestResealChangesNothingThatAReaderSees(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plain := memory(t)
		inClear, finished, running := labelled("clear", "ann"), labelled("finished", "bob"), labelled("running", "cy")
		finished.TTL = time.Hour
		running.DueIn = time.Minute
		put(t, plain, inClear)
		put(t, sealed.Store(plain, keys(t, "a")), finished)
		put(t, sealed.Store(plain, keys(t, "a")), running)
		put(t, sealed.Store(plain, keys(t, "ba")), write("new"))
		before := list(t, sealed.Store(plain, keys(t, "ba")), store.Query{})
		time.Sleep(time.Second)

		assert.Equal(t, sealed.Tally{Resealed: 3}, reseal(t, plain, "ba"))
		assert.Equal(t, sealed.Tally{}, reseal(t, plain, "ba"))
		assert.Equal(t, before, list(t, sealed.Store(plain, keys(t, "b")), store.Query{}))
		assert.NotContains(t, string(get(t, plain, "clear").Body), secret)
		assert.NotContains(t, get(t, plain, "clear").Caller, "ann")

		assert.Equal(t, sealed.Tally{Resealed: 4}, reseal(t, plain, "-b"))
		assert.Equal(t, before, list(t, plain, store.Query{}))
	})
}

func TestResealCoversEveryKindWhicheverAreNamed(t *testing.T) {
	stored := []store.Kind{"req", "pay", "payabcdefghij", "signout"}
	for name, run := range map[string]func(*memstore.Store) sealed.Tally{
		"none":                   func(plain *memstore.Store) sealed.Tally { return reseal(t, plain, "ba") },
		"some":                   func(plain *memstore.Store) sealed.Tally { return reseal(t, plain, "ba", "pay", "order") },
		"given the sealed store": func(plain *memstore.Store) sealed.Tally { return reseal(t, sealed.Store(plain, keys(t, "ba")), "ba") },
	} {
		plain := memory(t)
		for _, kind := range stored {
			w := write("1")
			w.Kind = kind
			put(t, sealed.Store(plain, keys(t, "a")), w)
		}
		assert.Equal(t, sealed.Tally{Resealed: int64(len(stored))}, run(plain), name)
		for _, kind := range stored {
			_, err := sealed.Store(plain, keys(t, "b")).Get(t.Context(), store.Key{Kind: kind, ID: "1"})
			assert.NoError(t, err, name)
		}
	}
}

func TestResealOnAStoreOfThreeMethods(t *testing.T) {
	own := struct{ store.Store }{memory(t)}
	running := write("running")
	running.DueIn = time.Hour
	put(t, sealed.Store(own, keys(t, "a")), write("finished"))
	put(t, sealed.Store(own, keys(t, "a")), running)
	for _, kind := range []store.Kind{claim.EffectsKind, backfill.Kind, "mine"} {
		w := write("1")
		w.Kind = kind
		put(t, sealed.Store(own, keys(t, "a")), w)
	}

	assert.Equal(t, sealed.Tally{Resealed: 4, Unfinished: 1}, reseal(t, own, "ba", "mine"))
	assert.Equal(t, secret, string(get(t, sealed.Store(own, keys(t, "b")), "finished").Body))
}

// interrupted is a store in which something else happens just before each rewrite.
type interrupted struct {
	*memstore.Store
	meanwhile func()
}

func (s interrupted) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	s.meanwhile()
	return s.Store.Rewrite(ctx, r, was)
}

func TestResealUndoesNoWriteOfARunningServer(t *testing.T) {
	for letters, want := range map[string]sealed.Tally{"ba": {}, "ab": {Unfinished: 1}} {
		plain := memory(t)
		w := write("running")
		w.DueIn = time.Minute
		put(t, sealed.Store(plain, keys(t, "a")), w)

		w.Expect = w.Version
		w.Body = []byte("renewed")
		server := sealed.Store(plain, keys(t, letters))
		renew := func() {
			_, err := server.Put(t.Context(), w)
			assert.NoError(t, err)
		}
		assert.Equal(t, want, reseal(t, interrupted{plain, renew}, "ba"), "beside a server with the keys %s", letters)
		assert.Equal(t, "renewed", string(get(t, server, "running").Body))
	}
}

func TestEncryptionGoesOnAndOffOneInstanceAtATime(t *testing.T) {
	plain := memory(t)
	steps := []store.Store{plain, sealed.Store(plain, keys(t, "-a")), sealed.Store(plain, keys(t, "a-"))}
	for i := range len(steps) - 1 {
		put(t, steps[i], write(fmt.Sprint("up", i)))
		put(t, steps[i+1], write(fmt.Sprint("down", i)))
		assert.Equal(t, secret, string(get(t, steps[i+1], fmt.Sprint("up", i)).Body))
		assert.Equal(t, secret, string(get(t, steps[i], fmt.Sprint("down", i)).Body))
	}
	assert.NotContains(t, string(get(t, plain, "down1").Body), secret)

	for _, want := range []sealed.Tally{{Resealed: 1}, {}} {
		tally, err := sealed.Reseal(t.Context(), plain, keys(t, "-a"))
		require.NoError(t, err)
		assert.Equal(t, want, tally)
	}
	assert.Equal(t, secret, string(get(t, plain, "down1").Body))
}

func TestResealGoesOnPastAnUnreadableRecord(t *testing.T) {
	for _, letters := range []string{"ba", "-a"} {
		plain := memory(t)
		put(t, sealed.Store(plain, keys(t, "x")), write("0 lost key"))
		lost := get(t, plain, "0 lost key")
		for i := range 200 {
			put(t, sealed.Store(plain, keys(t, "a")), write(fmt.Sprint(i+1)))
		}
		tally, err := sealed.Reseal(t.Context(), plain, keys(t, letters))
		require.NoError(t, err)
		assert.Equal(t, sealed.Tally{Resealed: 200, Unreadable: 1}, tally)
		assert.Equal(t, lost, get(t, plain, "0 lost key"))
	}
}
