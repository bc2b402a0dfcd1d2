package order

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

func TestStatusFollowsFromUpdates(t *testing.T) {
	type states = []provider.State
	for _, row := range []struct {
		updates states
		status  Status
		reasons []Reason
	}{
		{states{"pending"}, Pending, nil},
		{states{"succeeded"}, Succeeded, nil},
		{states{"failed"}, Failed, nil},
		{states{"canceled"}, Canceled, nil},
		{states{"succeeded", "failed"}, Succeeded, nil},
		{states{"succeeded", "pending"}, Succeeded, nil},
		{states{"failed", "succeeded"}, Succeeded, []Reason{ReasonContradicted}},
		{states{"canceled", "succeeded"}, Succeeded, []Reason{ReasonContradicted}},
		{states{"succeeded", "reversed"}, Reversed, nil},
		{states{"reversed", "succeeded"}, Reversed, nil},
	} {
		f := newFixture(t, stripeLike).pay(provider.StatePending)
		for _, state := range row.updates {
			f.webhook(paymentIs(state))
		}
		assert.Equal(t, row.status, f.payment().Status, row.updates)
		assert.ElementsMatch(t, row.reasons, f.payment().Reasons, row.updates)
		assert.Equal(t, row.status.FreesOrder(), f.orderIsFree(), row.updates)
	}
}

func TestDeclineDoesNotFreeTheOrderWhileATryCanLand(t *testing.T) {
	f := newFixture(t, stripeLike)
	f.do(Pay{request(false)})
	f.answer(lost)
	f.webhook(paymentIs(provider.StateFailed))
	assert.Equal(t, Unknown, f.payment().Status)
	assert.False(t, f.orderIsFree())

	f.now = f.order.Attempt.Due
	f.do(Recompute{FromResolver})
	assert.Equal(t, start.Add(30*time.Second), f.now)
	assert.True(t, f.orderIsFree())
}

func TestEveryReasonShows(t *testing.T) {
	f := newFixture(t, stripeLike)
	f.do(Pay{request(false)})
	f.answer(declined)
	f.webhook(update(provider.OfPayment, provider.StateSucceeded, "", 1))
	assert.Equal(t, []Reason{ReasonContradicted, ReasonMismatched}, f.payment().Reasons)
	assert.Equal(t, []string{"payment.failed", "payment.mismatched"}, f.eventTypes())

	f.resolve(Target{ID: f.order.ID}, operator.Accepted)
	assert.Equal(t, []Reason{ReasonMismatched}, f.payment().Reasons)
}

func TestTestEventNeverChangesALivePayment(t *testing.T) {
	live := stripeLike
	live.Mode = provider.Live
	test := paymentIs(provider.StateSucceeded)
	test.Mode = provider.Test

	f := newFixture(t, live).pay(provider.StatePending)
	f.rules.Account = nil
	f.webhook(test)
	assert.Equal(t, Pending, f.payment().Status, "by the account's mode, on an instance with no credentials")

	f = newFixture(t, stripeLike)
	f.do(Pay{request(false)})
	reply := paymentIs(provider.StatePending)
	reply.Mode = provider.Live
	f.answer(succeeded, reply)
	f.webhook(test)
	assert.Equal(t, Pending, f.payment().Status, "by the reply's mode")

	f = newFixture(t, stripeLike).pay(provider.StatePending)
	f.webhook(test)
	assert.Equal(t, Succeeded, f.payment().Status)
}

func TestUpdatesInAnyOrderEndTheSame(t *testing.T) {
	var all []provider.News
	for _, state := range []provider.State{"pending", "authorized", "succeeded", "failed", "canceled", "reversed"} {
		all = append(all, paymentIs(state))
	}
	for _, state := range []provider.State{"pending", "succeeded", "failed"} {
		for _, id := range []string{"x", "y"} {
			all = append(all, update(provider.OfRefund, state, id, 200))
			for minute := range 3 {
				all = append(all, at(update(provider.OfDispute, state, id, 200), minute))
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		updates := rapid.SliceOfN(rapid.SampledFrom(all), 1, 12).Draw(t, "updates")
		again := rapid.Permutation(slices.Concat(updates, updates)).Draw(t, "shuffled and repeated")
		end := func(updates []provider.News) string {
			f := newFixture(t, stripeLike).pay(provider.StatePending)
			for _, u := range updates {
				f.webhook(u)
			}
			p := f.payment()
			require.Contains(t, f.eventTypes(), "payment."+string(p.Status))
			requireDistinctIDs(t, f.events)
			return fmt.Sprint(p.Status, p.Captured, p.Refunded, p.Disputed, p.Refundable, f.order.Attempt.Disputes())
		}
		require.Equal(t, end(updates), end(again))
	})
}
