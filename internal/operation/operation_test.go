package operation

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
)

func TestWindowOpensWithTheFirstTryThatMayHaveRun(t *testing.T) {
	began := time.Now()
	weekLater := began.Add(7 * 24 * time.Hour)
	var op Operation
	op.Begin(began, time.Second)
	op.NotRun++
	op.Begin(weekLater, time.Second)
	assert.Equal(t, weekLater, op.First)

	op.Begin(weekLater.Add(time.Hour), time.Second)
	assert.Equal(t, weekLater, op.First)
}

func TestAWithheldCallKeepsItsCode(t *testing.T) {
	reply := Reply{Result: provider.Result{Outcome: provider.Rejected}}
	assert.Equal(t, "unreachable", reply.Failure().Code)
	reply.Code = "PAYER_ACTION_REQUIRED"
	assert.Equal(t, "PAYER_ACTION_REQUIRED", reply.Failure().Code)
}

func TestStallBeforeAReadDoesNotMoveTheClockOn(t *testing.T) {
	now := time.Now()
	clock := Clock{Now: now, ReadAt: now.Add(-24 * time.Hour), AnsweredAt: now}
	assert.WithinDuration(t, now, clock.Advanced().Now, time.Hour)
}
