package adaptertest

import (
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// Adapter returns a new adapter of the account "it".
func (s *Fixture) Adapter() provider.Adapter {
	adapter, _, err := s.Subject.Connect(sim.Transport(s.Sim))
	require.NoError(s.T, err)
	return adapter
}

// lookUpInFull returns the news of one subject, from a lookup that knows only an ID of the payment.
func (s *Fixture) lookUpInFull(id string, subject provider.Subject) []provider.News {
	news, err := s.Adapter().Lookup(background, &provider.Operation{Kind: provider.Adopt, Payment: provider.Payment{ProviderID: id}})
	require.NoError(s.T, err)
	return slices.DeleteFunc(news, func(n provider.News) bool { return n.Subject != subject })
}

// unknownOperation keeps an adapter from taking a newer kind of operation for one that it knows.
func unknownOperation(s *Fixture) {
	p := s.authorize()
	adapter := s.Adapter()
	op := &provider.Operation{
		Kind: "unheard-of", Reference: p.Reference, Money: p.Money,
		Payment: provider.Payment{Terms: Request(s.Subject.Pays).Terms, Reference: p.Reference, ProviderID: p.ProviderID, Authorized: true},
	}
	_, err := adapter.Prepare(op)
	assert.ErrorContains(s.T, err, string(op.Kind))
	if adapter.Describe().Lookups {
		_, err = adapter.Lookup(background, op)
		assert.ErrorContains(s.T, err, string(op.Kind))
	}
}

func lookupByAlias(s *Fixture) {
	if !s.Adapter().Describe().Lookups {
		return
	}
	s.authorize()
	_, err := s.A.Capture(background, first, "c", USD(1000))
	require.NoError(s.T, err)
	s.Finish()
	p := s.requireStatus(payment.Succeeded, 1000)

	found := s.lookUpInFull(p.ProviderID, provider.OfPayment)
	require.NotEmpty(s.T, found)
	ids := append([]string{p.ProviderID}, found[0].Aliases...)
	assert.Contains(s.T, ids, s.Sim.State().Ledger.Charges()[0].ID)
	if s.Subject.BlindAliases {
		ids = ids[:1]
	}
	for _, id := range ids {
		found := s.lookUpInFull(id, provider.OfPayment)
		require.NotEmpty(s.T, found, id)
		assert.Equal(s.T, p.ProviderID, found[0].PaymentID, id)
		assert.Equal(s.T, p.Reference, found[0].PaymentReference, id)
		assert.Equal(s.T, p.Money, found[0].Money, id)
	}
}

// lookupOfAnotherRefund gives the ID of one payment's refund as that of another's, as an operator might.
func lookupOfAnotherRefund(s *Fixture) {
	if !s.Adapter().Describe().Lookups {
		return
	}
	refunded := s.Pay(s.Subject.Pays)
	refund, err := s.Refund("R1", 300)
	require.NoError(s.T, err)
	other, err := s.A.Pay(background, payment.ID{Merchant: "shop", Order: "O2", Attempt: "1"}, Request(s.Subject.Pays))
	require.NoError(s.T, err)

	found, err := s.Adapter().Lookup(background, &provider.Operation{
		Kind: provider.Refund, ProviderID: refund.ProviderID, Reference: "another", Money: USD(500), Began: time.Now(),
		Payment: provider.Payment{ProviderID: other.ProviderID, Reference: other.Reference},
	})
	require.NoError(s.T, err)
	require.Len(s.T, found, 1)
	assert.Equal(s.T, refunded.ProviderID, found[0].PaymentID)
	assert.Equal(s.T, USD(300), found[0].Money)
	if !s.Subject.BlindRefunds {
		assert.Equal(s.T, refund.Reference, found[0].Reference)
	}
}

// lookupOfDispute checks that a lookup shows one dispute as it stands, also once a loss is overturned.
func lookupOfDispute(s *Fixture) {
	disputer, ok := s.Sim.(sim.Disputer)
	if !ok || !s.Adapter().Describe().Lookups {
		return
	}
	p := s.Pay(s.Subject.Pays)
	var last provider.News
	for _, step := range []struct {
		play func(payment string) error
		want provider.State
	}{
		{disputer.OpenDispute, provider.StatePending}, {disputer.LoseDispute, provider.StateSucceeded}, {disputer.WinDispute, provider.StateFailed},
	} {
		time.Sleep(time.Minute)
		require.NoError(s.T, step.play(p.ProviderID))
		found := s.lookUpInFull(p.ProviderID, provider.OfDispute)
		require.NotEmpty(s.T, found)
		for _, n := range found {
			assert.Equal(s.T, step.want, n.State)
			assert.Equal(s.T, found[0].ID, n.ID)
			assert.Equal(s.T, USD(1000), n.Money)
			assert.False(s.T, n.Stage < last.Stage || n.At.Before(last.At), "%+v seems older than %+v", n, last)
		}
		last = found[0]
	}
}
