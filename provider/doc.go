// Package provider makes calls to payment providers safe to repeat.
//
// A [Transport] goes under a provider's official SDK, or any HTTP client. It puts
// the derived key where the provider wants it, retries only what is safe to
// retry, and classifies each result as an [Outcome]:
//
//	ctx, call := provider.Begin(r.Context(), "charge")
//	intent, err := stripeClient.V1PaymentIntents.Create(ctx, params)
//	switch call.Outcome() { ... }
//
// The packages below this one describe Stripe, Adyen, PayPal, Square and
// Flutterwave. A [Profile] describes any other.
package provider
