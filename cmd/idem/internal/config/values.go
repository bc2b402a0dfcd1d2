package config

import (
	"crypto/x509"
	"errors"
	"io/fs"
	"maps"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/xhit/go-str2duration/v2"
	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/cmd/idem/internal/gateway"
)

func (r *reader) required(path, text string) string {
	if text == "" {
		r.wrong(path, "is required")
	}
	return text
}

func choose[T bool | ~int | ~uint8](r *reader, path, text string, choices map[string]T) T {
	choice, ok := choices[strings.ToLower(text)]
	if !ok {
		r.wrong(path, "must be one of: "+strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice
}

func (r *reader) durationOrZero(path, text string) time.Duration {
	d, err := str2duration.ParseDuration(text)
	if err != nil || d < 0 {
		r.wrong(path, `must be a duration such as "30s", "5m" or "45d"`)
	}
	return d
}

// duration returns otherwise for an absent setting. It refuses zero, which the
// guard would take for its default.
func (r *reader) duration(path, text string, otherwise time.Duration) time.Duration {
	if text == "" {
		return otherwise
	}
	d := r.durationOrZero(path, text)
	if d == 0 {
		r.wrong(path, "must be more than zero")
	}
	return d
}

// size returns zero for an absent setting.
func (r *reader) size(path, text string) int {
	if text == "" {
		return 0
	}
	// The parser drops commas, and would read "1,5MiB" as 15.
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > math.MaxInt || strings.Contains(text, ",") {
		r.wrong(path, `must be a size above zero, such as "512KiB" or "8MiB"`)
	}
	return int(n)
}

func (r *reader) address(path, text string) string {
	_, port, _ := net.SplitHostPort(text) // an error leaves no port
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		r.wrong(path, `must be a host and a port, such as "127.0.0.1:8080" or ":8080"`)
	}
	return text
}

func (r *reader) httpURL(path, text string) *url.URL {
	parsed, err := url.Parse(r.required(path, text))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		r.wrong(path, "must be a URL that starts with http:// or https://")
		return &url.URL{}
	}
	if strings.HasSuffix(parsed.Host, ":") {
		r.wrong(path, "has a colon and no port after it")
	}
	return parsed
}

// requestHeader returns the canonical name of a header that idem reads.
func (r *reader) requestHeader(path, name string) string {
	switch {
	case !httpguts.ValidHeaderFieldName(r.required(path, name)):
		r.wrong(path, "must be the name of a header")
	case gateway.Reserved(name):
		r.wrong(path, "cannot start with Idem-: the gateway drops those headers")
	}
	return http.CanonicalHeaderKey(name)
}

func (r *reader) network(path, text string) netip.Prefix {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		r.wrong(path, `must list addresses or networks, such as "10.0.0.0/8"`)
	}
	return network
}

// authorities returns nil, which stands for the system's, for an absent setting.
func (r *reader) authorities(path, name string) *x509.CertPool {
	if name == "" {
		return nil
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(r.contents(path, name)) {
		r.wrong(path, "names a file with no PEM certificate")
	}
	return pool
}

// contents returns the text of the file that a setting names.
func (r *reader) contents(path, name string) []byte {
	if !filepath.IsAbs(r.required(path, name)) {
		name = filepath.Join(r.dir, name)
	}
	text, err := readText(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // the name may be a key that was pasted in its place
	}
	if err != nil {
		r.wrong(path, "names a file that cannot be read: "+err.Error())
	}
	return text
}
