package redisstore

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/store"
)

func TestShortlistKeepsTheFirstIDs(t *testing.T) {
	id := rapid.StringMatching("[a-d]{1,2}")
	rapid.Check(t, func(t *rapid.T) {
		list := shortlist{after: id.Draw(t, "after"), size: rapid.IntRange(1, 6).Draw(t, "size")}
		var want []string
		for _, offered := range rapid.SliceOfN(id, 0, 60).Draw(t, "offers") {
			list.offer(offered)
			require.Less(t, len(list.ids), 2*list.size)
			if offered > list.after && !slices.Contains(want, offered) {
				want = append(want, offered)
			}
		}
		slices.Sort(want)
		require.Equal(t, len(want) < list.size, list.candidates().complete)
		require.Equal(t, want[:min(len(want), list.size)], list.ids)
	})
}

func FuzzDecode(f *testing.F) {
	stamp := appendUint48([]byte{format}, 1<<40)
	f.Add(appendValue(stamp, &store.Write{Version: 7, DueIn: time.Second, Labels: store.Labels{State: "s"}, Body: []byte("body")}))
	f.Add([]byte{format})
	f.Add(appendValue(appendUint48([]byte{1}, 1<<40), &store.Write{Version: 7}))
	f.Fuzz(func(t *testing.T, value []byte) {
		r, ok := decode(store.Key{}, value)
		if !ok {
			return
		}
		w := store.Write{Labels: r.Labels, Version: r.Version, Body: r.Body, Created: r.Created, DueIn: store.AtOnce, TTL: time.Hour}
		again, ok := decode(store.Key{}, appendValue(append([]byte{format}, value[updatedAt:versionAt]...), &w))
		require.True(t, ok)
		require.Equal(t, w.At(r.Updated), again)
	})
}
