package redisstore

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/store"
)

func TestShortlistKeepsTheFirstPlaces(t *testing.T) {
	place := rapid.Custom(func(t *rapid.T) store.Cursor {
		return store.Cursor{Due: time.UnixMilli(rapid.Int64Range(0, 3).Draw(t, "due")), ID: rapid.StringMatching("[a-d]").Draw(t, "id")}
	})
	rapid.Check(t, func(t *rapid.T) {
		list := shortlist{after: place.Draw(t, "after"), size: rapid.IntRange(1, 6).Draw(t, "size")}
		var want []store.Cursor
		for _, offered := range rapid.SliceOfN(place, 0, 60).Draw(t, "offers") {
			list.offer(offered)
			require.Less(t, len(list.places), 2*list.size)
			if inOrder(offered, list.after) > 0 && !slices.Contains(want, offered) {
				want = append(want, offered)
			}
		}
		slices.SortFunc(want, inOrder)
		got := list.candidates()
		require.Equal(t, want[:min(len(want), list.size)], got.places)
		require.Equal(t, len(want) < list.size, got.complete)
	})
}

func FuzzDecode(f *testing.F) {
	stamp := appendUint48([]byte{format}, 1<<40)
	f.Add(appendValue(stamp, &store.Write{Version: 7, DueIn: time.Second, Labels: store.Labels{State: "s"}, Body: []byte("body")}))
	f.Add([]byte{format})
	f.Fuzz(func(t *testing.T, value []byte) {
		r, ok := decode(store.Key{}, value)
		if !ok {
			return
		}
		w := store.Write{Labels: r.Labels, Version: r.Version, Body: r.Body, DueIn: store.AtOnce, TTL: time.Hour}
		again, ok := decode(store.Key{}, appendValue(slices.Clone(value[:versionAt]), &w))
		require.True(t, ok)
		require.Equal(t, w.At(r.Updated), again)
	})
}
