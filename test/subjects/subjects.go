// Package subjects pairs each built-in adapter with its simulator, for the tests that run on all providers.
package subjects

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/catalog"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/descriptor"
)

// All returns every provider that has a simulator, by its kind.
func All() map[string]adaptertest.Subject {
	all := map[string]adaptertest.Subject{}
	for _, kind := range catalog.Simulated() {
		all[kind] = Of(kind)
	}
	return all
}

// Of returns one provider. It panics if the kind has no simulator.
func Of(kind string) adaptertest.Subject {
	entry, _ := catalog.Find(kind)
	simulated := entry.Simulator
	subject := adaptertest.Subject{
		Simulator: func() sim.Simulator {
			simulator, _ := simulated.New(sim.Options{Strict: true}) // Only a webhook secret can be wrong.
			return simulator
		},
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			account := descriptor.Account{Values: simulated.Settings(adaptertest.WebhookURL), Base: base}
			account.Values["url"] = []string{"https://" + kind + ".test" + simulated.Path}
			adapter, adapterErr := entry.NewAdapter(account)
			receiver, receiverErr := entry.NewReceiver(account)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays: termsOf(simulated.Pays), Declines: termsOf(simulated.Declines), Pending: termsOf(simulated.Pending),
		Checkouts: map[string]provider.Terms{},

		WholeCaptures: simulated.Gaps.WholeCaptures, Uncancellable: simulated.Gaps.Uncancellable,
		BlindRefunds: simulated.Gaps.BlindRefunds, BlindAliases: simulated.Gaps.BlindAliases,
		Sellers: simulated.Sellers, WholeReversals: simulated.Gaps.WholeReversals, FinalDeclines: simulated.Gaps.FinalDeclines,
	}
	for name, p := range simulated.Checkouts {
		subject.Checkouts[name] = termsOf(p)
	}
	if name := simulated.ReturnParameter; name != "" {
		subject.Details = func(returned *url.URL) json.RawMessage {
			details, _ := json.Marshal(map[string]string{name: returned.Query().Get(name)}) // Strings always encode.
			return details
		}
	}
	return subject
}

func termsOf(p sim.Payment) provider.Terms {
	terms := provider.Terms{Instrument: p.Instrument, Customer: p.Customer, ReturnURL: p.ReturnURL}
	if p.Options != "" {
		terms.Options = json.RawMessage(p.Options)
	}
	return terms
}

// Stripe is Of("stripe").
func Stripe() adaptertest.Subject { return Of("stripe") }

// Adyen is Of("adyen").
func Adyen() adaptertest.Subject { return Of("adyen") }

// PayPal is Of("paypal").
func PayPal() adaptertest.Subject { return Of("paypal") }

// Square is Of("square").
func Square() adaptertest.Subject { return Of("square") }

// Flutterwave is Of("flutterwave").
func Flutterwave() adaptertest.Subject { return Of("flutterwave") }
