package stripe

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

// eventsOf returns the simulator's events whose types have a prefix, as the SDK verifies and reads them.
func eventsOf(t *testing.T, simulator *stripesim.Stripe, prefix string) (events []stripe.Event) {
	for _, e := range simulator.Events() {
		header, body := e.Sign("")
		event, err := webhook.ConstructEvent(body, header.Get("Stripe-Signature"), stripesim.DefaultWebhookSecret)
		require.NoError(t, err)
		if strings.HasPrefix(e.Type, prefix) {
			events = append(events, event)
		}
	}
	return events
}

// storyOf returns each event's type without the prefix, and one field of its object.
func storyOf(t *testing.T, simulator *stripesim.Stripe, prefix, field string) (story []string) {
	for _, event := range eventsOf(t, simulator, prefix) {
		story = append(story, strings.TrimPrefix(string(event.Type), prefix)+" "+event.GetObjectValue(field))
	}
	return story
}

func visit(simulator *stripesim.Stripe, link string) *httptest.ResponseRecorder {
	page := httptest.NewRecorder()
	simulator.ServeHTTP(page, httptest.NewRequest(http.MethodGet, link, nil))
	return page
}

func TestTheSDKCapturesInParts(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	intents := sdk(serve(t, simulator)).V1PaymentIntents
	authorize := func(card string) *stripe.PaymentIntent {
		params := charge(1000, card)
		params.CaptureMethod = new("manual")
		params.PaymentMethodOptions = &stripe.PaymentIntentCreatePaymentMethodOptionsParams{
			Card: &stripe.PaymentIntentCreatePaymentMethodOptionsCardParams{RequestMulticapture: new("if_available")},
		}
		params.AddExpand("latest_charge")
		intent, err := intents.Create(ctx, params)
		require.NoError(t, err)
		return intent
	}
	part := &stripe.PaymentIntentCaptureParams{AmountToCapture: new(int64(600)), FinalCapture: new(false)}

	single := authorize(stripesim.OneCapture)
	assert.EqualValues(t, "unavailable", single.LatestCharge.PaymentMethodDetails.Card.Multicapture.Status)
	_, err := intents.Capture(ctx, single.ID, part)
	assert.Equal(t, "final_capture", stripeError(t, err).Param)

	intent := authorize(stripesim.Pays)
	assert.EqualValues(t, "available", intent.LatestCharge.PaymentMethodDetails.Card.Multicapture.Status)
	require.NoError(t, simulator.Script(sim.Fault{Kind: sim.LoseReply}))
	intent, err = intents.Capture(ctx, intent.ID, part)
	require.NoError(t, err)
	assert.Equal(t, []int64{600, 400}, []int64{intent.AmountReceived, intent.AmountCapturable})
	_, err = intents.Capture(ctx, intent.ID, part)
	assert.Equal(t, stripe.ErrorCodeAmountTooLarge, stripeError(t, err).Code)

	intent, err = intents.Capture(ctx, intent.ID, &stripe.PaymentIntentCaptureParams{AmountToCapture: new(int64(0)), FinalCapture: new(true)})
	require.NoError(t, err)
	assert.Equal(t, stripe.PaymentIntentStatusSucceeded, intent.Status)
	assert.Len(t, simulator.Ledger.Charges(), 1)
}

