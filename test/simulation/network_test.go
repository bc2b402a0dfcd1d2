package simulation

import (
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

var (
	errNoConnect = &net.OpError{Op: "dial", Err: errors.New("connection refused")}
	callFaults   = []sim.Fault{
		{Kind: sim.LoseRequest}, {Kind: sim.LoseReply}, {Kind: sim.LoseReply}, {Kind: sim.SavedError},
		{Kind: sim.Refuse}, {Kind: sim.Refuse, Status: http.StatusUnauthorized},
		{Kind: sim.Hang, For: 2 * time.Second}, {Kind: sim.Hang, For: time.Minute},
		{Kind: sim.Delay, For: 5 * time.Second}, {Kind: sim.Delay, For: 45 * time.Second},
	}
)

// outage has the provider refuse every connection for a while, or answer every call with 429.
func (a *account) outage(r rng) {
	d := pick(r, 5*time.Second, 2*time.Minute)
	if r.chance(0.5) {
		a.w.fault("provider outage", a.name, d)
		a.downUntil.Store(time.Now().Add(d).UnixNano())
	} else {
		a.w.fault("provider throttles", a.name, d)
		a.throttledUntil.Store(time.Now().Add(d).UnixNano())
	}
}

// network is an instance's unreliable way to a provider.
type network struct {
	in *instance
	to *account
}

func (n network) RoundTrip(request *http.Request) (*http.Response, error) {
	w := n.in.w
	name := n.to.name + " " + request.Method + " " + request.URL.Path
	r := w.rng(n.in.name, name)
	time.Sleep(r.latency())
	if !n.in.survives(r, w.plan.process, "before "+name) || time.Now().UnixNano() < n.to.downUntil.Load() {
		return nil, errNoConnect
	}
	// A fault that this call passes by, as a replay does some, is not left for the next.
	n.to.State().ClearFaults()
	if time.Now().UnixNano() < n.to.throttledUntil.Load() {
		n.script(sim.Fault{Kind: sim.Refuse})
	} else if w.strikes(r, w.plan.network) {
		fault := pick(r, callFaults...)
		w.fault(string(fault.Kind), n.in.name, name, fault.For)
		n.script(fault)
	}
	response, err := sim.Transport(n.to).RoundTrip(request)
	n.to.State().ClearFaults()
	n.to.sendWebhooks()
	time.Sleep(r.latency())
	if !n.in.survives(r, w.plan.process, "after "+name) {
		return nil, io.ErrUnexpectedEOF
	}
	return response, err
}

func (n network) script(fault sim.Fault) {
	if err := n.to.State().Script(fault); err != nil {
		panic(err)
	}
	if fault.Kind == sim.Hang {
		time.AfterFunc(time.Millisecond, n.to.sendWebhooks) // which then beat the reply
	}
}
