package check

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
)

// parseAddress refuses a URL that is off loopback, unless the user has agreed. It looks no name up.
func parseAddress(name, text string, agreed bool) (*url.URL, error) {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s must start with http:// or https:// and a host", name)
	}
	if !agreed && !isLoopback(address.Hostname()) {
		return nil, errOffLoopback(address.Hostname())
	}
	return address, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func errOffLoopback(host string) error {
	return fmt.Errorf("%q is not on loopback, and the check sends real writes, which may move real money: add --yes to send them", host)
}

// newTransport uses no proxy, and a new connection for each request, since net/http would
// resend a request with a key by itself when a used connection breaks.
func newTransport(mayLeaveLoopback bool) *http.Transport {
	dialer := new(net.Dialer)
	if !mayLeaveLoopback {
		dialer.Control = stayOnLoopback
	}
	return &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}
}

// stayOnLoopback holds even if "localhost" resolves to another machine.
func stayOnLoopback(_, address string, _ syscall.RawConn) error {
	host, _, err := net.SplitHostPort(address)
	if err == nil && !isLoopback(host) {
		return errOffLoopback(host)
	}
	return err
}
