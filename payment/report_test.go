package payment_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

func TestPromise8_ADisputeInAWebhookAndAReportCountsOnce(t *testing.T) {
	type told struct {
		source payment.Source
		id     string
		state  provider.State
		amount int64
	}
	all := []told{
		{payment.FromWebhook, "both", provider.StatePending, 300}, {payment.FromReport, "a", provider.StatePending, 300},
		{payment.FromWebhook, "webhook only", provider.StatePending, 40}, {payment.FromReport, "report only", provider.StatePending, 5},
		{payment.FromWebhook, "won in a report", provider.StatePending, 200}, {payment.FromReport, "b", provider.StateFailed, 200},
		{payment.FromReport, "c", provider.StatePending, 100}, {payment.FromWebhook, "won in a webhook", provider.StateFailed, 100},
	}
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.Permutation(append(all, all...)).Draw(t, "order")
		rapid.SyncTest(t, func(t *rapid.T) {
			s := adaptertest.NewFixture(t, &stripe, nil)
			p := s.Pay(stripe.Pays)
			for _, n := range order {
				_, err := s.A.Apply(ctx, "it", n.source,
					provider.News{Subject: provider.OfDispute, State: n.state, PaymentID: p.ProviderID, ID: n.id, Money: usd(n.amount)})
				require.NoError(t, err)
			}
			p = s.Payment()
			require.Equal(t, [2]int64{345, 655}, [2]int64{p.Disputed, p.Refundable})
		})
	})
}
