// Package flutterwave tests the Flutterwave simulator with Flutterwave's official
// Node.js SDK. That SDK has no webhook verifier, and no calls for hosted links,
// captures, voids or the list of refunds.
package flutterwave
