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
	"github.com/idem/idem/provider"
)

func TestEveryIDFindsItsRecord(t *testing.T) {
	withFixture(t, func(f *fixture) {
		paid := f.pay("a/b", stripesim.Pays)
		f.report(paid, func(update *provider.News) { update.Aliases = []string{"capture-1"} })
		f.report(paid, func(update *provider.News) { update.PaymentID = "pi_second" })
		detail, err := f.payments.Detail(f.ctx, paid.ID)
		require.NoError(t, err)
		require.Regexp(t, "^ch_", detail.Aliases[0])
		for _, text := range []string{paid.ID, "a/b", " shop/a/b\n", paid.Reference, paid.ProviderID, detail.Aliases[0], "capture-1", "pi_second"} {
			assert.Equal(t, paid.ID, f.only(text).ID, text)
		}
		assert.Contains(t, f.only(paid.ID).Reply, "_secret_(hidden)")

		f.postInvoiceEvent("evt_1", "paid")
		f.work(time.Minute)
		require.Len(t, f.delivered, 3, "the success, the duplicate and the invoice")
		for _, e := range f.delivered {
			record, err := f.Get(f.ctx, e.ID)
			require.NoError(t, err)
			assert.Equal(t, e.Type, record.Type)
			assert.Equal(t, record.ID, f.only(e.ID).ID)
		}

		f.request("ada", "/refunds", "capture-1", answering(http.StatusCreated))
		found, err := f.Show(f.ctx, "capture-1")
		require.NoError(t, err)
		assert.Len(t, found.Items, 2, "a client's key hides no payment")
		_, err = f.Show(f.ctx, "capture-2")
		assert.ErrorIs(t, err, admin.ErrNotFound)
	})
}

func TestSearchSaysWhenThereAreMore(t *testing.T) {
	withFixture(t, func(f *fixture) {
		for i := range admin.MaxFound + 1 {
			f.request(fmt.Sprint(i), "/pay", "same", answering(http.StatusCreated))
		}
		found, err := f.Show(f.ctx, "same")
		require.NoError(t, err)
		assert.Len(t, found.Items, admin.MaxFound)
		assert.True(t, found.More)
	})
}

func TestRecordsLinkToEachOther(t *testing.T) {
	withFixture(t, func(f *fixture) {
		var paid payment.Payment
		f.request("ada", "/pay", "key", func(_ http.ResponseWriter, r *http.Request) {
			var err error
			paid, err = f.payments.Pay(r.Context(), attempt("1"), charge(stripesim.Pays))
			assert.NoError(t, err)
		})
		refund, err := f.payments.Refund(f.ctx, attempt("1"), "case", payment.RefundRequest{Money: usd(500)})
		require.NoError(t, err)
		_, body := f.stripe.Events()[0].Sign("")
		f.postWebhook(string(body))
		f.work(time.Minute)

		request := f.only("key")
		assert.Contains(t, idsOf(request.Related), paid.ID)
		assert.Equal(t, []string{request.ID, refund.ID}, idsOf(f.only(paid.ID).Related))
		assert.Equal(t, []string{paid.ID}, idsOf(f.only(refund.ID).Related))
		assert.Equal(t, []string{paid.ID}, idsOf(f.only(f.list(admin.Filter{Type: "stripe.*"})[0].ID).Related))
		assert.Equal(t, []string{paid.ID}, idsOf(f.only(f.list(admin.Filter{Type: "payment.succeeded"})[0].ID).Related))
	})
}

func TestTimelineTotalsAreWhatMoved(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.pay("1", stripesim.Declines)
		second := payment.ID{Merchant: "shop", Order: "1", Attempt: "2"}
		request := charge(stripesim.Pays)
		request.Manual = true
		_, err := f.payments.Pay(f.ctx, second, request)
		require.NoError(t, err)
		totals := func() []admin.Totals {
			timeline, err := f.Timeline(f.ctx, "shop", "1")
			require.NoError(t, err)
			assert.False(t, timeline.Open)
			return timeline.Totals
		}
		assert.Equal(t, []admin.Totals{{Currency: "USD", Charging: 2500}}, totals())

		_, err = f.payments.Capture(f.ctx, second, "c", usd(1500))
		require.NoError(t, err)
		_, err = f.payments.Refund(f.ctx, second, "done", payment.RefundRequest{Money: usd(100)})
		require.NoError(t, err)
		require.NoError(t, f.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 100}))
		_, err = f.payments.Refund(f.ctx, second, "lost", payment.RefundRequest{Money: usd(200)})
		require.NoError(t, err)
		assert.Equal(t, []admin.Totals{{Currency: "USD", Charges: 1, Charged: 1500, Refunded: 100, Refunding: 200}}, totals())

		_, err = f.Timeline(f.ctx, "shop", "2")
		assert.ErrorIs(t, err, admin.ErrNotFound)
	})
}

func TestHistoryShowsALostReplyAndItsResend(t *testing.T) {
	withFixture(t, func(f *fixture) {
		history := func(id string) (lines []string) {
			for _, entry := range f.only(id).History {
				lines = append(lines, entry.What)
			}
			return lines
		}
		assert.NotContains(t, strings.Join(history(f.pay("plain", stripesim.Pays).ID), ""), "again")

		require.NoError(t, f.stripe.Script(sim.Fault{Kind: sim.LoseReply}))
		assert.Contains(t, history(f.pay("at once", stripesim.Pays).ID), "charge got no verdict at first, and was sent again under the same key")

		f.losePayments("later")
		f.stripe.ClearFaults()
		f.work(time.Hour)
		assert.Subset(t, history("later"), []string{"charge has no verdict: the reply was lost", "charge sent again under the same key"})
	})
}
