package storetest

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/idem/idem/store"
)

// generator draws records and queries from so few values that many of them match.
type generator struct{ *rand.Rand }

func pick[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) time() time.Time { return noon.Add(time.Duration(g.IntN(20)) * time.Second) }

func (g generator) writes(n int) []store.Write {
	writes := make([]store.Write, n)
	for i := range writes {
		w := create(fmt.Sprint(pick(g, "a", "ab", "b"), i))
		w.Kind = pick(g, kind, kind, kind, kind, otherKind)
		w.Labels = labelsOf(func(int) string { return pick(g, "", "x", "x", "y") })
		w.State = pick(g, "", "", "x", "x,y", "y")
		w.Created = pick(g, time.Time{}, g.time(), g.time(), g.time())
		w.DueIn = pick(g, 0, store.AtOnce, store.AtOnce, long)
		w.TTL = pick(g, 0, 0, long, long, tick)
		writes[i] = w
	}
	return writes
}

func (g generator) query() store.Query {
	var never time.Time
	q := store.Query{
		Kind:      kind,
		IDPrefix:  pick(g, "", "", "", "", "a", "ab"),
		Attention: g.IntN(5) == 0,
		Reason:    pick(g, "", "", "", "", "x", "y"),
		Since:     pick(g, never, never, never, g.time()),
		Until:     pick(g, never, never, never, g.time()),
		Newest:    g.IntN(2) == 0,
		Overdue:   g.IntN(3) == 0,
		OrLater:   g.IntN(2) == 0,
		Limit:     1 + g.IntN(20),
	}
	for range g.IntN(3) {
		pick(g, setters...)(&q.Labels, pick(g, "x", "y"))
	}
	return q
}
