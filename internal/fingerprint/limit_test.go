package fingerprint

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLargeBodiesWaitForTheirTurn(t *testing.T) {
	defer func(usual chan struct{}) { largeSlots = usual }(largeSlots)
	synctest.Test(t, func(t *testing.T) {
		largeSlots = make(chan struct{}, 1)
		largeSlots <- struct{}{}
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
		freeLargeSlot()
		assert.Equal(t, []int{largeBody - 1, largeBody}, []int{<-done, <-done})
		assert.Empty(t, largeSlots)
	})
}
