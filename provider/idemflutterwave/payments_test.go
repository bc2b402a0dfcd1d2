package idemflutterwave_test

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

var hosted = provider.Terms{Customer: email, ReturnURL: "https://shop.test/return"}

func withFixture(t *testing.T, name string, test func(*testing.T, *adaptertest.Fixture)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { test(t, adaptertest.NewFixture(t, new(subjects.Flutterwave()), nil)) })
	})
}

func cancel(t *testing.T, s *adaptertest.Fixture) payment.Status {
	t.Helper()
	p, err := s.A.Cancel(context.Background(), adaptertest.Attempt("1"))
	require.NoError(t, err)
	return p.Status
}

func calls(s *adaptertest.Fixture, operation string) (count int) {
	for _, call := range s.Sim.State().Calls() {
		if call.Operation == operation {
			count++
		}
	}
	return count
}

// No webhook comes unless a test says so.
func TestHostedLink(t *testing.T) {
	withFixture(t, "a cancel finds a success among pages of failures", func(t *testing.T, s *adaptertest.Fixture) {
		link := s.Pay(hosted).Action.URL
		for try := range 25 {
			s.Visit(link, try != 2)
		}
		s.Sim.State().Clock.Advance(25 * time.Hour) // the tries are now yesterday's
		assert.Equal(t, payment.Succeeded, cancel(t, s))
		assert.Equal(t, s.Sim.State().Ledger.Charges()[0].Payment, s.Payment().ProviderID)
	})
	withFixture(t, "a try that the buyer cancelled does not hold the order", func(t *testing.T, s *adaptertest.Fixture) {
		s.Visit(s.Pay(hosted).Action.URL+"?result=cancel", false)
		assert.Equal(t, payment.Failed, cancel(t, s))
	})
	withFixture(t, "a second try that is pending keeps the order from a new attempt", func(t *testing.T, s *adaptertest.Fixture) {
		terms := hosted
		terms.Hosted = true
		link := s.Pay(terms).Action.URL
		s.Visit(link, true)
		s.Webhooks()
		s.Visit(link+"?result=pending", false)
		_, err := s.A.Pay(t.Context(), adaptertest.Attempt("2"), adaptertest.Request(s.Subject.Pays))
		require.ErrorIs(t, err, payment.ErrOrderHeld)
		s.Finish()
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Len(t, s.Sim.State().Ledger.Charges(), 1)
	})
	withFixture(t, "a pending try outlives the link", func(t *testing.T, s *adaptertest.Fixture) {
		s.Visit(s.Pay(hosted).Action.URL+"?result=pending", false)
		assert.Equal(t, payment.Pending, cancel(t, s))
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Pending, s.Payment().Status)
		s.Sim.Settle()
		time.Sleep(5 * time.Minute)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
	})
	for name, fault := range map[string]sim.Fault{
		"the list fails":                {Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusBadRequest},
		"the disabling never arrives":   {Kind: sim.LoseRequest, Operation: sim.OpCancel},
		"the disabling's reply is lost": {Kind: sim.LoseReply, Operation: sim.OpCancel},
	} {
		withFixture(t, "a cancel waits if "+name, func(t *testing.T, s *adaptertest.Fixture) {
			link := s.Pay(hosted).Action.URL
			require.NoError(t, s.Sim.State().Script(fault))
			assert.Equal(t, payment.Pending, cancel(t, s))
			time.Sleep(2 * time.Minute)
			assert.Equal(t, payment.Canceled, s.Payment().Status)
			s.Visit(link, false)
			assert.Empty(t, s.Sim.State().Ledger.Charges())
		})
	}
	withFixture(t, "a link that never arrived frees the order", func(t *testing.T, s *adaptertest.Fixture) {
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseReply}))
		assert.Equal(t, payment.Unknown, s.Pay(hosted).Status)
		time.Sleep(2 * time.Minute)
		require.Equal(t, payment.Failed, s.Payment().Status)
		assert.Equal(t, "no_link", s.Payment().Failure.Code)
	})
	withFixture(t, "a second payment is a duplicate, whose refund leaves the first whole", func(t *testing.T, s *adaptertest.Fixture) {
		link := s.Pay(hosted).Action.URL
		s.Visit(link, false)
		s.Visit(link, false)
		s.Finish()
		p, charges := s.Payment(), s.Sim.State().Ledger.Charges()
		assert.Equal(t, payment.ReasonDuplicate, p.Attention)
		assert.Equal(t, charges[0].Payment, p.ProviderID)

		_, err := s.Sim.Refund(charges[1].Payment, 1000)
		require.NoError(t, err)
		s.Finish()
		assert.EqualValues(t, 1000, s.Payment().Refundable)
		assert.Equal(t, []string{"payment.requires_action", "payment.succeeded", "payment.duplicate"}, s.Events(p.ID))
	})
}

