package reconcile_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store/memstore"
)

// pastEveryWindow is longer than any provider keeps a key.
const pastEveryWindow = 100 * 24 * time.Hour

// doomed returns an instance whose records the fixture's store never gets, as if a restore had lost them.
func (s fixture) doomed() *payment.Service {
	db := memstore.New(memstore.Config{})
	s.T.Cleanup(func() { _ = db.Close() })
	return s.Start(db, nil)
}

// settled pays the first attempt at an instance, which hears of nothing else that has happened.
func (s fixture) settled(service *payment.Service) payment.Payment {
	_, err := service.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(s.Subject.Pays))
	require.NoError(s.T, err)
	s.Sim.Settle()
	_, err = reconcile.Run(ctx, service, "it", bytes.NewReader(s.Sim.Export()), reconcile.Options{Apply: true})
	require.NoError(s.T, err)
	p, err := service.Get(ctx, adaptertest.Attempt("1"))
	require.NoError(s.T, err)
	return p
}

func (s fixture) loseRefund(doomed *payment.Service) {
	_, err := doomed.Refund(ctx, adaptertest.Attempt("1"), "c1", payment.RefundRequest{Money: adaptertest.USD(600)})
	require.NoError(s.T, err)
	s.Sim.Settle()
}

// afterRestore runs a test at each provider, with each way to hear of what was lost.
func afterRestore(t *testing.T, test func(t *testing.T, s fixture, hear func())) {
	for name, hear := range map[string]func(fixture){
		"report":   func(s fixture) { s.run(s.Sim.Export(), true) },
		"webhooks": func(s fixture) { s.Webhooks() },
		"listing": func(s fixture) {
			time.Sleep(4 * time.Hour) // A listing may lag.
			_, err := reconcile.New(s.DB, s.A, reconcile.Config{}).Fetch(ctx, "it", time.Now().Add(-24*time.Hour), time.Now(), reconcile.Options{Apply: true})
			require.NoError(s.T, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			everywhere(t, func(t *testing.T, s fixture) {
				_, lists := s.A.Adapter(ctx, "it").(report.Lister)
				if name == "listing" && !lists || name != "report" && s.Subject.BlindRefunds {
					return // There is no listing, or only a file has a refund's reference.
				}
				test(t, s, func() {
					hear(s)
					s.Sim.State().Clock.Advance(pastEveryWindow)
				})
			})
		})
	}
}

// refundsOnce repeats the lost refund, and checks that it has one movement and one record.
func (s fixture) refundsOnce() {
	repeated, err := s.Refund("c1", 600)
	require.NoError(s.T, err)
	s.Finish()
	count, _ := s.Moved(sim.Refund)
	assert.Equal(s.T, 1, count)
	var refunds []string
	for _, detail := range s.records() {
		if detail.Refund != nil {
			refunds = append(refunds, detail.Refund.ID+" "+string(detail.Refund.Status))
		}
	}
	assert.Equal(s.T, []string{repeated.ID + " succeeded"}, refunds)
	assert.Equal(s.T, [2]int64{600, 400}, [2]int64{s.Payment().Refunded, s.Payment().Refundable})
}

func TestALostPayoutIsNotSentAgain(t *testing.T) {
	afterRestore(t, func(t *testing.T, s fixture, hear func()) {
		if !s.A.Adapter(ctx, "it").Describe().Payouts {
			return
		}
		id := payment.PayoutID{Merchant: "shop", Case: "w1"}
		request := payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: s.Subject.Sellers.First}
		_, err := s.doomed().Payout(ctx, id, request)
		require.NoError(t, err)
		s.Sim.Settle()
		hear()
		moved := s.Sim.State().Ledger.Movements()

		changed := request
		changed.Amount++
		_, err = s.A.Payout(ctx, id, changed)
		require.ErrorIs(t, err, payment.ErrMismatch)
		_, err = s.A.Payout(ctx, id, request)
		require.NoError(t, err)
		s.Finish()
		assert.Equal(t, moved, s.Sim.State().Ledger.Movements())
		payout, err := s.A.GetPayout(ctx, id)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, payout.Status)
	})
}

