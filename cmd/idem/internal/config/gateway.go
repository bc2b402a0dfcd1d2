package config

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/idem/idem/cmd/idem/internal/caller"
	"github.com/idem/idem/cmd/idem/internal/gateway"
)

func (r *reader) gateway(listen string) *gateway.Config {
	f := &r.file
	config := &gateway.Config{
		// Gunicorn, the most impatient of the usual servers, closes after two seconds.
		UpstreamIdle: r.durationOrZero("upstream_idle", cmp.Or(f.UpstreamIdle, "1s")),
		Caller:       r.caller(),
	}
	config.Guard = r.guard()
	named := config.Caller.Identify != nil
	switch {
	case f.Upstream == "" && (named || len(f.Routes) > 0):
		r.wrong("upstream", "is required with a caller or a route: give the application's URL, or --upstream")
		return nil
	case f.Upstream == "":
		return nil
	case !named:
		r.wrong("upstream", "needs a way to name the caller, so that no client gets another's response: "+
			"give --caller-header, --caller-api-key or --single-caller, or in [caller] one of "+callerWays)
	}

	config.TrustedProxies = r.trustedProxies()
	if f.Caller.Header != "" && len(config.TrustedProxies) == 0 && !onLoopback(listen) {
		r.wrong("caller.header", "could be sent by anyone, since idem listens beyond loopback: "+
			"name the proxies that set it in trusted_proxies under [caller], or with --trusted-proxies")
	}
	config.Upstream = r.httpURL("upstream", f.Upstream)
	if config.Upstream.User != nil || config.Upstream.RawQuery != "" || config.Upstream.Fragment != "" {
		r.wrong("upstream", "cannot have a user, a password, a query or a fragment")
	}
	if f.UpstreamCA != "" && config.Upstream.Scheme != "https" {
		r.wrong("upstream_ca", "needs an https:// upstream")
	}
	config.UpstreamCAs = r.authorities("upstream_ca", f.UpstreamCA)
	return config
}

const callerWays = "header, api_key, jwt, forward_auth and single"

var secretHeader = regexp.MustCompile(`(?i)(authorization|cookie|api-?key|token|secret)$`)

// caller returns the zero Source if no way is set.
func (r *reader) caller() (source caller.Source) {
	use := func(path string, way caller.Source) {
		if source.Identify != nil {
			r.wrong(path, "is a second way to name the caller: keep one of "+callerWays)
		}
		source = way
	}
	c := &r.file.Caller
	if c.Header != "" {
		if secretHeader.MatchString(c.Header) {
			r.wrong("caller.header", "looks like a credential, which would be stored and shown: use api_key (--caller-api-key) or jwt")
		}
		use("caller.header", caller.Header(r.requestHeader("caller.header", c.Header)))
	}
	if c.APIKey != "" {
		if strings.EqualFold(c.APIKey, "Cookie") {
			r.wrong("caller.api_key", "cannot be Cookie: when any cookie changes, a retry would be another caller's and run again; use forward_auth")
		}
		use("caller.api_key", caller.APIKey(r.requestHeader("caller.api_key", c.APIKey)))
	}
	if jwt := c.JWT; jwt != nil {
		use("caller.jwt", caller.JWT(
			r.httpURL("caller.jwt.jwks_url", jwt.JWKSURL).String(), r.required("caller.jwt.issuer", jwt.Issuer),
			r.required("caller.jwt.audience", jwt.Audience), cmp.Or(jwt.Claim, "sub")))
	}
	if auth := c.ForwardAuth; auth != nil {
		use("caller.forward_auth", caller.ForwardAuth(
			r.httpURL("caller.forward_auth.url", auth.URL).String(), r.requestHeader("caller.forward_auth.header", auth.Header),
			r.duration("caller.forward_auth.timeout", auth.Timeout, 5*time.Second)))
	}
	if c.Single {
		use("caller.single", caller.Single())
	}
	return source
}

func (r *reader) trustedProxies() (networks []netip.Prefix) {
	for _, text := range r.file.Caller.TrustedProxies {
		networks = append(networks, r.network("caller.trusted_proxies", strings.TrimSpace(text)))
	}
	return networks
}

func onLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