func TestSavedCard(t *testing.T) {
	withFixture(t, "a pending charge is not voided, and holds its order", func(t *testing.T, s *adaptertest.Fixture) {
		s.Pay(s.Subject.Pending)
		assert.Equal(t, payment.Pending, cancel(t, s))
		time.Sleep(10 * time.Minute)
		assert.Equal(t, payment.Pending, s.Payment().Status)
		assert.Zero(t, calls(s, sim.OpCancel))
	})
	withFixture(t, "a hold that cannot be voided is tried ever less often", func(t *testing.T, s *adaptertest.Fixture) {
		terms := s.Subject.Pending
		terms.Manual = true
		s.Pay(terms)
		assert.Equal(t, payment.Pending, cancel(t, s))
		time.Sleep(3 * time.Hour)
		assert.Equal(t, payment.ReasonStuck, s.Payment().Attention)
		assert.Less(t, calls(s, sim.OpCancel), 30)
	})
	withFixture(t, "a 400 that no lookup explains stays unknown", func(t *testing.T, s *adaptertest.Fixture) {
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpCharge, Status: http.StatusBadRequest}))
		s.Pay(s.Subject.Pays)
		s.Finish()
		assert.Equal(t, payment.ReasonUnknown, s.Payment().Attention)
		assert.Equal(t, 1, calls(s, sim.OpCharge))
	})
	withFixture(t, "a 400 after the card was debited is a success", func(t *testing.T, s *adaptertest.Fixture) {
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge, Status: http.StatusBadRequest}))
		assert.Equal(t, payment.Succeeded, s.Pay(s.Subject.Pays).Status)
	})
	withFixture(t, "a refund by staff does not pass for a lost one of its amount", func(t *testing.T, s *adaptertest.Fixture) {
		p := s.Pay(s.Subject.Pays)
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseRequest, Operation: sim.OpRefund}))
		_, err := s.Refund("R1", 300)
		require.NoError(t, err)
		_, err = s.Sim.Refund(p.ProviderID, 300)
		require.NoError(t, err)
		_, err = s.Refund("R2", 200)
		require.NoError(t, err)
		s.Finish()
		r, err := s.Refund("R1", 300)
		require.NoError(t, err)
		assert.Equal(t, payment.Unknown, r.Status)
		assert.Equal(t, 1, calls(s, sim.OpRefund), "R1 is not resent, and R2 waits for its turn")
	})
	withFixture(t, "an adoption counts old refunds and chargebacks at once", func(t *testing.T, s *adaptertest.Fixture) {
		s.Sim.State().Clock.Advance(-100 * time.Hour)
		made, err := s.Start(adaptertest.NewFixture(t, s.Subject, nil).DB, nil).Pay(context.Background(), adaptertest.Attempt("old"), adaptertest.Request(s.Subject.Pays))
		require.NoError(t, err)
		for range 12 {
			_, err = s.Sim.Refund(made.ProviderID, 10)
			require.NoError(t, err)
		}
		require.NoError(t, s.Sim.Reverse(made.ProviderID))
		s.Sim.State().Clock.Advance(100 * time.Hour)
		request := adaptertest.Request(provider.Terms{})
		request.ProviderID = made.ProviderID
		p, err := s.A.Pay(context.Background(), adaptertest.Attempt("1"), request)
		require.NoError(t, err)
		assert.Equal(t, []int64{1000, 120, 1000, 0}, []int64{p.Captured, p.Refunded, p.Disputed, p.Refundable})
	})
}

func TestAFullLookupOfALinksPaymentHasItsRefunds(t *testing.T) {
	withFixture(t, "hosted", func(t *testing.T, s *adaptertest.Fixture) {
		p := s.Pay(hosted)
		s.Visit(p.Action.URL, false)
		id := s.Sim.State().Ledger.Charges()[0].Payment
		refundID, err := s.Sim.Refund(id, 400)
		require.NoError(t, err)
		news, err := s.Adapter().Lookup(t.Context(), &provider.Operation{Kind: provider.Adopt, Payment: provider.Payment{
			Terms: adaptertest.Request(hosted).Terms, ProviderID: id, Reference: p.Reference, Created: time.Now(), Handles: map[string]string{"link": p.Action.URL},
		}})
		require.NoError(t, err)
		assert.Equal(t, refundID, news[len(news)-1].ID)
	})
}

func TestASavedCardsOtherEndings(t *testing.T) {
	for token, want := range map[string][2]payment.Status{
		flutterwavesim.Expired:           {payment.Failed, payment.Failed},
		flutterwavesim.Cancelled:         {payment.Failed, payment.Failed},
		flutterwavesim.PendingValidation: {payment.Pending, payment.Succeeded},
	} {
		withFixture(t, token, func(t *testing.T, s *adaptertest.Fixture) {
			terms := s.Subject.Pays
			terms.Instrument = token
			first := s.Pay(terms).Status
			s.Finish()
			assert.Equal(t, want, [2]payment.Status{first, s.Payment().Status})
			assert.Empty(t, s.Payment().Reasons)
		})
	}
}

func TestWhatASavedCardCannotDoIsRefused(t *testing.T) {
	for name, edit := range map[string]func(*payment.Request){
		"return_url":       func(r *payment.Request) { r.ReturnURL = "" },
		"retry_on_decline": func(r *payment.Request) { r.RetryOnDecline = true },
	} {
		withFixture(t, name, func(t *testing.T, s *adaptertest.Fixture) {
			request := adaptertest.Request(s.Subject.Pays)
			edit(&request)
			_, err := s.A.Pay(t.Context(), adaptertest.Attempt("1"), request)
			assert.Equal(t, name, field(t, err))
			assert.Empty(t, s.Sim.State().Calls())
		})
	}
}

func TestADisputeHasItsReasonAndDueDate(t *testing.T) {
	withFixture(t, "lost", func(t *testing.T, s *adaptertest.Fixture) {
		due := time.Now().Add(48 * time.Hour).UTC()
		require.NoError(t, s.Sim.Reverse(s.Pay(s.Subject.Pays).ProviderID))
		s.Finish()
		disputes := s.Payment().Disputes
		require.Len(t, disputes, 1)
		assert.Equal(t, "Product/service not received", disputes[0].Reason)
		assert.Equal(t, due, disputes[0].DueBy)
	})
}
