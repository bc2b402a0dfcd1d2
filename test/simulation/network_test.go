package simulation

import (
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
	"github.com/idem/idem/test/subjects"
)

var (
	kinds        = []string{"stripe", "adyen", "paypal", "square", "flutterwave"}
	errNoConnect = &net.OpError{Op: "dial", Err: errors.New("connection refused")}
	callFaults   = []sim.Fault{
		{Kind: sim.LoseRequest}, {Kind: sim.LoseReply}, {Kind: sim.LoseReply}, {Kind: sim.SavedError},
		{Kind: sim.Refuse}, {Kind: sim.Refuse, Status: http.StatusUnauthorized},
		{Kind: sim.Hang, For: 2 * time.Second}, {Kind: sim.Hang, For: time.Minute},
		{Kind: sim.Delay, For: 5 * time.Second}, {Kind: sim.Delay, For: 45 * time.Second},
	}
)

// account is a provider's simulator.
type account struct {
	sim.Simulator
	w          *world
	name, kind string
	subject    adaptertest.Subject
	// downUntil is in Unix nanoseconds.
	downUntil atomic.Int64

	mu sync.Mutex
	// sendsWebhooks is false where no inbox listens.
	sendsWebhooks bool
	webhooks      []*webhook
}

func (w *world) open(r roll, name string, sendsWebhooks bool) *account {
	a := &account{w: w, name: name, kind: pick(r, kinds...), sendsWebhooks: sendsWebhooks}
	a.subject = subjects.All()[a.kind]
	a.Simulator = a.subject.Simulator()
	w.accounts = append(w.accounts, a)
	w.log("account", name, "is at", a.kind)
	return a
}

func (a *account) connect(base http.RoundTripper) (provider.Adapter, provider.Receiver) {
	adapter, receiver, err := a.subject.Connect(base)
	return must(adapter, err), receiver
}

func (a *account) outage(d time.Duration) {
	a.w.fault("provider outage", a.name, d)
	a.downUntil.Store(time.Now().Add(d).UnixNano())
}

// ran reports whether the provider has started any write that names the reference.
func (a *account) ran(reference string) bool {
	for _, call := range a.State().Calls() {
		if call.Ran && call.Operation != "lookup" && strings.Contains(call.Params, reference) {
			return true
		}
	}
	return false
}

func (w *world) truth() (accounts []checker.Account) {
	for _, a := range w.accounts {
		accounts = append(accounts, checker.Account{
			Name: a.name, Kind: a.kind, Ledger: a.State().Ledger.Movements(), Calls: a.State().Calls(), Webhooks: a.webhookLog(),
		})
	}
	return accounts
}

// network is an instance's unreliable way to a provider.
type network struct {
	in *instance
	to *account
}

func (n network) RoundTrip(request *http.Request) (*http.Response, error) {
	w, name := n.in.w, n.to.name+" "+request.Method+" "+request.URL.Path
	r := w.roll(n.in.name, name)
	time.Sleep(r.latency())
	if !n.in.survives(r, w.processFaults, "before "+name) || time.Now().UnixNano() < n.to.downUntil.Load() {
		return nil, errNoConnect
	}
	// A fault that this call passes by, as a replay does some, is not left for the next.
	n.to.State().ClearFaults()
	if w.strikes(r, w.networkFaults) {
		fault := pick(r, callFaults...)
		w.fault(string(fault.Kind), n.in.name, name, fault.For)
		if err := n.to.State().Script(fault); err != nil {
			panic(err)
		}
		if fault.Kind == sim.Hang {
			time.AfterFunc(time.Millisecond, n.to.sendWebhooks) // which then beat the reply
		}
	}
	response, err := sim.Transport(n.to).RoundTrip(request)
	n.to.State().ClearFaults()
	n.to.sendWebhooks()
	time.Sleep(r.latency())
	if !n.in.survives(r, w.processFaults, "after "+name) {
		return nil, io.ErrUnexpectedEOF
	}
	return response, err
}
