// Package stripe tests idem and its Stripe simulator with Stripe's official Go SDK.
package stripe
