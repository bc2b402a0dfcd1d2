package order

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
)

// run pays as one run of a guarded request does, and returns its hold.
func (f *fixture) run(token int64, state provider.State) Hold {
	f.do(Guarded{Input: Pay{request(false)}, Target: Target{ID: f.order.ID}, Hold: Hold{Token: token}, Lease: time.Minute})
	if f.sent != nil {
		f.answer(succeeded, paymentIs(state))
	}
	holds := f.order.Record.Holds
	return holds[len(holds)-1]
}

func TestRollbackNeedsAttentionOnlyWhileNoRunHasCommitted(t *testing.T) {
	type end struct {
		run         int
		transaction Transaction
	}
	for name, row := range map[string]struct {
		state   provider.State
		ends    []end
		flagged bool
	}{
		"it commits":                  {"succeeded", []end{{0, Committed}}, false},
		"it has no transaction":       {"succeeded", []end{{0, NoTransaction}}, false},
		"it rolls back":               {"succeeded", []end{{0, RolledBack}}, true},
		"no money moved":              {"failed", []end{{0, RolledBack}}, false},
		"a later run commits":         {"succeeded", []end{{0, RolledBack}, {1, Committed}}, false},
		"the later run ends first":    {"succeeded", []end{{1, Committed}, {0, RolledBack}}, false},
		"a later run commits nothing": {"succeeded", []end{{0, RolledBack}, {1, NoTransaction}}, true},
		"only a repeat rolls back":    {"succeeded", []end{{0, NoTransaction}, {1, RolledBack}}, false},
	} {
		f := newFixture(t, stripeLike)
		holds := []Hold{f.run(1, row.state), f.run(2, row.state)}
		for _, e := range row.ends {
			f.do(EndHold{Hold: holds[e.run], Transaction: e.transaction})
		}
		assert.Equal(t, row.flagged, f.payment().Attention == ReasonRolledBack, name)
	}
}

func TestHoldLastsWhileAnyRunRenewsIt(t *testing.T) {
	f := newFixture(t, stripeLike)
	first, second := f.run(1, "succeeded"), f.run(2, "succeeded")
	f.now = f.now.Add(time.Second)
	f.do(RenewHold{Token: 1, Lease: time.Minute})
	f.do(EndHold{Hold: second})
	require.Equal(t, f.now.Add(time.Minute), f.order.Record.HeldUntil())
	f.do(EndHold{Hold: first})
	assert.Zero(t, f.order.Record.HeldUntil())
}

func TestLaterCommitClearsARollbackOnlyIfTheSuccessEventIsStillToCome(t *testing.T) {
	for _, comesAgain := range []bool{true, false} {
		f := newFixture(t, stripeLike)
		f.do(EndHold{Hold: f.run(1, "succeeded"), Transaction: RolledBack})
		second := f.run(2, "succeeded")
		require.Equal(t, f.events[0].ID, second.SuccessEvent)
		f.do(EndHold{Hold: second, Transaction: Committed, EventWillComeAgain: comesAgain})
		assert.Equal(t, comesAgain, f.payment().Attention == "")
	}
}

func TestCommitAfterTheHoldHasLapsedKeepsTheRollbackFlag(t *testing.T) {
	f := newFixture(t, stripeLike)
	stalled := f.run(1, "succeeded")
	f.do(EndHold{Hold: stalled, Transaction: RolledBack})
	f.do(EndHold{Hold: stalled, Transaction: Committed})
	assert.Equal(t, ReasonRolledBack, f.payment().Attention)
}
