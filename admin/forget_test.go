package admin_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

var asked = admin.Action{By: "support", Reason: "ticket 7"}

// kindsHolding returns the kind of each stored record that has text in its body.
func (f *fixture) kindsHolding(text string) (found []store.Kind) {
	kinds, err := store.Kinds(f.ctx, f.db)
	require.NoError(f, err)
	for _, kind := range kinds {
		for record, err := range store.All(f.ctx, f.db, store.Query{Kind: kind}) {
			require.NoError(f, err)
			if strings.Contains(string(record.Body), text) {
				found = append(found, kind)
			}
		}
	}
	return found
}

func TestForgottenRequestIsGoneAndNeverRunsAgain(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.request("ada", "/pay", "done", answering(http.StatusCreated))
		f.request("ada", "/pay", "unknown", answering(http.StatusBadGateway))
		f.request("bob", "/pay", "bob's", answering(http.StatusCreated))
		expires := f.only("done").Fields
		time.Sleep(time.Hour)

		preview, err := f.Forget(f.ctx, admin.Erasure{Caller: "ada"}, asked, admin.Bulk{})
		require.NoError(t, err)
		assert.EqualValues(t, 1, preview.Done)
		assert.Len(t, f.kindsHolding("Lovelace"), 3)

		for _, want := range []int64{1, 0} {
			result, err := f.Forget(f.ctx, admin.Erasure{Caller: "ada"}, asked, apply)
			require.NoError(t, err)
			assert.Equal(t, want, result.Done)
			assert.Equal(t, []admin.Tally{{Text: "it is unknown", Count: 1, IDs: []string{f.only("unknown").ID}}}, result.Skipped)
		}
		assert.Len(t, f.kindsHolding("Lovelace"), 2)

		mustNotRun := func(http.ResponseWriter, *http.Request) { t.Error("it ran again") }
		retry := f.request("ada", "/pay", "done", mustNotRun)
		assert.Equal(t, http.StatusGone, retry.Code)
		assert.Contains(t, retry.Body.String(), "erased")
		assert.Equal(t, http.StatusCreated, f.request("bob", "/pay", "bob's", mustNotRun).Code)

		forgotten := f.only("done")
		assert.Subset(t, expires, forgotten.Fields, "it expires when it would have")
		assert.Equal(t, "forgotten: ticket 7", forgotten.History[1].What)
		assert.Empty(t, forgotten.Choices, "it cannot be released")
	})
}

func TestForgottenPaymentStillAnswersAndCanBeRefunded(t *testing.T) {
	withFixture(t, func(f *fixture) {
		request := charge(stripesim.Pays)
		request.Options = json.RawMessage(`{"metadata":{"name":"Ada Lovelace"}}`)
		var paid payment.Payment
		f.request("ada", "/pay", "key", func(w http.ResponseWriter, r *http.Request) {
			var err error
			paid, err = f.payments.Pay(r.Context(), attempt("1"), request)
			assert.NoError(t, err)
			answering(http.StatusCreated)(w, r)
		})
		another := f.pay("another", stripesim.Pays)
		for _, e := range f.stripe.Events() {
			_, body := e.Sign("")
			f.postWebhook(string(body))
		}
		order := admin.Erasure{Merchant: "shop", Order: "1"}

		early, err := f.Forget(f.ctx, order, asked, admin.Bulk{})
		require.NoError(t, err)
		assert.Contains(t, countsOf(early.Skipped), "it has not been delivered")

		f.work(time.Minute)
		require.Subset(t, f.kindsHolding("Lovelace"), []store.Kind{"req", "pay", "hook"})
		othersPayloads := f.kindsHolding(another.Reference)
		result, err := f.Forget(f.ctx, order, asked, apply)
		require.NoError(t, err)
		assert.Empty(t, result.Skipped)
		assert.Empty(t, f.kindsHolding("Lovelace"))
		assert.Equal(t, othersPayloads, f.kindsHolding(another.Reference))

		again, err := f.Forget(f.ctx, order, asked, apply)
		require.NoError(t, err)
		assert.Zero(t, again.Done)
		timeline, err := f.Timeline(f.ctx, "shop", "1")
		require.NoError(t, err)
		_, err = f.Retry(f.ctx, timeline.Items[len(timeline.Items)-1].ID, asked)
		assert.ErrorContains(t, err, "erased")

		repeated, err := f.payments.Pay(f.ctx, attempt("1"), request)
		require.NoError(t, err)
		assert.Equal(t, paid.ProviderID, repeated.ProviderID)
		refund, err := f.payments.Refund(f.ctx, attempt("1"), "case", payment.RefundRequest{Money: usd(2500)})
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, refund.Status)
		_, err = f.Retry(f.ctx, paid.ID, asked)
		require.NoError(t, err)
		assert.Empty(t, f.kindsHolding("Lovelace"), "a lookup does not bring it back")
		assert.Len(t, f.stripe.Ledger.Charges(), 2)
	})
}

