package proxy

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
)

// handler serves one account.
type handler struct {
	*Service
	account   Account
	target    *url.URL
	deriver   *downstream.Deriver
	rules     fingerprint.Rules
	transport provider.Transport
	// own is the digest of the account's own credential, or empty.
	own string
}

// exchange is one call from the application, and its reply.
type exchange struct {
	w http.ResponseWriter
	// in is as it came, and out is for the provider.
	in, out *http.Request
	body    []byte
	share   budget.Share

	// The rest is for the log.
	id      string
	status  int
	outcome string
	replay  bool
	cause   error
}

func (x *exchange) writeHeader(status int, outcome string) {
	x.status = status
	x.outcome = outcome
	x.w.Header()[outcomeHeader] = []string{outcome}
	x.w.WriteHeader(status)
}

func (x *exchange) reply(status int, outcome string, body []byte) {
	x.writeHeader(status, outcome)
	_, _ = x.w.Write(body) // An application that has gone gets a replay when it asks again.
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{w: w, in: r, share: h.manager.Budget.Share()}
	defer x.share.Release()
	defer h.log(x, time.Now())
	if refused := h.serve(x); refused != nil {
		h.refuse(x, refused)
	}
}

func (h *handler) serve(x *exchange) *refusal {
	if !h.trusts(x.in.RemoteAddr) {
		return untrusted()
	}
	if x.in.Method == http.MethodConnect || !strings.HasPrefix(x.in.URL.Path, "/") {
		return notAnAPICall()
	}
	if refused := x.readBody(); refused != nil {
		return refused
	}
	x.out = h.outbound(x.in)
	kind := h.account.Profile.KindOf(x.out)
	if kind == provider.Harmless || h.asksForToken(x.out) {
		return h.pass(x)
	}
	name, refused := h.nameOf(x)
	switch {
	case refused != nil:
		return refused
	case name.origin != "":
		return h.call(x, name, kind)
	case h.account.MovesNoMoney(x.out):
		return h.pass(x)
	}
	return h.unnamed(x.out)
}

func (h *handler) trusts(remote string) bool {
	peer, _ := netip.ParseAddrPort(remote) // An address that is not valid is in no network.
	address := peer.Addr().Unmap().WithZone("")
	return address.IsLoopback() || slices.ContainsFunc(h.account.Trusted, func(network netip.Prefix) bool { return network.Contains(address) })
}

// outbound returns the request for the provider, without its body. Only the path and the query come
// from the application, so a call can reach no other host.
func (h *handler) outbound(in *http.Request) *http.Request {
	address := *h.target
	address.Path, address.RawPath, address.RawQuery = in.URL.Path, in.URL.RawPath, in.URL.RawQuery
	if base := h.target.Path; base != "" && !strings.HasPrefix(in.URL.Path, base+"/") {
		address.Path = base + in.URL.Path
		if address.RawPath != "" {
			address.RawPath = h.target.EscapedPath() + in.URL.RawPath
		}
	}
	header := make(http.Header, len(in.Header)+1)
	copyHeader(header, in.Header)
	delete(header, "Expect")
	if header["User-Agent"] == nil {
		header["User-Agent"] = []string{""}
	}
	return &http.Request{Method: in.Method, URL: &address, Host: address.Host, Header: header}
}
