// Package adaptertest is the suite that every [provider.Adapter] passes. It drives the real
// package payment over the adapter, against the provider's simulator on a fake clock, and judges
// by the simulator's ledger.
package adaptertest

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"
	"testing/synctest"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
)

// WebhookURL is where the suite says that webhooks are sent.
const WebhookURL = "https://shop.test/webhooks/it"

// Subject is a provider under test.
type Subject struct {
	// Simulator returns a new simulator, which leaves what it has accepted pending until Settle.
	Simulator func() sim.Simulator
	// Connect returns the adapter and the receiver of the simulator's account.
	Connect func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error)
	// Downstream is needed only if the adapter's Description has no Limits, and its kind is not built in.
	Downstream downstream.Config

	// Pays, Declines and Pending are the terms of payments that do so, any number of times. The
	// suite sets their money, in USD.
	Pays, Declines, Pending provider.Terms
	// Checkouts are the terms of payments whose action is a link for the buyer.
	Checkouts map[string]provider.Terms
	// Details turns the URL that the buyer returns to into the details of a continue.
	Details func(returned *url.URL) json.RawMessage
	// Sellers are needed if the adapter's Description has Payouts or ConnectedAccounts.
	Sellers sim.Sellers

	// WholeCaptures says that the provider cannot capture in part.
	WholeCaptures bool
	// Uncancellable names the Checkouts that the provider offers no way to cancel.
	Uncancellable []string
	// FinalDeclines names the Checkouts that a declined buyer cannot use again, though they can use others.
	FinalDeclines []string
	// BlindRefunds says that nothing ties a refund whose reply was lost to its record.
	BlindRefunds bool
	// BlindAliases says that the provider has no call that finds a payment by its aliases.
	BlindAliases bool
	// WholeReversals says that a payout is only ever taken back in full.
	WholeReversals bool
}

// Run runs the suite.
func Run(t *testing.T, subject Subject) {
	run := func(name string, test func(*Fixture)) {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(NewFixture(t, &subject, nil)) })
		})
	}
	for name, test := range map[string]func(*Fixture){
		"Pay": pay, "Decline": decline, "Pending": pending, "Options": options, "Currencies": currencies,
		"Capture": capture, "Cancel": cancel, "RefusedCall": refusedCall, "ManyAttempts": manyAttempts,
		"Refund": refund, "RefundRace": refundRace, "RefundFailsLater": refundFailsLater,
		"RefundElsewhere": refundElsewhere, "Dispute": dispute, "Adopt": adopt, "Signatures": signatures,
		"UnknownOperation": unknownOperation, "LookupByAlias": lookupByAlias, "LookupOfAnotherRefund": lookupOfAnotherRefund,
		"DisputeWonAfterItsLoss": disputeWonAfterItsLoss, "LookupOfDispute": lookupOfDispute, "RefundOfNothingLeft": refundOfNothingLeft,
	} {
		run(name, test)
	}
	for name, terms := range subject.Checkouts {
		for ending, test := range map[string]func(*Fixture, string, provider.Terms){
			"Returns": buyerReturns, "NeverReturns": buyerNeverReturns, "Fails": buyerFails, "Leaves": buyerLeaves,
		} {
			run("Checkout/"+name+"/"+ending, func(s *Fixture) { test(s, name, terms) })
		}
	}
	for _, operation := range []string{sim.OpCharge, sim.OpCapture, sim.OpCancel, sim.OpRefund} {
		for _, fault := range faults {
			run("Fault/"+operation+"/"+fault.name, func(s *Fixture) { survive(s, operation, fault) })
		}
	}
	for name, test := range featureCases(t, &subject) {
		run(name, test)
	}
	t.Run("Model", func(t *testing.T) { model(t, &subject) })
}
