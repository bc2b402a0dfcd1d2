package idemadyen_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/adyensim"
	payments "github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

var firstAttempt = adaptertest.Attempt("1")

// merchant runs package payment on the simulator.
type merchant struct {
	*adaptertest.Fixture
	t     *testing.T
	adyen *adyensim.Adyen
}

func withFixture(t *testing.T, name string, test func(*testing.T, merchant)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			fixture := adaptertest.NewFixture(t, new(subjects.Adyen()), nil)
			adyen, ok := fixture.Sim.(*adyensim.Adyen)
			require.True(t, ok)
			test(t, merchant{fixture, t, adyen})
		})
	})
}

// deliver applies the events with these signed texts, in one delivery. PSP and REF stand for the payment's.
func (m merchant) deliver(texts ...string) {
	p, r := m.Payment(), receiver(m.t, vectorKey)
	var items []string
	for _, text := range texts {
		items = append(items, signed(strings.NewReplacer("PSP", p.ProviderID, "REF:", p.Reference+":").Replace(text)))
	}
	notices, err := r.Verify(m.t.Context(), http.Header{}, delivery(items...))
	require.NoError(m.t, err)
	for _, notice := range notices {
		reading, err := r.Read(m.t.Context(), notice)
		require.NoError(m.t, err)
		_, err = m.B.Apply(m.t.Context(), "it", payments.FromWebhook, reading.News...)
		require.NoError(m.t, err)
	}
}

// backwards delivers the simulator's webhooks, newest first, and then all again.
func (m merchant) backwards() {
	m.Sim.Settle()
	events := m.adyen.Events()
	for i := range events {
		m.ApplyWebhook("it", events[len(events)-1-i])
	}
	m.Finish()
}

func (m merchant) assertState(want string, open bool) {
	m.t.Helper()
	p := m.Payment()
	assert.Equal(m.t, want, strings.TrimSpace(fmt.Sprint(p.Status, " ", p.Captured, " ", p.Refundable, " ", p.Attention)))
	order, err := m.B.GetOrder(m.t.Context(), p.Merchant, p.Order)
	require.NoError(m.t, err)
	assert.Equal(m.t, open, order.Open, "the order is open")
}

func manual(terms provider.Terms) provider.Terms {
	terms.Manual = true
	return terms
}

func TestACaptureFails(t *testing.T) {
	withFixture(t, "automatic", func(t *testing.T, m merchant) {
		p := m.Pay(m.Subject.Pays)
		m.assertState("succeeded 1000 1000", false)
		require.NoError(t, m.adyen.FailCapture(p.ProviderID))
		m.backwards()
		m.assertState("pending 0 0 late_failure", false)
		assert.Equal(t, []string{"payment.succeeded", "payment.capture_failed", "payment.pending"}, m.Events(p.ID))
		_, err := m.Refund("R1", 1)
		require.ErrorIs(t, err, payments.ErrWrongStatus)

		require.NoError(t, m.adyen.RetryCapture(p.ProviderID, false))
		m.backwards()
		m.assertState("succeeded 1000 1000", false)
	})
	withFixture(t, "before the payment has a name", func(t *testing.T, m merchant) {
		p := m.Pay(m.Subject.Checkouts["3-D Secure"])
		m.Visit(p.Action.URL, false)
		require.NoError(t, m.adyen.FailCapture(m.adyen.Ledger.Charges()[0].Payment))
		m.backwards()
		m.assertState("pending 0 0 late_failure", false)
		assert.NotContains(t, m.Events(p.ID), "payment.succeeded")
	})
	for name, deliver := range map[string]func(merchant){"manual": merchant.Finish, "manual, backwards": merchant.backwards} {
		withFixture(t, name, func(t *testing.T, m merchant) {
			p := m.Pay(manual(m.Subject.Pays))
			_, err := m.A.Capture(t.Context(), firstAttempt, "c", adaptertest.USD(600))
			require.NoError(t, err)
			m.assertState("authorized 0 0", false)
			m.Sim.Settle()
			require.NoError(t, m.adyen.FailCapture(p.ProviderID))
			deliver(m)
			m.assertState("pending 0 0 late_failure", false)
			require.Len(t, m.Payment().Captures, 1)
			assert.Equal(t, &provider.Failure{Code: "CaptureFailed", Message: "Capture Failed"}, m.Payment().Captures[0].Failure)
		})
	}
}

