package order

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

func requireDistinctIDs(t require.TestingT, events []Event) {
	seen := map[string]bool{}
	for i, event := range events {
		require.False(t, seen[event.ID], "%+v has the ID of an earlier event", event)
		require.Equal(t, i+1, event.Position)
		seen[event.ID] = true
	}
}

func TestEventIDNamesItsChangeWhateverCameBefore(t *testing.T) {
	direct := newFixture(t, stripeLike).pay(provider.StateSucceeded)

	slow := newFixture(t, stripeLike)
	slow.do(Pay{request(false)})
	slow.answer(lost)
	slow.webhook(paymentIs(provider.StateSucceeded))
	require.Equal(t, []string{"payment.unknown", "payment.succeeded"}, slow.eventTypes())
	assert.Equal(t, direct.events[0].ID, slow.events[1].ID)

	// After a restore, another change takes the same position.
	other := newFixture(t, stripeLike)
	other.order.ID.Attempt = "2"
	other.pay(provider.StateSucceeded)
	failed := newFixture(t, stripeLike).pay(provider.StateFailed)
	assert.NotEqual(t, direct.events[0].ID, other.events[0].ID)
	assert.NotEqual(t, direct.events[0].ID, failed.events[0].ID)
}

func TestEventIDNeverChanges(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	assert.Equal(t, "5196e3e44d6e6f0fa86c57396da0a805", f.events[0].ID)
}

func TestChangeThatRecursGetsANewID(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.do(StartRefund{Case: "R", Money: usd(300)})
	f.answer(lost)
	f.resolve(f.refundTarget("R"), operator.Failed)
	f.now = f.order.Refunds[0].Due
	f.do(Recompute{FromResolver})
	news := update(provider.OfRefund, provider.StateSucceeded, "r", 300)
	news.Reference = f.refund("R").Reference
	f.webhook(news)
	news.State = provider.StateFailed
	f.webhook(news)

	assert.Equal(t, []string{"payment.succeeded", "refund.unknown", "refund.failed", "refund.succeeded", "refund.failed"}, f.eventTypes())
	requireDistinctIDs(t, f.events)
}

func TestAdoptionTellsOfNoMoneyThatHadMoved(t *testing.T) {
	old := []provider.News{
		paymentIs(provider.StateSucceeded),
		update(provider.OfRefund, provider.StateSucceeded, "r", 100),
		update(provider.OfDispute, provider.StateSucceeded, "d", 200),
	}
	f := newFixture(t, stripeLike)
	f.do(Adopt{Request: request(false), ProviderID: "p", Updates: old})
	f.webhook(old...)
	assert.Equal(t, []string{"payment.adopted"}, f.eventTypes())
	assert.EqualValues(t, 700, f.payment().Refundable)

	f = newFixture(t, stripeLike)
	f.do(Adopt{Request: request(true), ProviderID: "p", Updates: []provider.News{paymentIs(provider.StateAuthorized)}})
	f.do(StartCapture{ID: "C", Money: usd(1000)})
	f.answer(succeeded, paymentIs(provider.StateSucceeded))
	assert.Equal(t, []string{"payment.adopted", "payment.succeeded"}, f.eventTypes(), "money that moves later is told of")
}

func TestPaymentThatARefundsReplyRestoresTellsOfItselfAgain(t *testing.T) {
	for name, begin := range map[string]func(*fixture){
		"paid": func(f *fixture) { f.pay(provider.StateSucceeded) },
		"adopted": func(f *fixture) {
			f.do(Adopt{Request: request(false), ProviderID: "p", Updates: []provider.News{paymentIs(provider.StateSucceeded)}})
		},
	} {
		f := newFixture(t, stripeLike)
		empty := f.order
		begin(f)
		f.do(StartRefund{Case: "R", Money: usd(300)})
		first := f.events[0]

		f.order, f.events = empty, nil
		f.answer(succeeded, update(provider.OfRefund, provider.StateSucceeded, "r", 300))
		assert.Equal(t, []string{first.Type, "refund.succeeded"}, f.eventTypes(), name)
		assert.Equal(t, first.ID, f.events[0].ID, name)
	}
}

func TestReplyToALostResendLeavesAVerdictAlone(t *testing.T) {
	f := newFixture(t, adyenLike)
	f.do(Pay{request(false)})
	f.answer(lost)
	f.now = f.now.Add(time.Minute)
	before := f.order
	f.do(Resend{Target{ID: f.order.ID}})
	resent := f.sent

	f.order = before
	f.webhook(paymentIs(provider.StateFailed))
	f.sent = resent
	f.answer(lost)
	assert.Equal(t, Failed, f.payment().Status)
	assert.Empty(t, f.payment().Reasons)
}

func TestFullHistoryKeepsWhatOperatorsDid(t *testing.T) {
	var m Metadata
	add := func(n int, entry Entry) {
		for range n {
			m.note(entry.What)
			m.writeHistory(entry)
		}
	}
	resend, finding := Entry{What: "charge sent"}, Entry{What: "retried: asked by support", By: "on-call"}
	add(longestHistory, resend)
	add(1, finding)
	add(longestHistory, resend)
	assert.Len(t, m.History, longestHistory)
	assert.Contains(t, m.History, finding)

	add(longestHistory, finding)
	add(1, resend)
	assert.Len(t, m.History, longestHistory)
	assert.Equal(t, resend, m.History[longestHistory-1])
}