func TestTheSDKRunsACheckoutSession(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	client := sdk(serve(t, simulator))
	open := func() *stripe.CheckoutSession {
		session, err := client.V1CheckoutSessions.Create(ctx, &stripe.CheckoutSessionCreateParams{
			Mode: new("payment"), SuccessURL: new("https://shop.test/back?id={CHECKOUT_SESSION_ID}"),
			LineItems: []*stripe.CheckoutSessionCreateLineItemParams{{Quantity: new(int64(2)), PriceData: &stripe.CheckoutSessionCreateLineItemPriceDataParams{
				Currency: new("usd"), UnitAmount: new(int64(500)), ProductData: &stripe.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: new("Mug")},
			}}},
		})
		require.NoError(t, err)
		return session
	}

	left := open()
	visit(simulator, left.URL+"?result=fail")
	_, err := client.V1PaymentIntents.Cancel(ctx, "pi_1", nil)
	assert.Equal(t, http.StatusBadRequest, stripeError(t, err).HTTPStatusCode, "only its session can end it")
	expired, err := client.V1CheckoutSessions.Expire(ctx, left.ID, nil)
	require.NoError(t, err)
	assert.Equal(t, stripe.CheckoutSessionStatusExpired, expired.Status)
	assert.Equal(t, http.StatusGone, visit(simulator, left.URL).Code)

	session := open()
	assert.Equal(t, "https://shop.test/back?id="+session.ID, visit(simulator, session.URL+"?payment_method="+stripesim.Pending).Header().Get("Location"))
	_, err = client.V1CheckoutSessions.Expire(ctx, session.ID, nil)
	assert.Equal(t, http.StatusBadRequest, stripeError(t, err).HTTPStatusCode)
	open()
	simulator.Clock.Advance(24 * time.Hour)
	simulator.Settle()

	session, err = client.V1CheckoutSessions.Retrieve(ctx, session.ID, nil)
	require.NoError(t, err)
	assert.EqualValues(t, 1000, session.AmountTotal)
	assert.Equal(t, simulator.Ledger.Charges()[0].Payment, session.PaymentIntent.ID)
	assert.Equal(t, []string{"expired unpaid", "completed unpaid", "expired unpaid", "async_payment_succeeded paid"},
		storyOf(t, simulator, "checkout.session.", "payment_status"))
}

func TestTheSDKReadsTheInstructionsOfOfflinePayments(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	intents := sdk(serve(t, simulator)).V1PaymentIntents

	voucher, err := intents.Create(ctx, charge(1000, stripesim.Voucher))
	require.NoError(t, err)
	details := voucher.NextAction.OXXODisplayDetails
	assert.Greater(t, details.ExpiresAfter, voucher.Created)
	_, err = intents.Cancel(ctx, voucher.ID, nil)
	assert.Equal(t, stripe.ErrorCodePaymentIntentUnexpectedState, stripeError(t, err).Code)
	visit(simulator, details.HostedVoucherURL)
	assert.Len(t, simulator.Ledger.Charges(), 1)

	debit, err := intents.Create(ctx, charge(1000, stripesim.Microdeposits))
	require.NoError(t, err)
	visit(simulator, debit.NextAction.VerifyWithMicrodeposits.HostedVerificationURL)
	debit, err = intents.Retrieve(ctx, debit.ID, nil)
	require.NoError(t, err)
	assert.Equal(t, stripe.PaymentIntentStatusProcessing, debit.Status)
}

func TestTheSDKTransfersAndReverses(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	client := sdk(serve(t, simulator))
	to := func(seller string) *stripe.TransferCreateParams {
		return &stripe.TransferCreateParams{Amount: new(int64(800)), Currency: new("usd"), Destination: &seller}
	}

	_, err := client.V1Transfers.Create(ctx, to(stripesim.MissingAccount))
	assert.Equal(t, stripe.ErrorCodeResourceMissing, stripeError(t, err).Code)
	onMissing := to("acct_1")
	onMissing.SetStripeAccount(stripesim.MissingAccount)
	_, err = client.V1Transfers.Create(ctx, onMissing)
	assert.Equal(t, stripe.ErrorCodeAccountInvalid, stripeError(t, err).Code)

	require.NoError(t, simulator.Script(sim.Fault{Kind: sim.LoseReply, Operation: sim.OpPayout}))
	transfer, err := client.V1Transfers.Create(ctx, to("acct_1"))
	require.NoError(t, err)
	_, err = client.V1Transfers.Create(ctx, to("acct_2"))
	require.NoError(t, err)
	reversal, err := client.V1TransferReversals.Create(ctx, &stripe.TransferReversalCreateParams{ID: &transfer.ID, Amount: new(int64(300))})
	require.NoError(t, err)
	assert.Equal(t, transfer.ID, reversal.Transfer.ID)
	require.ErrorIs(t, simulator.ReversePayout(transfer.ID, 501), sim.ErrWrongState)
	require.NoError(t, simulator.ReversePayout(transfer.ID, 500))

	listed := all(t, client.V1Transfers.List(ctx, &stripe.TransferListParams{Destination: new("acct_1")}).All(ctx))
	require.Len(t, listed, 1)
	assert.True(t, listed[0].Reversed)
	assert.Equal(t, []string{"created 0", "created 0", "reversed 300", "reversed 800"}, storyOf(t, simulator, "transfer.", "amount_reversed"))
}

