package inbox

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// The resource keeps only a summary, so this holds it against the whole history.
func TestStalenessDoesNotDependOnTheOrderOfArrival(t *testing.T) {
	ranks := map[string]int{"draft": 1, "active": 2, "paused": 2, "ended": 3}
	positions := rapid.Custom(func(t *rapid.T) position {
		state := rapid.SampledFrom([]string{"", "draft", "active", "paused", "ended"}).Draw(t, "state")
		return position{At: time.Unix(rapid.Int64Range(1, 4).Draw(t, "second"), 0), State: state, Rank: ranks[state]}
	})
	rapid.Check(t, func(t *rapid.T) {
		history := rapid.SliceOfN(positions, 1, 12).Draw(t, "history")
		var r resource
		var reports []report
		for _, p := range history {
			reports = append(reports, report{Position: p, First: r.observe(p)})
			r.observeType("updated", p.At)
		}

		freshReports := 0
		for _, e := range reports {
			p := e.Position
			left := p.State != "" && slices.ContainsFunc(history, func(other position) bool {
				later := other.At.After(p.At) || other.At.Equal(p.At) && other.Rank > p.Rank
				return later && other.State != "" && other.State != p.State
			})
			superseded := !e.First && slices.ContainsFunc(history, func(other position) bool { return other.At.After(p.At) })
			_, stale := r.judge("updated", e)
			require.Equal(t, left || superseded, stale, "%+v", e)
			if !stale {
				freshReports++
			}
		}
		require.Positive(t, freshReports)
		require.False(t, r.hasLeft(r.Latest))
		require.Less(t, len(r.Former), len(ranks))
	})
}

func TestRanksOfTheTwoFormatsAreComparedOnlyWithoutTimes(t *testing.T) {
	at := time.Unix(1, 0)
	require.False(t, position{At: at, Rank: 6}.before(position{At: at, OldRank: 7}))
	require.True(t, position{At: at, OldRank: 5}.before(position{At: at, OldRank: 7}))
	require.True(t, position{OldRank: 2}.before(position{At: at, Rank: 3}))
}
