package order

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
)

// neverCancels is a provider that cannot cancel.
type neverCancels struct{ adapter }

func (n neverCancels) Prepare(op *provider.Operation) (provider.Request, error) {
	if op.Kind == provider.Cancel {
		return provider.Request{}, provider.ErrCannotCancel
	}
	return n.adapter.Prepare(op)
}

func TestACheckoutThatCannotBeCancelledIsListedAfterADay(t *testing.T) {
	f := newFixture(t, adyenLike)
	f.rules.Account.Adapter = neverCancels{}
	link := provider.News{Subject: provider.OfPayment, State: provider.StateRequiresAction, Action: &provider.Action{Type: "redirect"}}
	require.NoError(t, f.try(Pay{Request{Terms: provider.Terms{Money: provider.Money{Amount: 1000, Currency: "USD"}}}}))
	require.NoError(t, f.try(Updates{FromWebhook, []provider.News{link}}))
	require.NoError(t, f.try(Cancel{}))
	assert.Nil(t, f.sent)

	for _, want := range []Reason{"", ReasonStuck} {
		f.now = f.now.Add(13 * time.Hour)
		require.NoError(t, f.try(FollowLookup{}))
		assert.Equal(t, Pending, f.order.Attempt.Summary.Status)
		assert.Equal(t, want, f.order.Attempt.Summary.Attention)
	}
}
