// Package idemstripe describes Stripe's v1 API to a [provider.Transport].
//
//	transport := &provider.Transport{Profile: idemstripe.Profile()}
//
// Give transport.Client() to stripe-go as its HTTP client. The derived key then
// replaces the random one that the SDK makes up for each call.
//
// A declined PaymentIntent can still be paid by whoever holds its client secret.
// If the buyer was given that, cancel the PaymentIntent before making another.
package idemstripe