func TestForgetSkipsUnfinishedMoney(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.losePayments("1")
		result, err := f.Forget(f.ctx, admin.Erasure{Merchant: "shop", Order: "1"}, asked, apply)
		require.NoError(t, err)
		assert.Equal(t, []string{"pay:shop:1:1"}, result.Skipped[0].IDs)

		f.stripe.ClearFaults()
		f.work(time.Hour)
		assert.Equal(t, "succeeded", f.only("1").Status)

		_, err = f.Forget(f.ctx, admin.Erasure{Merchant: "shop", Order: "2"}, asked, apply)
		assert.ErrorIs(t, err, admin.ErrNotFound)
		_, err = f.Forget(f.ctx, admin.Erasure{Merchant: "shop"}, asked, apply)
		assert.ErrorIs(t, err, admin.ErrRefused)
	})
}

func TestForgetSaysWhenNothingMatches(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.request("ada", "/pay", "done", answering(http.StatusCreated))
		f.pay("1", stripesim.Pays)
		for _, whose := range []admin.Erasure{{Caller: "sk_secret"}, {Origin: "id:1"}, {Merchant: "shop", Payout: "1"}} {
			_, err := f.Forget(f.ctx, whose, asked, apply)
			require.ErrorIs(t, err, admin.ErrNotFound)
			assert.NotContains(t, err.Error(), "sk_secret")
		}
	})
}

func TestForgottenPayoutKeepsNoOptionsAndIsNotPaidAgain(t *testing.T) {
	withFixture(t, func(f *fixture) {
		id := payment.PayoutID{Merchant: "shop", Case: "1"}
		request := payment.PayoutRequest{Provider: "stripe", Money: usd(800), Beneficiary: "acct_1", Options: json.RawMessage(`{"metadata":{"name":"Ada Lovelace"}}`)}
		paid, err := f.payments.Payout(f.ctx, id, request)
		require.NoError(t, err)
		sameName := f.pay("1", stripesim.Pays)
		for _, e := range f.stripe.Events() {
			_, body := e.Sign("")
			f.postWebhook(string(body))
		}
		f.work(time.Minute)
		require.Subset(t, f.kindsHolding("Lovelace"), []store.Kind{"payout", "hook"})

		result, err := f.Forget(f.ctx, admin.Erasure{Merchant: "shop", Payout: "1"}, asked, apply)
		require.NoError(t, err)
		assert.Empty(t, result.Skipped)
		assert.Contains(t, countsOf(result.Causes), "payout.succeeded: done")
		assert.Empty(t, f.kindsHolding("Lovelace"))
		assert.NotEmpty(t, f.only(sameName.ID).Reply)

		repeated, err := f.payments.Payout(f.ctx, id, request)
		require.NoError(t, err)
		assert.Equal(t, paid.ProviderID, repeated.ProviderID)
	})
}
