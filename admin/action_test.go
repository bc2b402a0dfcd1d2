package admin_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

const paidIntent = `{"id":"evt_1","type":"payment_intent.succeeded","created":1,"data":{"object":
	{"id":"pi_1","object":"payment_intent","amount":500,"status":"succeeded","client_secret":"pi_1_secret_hunter2"}}}`

func (f *fixture) onlyWaiting() admin.Record {
	waiting, err := f.Attention(f.ctx, admin.Filter{}, 0)
	require.NoError(f, err)
	require.Len(f, waiting.Items, 1)
	return f.only(waiting.Items[0].ID)
}

func TestDeadLetterThatOutlivedItsWebhookCanBeDiscarded(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.receiverDown.Store(true)
		f.postWebhook(paidIntent)
		f.exhaustTries()
		dead := f.onlyWaiting()
		require.Equal(t, admin.DeadLetter, dead.Reason)

		discarded, err := f.Resolve(f.ctx, dead.ID, admin.Resolution{As: admin.Discarded, By: "on-call", Reason: "done by hand", Version: dead.Version})
		require.NoError(t, err)
		assert.Equal(t, "discarded", discarded.Status)
		assert.Equal(t, "on-call", discarded.History[len(discarded.History)-1].By)
	})
}

func TestQuarantinedEventSaysWhyOnceAndHidesTheBuyersSecret(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.postWebhook(paidIntent)
		f.postWebhook(strings.Replace(paidIntent, "500", "50", 1))
		f.work(time.Second)
		record := f.onlyWaiting()
		why := record.Why
		assert.Equal(t, []string{record.ID}, idsOf(f.list(admin.Filter{Status: "quarantined"})))
		assert.Empty(t, f.list(admin.Filter{Status: "dead"}))
		assert.Equal(t, "quarantined", record.History[len(record.History)-1].Status)
		assert.Equal(t, 1, strings.Count(fmt.Sprint(record.Why, record.Fields, record.History), why))
		for _, payload := range []string{string(record.Payload), string(record.First)} {
			assert.Contains(t, payload, `"client_secret":"pi_1_secret_(hidden)"`)
		}

		record, err := f.Resolve(f.ctx, record.ID, admin.Resolution{As: admin.Discarded, By: "on-call", Reason: "not sent by Stripe"})
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(fmt.Sprint(record.Why, record.Fields, record.History), why))
	})
}

func TestResponseMustFitTheFinding(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.failRequests("/pay", 1)
		resolve := func(as admin.Finding, response admin.Response) error {
			resolution := admin.Resolution{As: as, By: "on-call", Reason: "checked"}
			require.NoError(t, response.AddTo(&resolution))
			_, err := f.Resolve(f.ctx, f.onlyWaiting().ID, resolution)
			return err
		}
		assert.ErrorIs(t, resolve(admin.Failed, admin.Response{Status: http.StatusOK}), admin.ErrRefused)
		assert.ErrorIs(t, resolve(admin.Succeeded, admin.Response{Status: http.StatusOK, ContentType: "application/json", Body: `{"a":`}), admin.ErrRefused)
		assert.NoError(t, resolve(admin.Failed, admin.Response{Status: http.StatusPaymentRequired, ContentType: "application/problem+json", Body: "{}"}))
	})
}

func TestReasonIsMeasuredInCharactersAndKeptWhole(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.losePayments("1")
		lost := f.onlyWaiting()
		assert.Contains(t, lost.Advice, "does not prove")
		reason := strings.Repeat("確", admin.MaxReason)
		_, err := f.Resolve(f.ctx, lost.ID, admin.Resolution{As: admin.Failed, By: "on-call", Reason: reason + "!"})
		assert.ErrorIs(t, err, admin.ErrRefused)
		_, err = f.Resolve(f.ctx, lost.ID, admin.Resolution{As: admin.Failed, By: "on-call", Reason: reason, Version: lost.Version + 1})
		assert.ErrorIs(t, err, admin.ErrChanged)
		failed, err := f.Resolve(f.ctx, lost.ID, admin.Resolution{As: admin.Failed, By: "on-call", Reason: reason, Version: lost.Version})
		require.NoError(t, err)
		assert.Contains(t, fmt.Sprint(failed.History), reason)
	})
}

func TestFailedLookupOfASettledRecordIsAnError(t *testing.T) {
	withFixture(t, func(f *fixture) {
		paid := f.pay("1", stripesim.Pays)
		refund, err := f.payments.Refund(f.ctx, attempt("1"), "case", payment.RefundRequest{Money: usd(500)})
		require.NoError(t, err)
		require.NoError(t, f.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 100}))
		for _, id := range []string{refund.ID, paid.ID} {
			_, err = f.Retry(f.ctx, id, admin.Action{By: "on-call", Reason: "a look"})
			assert.ErrorIs(t, err, payment.ErrLookup, id)
		}
	})
}
