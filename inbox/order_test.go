package inbox_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
)

func TestOneChangeHasOneEffectAndTwoChangesHaveTwo(t *testing.T) {
	refunded := func(id string, total int) string {
		return fmt.Sprintf(`{"id":%q,"type":"charge.refunded","data":{"object":{"id":"ch_1","object":"charge","status":"succeeded","amount_refunded":%d}}}`, id, total)
	}
	withFixture(t, func(f *fixture) {
		f.post(paid, intentEvent("evt_2", "pi_1", "succeeded", 12), refunded("evt_3", 100), refunded("evt_4", 200), refunded("evt_5", 200))
		assert.ElementsMatch(t, []string{"a payment_intent.succeeded succeeded", "a charge.refunded succeeded", "a charge.refunded succeeded"}, f.work(time.Second))
	})
}

func TestLateEventIsHandledAndMarkedStale(t *testing.T) {
	for _, created := range []int{10, 11} {
		withFixture(t, func(f *fixture) {
			f.post(paid)
			f.work(time.Second)
			f.post(intentEvent("evt_0", "pi_1", "processing", created))
			assert.Equal(t, []string{"a payment_intent.succeeded succeeded", "a payment_intent.processing succeeded stale"}, f.work(time.Second))
		})
	}
}

func TestStaleness(t *testing.T) {
	subscription := func(id, created int, status string) string {
		return stripeEvent(id, "customer.subscription.updated", created, "subscription", fmt.Sprintf(`"status":%q,"quantity":%d`, status, id))
	}
	finalized := stripeEvent(1, "invoice.finalized", 10, "invoice", `"status":"open"`)
	invoicePaid := stripeEvent(2, "invoice.paid", 10, "invoice", `"status":"paid"`)
	dunning := func(id, created int) string {
		return stripeEvent(id, "invoice.payment_failed", created, "invoice", `"status":"open"`)
	}
	customer := func(id, created int) string {
		return stripeEvent(id, "customer.updated", created, "customer", `"name":"n"`)
	}

	for name, c := range map[string]struct {
		bodies []string
		stale  []bool
	}{
		"the state machine breaks a tie":            {[]string{invoicePaid, finalized}, []bool{false, true}},
		"a tie that nothing breaks":                 {[]string{subscription(1, 10, "past_due"), subscription(2, 10, "active")}, []bool{false, false}},
		"an old update with the same status":        {[]string{subscription(2, 700, "active"), subscription(1, 100, "active")}, []bool{false, true}},
		"an old update of an object with no status": {[]string{customer(2, 700), customer(1, 100)}, []bool{false, true}},
		"a status that was left and entered again": {
			[]string{subscription(3, 30, "active"), subscription(2, 20, "past_due"), subscription(1, 10, "active")}, []bool{false, true, true},
		},
		"a later update of another type": {
			[]string{stripeEvent(3, "invoice.updated", 20, "invoice", `"status":"paid"`), invoicePaid}, []bool{false, false},
		},
		"each dunning try": {[]string{dunning(1, 10), dunning(2, 20), dunning(3, 30)}, []bool{false, false, false}},
	} {
		withFixture(t, func(f *fixture) {
			f.start()
			f.postInTurn(c.bodies...)
			var stale []bool
			for _, e := range f.handled {
				stale = append(stale, e.Stale)
			}
			assert.Equal(t, c.stale, stale, name)
		})
	}
}

func TestQueuedUpdateIsStaleOnceALaterOneIsQueued(t *testing.T) {
	withFixture(t, func(f *fixture) {
		var up atomic.Bool
		f.fail = func(context.Context, event.Event) error {
			if !up.Load() {
				return event.ErrUnavailable
			}
			return nil
		}
		f.start()
		for i := range 3 {
			f.postInTurn(stripeEvent(i, "customer.subscription.updated", 10+i, "subscription", `"status":"active"`))
		}
		up.Store(true)
		time.Sleep(time.Minute)
		const update = "a customer.subscription.updated active"
		assert.Equal(t, []string{update, update + " stale", update}, f.summaries(), "the first tells of the status")
	})
}

func TestDuplicateIsKnownAfterAnyNumberOfChanges(t *testing.T) {
	withFixture(t, func(f *fixture) {
		session := func(id any, verb string, created int) string {
			return stripeEvent(id, "checkout.session."+verb, created, "checkout.session", `"status":"complete"`)
		}
		f.start()
		f.postInTurn(session("first", "async_payment_succeeded", 1))
		for i := range 600 {
			f.post(session(i, "updated", 2+i))
		}
		time.Sleep(time.Minute)
		require.Len(t, f.summaries(), 601)
		assert.Len(t, f.postInTurn(session("again", "async_payment_succeeded", 900), session("repeat", "updated", 50), session("late", "updated", 601)), 601)
	})
}

func TestDisputeIsLostAppealedAndLostAgain(t *testing.T) {
	dispute := func(id int, verb, status string) string {
		return stripeEvent(id, "charge.dispute."+verb, id, "dispute", fmt.Sprintf(`"status":%q`, status))
	}
	withFixture(t, func(f *fixture) {
		f.start()
		assert.Equal(t,
			[]string{"a charge.dispute.closed lost", "a charge.dispute.updated appeal_under_review", "a charge.dispute.closed lost", "a charge.dispute.closed won"},
			f.postInTurn(dispute(1, "closed", "lost"), dispute(2, "closed", "lost"), dispute(3, "updated", "appeal_under_review"), dispute(4, "closed", "lost"), dispute(5, "closed", "won")))
	})
}
