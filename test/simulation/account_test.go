package simulation

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
	"github.com/idem/idem/test/subjects"
)

var kinds = []string{"stripe", "adyen", "paypal", "square", "flutterwave"}

// account is a provider's simulator.
type account struct {
	sim.Simulator
	w          *world
	name, kind string
	subject    adaptertest.Subject
	// sendsWebhooks is false where no inbox listens.
	sendsWebhooks bool
	// downUntil and throttledUntil are in Unix nanoseconds.
	downUntil, throttledUntil atomic.Int64
	externalCharges           atomic.Int64

	mu       sync.Mutex
	webhooks []*webhook
	// These are as in [checker.Account].
	disputes map[string]string
	undone   map[string]time.Time
}

func (w *world) open(name, kind string, sendsWebhooks bool) *account {
	subject := subjects.All()[kind]
	a := &account{
		Simulator: subject.Simulator(), w: w, name: name, kind: kind, subject: subject, sendsWebhooks: sendsWebhooks,
		disputes: map[string]string{}, undone: map[string]time.Time{},
	}
	w.accounts = append(w.accounts, a)
	w.log("account", name, "is at", kind)
	return a
}

func (w *world) account(name string) *account {
	return w.accounts[slices.IndexFunc(w.accounts, func(a *account) bool { return a.name == name })]
}

func (a *account) connect(base http.RoundTripper) (provider.Adapter, provider.Receiver) {
	adapter, receiver, err := a.subject.Connect(base)
	return must(adapter, err), receiver
}

// chargeExternally makes a payment without idem.
func (a *account) chargeExternally(terms provider.Terms) {
	reference := fmt.Sprintf("%032d", a.externalCharges.Add(1))
	adapter, _ := a.connect(sim.Transport(a))
	result := charge(downstream.NewContext(background, &downstream.Run{Origin: reference}), adapter, terms, reference, 1000)
	a.w.log("an external payment is", result.Outcome)
	a.sendWebhooks()
}

// ran reports whether the provider has started any write that names the reference.
func (a *account) ran(reference string) bool {
	return slices.ContainsFunc(a.State().Calls(), func(call sim.Call) bool {
		return call.Ran && call.Operation != sim.OpLookup && strings.Contains(call.Params, reference)
	})
}

func (w *world) truth() (accounts []checker.Account) {
	for _, a := range w.accounts {
		accounts = append(accounts, a.truth())
	}
	return accounts
}

func (a *account) truth() checker.Account {
	truth := checker.Account{Name: a.name, Kind: a.kind, Ledger: a.State().Ledger.Movements(), Calls: a.State().Calls(), Webhooks: a.webhookLog()}
	for _, m := range truth.Ledger {
		// Only an external payment's reference is a number this small.
		if m.Kind == sim.Charge && strings.HasPrefix(m.Reference, strings.Repeat("0", 24)) {
			truth.External = append(truth.External, m.Payment)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	truth.Disputes = maps.Clone(a.disputes)
	truth.Undone = maps.Clone(a.undone)
	return truth
}