func TestSuccessAfterRefusal(t *testing.T) {
	const paid = "PSP::Shop:REF:1000:USD:AUTHORISATION:true"
	withFixture(t, "is paid and flagged", func(t *testing.T, m merchant) {
		p := m.Pay(m.Subject.Declines)
		m.assertState("failed 0 0", true)
		m.deliver(paid, paid)
		m.Finish() // the refusal's own webhook comes last
		m.assertState("succeeded 1000 1000 contradicted", false)
		assert.Equal(t, []string{"payment.failed", "payment.succeeded"}, m.Events(p.ID))
	})
	withFixture(t, "is a duplicate once another attempt has paid", func(t *testing.T, m merchant) {
		p := m.Pay(m.Subject.Declines)
		_, err := m.A.Pay(t.Context(), adaptertest.Attempt("2"), adaptertest.Request(m.Subject.Pays))
		require.NoError(t, err)
		m.deliver(paid)
		m.Finish()
		assert.Equal(t, []string{"payment.failed", "payment.duplicate"}, m.Events(p.ID))
	})
	withFixture(t, "outweighs a closed offer", func(_ *testing.T, m merchant) {
		m.Pay(m.Subject.Checkouts["iDEAL"])
		m.deliver("OFFER::Shop:REF:1000:USD:OFFER_CLOSED:true")
		m.assertState("failed 0 0", true)
		m.deliver("LATE::Shop:REF:1000:USD:AUTHORISATION:true")
		m.assertState("succeeded 1000 1000 contradicted", false)
	})
}

func TestARefundFails(t *testing.T) {
	for name, c := range map[string]struct {
		before func(merchant)
		// frees says that Adyen will not try the refund again.
		frees  bool
		events []string
	}{
		"after its success":       {merchant.Finish, false, []string{"refund.pending", "refund.succeeded"}},
		"before its success came": {func(m merchant) { m.Sim.Settle() }, false, []string{"refund.pending"}},
		"at once":                 {func(merchant) {}, true, []string{"refund.pending", "refund.failed"}},
	} {
		withFixture(t, name, func(t *testing.T, m merchant) {
			m.Pay(m.Subject.Pays)
			r, err := m.Refund("R1", 300)
			require.NoError(t, err)
			c.before(m)
			m.assertState("succeeded 1000 700", false)
			require.NoError(t, m.adyen.FailRefund(r.ProviderID))
			m.backwards()
			r, err = m.A.GetRefund(t.Context(), firstAttempt, "R1")
			require.NoError(t, err)
			if c.frees {
				m.assertState("succeeded 1000 1000", false)
				assert.Equal(t, "Refused", r.Failure.Code)
			} else {
				m.assertState("succeeded 1000 700", false)
				assert.Equal(t, payments.ReasonLateFailure, r.Attention)
			}
			assert.Equal(t, c.events, m.Events(r.ID))
		})
	}
}

func TestWebhooksThatMustNotPay(t *testing.T) {
	withFixture(t, "another merchant account's", func(t *testing.T, m merchant) {
		before := m.Pay(m.Subject.Pending)
		m.deliver("PSP::Other:REF:1000:USD:AUTHORISATION:true", "PSP::checkout:REF:1000:USD:AUTHORISATION:false", "R:PSP:Other:REF:1000:USD:REFUND:true")
		assert.Equal(t, before, m.Payment())
		_, reading := read(t, signed("P::Other:ref:1000:USD:AUTHORISATION:true"))
		assert.Equal(t, provider.Reading{Resource: "payment/P", State: "Authorised", Change: "Authorised", Rank: 4}, reading)
	})
	for _, amount := range []string{"999:USD", "1000:EUR", "1050:ISK", "1000:ZZZ"} {
		withFixture(t, amount, func(t *testing.T, m merchant) {
			p := m.Pay(m.Subject.Pending)
			m.deliver("PSP::Shop:REF:" + amount + ":AUTHORISATION:true")
			assert.Equal(t, payments.ReasonMismatched, m.Payment().Attention, p.ID)
		})
	}
}

