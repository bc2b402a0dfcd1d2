package idempaypal_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

const seller = "seller@example.com"

var weekly = payment.PayoutID{Merchant: "shop", Case: "week 1"}

func payoutTo(beneficiary string) payment.PayoutRequest {
	return payment.PayoutRequest{Provider: "it", Money: adaptertest.USD(800), Beneficiary: beneficiary}
}

func payOut(t *testing.T, instance *payment.Service, beneficiary string) payment.Payout {
	p, err := instance.Payout(background, weekly, payoutTo(beneficiary))
	require.NoError(t, err)
	return p
}

func requirePayout(t *testing.T, s *adaptertest.Fixture, status payment.Status, reasons ...payment.Reason) payment.Payout {
	p, err := s.B.GetPayout(background, weekly)
	require.NoError(t, err)
	require.Equal(t, status, p.Status)
	assert.ElementsMatch(t, reasons, p.Reasons)
	return p
}

func TestTheItemDecidesAPayout(t *testing.T) {
	withFixture(t, "unclaimed, then claimed", func(t *testing.T, s *adaptertest.Fixture, f front) {
		id := payOut(t, s.A, paypalsim.UnregisteredReceiver).ProviderID
		s.Finish()
		requirePayout(t, s, payment.Pending)
		require.NoError(t, f.ClaimPayout(id))
		s.Finish()
		assert.Equal(t, []string{"payout.pending", "payout.succeeded"}, s.Events(requirePayout(t, s, payment.Succeeded).ID))
	})
	withFixture(t, "unclaimed, then returned with no webhook", func(t *testing.T, s *adaptertest.Fixture, f front) {
		payOut(t, s.A, paypalsim.UnregisteredReceiver)
		s.Finish()
		f.Clock.Advance(30 * 24 * time.Hour)
		time.Sleep(time.Hour)
		requirePayout(t, s, payment.Failed)
		_, returned := s.Moved(sim.PayoutReversal)
		assert.EqualValues(t, 800, returned)
	})
	withFixture(t, "a block frees nothing", func(t *testing.T, s *adaptertest.Fixture, f front) {
		id := payOut(t, s.A, paypalsim.BlockedReceiver).ProviderID
		s.Finish()
		assert.Equal(t, "BLOCKED", requirePayout(t, s, payment.Pending, payment.ReasonLateFailure).Failure.Code)
		require.NoError(t, f.ClaimPayout(id))
		s.Finish()
		requirePayout(t, s, payment.Succeeded)
	})
	withFixture(t, "a status that idem does not know decides nothing", func(t *testing.T, s *adaptertest.Fixture, f front) {
		f.HandleFunc("GET "+payouts+"/{id}", func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, `{"batch_header":{"payout_batch_id":"`+r.PathValue("id")+`","batch_status":"SUCCESS"},"items":[{"transaction_status":"NEW"}]}`)
		})
		payOut(t, s.A, seller)
		time.Sleep(10 * time.Minute)
		requirePayout(t, s, payment.Pending)
	})
	withFixture(t, "the balance is too low", func(t *testing.T, s *adaptertest.Fixture, f front) {
		f.PayoutLimit = 799
		payOut(t, s.A, seller)
		assert.Equal(t, "INSUFFICIENT_FUNDS", requirePayout(t, s, payment.Failed).Failure.Code)
	})
}

func TestARepeatedBatchIsLookedUp(t *testing.T) {
	withFixture(t, "with no link to it, its webhook finds it", func(t *testing.T, s *adaptertest.Fixture, f front) {
		f.HideRepeatedBatch = true
		require.NoError(t, f.Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpPayout}))
		payOut(t, s.A, seller)
		time.Sleep(time.Minute)
		requirePayout(t, s, payment.Unknown, payment.ReasonUnknown)
		s.Finish()
		requirePayout(t, s, payment.Succeeded)
		assert.Len(t, f.Ledger.Movements(), 1)
	})
	for beneficiary, want := range map[string]payment.Status{seller: payment.Succeeded, "other@example.com": payment.Unknown} {
		withFixture(t, "by a store that has forgotten it, for "+beneficiary, func(t *testing.T, s *adaptertest.Fixture, f front) {
			payOut(t, s.Start(adaptertest.NewFixture(t, s.Subject, nil).DB, nil), seller)
			f.Settle()
			assert.Equal(t, want, payOut(t, s.A, beneficiary).Status)
			f.Settle()
			assert.Len(t, f.Ledger.Movements(), 1)
		})
	}
}

func TestAPayoutIsFoundByItsItemsID(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, f front) {
		p := payOut(t, s.A, "SELLERSPAYERID")
		f.Settle()
		news, err := s.Adapter().Lookup(background, &provider.Operation{Kind: provider.Payout, ProviderID: f.Ledger.Movements()[0].ID})
		require.NoError(t, err)
		assert.Equal(t, []provider.News{{Subject: provider.OfPayout, State: provider.StateSucceeded, ID: p.ProviderID, Reference: p.Reference, Money: p.Money}}, news)
	})
}

func TestAPayoutsEventMustBeBorneOut(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, f front) {
		payOut(t, s.A, paypalsim.UnregisteredReceiver)
		f.Settle()
		_, body := f.Events()[0].Sign(adaptertest.WebhookURL)
		_, receiver, err := s.Subject.Connect(sim.Transport(f))
		require.NoError(t, err)
		_, err = receiver.Read(background, provider.Notice{Data: []byte(strings.ReplaceAll(string(body), "UNCLAIMED", "SUCCESS"))})
		assert.ErrorIs(t, err, provider.ErrUnconfirmed)
	})
}

func TestBadPayoutsAreNotSent(t *testing.T) {
	withFixture(t, "", func(t *testing.T, s *adaptertest.Fixture, f front) {
		long, fraction, renamed := payoutTo(strings.Repeat("x", 128)), payoutTo(seller), payoutTo(seller)
		fraction.Money = provider.Money{Amount: 150, Currency: "HUF"}
		renamed.Options = []byte(`{"sender_batch_header":{"sender_batch_id":"mine"}}`)
		for field, request := range map[string]payment.PayoutRequest{"beneficiary": long, "amount": fraction, "options.sender_batch_header.sender_batch_id": renamed} {
			_, err := s.A.Payout(background, weekly, request)
			assert.Equal(t, field, fieldOf(err))
		}
		assert.Empty(t, f.Calls())
	})
}
