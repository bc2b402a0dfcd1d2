package sealed_test

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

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
	_, err := db.Commit(t.Context(), write("first"), write("also"))
	require.NoError(t, err)
	for _, id := range []string{"put", "first", "also"} {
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

// This body is like those in users' stores. If this test fails, they no longer open.
func TestStoredFormat(t *testing.T) {
	plain, w := memory(t), write("1")
	w.Body, _ = hex.DecodeString("e12e742568fe7ff57597b3db1c9c4d485c8c3849bdf90e15bee238167c1cbc8f847fb9c30244a8cefa8b4014cecbef70c759d2d67995")
	put(t, plain, w)
	assert.Equal(t, secret, string(get(t, sealed.Store(plain, keys(t, "a")), "1").Body))
}

func TestLargeBodiesAreCompressed(t *testing.T) {
	plain := memory(t)
	st := sealed.Store(plain, keys(t, "a"))
	noise := make([]byte, 4096)
	rand.Read(noise)
	for id, tc := range map[string]struct {
		body []byte
		most int
	}{
		"text":  {[]byte(strings.Repeat(`{"sku":"tea","amount":1999},`, 150)), 200},
		"noise": {noise, len(noise) + 50},
	} {
		w := write(id)
		w.Body = tc.body
		put(t, st, w)
		assert.LessOrEqual(t, len(get(t, plain, id).Body), tc.most, id)
		assert.Equal(t, tc.body, get(t, st, id).Body, id)
	}
}

func TestBadKeysAreNamedAndNotShown(t *testing.T) {
	_, err := sealed.NewKeys()
	require.Error(t, err)
	for _, text := range []string{"", "hunter2", "aHVudGVyMg=="} {
		_, err := sealed.NewKeys(strings.Repeat("A", 43)+"=", text)
		assert.EqualError(t, err, `key 2 is not 32 bytes in base64: make one with "openssl rand -base64 32"`)
	}
}
