package memstore_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		st := memstore.New(memstore.Config{})
		t.Cleanup(func() { _ = st.Close() })
		return st
	})
}

func TestFullStoreRefusesAndNeverEvicts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := memstore.New(memstore.Config{MaxBytes: 100_000})
		defer st.Close()
		put := func(id int, expect store.Version) error {
			key := store.Key{Kind: "req", ID: fmt.Sprint(id)}
			_, err := st.Put(t.Context(), store.Write{Key: key, Expect: expect, Version: 1, Body: make([]byte, 1000*(1+expect)), TTL: time.Hour})
			return err
		}
		stored := 0
		for put(stored, 0) == nil {
			stored++
		}
		require.ErrorIs(t, put(stored, 0), store.ErrFull)
		assert.InDelta(t, 100_000, st.Bytes(), 2000)
		assert.NoError(t, put(0, 0), "a replay needs no room")
		assert.NoError(t, put(0, 1), "work under way can finish")

		records, err := st.List(t.Context(), store.Query{Kind: "req", Limit: store.MaxPage})
		require.NoError(t, err)
		assert.Len(t, records, stored)

		time.Sleep(time.Hour + time.Minute)
		assert.Zero(t, st.Bytes())
		assert.NoError(t, put(stored, 0))
	})
}