func TestTheSDKTakesASubscriptionThroughItsLife(t *testing.T) {
	t.Parallel()
	ctx, simulator := t.Context(), stripesim.New()
	client := sdk(serve(t, simulator))
	nextWeek := func() {
		simulator.Clock.Advance(7 * 24 * time.Hour)
		simulator.Settle()
	}

	customer, err := client.V1Customers.Create(ctx, &stripe.CustomerCreateParams{
		Email: new("buyer@shop.test"), InvoiceSettings: &stripe.CustomerCreateInvoiceSettingsParams{DefaultPaymentMethod: new(stripesim.Pays)},
	})
	require.NoError(t, err)
	price, err := client.V1Prices.Create(ctx, &stripe.PriceCreateParams{
		Currency: new("usd"), UnitAmount: new(int64(900)), Recurring: &stripe.PriceCreateRecurringParams{Interval: new("week")},
	})
	require.NoError(t, err)
	subscribe := &stripe.SubscriptionCreateParams{Customer: &customer.ID, Items: []*stripe.SubscriptionCreateItemParams{{Price: &price.ID}}}
	subscription, err := client.V1Subscriptions.Create(ctx, subscribe)
	require.NoError(t, err)
	assert.Equal(t, price.ID, subscription.Items.Data[0].Price.ID)

	_, err = client.V1Customers.Update(ctx, customer.ID, &stripe.CustomerUpdateParams{
		InvoiceSettings: &stripe.CustomerUpdateInvoiceSettingsParams{DefaultPaymentMethod: new(stripesim.Declines)},
	})
	require.NoError(t, err)
	nextWeek()
	unpaid := all(t, client.V1Invoices.List(ctx, &stripe.InvoiceListParams{Subscription: &subscription.ID}).All(ctx))[0]
	_, err = client.V1Invoices.Pay(ctx, unpaid.ID, nil)
	assert.Equal(t, stripe.ErrorTypeCard, stripeError(t, err).Type)
	_, err = client.V1Invoices.Pay(ctx, unpaid.ID, &stripe.InvoicePayParams{PaymentMethod: new(stripesim.Pays)})
	require.NoError(t, err)
	_, err = client.V1Subscriptions.Update(ctx, subscription.ID, &stripe.SubscriptionUpdateParams{CancelAtPeriodEnd: new(true)})
	require.NoError(t, err)
	nextWeek()

	assert.Len(t, simulator.Ledger.Charges(), 2)
	assert.Equal(t, []string{
		"created draft", "finalized open", "paid paid", "payment_succeeded paid",
		"created draft", "finalized open", "payment_failed open", "payment_failed open", "paid paid", "payment_succeeded paid",
	}, storyOf(t, simulator, "invoice.", "status"))
	assert.Equal(t, []string{
		"created incomplete", "updated active", "updated active", "updated past_due", "updated active", "updated active", "deleted canceled",
	}, storyOf(t, simulator, "customer.subscription.", "status"))
	assert.Equal(t, "incomplete", eventsOf(t, simulator, "customer.subscription.updated")[0].GetPreviousValue("status"))
	var renewal stripe.Invoice
	require.NoError(t, json.Unmarshal(eventsOf(t, simulator, "invoice.paid")[1].Data.Raw, &renewal))
	assert.Equal(t, subscription.ID, renewal.Parent.SubscriptionDetails.Subscription.ID)
	assert.Equal(t, stripe.InvoiceBillingReasonSubscriptionCycle, renewal.BillingReason)

	declined, err := client.V1Subscriptions.Create(ctx, subscribe)
	require.NoError(t, err)
	assert.Equal(t, stripe.SubscriptionStatusIncomplete, declined.Status)
	declined, err = client.V1Subscriptions.Cancel(ctx, declined.ID, nil)
	require.NoError(t, err)
	assert.Equal(t, stripe.SubscriptionStatusCanceled, declined.Status)
}
