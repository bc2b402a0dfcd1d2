package demo

import (
	"context"
	"crypto/rand"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
)

func open(t *testing.T) *demo {
	t.Helper()
	d, err := openDemo(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Close()) })
	return d
}

// newOrders hides a reroute from idem, as the payment of another order.
type newOrders struct{ integration }

func (t newOrders) pay(ctx context.Context, order, account string) (string, error) {
	if account == onSquare {
		order += "-again"
	}
	return t.integration.pay(ctx, order, account)
}

// newCases hides a retry from idem, as another refund.
type newCases struct{ integration }

func (t newCases) refund(ctx context.Context, order, _ string, cents int64) (string, error) {
	return t.integration.refund(ctx, order, rand.Text(), cents)
}

// eager ships when it pays, as well as when it is told to.
type eager struct {
	integration
	backend *backend
}

func (t eager) pay(ctx context.Context, order, account string) (string, error) {
	t.backend.ship(order)
	return t.integration.pay(ctx, order, account)
}

func TestTheDemoFailsIfIdemChargesRefundsOrShipsTwice(t *testing.T) {
	for complaint, broken := range map[string]struct {
		scenario    backendScenario
		integration func(*backend) integration
	}{
		"the card was charged 2 times":   {reroute, func(b *backend) integration { return newOrders{b.integration} }},
		"the order was refunded 2 times": {refundRace, func(b *backend) integration { return newCases{b.integration} }},
		"the order was shipped 2 times":  {strayWebhooks, func(b *backend) integration { return eager{b.integration, b} }},
	} {
		t.Run(complaint, func(t *testing.T) {
			t.Parallel()
			b := open(t).backend
			b.integration = broken.integration(b)
			plainBackend, err := openBackend(newPlainIntegration)
			require.NoError(t, err)
			defer plainBackend.close()

			var out strings.Builder
			err = compare(t.Context(), printer{out: &out}, []comparison{{without: broken.scenario.in(plainBackend), with: broken.scenario.in(b)}})
			require.EqualError(t, err, "scenario 1: with idem, "+complaint)
			assert.NotContains(t, out.String(), "✓ 2")
			assert.NotContains(t, out.String(), "it charges once")
		})
	}
}

func TestIncidentsAreLeftOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	d, ctx := open(t), t.Context()
	attention := func() (found []string) {
		for _, err := range d.Guard.Unknown(ctx) {
			require.NoError(t, err)
			found = append(found, "unknown request")
		}
		for detail, err := range d.Payments.Attention(ctx) {
			require.NoError(t, err)
			found = append(found, string(detail.Common().Status)+" payment")
		}
		for receipt, err := range d.Inbox.Attention(ctx) {
			require.NoError(t, err)
			require.EqualValues(t, queue.Dead, receipt.Work.End)
			found = append(found, map[bool]string{true: "quarantined ", false: "dead "}[receipt.Quarantined()]+receipt.Type)
		}
		return found
	}
	require.NoError(t, d.runScenarios(ctx, io.Discard, false))
	require.Empty(t, attention())

	require.NoError(t, d.leaveIncidents(ctx))
	requests := slices.Repeat([]string{"unknown request"}, outageRequests+1)
	require.Equal(t, append(requests, "unknown payment", "quarantined stripe.payout.paid", "dead stripe.invoice.paid"), attention())

	id := payment.ID{Merchant: merchant, Order: "1009", Attempt: "1"}
	_, err := d.Payments.Resolve(ctx, id.String(), payment.Resolution{As: payment.AsSucceeded, By: "test", Reason: "seen in the dashboard"})
	require.NoError(t, err)
	_, err = d.backend.finalState(ctx, id.Order)
	require.NoError(t, err)
	assert.Equal(t, 1, d.backend.shipped(id.Order), "the shop still runs")
}
