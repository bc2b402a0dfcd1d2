package budget

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestUnfinishedUploadsLeaveRoomForSmallCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const limit = 128 << 20
		b := New(limit)
		step := rapid.SampledFrom([]int{4 << 10, 32 << 10, 1 << 20}).Draw(t, "step")
		for _, size := range rapid.SliceOfN(rapid.SampledFrom([]int{64 << 10, 256 << 10, 1 << 20, 16 << 20}), 256, 256).Draw(t, "uploads") {
			upload := b.Share()
			for size > 0 && upload.Take(step) {
				size -= step
			}
		}
		require.LessOrEqual(t, b.Used(), int64(limit))
		for range 16 {
			call := b.Share()
			require.True(t, call.Take(48<<10))
		}
	})
}

func TestTheLargestShareFitsBesideASmallOne(t *testing.T) {
	b := New(16 << 20)
	small, large := b.Share(), b.Share()
	require.True(t, small.Take(16<<10))
	require.True(t, large.Take(15<<20))
	require.False(t, large.Take(1<<20))
	large.Release()
	small.Release()
	require.Zero(t, b.Used())
}