func TestALostPaymentAndItsRefundAreNotSentAgain(t *testing.T) {
	afterRestore(t, func(t *testing.T, s fixture, hear func()) {
		doomed := s.doomed()
		lost := s.settled(doomed)
		s.loseRefund(doomed)
		hear()

		s.Pay(s.Subject.Pays)
		s.refundsOnce()
		count, _ := s.Moved(sim.Charge)
		assert.Equal(t, 1, count)
		assert.Equal(t, lost.ProviderID, s.Payment().ProviderID)
		assert.Equal(t, 1, s.countEvents("payment.succeeded"))
	})
}

func TestALostRefundOfAnAdoptedPaymentIsNotSentAgain(t *testing.T) {
	afterRestore(t, func(t *testing.T, s fixture, hear func()) {
		doomed := s.doomed()
		lost := s.settled(doomed)
		s.loseRefund(doomed)
		hear()

		adoption := payment.Request{Provider: "it", ProviderID: lost.ProviderID}
		adoption.Money = lost.Money
		_, err := s.A.Pay(ctx, adaptertest.Attempt("1"), adoption)
		require.NoError(t, err)
		s.refundsOnce()
	})
}

func TestALostRefundHasOneRecordAndOneEvent(t *testing.T) {
	afterRestore(t, func(t *testing.T, s fixture, hear func()) {
		doomed := s.doomed()
		p := s.settled(doomed)
		// The payment is in the backup.
		_, err := s.A.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(s.Subject.Pays))
		require.NoError(t, err)
		s.Finish()
		s.loseRefund(doomed)
		hear()
		// A plain CSV does not name a refund's payment, so it leads to no record.
		before := s.records()

		_, err = s.Refund("c1", 100)
		require.ErrorIs(t, err, payment.ErrMismatch)
		s.refundsOnce()
		events := s.Events("refund:" + p.ID + ":c1")
		for _, external := range before[1:] {
			events = append(events, s.Events(external.Refund.ID)...)
		}
		assert.Equal(t, []string{"refund.succeeded"}, slices.DeleteFunc(events, func(e string) bool { return e == "refund.pending" }))
	})
}

func TestARefundThatAReportListedWithNoReferenceHasOneRecord(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		doomed := s.doomed()
		s.settled(doomed)
		p := s.paid()
		lost, err := doomed.Refund(ctx, adaptertest.Attempt("1"), "c1", payment.RefundRequest{Money: adaptertest.USD(400)})
		require.NoError(t, err)
		s.Sim.Settle()
		s.apply(stripeFile(p, "refund,"+lost.ProviderID+",-4.00,usd,-4.00,usd"), "missing_here refund O1")
		external := s.records()[1].Refund

		_, err = s.Refund("c1", 400)
		require.NoError(t, err)
		s.Finish()
		require.Len(t, s.records(), 2)
		assert.Equal(t, lost.ID, s.records()[1].Refund.ID)
		assert.Equal(t, []string{"refund.succeeded"}, append(s.Events(external.ID), s.Events(lost.ID)...))
	})
}

func TestALostPaymentThatWasCapturedInPartIsNotSentAgain(t *testing.T) {
	afterRestore(t, func(t *testing.T, s fixture, hear func()) {
		terms, captured := s.Subject.Pays, adaptertest.USD(700)
		terms.Manual = true
		if s.Subject.WholeCaptures {
			captured.Amount = 1000
		}
		doomed := s.doomed()
		_, err := doomed.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(terms))
		require.NoError(t, err)
		_, err = doomed.Capture(ctx, adaptertest.Attempt("1"), "all", captured)
		require.NoError(t, err)
		s.Sim.Settle()
		hear()

		if _, err := s.A.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(terms)); err != nil {
			require.ErrorIs(t, err, payment.ErrWrongStatus)
			require.False(t, s.A.Adapter(ctx, "it").Describe().Lookups, "only a provider with no lookups may need a report")
			s.run(s.Sim.Export(), true)
			s.Pay(terms)
		}
		s.Finish()
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Equal(t, captured.Amount, s.Payment().Captured)
	})
}
