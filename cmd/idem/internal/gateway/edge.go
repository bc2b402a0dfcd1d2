package gateway

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/idem/idem/cmd/idem/internal/caller"
)

const (
	forwardedFor   = "X-Forwarded-For"
	forwardedHost  = "X-Forwarded-Host"
	forwardedProto = "X-Forwarded-Proto"
)

// edge takes from a request what its sender has no right to say, before the
// guard, an auth server or the upstream reads it.
type edge struct {
	trusted []netip.Prefix
	caller  caller.Source
}

func (e *edge) admit(r *http.Request) {
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero value is nobody's
	peer := address.Addr().Unmap().WithZone("")
	trusted := slices.ContainsFunc(e.trusted, func(network netip.Prefix) bool { return network.Contains(peer) })

	for name := range r.Header {
		if e.forged(name, trusted) {
			delete(r.Header, name)
		}
	}
	for name := range r.Trailer {
		if e.forged(name, false) {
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

// forged reports whether a peer may not send the header with this canonical name.
func (e *edge) forged(name string, trusted bool) bool {
	read := asRead(name)
	// A proxy that replaces a header lets its other spellings through.
	switch {
	case strings.HasPrefix(read, ownPrefix):
		return true
	case read == asRead(e.caller.Header):
		return name != e.caller.Header || e.caller.SetBy == caller.Gateway || e.caller.SetBy == caller.TrustedProxy && !trusted
	case read == "Forwarded", read == "X-Real-Ip", strings.HasPrefix(read, "X-Forwarded-"):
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
