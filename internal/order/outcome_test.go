package order

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

func provisional(subject provider.Subject, id string, amount int64, minute int) provider.News {
	news := at(update(subject, provider.StateFailed, id, amount), minute)
	news.Provisional = true
	return news
}

func TestFailedCaptureHoldsTheOrderUntilItIsRepaired(t *testing.T) {
	captured := func(id string, minute int) provider.News {
		return at(update(provider.OfCapture, provider.StateSucceeded, id, 1000), minute)
	}
	failed := provisional(provider.OfCapture, "c", 1000, 5)
	for name, row := range map[string]struct {
		updates  []provider.News
		repaired bool
	}{
		"it fails":                      {[]provider.News{failed}, false},
		"its first success comes late":  {[]provider.News{failed, captured("c", 1)}, false},
		"its first success comes again": {[]provider.News{captured("c", 1), failed, captured("c", 1)}, false},
		"it is repaired":                {[]provider.News{failed, captured("c", 9)}, true},
		"it is repaired under a new ID": {[]provider.News{failed, captured("new", 9)}, true},
		"it had succeeded before":       {[]provider.News{captured("c", 1), failed, captured("c", 9)}, true},
		"the repair overtakes":          {[]provider.News{captured("c", 9), failed}, true},
		"a new ID overtakes":            {[]provider.News{captured("c", 1), captured("new", 9), failed}, true},
		"the failure comes again":       {[]provider.News{failed, captured("c", 5), failed}, true},
		"its new ID fails too":          {[]provider.News{failed, captured("new", 9), provisional(provider.OfCapture, "new", 1000, 12)}, false},
		"its third ID fails too": {[]provider.News{
			captured("2", 9), failed, captured("3", 15), provisional(provider.OfCapture, "2", 1000, 12), provisional(provider.OfCapture, "3", 1000, 20),
		}, false},
		"it fails again after a repair": {[]provider.News{failed, captured("c", 9), provisional(provider.OfCapture, "c", 1000, 12)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, adyenLike).pay(provider.StateAuthorized)
			for _, u := range row.updates {
				f.webhook(u)
				require.False(t, f.orderIsFree())
				require.LessOrEqual(t, f.payment().Refundable, int64(1000))
			}
			p := f.payment()
			assert.False(t, p.IsStale("payment.succeeded", Succeeded), "no second event would make the application ship")
			assert.NotContains(t, f.eventTypes()[1:], "payment.succeeded")
			if row.repaired {
				assert.Equal(t, []any{Succeeded, int64(1000), Reason("")}, []any{p.Status, p.Captured, p.Attention})
			} else {
				assert.Equal(t, []any{Pending, int64(0), ReasonLateFailure}, []any{p.Status, p.Captured, p.Attention})
				assert.Contains(t, f.eventTypes(), "payment.capture_failed")
			}
		})
	}
}

func TestReportRepairsAFailedCaptureOnlyWithALaterRow(t *testing.T) {
	for minute, want := range map[int]Status{1: Pending, 9: Succeeded} {
		f := newFixture(t, adyenLike).pay(provider.StateAuthorized)
		f.webhook(provisional(provider.OfCapture, "c", 1000, 5))
		f.do(Updates{FromReport, []provider.News{at(paymentIs(provider.StateSucceeded), minute)}})
		assert.Equal(t, want, f.payment().Status)
	}
}

func TestCaptureThatFailsAfterItsRowInAReportHoldsTheOrder(t *testing.T) {
	for minute, want := range map[int]Status{1: Pending, 9: Succeeded} {
		f := newFixture(t, adyenLike).pay(provider.StatePending)
		f.do(Updates{FromReport, []provider.News{at(paymentIs(provider.StateSucceeded), minute)}})
		require.Equal(t, Succeeded, f.payment().Status)
		f.webhook(provisional(provider.OfCapture, "c", 1000, 5))
		assert.Equal(t, want, f.payment().Status)

		f.webhook(provisional(provider.OfCapture, "c", 1000, 12))
		p := f.payment()
		assert.Equal(t, []any{Pending, int64(0), ReasonLateFailure}, []any{p.Status, p.Refundable, p.Attention})
		assert.False(t, f.orderIsFree())

		f.do(Updates{FromReport, []provider.News{at(paymentIs(provider.StateSucceeded), 15)}})
		assert.Equal(t, Succeeded, f.payment().Status)
	}
}

func TestOperatorMakesAFailedCaptureFinal(t *testing.T) {
	f := newFixture(t, adyenLike).pay(provider.StateAuthorized)
	f.webhook(provisional(provider.OfCapture, "c", 1000, 5))
	f.resolve(Target{ID: f.order.ID}, operator.Failed)
	assert.Equal(t, Reversed, f.payment().Status)
	assert.True(t, f.orderIsFree())

	f.order.Record.Paid = []string{"2"}
	f.webhook(at(update(provider.OfCapture, provider.StateSucceeded, "c", 1000), 9))
	assert.Equal(t, Succeeded, f.payment().Status)
	assert.Equal(t, []Reason{ReasonDuplicate}, f.payment().Reasons)
}

func TestRefundThatMayBeRepairedStaysReserved(t *testing.T) {
	for _, newID := range []string{"r", "new"} {
		f := newFixture(t, adyenLike).pay(provider.StateAuthorized)
		f.do(StartRefund{Case: "R", Money: usd(400)})
		f.answer(succeeded, at(update(provider.OfRefund, provider.StateSucceeded, "r", 400), 1))
		f.webhook(provisional(provider.OfRefund, "r", 400, 5))
		assert.Equal(t, Pending, f.refund("R").Status)
		assert.Equal(t, []Reason{ReasonLateFailure}, f.refund("R").Reasons)
		assert.Equal(t, [2]int64{0, 600}, [2]int64{f.payment().Refunded, f.payment().Refundable})

		repair := at(update(provider.OfRefund, provider.StateSucceeded, newID, 400), 9)
		repair.Reference = f.refund("R").Reference
		f.webhook(repair)
		assert.Equal(t, Succeeded, f.refund("R").Status)
		assert.Empty(t, f.refund("R").Reasons)
		assert.Equal(t, [2]int64{400, 600}, [2]int64{f.payment().Refunded, f.payment().Refundable})
	}
}
