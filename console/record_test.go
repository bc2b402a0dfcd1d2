package console_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/payment"
)

func TestAnUnknownPaymentSaysWhatToCheckAndWhere(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		lost := s.losePayment("7")
		c := s.operator().get("/console/").follow("order 7")
		for _, page := range []string{c.text(), c.follow("Mark as failed").text()} {
			assert.Contains(t, page, "search the dashboard of stripe for the reference "+lost.Reference+", or for 999.00 USD")
			assert.Contains(t, page, "Finding nothing does not prove that no money moved")
		}
	})
}

func TestRecordsLinkToEachOtherAndToTheirOrder(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		s.request("/checkout", "the-key", func(_ http.ResponseWriter, r *http.Request) {
			_, err := s.Payments.Pay(r.Context(), attempt("7", "1"), card(2500))
			assert.NoError(t, err)
		})
		_, err := s.Payments.Refund(t.Context(), attempt("7", "1"), "return", payment.RefundRequest{Money: usd(500)})
		require.NoError(t, err)
		s.work(time.Second)

		c := s.operator()
		_, answer := c.answer("the-key")
		assert.Equal(t, "Charged once: 25.00 USD. 5.00 USD has been refunded.", answer)
		c.search("the-key").follow("the-key").follow("order 7, attempt 1").follow("order 7, refund return").follow("order 7, attempt 1").follow("the-key")
		for _, event := range []string{"stripe.payment_intent.succeeded", "refund.succeeded"} {
			assert.Contains(t, c.follow("Events").follow(event).follow("The whole order").text(), answer)
		}
	})
}

func TestPayoutsCheckoutsAndConnectedAccountsAreShown(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		payout, err := s.Payments.Payout(t.Context(), payment.PayoutID{Merchant: "shop", Case: "seller/week-1"},
			payment.PayoutRequest{Provider: "stripe", Money: usd(4200), Beneficiary: "acct_seller"})
		require.NoError(t, err)
		hosted := card(2500)
		hosted.Instrument = ""
		hosted.Hosted = true
		hosted.ReturnURL = "https://shop.test/return"
		hosted.ConnectedAccount = "acct_tenant"
		s.pay("7", "1", hosted)

		c := s.operator().get("/console/")
		assert.Regexp(t, "succeeded 42.00 USD.*Beneficiary acct_seller", c.follow("Payouts").follow("seller/week-1").text())
		for _, name := range []string{"seller/week-1", "shop/seller/week-1", payout.ProviderID} {
			assert.Contains(t, c.search(name).text(), "payout seller/week-1")
			assert.NotContains(t, c.page(), "/console/order", "a payout has no order")
		}
		assert.NotContains(t, c.follow("Events").follow("payout.succeeded").page(), "/console/order")
		assert.Regexp(t, "requires action 25.00 USD · under way.*Connected account acct_tenant.*hosted by the provider The buyer has until",
			c.search("7").follow("order 7").text())
	})
}

func TestALargeDiffLeavesTheActionsOnTop(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		lines := func(price int) string {
			return "[" + strings.Repeat(fmt.Sprintf(`{"price":%d,"text":%q},`, price, strings.Repeat("x", 180)), 1500) + "0]"
		}
		s.postInvoice("evt_1", 1500, lines(1))
		s.postInvoice("evt_1", 3000, lines(2))
		s.work(time.Second)

		c := s.operator().get("/console/").follow("invoice.paid")
		assert.Less(t, strings.Index(c.page(), "Accept…"), strings.Index(c.page(), "What differs"))
		assert.Contains(t, c.page(), "&#34;price&#34;: 1,</del>")
		assert.Contains(t, c.page(), "more lines left out")
	})
}

func TestASearchSaysWhenItLeavesRecordsOut(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		for i := range 230 {
			s.request(fmt.Sprint("/", i), "common", answering(http.StatusCreated))
		}
		assert.Contains(t, s.operator().search("common").text(), "More records match than the 200 that are shown")
	})
}
