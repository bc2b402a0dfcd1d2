package api

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTwoHungAccountsLeaveRoomForAThird(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		connections := rapid.IntRange(32, 4096).Draw(t, "connections")
		load := newAccountLoad(connections)
		var releases []func()
		for _, account := range rapid.Permutation([]string{unnamed, "a", "b"}).Draw(t, "accounts") {
			cost := max(callOverhead+bodyCopies*rapid.IntRange(0, maxBody).Draw(t, "body"), load.perConnection)
			for load.take(account, cost) {
				releases = append(releases, func() { load.release(account, cost) })
			}
		}
		require.LessOrEqual(t, load.total, buffered*7/8)
		require.LessOrEqual(t, len(releases), connections*7/8)
		require.True(t, load.take("healthy", load.perConnection))
		require.True(t, load.take("healthy", load.perConnection))

		load.release("healthy", 2*load.perConnection)
		for _, release := range releases {
			release()
		}
		require.Zero(t, load.total)
		require.Empty(t, load.held)
	})
}
