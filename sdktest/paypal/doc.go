// Package paypal tests idem's PayPal simulator with PayPal's official Node.js SDK.
// PayPal has no SDK for Go, and this one has no webhook verifier.
package paypal
