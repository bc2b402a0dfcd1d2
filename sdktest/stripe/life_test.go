package stripe

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
)

func all[T any](t *testing.T, pages stripe.Seq2[T, error]) (items []T) {
	for item, err := range pages {
		require.NoError(t, err)
		items = append(items, item)
	}
	return items
}

func TestTheSDKTakesAPaymentThroughItsLife(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	url := serve(t, simulator)
	client := sdk(url)

	intent, err := client.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{Amount: new(int64(2500)), Currency: new("usd"), CaptureMethod: new("manual")})
	require.NoError(t, err)
	require.NoError(t, simulator.Confirm(intent.ClientSecret, stripesim.Declines))
	intent, err = client.V1PaymentIntents.Confirm(ctx, intent.ID, &stripe.PaymentIntentConfirmParams{PaymentMethod: new(stripesim.NeedsAction), ReturnURL: new(url + "/back")})
	require.NoError(t, err)
	back, err := (&http.Client{Transport: oneShot}).Get(intent.NextAction.RedirectToURL.URL)
	require.NoError(t, err)
	back.Body.Close()
	assert.Equal(t, intent.ID, back.Request.URL.Query().Get("payment_intent"))

	intent, err = client.V1PaymentIntents.Capture(ctx, intent.ID, &stripe.PaymentIntentCaptureParams{AmountToCapture: new(int64(2000))})
	require.NoError(t, err)
	assert.EqualValues(t, 2000, intent.AmountReceived)
	_, err = client.V1PaymentIntents.Cancel(ctx, intent.ID, nil)
	assert.Equal(t, stripe.ErrorCodePaymentIntentUnexpectedState, stripeError(t, err).Code)

	refund, err := client.V1Refunds.Create(ctx, &stripe.RefundCreateParams{PaymentIntent: &intent.ID, Amount: new(int64(500))})
	require.NoError(t, err)
	assert.Equal(t, stripe.RefundStatusSucceeded, refund.Status)
	require.NoError(t, simulator.FailRefund(refund.ID))
	refunds := all(t, client.V1Refunds.List(ctx, &stripe.RefundListParams{PaymentIntent: &intent.ID}).All(ctx))
	require.Len(t, refunds, 1)
	assert.Equal(t, stripe.RefundStatusFailed, refunds[0].Status)

	require.NoError(t, simulator.Reverse(intent.ID))
	disputes := all(t, client.V1Disputes.List(ctx, &stripe.DisputeListParams{PaymentIntent: &intent.ID}).All(ctx))
	require.Len(t, disputes, 1)
	assert.Equal(t, stripe.DisputeStatusLost, disputes[0].Status)
	disputed, err := client.V1Charges.Retrieve(ctx, disputes[0].Charge.ID, nil)
	require.NoError(t, err)
	assert.True(t, disputed.Disputed)

	simulator.Clock.Advance(time.Hour)
	var story []string
	for _, e := range simulator.Events() {
		header, body := e.Sign(url)
		event, err := webhook.ConstructEvent(body, header.Get("Stripe-Signature"), stripesim.DefaultWebhookSecret)
		require.NoError(t, err)
		story = append(story, string(event.Type)+" "+event.GetObjectValue("status"))
	}
	assert.Equal(t, []string{
		"payment_intent.created requires_payment_method", "charge.failed failed", "payment_intent.payment_failed requires_payment_method",
		"payment_intent.requires_action requires_action", "charge.succeeded succeeded", "payment_intent.amount_capturable_updated requires_capture",
		"charge.captured succeeded", "payment_intent.succeeded succeeded",
		"refund.created succeeded", "charge.refunded succeeded", "refund.updated failed", "refund.failed failed",
		"charge.dispute.created needs_response", "charge.dispute.funds_withdrawn needs_response", "charge.dispute.closed lost",
	}, story)
}

func TestARedeliveryIsTheSameEventInOtherBytes(t *testing.T) {
	t.Parallel()
	simulator := stripesim.New()
	simulator.WebhookSecret = "whsec_other"
	url := serve(t, simulator)
	params := charge(2500, stripesim.Pays)
	params.SetIdempotencyKey("k")
	params.SetStripeAccount("acct_2")
	_, err := sdk(url).V1PaymentIntents.Create(t.Context(), params)
	require.NoError(t, err)

	var bodies []string
	for range 2 {
		header, body := simulator.Events()[0].Sign(url)
		event, err := webhook.ConstructEvent(body, header.Get("Stripe-Signature"), "whsec_other")
		require.NoError(t, err)
		assert.Equal(t, []string{"evt_1", "acct_2", "k"}, []string{event.ID, event.Account, event.Request.IdempotencyKey})
		require.ErrorIs(t, webhook.ValidatePayload(body, header.Get("Stripe-Signature"), stripesim.DefaultWebhookSecret), webhook.ErrNoValidSignature)
		bodies = append(bodies, string(body))
	}
	assert.NotEqual(t, bodies[0], bodies[1])
}

func TestTheSDKPagesThroughListAndSearch(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	intents := sdk(serve(t, simulator)).V1PaymentIntents
	since := &stripe.RangeQueryParams{GreaterThanOrEqual: simulator.Clock.Now().Unix()}
	for _, order := range []string{"a", "b", "a", "a", "b"} {
		params := charge(2500, stripesim.Pays)
		params.AddMetadata("order", order)
		_, err := intents.Create(ctx, params)
		require.NoError(t, err)
	}
	simulator.Clock.Advance(time.Minute)
	two := new(int64(2))
	assert.Len(t, all(t, intents.List(ctx, &stripe.PaymentIntentListParams{ListParams: stripe.ListParams{Limit: two}, CreatedRange: since}).All(ctx)), 5)
	assert.Len(t, all(t, intents.Search(ctx, &stripe.PaymentIntentSearchParams{SearchParams: stripe.SearchParams{Limit: two, Query: "metadata['order']:'a'"}}).All(ctx)), 3)
}

func TestOnTransportARepeatedCallChargesOnce(t *testing.T) {
	t.Parallel()
	simulator := stripesim.New()
	intents := newStripe("sk_test_any", serve(t, simulator)).V1PaymentIntents
	require.NoError(t, simulator.Script(sim.Fault{Kind: sim.LoseReply}))

	for _, repeat := range []bool{false, true} {
		run := &downstream.Run{Origin: "order-123", Repeat: repeat, FirstSeen: time.Now()}
		ctx, call := provider.Begin(downstream.NewContext(t.Context(), run), "charge")
		intent, err := intents.Create(ctx, charge(2500, stripesim.Pays))
		require.NoError(t, err)
		assert.Equal(t, provider.Succeeded, call.Outcome())
		assert.Equal(t, "pi_1", intent.ID)
	}
	_, err := intents.Create(t.Context(), charge(2500, stripesim.Pays))
	require.ErrorIs(t, err, provider.ErrNoOperation)
	assert.Len(t, simulator.Calls(), 3)
	assert.Len(t, simulator.Ledger.Charges(), 1)
}
