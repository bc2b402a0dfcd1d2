package stripesim_test

import (
	"context"
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
)

func TestFaultsHitInTurn(t *testing.T) {
	c := newClient(t)
	require.NoError(t, c.Script(
		sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusServiceUnavailable},
		sim.Fault{Kind: sim.LoseRequest}, sim.Fault{Kind: sim.Refuse}, sim.Fault{Kind: sim.LoseReply, Times: 2},
	))
	type step struct {
		fault   sim.FaultKind
		ran     bool
		status  int
		charges int
	}
	for i, want := range []step{
		{sim.LoseRequest, false, 0, 0}, {sim.Refuse, false, 429, 0},
		{sim.LoseReply, true, 200, 1}, {sim.LoseReply, false, 200, 1}, {"", false, 200, 1},
	} {
		a, err := c.tryCharge(t.Context())
		if want.fault == sim.LoseRequest || want.fault == sim.LoseReply {
			require.ErrorIs(t, err, io.ErrUnexpectedEOF)
		} else {
			require.Equal(t, want.status, a.status)
		}
		call := c.Calls()[i]
		assert.Equal(t, want, step{call.Fault, call.Ran, call.Status, len(c.Ledger.Charges())})
	}
	assert.Equal(t, http.StatusServiceUnavailable, c.read("pi_1").status)
}

func TestASaved500HidesACharge(t *testing.T) {
	c := newClient(t)
	c.create("earlier", visa)
	require.NoError(t, c.Script(sim.Fault{Kind: sim.SavedError}))
	assert.Equal(t, http.StatusOK, c.create("earlier", visa).status, "a replay passes the fault by")

	first, again := c.create("k", visa), c.create("k", visa)
	assert.Equal(t, []int{500, 500}, []int{first.status, again.status})
	assert.Equal(t, "api_error", again.Error.Type)
	assert.True(t, again.replayed)
	assert.Equal(t, "succeeded", c.read("pi_2").Status)
	assert.Len(t, c.Ledger.Charges(), 2)
}

func TestAHeldCallOutlivesItsClient(t *testing.T) {
	for kind, chargesMeanwhile := range map[sim.FaultKind]int{sim.Hang: 1, sim.Delay: 0} {
		synctest.Test(t, func(t *testing.T) {
			c := newClient(t)
			require.NoError(t, c.Script(sim.Fault{Kind: kind}))
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			_, err := c.tryCharge(ctx)
			require.ErrorIs(t, err, context.DeadlineExceeded)
			assert.Len(t, c.Ledger.Charges(), chargesMeanwhile, kind)

			meanwhile := c.create("k", visa)
			assert.Equal(t, http.StatusConflict, meanwhile.status)
			assert.Equal(t, "idempotency_key_in_use", meanwhile.Error.Code)

			c.Resume()
			assert.True(t, c.create("k", visa).replayed)
			assert.Len(t, c.Ledger.Charges(), 1)
		})
	}
}

func TestAHangAndTheWindowFollowFakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		require.NoError(t, c.Script(sim.Fault{Kind: sim.Hang, For: 24*time.Hour - time.Second}))
		start := c.Clock.Now()
		assert.Equal(t, "succeeded", c.create("k", visa).Status)
		assert.Equal(t, 24*time.Hour-time.Second, c.Clock.Now().Sub(start))
		assert.True(t, c.create("k", visa).replayed)
		time.Sleep(time.Second)
		assert.False(t, c.create("k", visa).replayed)
	})
}

func TestAWrongScriptIsRefusedWhole(t *testing.T) {
	c := newClient(t)
	for cause, fault := range map[string]sim.Fault{
		"not one of": {Kind: "explode"},
		"negative":   {Kind: sim.Hang, Times: -1},
		"status 200": {Kind: sim.Refuse, Status: http.StatusOK},
	} {
		require.ErrorContains(t, c.Script(sim.Fault{Kind: sim.Refuse}, fault), cause)
	}
	assert.Equal(t, http.StatusOK, c.create("k", visa).status)
}
