package downstream_test

import (
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
)

// beforeASleep returns a time that is d ago by the wall clock, and just now by the monotonic one.
// Package time has no way to make one.
func beforeASleep(d time.Duration) time.Time {
	then := time.Now().Add(-d)
	(*struct{ wall, monotonic int64 })(unsafe.Pointer(&then)).monotonic += int64(d)
	return then
}

func TestPromise9_TimeThatTheMachineSleptCounts(t *testing.T) {
	then := beforeASleep(25 * time.Hour)
	require.Less(t, time.Since(then), time.Hour)

	assert.False(t, new(downstream.Run).MayResend("stripe", "charge", then))
	_, err := (&downstream.Run{Origin: "order-123", Repeat: true, FirstSeen: then}).Key("stripe", "charge")
	assert.ErrorIs(t, err, downstream.ErrWindowPassed)
}
