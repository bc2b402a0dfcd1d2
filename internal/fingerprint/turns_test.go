package fingerprint

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLargeBodiesWaitForTheirTurn(t *testing.T) {
	defer func(usual chan struct{}) { turns = usual }(turns)
	synctest.Test(t, func(t *testing.T) {
		turns = make(chan struct{}, 1)
		turns <- struct{}{}
		done := make(chan int, 2)
		for _, size := range []int{largeBody - 1, largeBody} {
			go func() {
				_, err := (&Subject{Rules: new(Rules), Body: make([]byte, size)}).Sum()
				assert.NoError(t, err)
				done <- size
			}()
		}
		synctest.Wait()
		assert.Len(t, done, 1)
		endTurn()
		assert.Equal(t, []int{largeBody - 1, largeBody}, []int{<-done, <-done})
		assert.Empty(t, turns)
	})
}
