package console_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// answer searches for a text, follows the link to its order, and returns that page's first line.
func (c *client) answer(text string) (tone, answer string) {
	c.t.Helper()
	return c.search(text).follow("Order ").notice("answer")
}

func TestAnOrderThatWasChargedOnceSaysSo(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		paid := s.pay("7", "1", card(2500))
		for range 3 {
			_, err := s.Payments.Pay(t.Context(), attempt("7", "2"), card(2500))
			require.ErrorIs(t, err, payment.ErrOrderHeld)
		}
		s.work(time.Second)

		c := s.operator()
		tone, answer := c.answer(paid.ProviderID)
		assert.Equal(t, "good", tone)
		assert.Equal(t, "Charged once: 25.00 USD.", answer)
		assert.Contains(t, c.text(), "Charged 25.00 USD May yet be charged 0.00 USD Refunded 0.00 USD Being refunded 0.00 USD Disputed 0.00 USD")
		assert.Equal(t, 1, strings.Count(c.page(), "<span>25.00 USD</span>"), "one row has moved money")
		assert.Equal(t, 1, strings.Count(c.text(), "order 7, attempt 2 Never sent to stripe"))
	})
}

func TestAnOrderShowsWhatMoved(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		request := card(10000)
		request.Manual = true
		request.Instrument = stripesim.PendingRefund
		paid := s.pay("7", "1", request)
		_, err := s.Payments.Capture(t.Context(), attempt("7", "1"), "parcel", usd(6000))
		require.NoError(t, err)
		_, err = s.Payments.Refund(t.Context(), attempt("7", "1"), "return", payment.RefundRequest{Money: usd(1000)})
		require.NoError(t, err)
		require.NoError(t, s.stripe.OpenDispute(paid.ProviderID))
		require.NoError(t, s.stripe.LoseDispute(paid.ProviderID))
		s.work(time.Minute)

		c := s.operator()
		tone, answer := c.answer("7")
		assert.Equal(t, "warn", tone)
		assert.Regexp(t, `^Charged once: 60.00 USD. 10.00 USD is being refunded. \d0.00 USD is disputed`, answer)
		assert.Contains(t, c.page(), `<span class="badge bad">lost</span>`)
		assert.Regexp(t, `<li class="">\s*<p><span>Dispute lost[^<]*</span> </p>`, c.page(), "and has no green badge")
		assert.Contains(t, c.follow("Payments").text(), "succeeded 60.00 USD of 100.00 USD 10.00 USD being refunded")
		assert.Contains(t, c.follow("order 7").text(), "Capture parcel")
	})
}

func TestAFurtherChargeIsFoundAndCounted(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		deposit := card(2500)
		deposit.OrderTotal = 10000
		paid := s.pay("7", "1", deposit)
		again := provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: "pi_second", PaymentReference: paid.Reference, Money: paid.Money}
		refund := again
		refund.Subject = provider.OfRefund
		refund.ID = "re_second"
		for _, update := range []provider.News{again, refund, refund} {
			_, err := s.Payments.Apply(t.Context(), "stripe", payment.FromWebhook, update)
			require.NoError(t, err)
		}

		c := s.operator()
		tone, answer := c.answer("pi_second")
		assert.Equal(t, "bad", tone)
		assert.Contains(t, answer, "Charged twice: 50.00 USD of a total of 100.00 USD.")
		assert.Regexp(t, "Further charge pi_second .* charged again 25.00 USD", c.text())
		assert.Equal(t, 1, strings.Count(c.text(), "Refund succeeded, 25.00 USD, on the further charge pi_second"))
		assert.Contains(t, c.get("/console/").text(), "succeeded duplicate 50.00 USD in 2 charges", "the reason stands beside the status")
	})
}

func TestAnOrderInPartsWasNotChargedTwice(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		deposit, balance := card(3000), card(7000)
		deposit.OrderTotal = 10000
		balance.OrderTotal = 10000
		balance.Manual = true
		balance.MultipleCaptures = true
		s.pay("7", "deposit", deposit)
		s.pay("7", "balance", balance)
		for _, parcel := range []string{"a", "b"} {
			_, err := s.Payments.CapturePart(t.Context(), attempt("7", "balance"), parcel, usd(2000))
			require.NoError(t, err)
		}
		_, err := s.Payments.Pay(t.Context(), attempt("7", "more"), deposit)
		require.ErrorIs(t, err, payment.ErrOverCap)

		c := s.operator()
		tone, answer := c.answer("shop/7")
		assert.Equal(t, "busy", tone)
		assert.Equal(t, "Charged in 2 parts, and none twice: 70.00 USD of a total of 100.00 USD. 30.00 USD may yet be charged.", answer)
		assert.Regexp(t, "attempt more Never sent.*Capture a.*Capture b", c.text())
	})
}

func TestAnOrderThatIsInDoubtOrUnpaidIsNotGreen(t *testing.T) {
	withShop(t, func(t *testing.T, s *shop) {
		declined := card(2500)
		declined.Instrument = stripesim.Declines
		s.pay("declined", "1", declined)
		s.losePayment("lost")

		c := s.operator()
		tone, answer := c.answer("declined")
		assert.Empty(t, tone)
		assert.Equal(t, "Nothing is charged.", answer)
		tone, answer = c.answer("lost")
		assert.Equal(t, "warn", tone)
		assert.Equal(t, "It is not known yet whether this order was charged. 999.00 USD may have been charged, and no verdict has come.", answer)
	})
}