func TestTheDetailsOfAnotherPaymentDecideNothing(t *testing.T) {
	for _, fails := range []bool{false, true} {
		withFixture(t, fmt.Sprint("refused ", fails), func(t *testing.T, m merchant) {
			terms := m.Subject.Checkouts["3-D Secure"]
			own := m.Pay(terms)
			other, err := m.A.Pay(t.Context(), payments.ID{Merchant: "shop", Order: "O2", Attempt: "1"}, adaptertest.Request(terms))
			require.NoError(t, err)
			_, err = m.A.Continue(t.Context(), firstAttempt, m.Visit(other.Action.URL, fails))
			require.NoError(t, err)
			m.Finish()
			m.assertState("requires_action 0 0", false)

			_, err = m.A.Continue(t.Context(), firstAttempt, m.Visit(own.Action.URL, false))
			require.NoError(t, err)
			m.assertState("succeeded 1000 1000", false)
		})
	}
}

func TestLaterStagesOfADisputeMayNameOnlyThePayment(t *testing.T) {
	const won, lost = "PSP::Shop:REF:400:USD:CHARGEBACK_REVERSED:true", "PSP::Shop:REF:400:USD:SECOND_CHARGEBACK:true"
	for name, opened := range map[string]string{"named": "D:PSP:Shop:REF:400:USD:CHARGEBACK:true", "unnamed": "PSP::Shop:REF:400:USD:CHARGEBACK:true"} {
		withFixture(t, name, func(_ *testing.T, m merchant) {
			m.Pay(m.Subject.Pays)
			m.deliver(won, opened)
			m.assertState("succeeded 1000 1000", false)
			m.deliver(lost)
			m.assertState("succeeded 1000 600", false)
		})
	}
	withFixture(t, "of two, neither counts as won", func(_ *testing.T, m merchant) {
		m.Pay(m.Subject.Pays)
		m.deliver("D:PSP:Shop:REF:400:USD:CHARGEBACK:true", "E:PSP:Shop:REF:400:USD:CHARGEBACK:true", won)
		m.assertState("succeeded 1000 200", false)
	})
}

func TestErrorsInA500ThatRefuseThePayment(t *testing.T) {
	for code, options := range map[string]string{
		"905_1": `{"paymentMethod":{"type":"alipay"}}`,
		"702":   `{"paymentMethod":{"type":"ideal"},"deliveryDate":"soon"}`,
	} {
		withFixture(t, code, func(t *testing.T, m merchant) {
			p := m.Pay(provider.Terms{ReturnURL: "https://shop.test/return", Options: []byte(options)})
			m.assertState("failed 0 0", true)
			require.NotNil(t, p.Failure)
			assert.Equal(t, code, p.Failure.Code)
		})
	}
}

func TestADisputeHasItsReasonAndDueDate(t *testing.T) {
	for name, references := range map[string]bool{"a verdict that names only the payment": false, "a verdict that names the dispute": true} {
		withFixture(t, name, func(t *testing.T, m merchant) {
			m.adyen.DisputeReferences = references
			p := m.Pay(m.Subject.Pays)
			due := time.Now().Add(18 * 24 * time.Hour).UTC().Truncate(time.Second)
			require.NoError(t, m.adyen.OpenDispute(p.ProviderID))
			require.NoError(t, m.adyen.LoseDispute(p.ProviderID))
			m.backwards()
			disputes := m.Payment().Disputes
			require.Len(t, disputes, 1)
			assert.Equal(t, payments.Dispute{ID: disputes[0].ID, Amount: 1000, Status: payments.DisputeLost, Reason: "Fraud", DueBy: due}, disputes[0])
		})
	}
}
