package gateway

import (
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/idem/idem/cmd/idem/internal/caller"
)

const (
	forwardedFor   = "X-Forwarded-For"
	forwardedHost  = "X-Forwarded-Host"
	forwardedProto = "X-Forwarded-Proto"
)

// headerFilter removes the headers that a request's sender has no right to set, before the guard, an
// auth server or the upstream reads them.
type headerFilter struct {
	trusted []netip.Prefix
	caller  caller.Source
	logger  *slog.Logger
	warning sync.Once
}

func (f *headerFilter) apply(r *http.Request) {
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero value is nobody's
	peer := address.Addr().Unmap().WithZone("")
	trusted := f.trusts(peer, r)
	if !trusted && f.caller.SetBy == caller.TrustedProxy && r.Header[f.caller.Header] != nil {
		f.warning.Do(func() {
			f.logger.Warn("the caller's header was dropped, because it came through a proxy or from a peer that is not in trusted_proxies: "+
				"add a proxy there only if it replaces any value that a client sent", "header", f.caller.Header, "peer", peer)
		})
	}

	for name := range r.Header {
		if f.forged(name, trusted) {
			delete(r.Header, name)
		}
	}
	for name := range r.Trailer {
		if f.forged(name, false) {
			delete(r.Trailer, name)
		}
	}

	r.Header[forwardedFor] = []string{strings.Join(append(r.Header[forwardedFor], peer.String()), ", ")}
	if r.Header[forwardedHost] == nil {
		r.Header[forwardedHost] = []string{r.Host}
	}
	if r.Header[forwardedProto] == nil {
		scheme := "http"
		if r.TLS != nil {
			scheme = "https"
		}
		r.Header[forwardedProto] = []string{scheme}
	}
}

func (f *headerFilter) trusts(peer netip.Addr, r *http.Request) bool {
	if len(f.trusted) == 0 {
		// A web server on this machine is on loopback too, and passes on whatever header a client sent.
		return f.caller.SetBy == caller.TrustedProxy && peer.IsLoopback() && !isRelayed(r)
	}
	return slices.ContainsFunc(f.trusted, func(network netip.Prefix) bool { return network.Contains(peer) })
}

// isRelayed reports whether a request shows that a proxy passed it on. With no settings, nginx adds
// no header, but speaks HTTP/1.0.
func isRelayed(r *http.Request) bool {
	for name := range r.Header {
		if name == "Via" || isForwarding(name) {
			return true
		}
	}
	return !r.ProtoAtLeast(1, 1)
}

// isForwarding reports whether a header is a proxy's account of the original request.
func isForwarding(name string) bool {
	return name == "Forwarded" || name == "X-Real-Ip" || strings.HasPrefix(name, "X-Forwarded-")
}

// forged reports whether a peer may not send the header with this canonical name.
func (f *headerFilter) forged(name string, trusted bool) bool {
	read := asRead(name)
	// A proxy that replaces a header lets its other spellings through.
	switch {
	case strings.HasPrefix(read, ownPrefix):
		return true
	case read == asRead(f.caller.Header):
		return name != f.caller.Header || f.caller.SetBy == caller.Gateway || f.caller.SetBy == caller.TrustedProxy && !trusted
	case isForwarding(read):
		return name != read || !trusted
	}
	return false
}

const ownPrefix = "Idem-"

// Reserved reports whether a header is one of the gateway's own, which no
// client's request keeps.
func Reserved(name string) bool {
	return strings.HasPrefix(asRead(http.CanonicalHeaderKey(name)), ownPrefix)
}

var dashes = strings.NewReplacer("_", "-", ".", "-")

// asRead returns a canonical name as an application may read it: CGI, and the
// servers that follow it, give Idem_Origin and Idem-Origin one variable.
func asRead(name string) string {
	if strings.IndexByte(name, '_') < 0 && strings.IndexByte(name, '.') < 0 {
		return name
	}
	return http.CanonicalHeaderKey(dashes.Replace(name))
}
