package sealed_test

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/store/storetest"
)

const secret = "card 4242"

// keys makes a key of each letter, and "none" of a dash.
func keys(t *testing.T, letters string) *sealed.Keys {
	var encoded []string
	for _, letter := range letters {
		if letter == '-' {
			encoded = append(encoded, " None")
			continue
		}
		encoded = append(encoded, base64.StdEncoding.EncodeToString([]byte(strings.Repeat(string(letter), 32)))+"\n")
	}
	k, err := sealed.NewKeys(encoded...)
	require.NoError(t, err)
	return k
}

func memory(t *testing.T) *memstore.Store {
	st := memstore.New(memstore.Config{})
	t.Cleanup(func() { _ = st.Close() })
	return st
}

func write(id string) store.Write {
	return store.Write{Key: store.Key{Kind: "req", ID: id}, Version: store.NewVersion(), Body: []byte(secret)}
}

func put(t *testing.T, st store.Store, w store.Write) {
	_, err := st.Put(t.Context(), w)
	require.NoError(t, err)
}

func get(t *testing.T, st store.Store, id string) store.Record {
	result, err := st.Get(t.Context(), write(id).Key)
	require.NoError(t, err)
	return result.Record
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return sealed.Store(memory(t), keys(t, "a")) })
}

func TestNoBodyIsStoredInTheClear(t *testing.T) {
	plain := memory(t)
	db := sealed.Database(plain, keys(t, "a"))
	put(t, db, write("put"))
	_, err := db.Commit(t.Context(), write("head"), write("also"))
	require.NoError(t, err)
	for _, id := range []string{"put", "head", "also"} {
		assert.NotContains(t, string(get(t, plain, id).Body), secret)
		assert.Equal(t, secret, string(get(t, db, id).Body))
	}
}

func TestWrongKeyOrPlaceIsAnErrorAndNeverAnAbsence(t *testing.T) {
	plain := memory(t)
	put(t, sealed.Store(plain, keys(t, "a")), write("mine"))
	_, err := sealed.Store(plain, keys(t, "b")).Put(t.Context(), write("mine"))
	require.ErrorContains(t, err, "a key that is not given")
	assert.True(t, store.NotWritten(err))

	body := get(t, plain, "mine").Body
	for n := 1; n <= len(body); n++ {
		moved := write(fmt.Sprint("theirs", n))
		moved.Body = body[:n]
		put(t, plain, moved)
		_, err = sealed.Store(plain, keys(t, "a")).Get(t.Context(), moved.Key)
		require.ErrorIs(t, err, store.ErrUnreadable)
	}
}

func TestRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plain := memory(t)
		put(t, plain, write("clear"))
		old, running := write("old"), write("running")
		old.TTL, old.State, running.DueIn = time.Hour, "done", time.Minute
		put(t, sealed.Store(plain, keys(t, "a")), old)
		put(t, sealed.Store(plain, keys(t, "a")), running)
		put(t, sealed.Store(plain, keys(t, "ba")), write("new"))
		before := get(t, sealed.Store(plain, keys(t, "ba")), "old")
		time.Sleep(time.Second)

		for _, want := range []sealed.Tally{{Resealed: 2, Unfinished: 1}, {Unfinished: 1}} {
			tally, err := sealed.Reseal(t.Context(), plain, keys(t, "ba"), "req")
			require.NoError(t, err)
			assert.Equal(t, want, tally)
		}
		rotated := sealed.Store(plain, keys(t, "b"))
		after := get(t, rotated, "old")
		after.Updated = before.Updated
		assert.Equal(t, before, after)
		assert.Equal(t, secret, string(get(t, rotated, "clear").Body))
		assert.NotContains(t, string(get(t, plain, "clear").Body), secret)
	})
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
		tally, err := sealed.Reseal(t.Context(), plain, keys(t, "-a"), "req")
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
		tally, err := sealed.Reseal(t.Context(), plain, keys(t, letters), "req")
		require.NoError(t, err)
		assert.Equal(t, sealed.Tally{Resealed: 200, Unreadable: 1}, tally)
		assert.Equal(t, lost, get(t, plain, "0 lost key"))
	}
}

// This body is like those in users' stores. If this test fails, they no longer open.
func TestStoredFormat(t *testing.T) {
	plain, w := memory(t), write("1")
	w.Body, _ = hex.DecodeString("e12e742568fe7ff57597b3db1c9c4d485c8c3849bdf90e15bee238167c1cbc8f847fb9c30244a8cefa8b4014cecbef70c759d2d67995")
	put(t, plain, w)
	assert.Equal(t, secret, string(get(t, sealed.Store(plain, keys(t, "a")), "1").Body))
}

func TestBadKeysAreNamedAndNotShown(t *testing.T) {
	_, err := sealed.NewKeys()
	require.Error(t, err)
	for _, text := range []string{"", "hunter2", "aHVudGVyMg=="} {
		_, err := sealed.NewKeys(strings.Repeat("A", 43)+"=", text)
		assert.EqualError(t, err, `key 2 is not 32 bytes in base64: make one with "openssl rand -base64 32"`)
	}
}
