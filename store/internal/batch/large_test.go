package batch

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/store"
)

func TestFewLargeBodiesAreReadAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := make([]byte, largestShared+1)
		var reading, queries atomic.Int32
		reader := NewReader(1, func(records []*store.Record, bodyLimit int) (time.Time, error) {
			queries.Add(1)
			for _, r := range records {
				r.Version = LeftOut
				if len(large) <= bodyLimit {
					r.Version, r.Body = 7, large
					assert.LessOrEqual(t, reading.Add(1), int32(1+largeAtOnce))
					defer reading.Add(-1)
				}
			}
			time.Sleep(time.Millisecond)
			return time.Now(), nil
		})
		defer reader.Close()

		const readers = 50
		var callers sync.WaitGroup
		for i := range readers {
			callers.Go(func() {
				got, err := reader.Get(t.Context(), create(strconv.Itoa(i)).Key)
				assert.NoError(t, err)
				assert.Len(t, got.Body, len(large))
			})
		}
		callers.Wait()
		assert.EqualValues(t, readers+1, queries.Load(), "one batch, and each call alone")
	})
}
