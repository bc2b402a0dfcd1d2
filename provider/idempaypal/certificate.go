package idempaypal

import (
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/idem/idem/provider"
)

// Anyone can send a webhook that names a certificate, so all that follows from one is bounded.
const (
	maxCertificates  = 32
	maxCertificateKB = 64
	fetchesPerSecond = 2
	fetchBurst       = 10
)

var (
	liveOrigins    = []string{"https://api.paypal.com", "https://api-m.paypal.com"}
	sandboxOrigins = []string{"https://api.sandbox.paypal.com", "https://api-m.sandbox.paypal.com"}
	signerModes    = map[string]provider.Mode{"messageverificationcerts.paypal.com": "", "messageverificationcerts.sandbox.paypal.com": provider.Test}
	certificateURL = regexp.MustCompile(`^(https?://[^/]+)/v1/notifications/certs/[\w-]{1,128}$`)
)

// certificates fetches and keeps the keys that sign webhooks.
type certificates struct {
	origins []string
	roots   *x509.CertPool
	base    http.RoundTripper
	limit   *rate.Limiter
	fetches singleflight.Group

	mu    sync.Mutex
	cache map[string]*signer
}

type signer struct {
	key     *rsa.PublicKey
	expires time.Time
	// mode is Test for the sandbox's key. Otherwise the lookup's credentials tell.
	mode provider.Mode
}

// originsFor returns where the certificates of the API at a checked URL may come from.
func originsFor(apiURL string) []string {
	parsed, _ := url.Parse(apiURL)
	origin := parsed.Scheme + "://" + parsed.Host
	_, remote := provider.BaseURL("http://" + parsed.Host) // plain HTTP passes only if it is local
	switch {
	case slices.Contains(liveOrigins, origin):
		return liveOrigins
	case slices.Contains(sandboxOrigins, origin):
		return sandboxOrigins
	case remote == nil:
		return slices.Concat(liveOrigins, sandboxOrigins, []string{origin})
	default: // a proxy, for either
		return slices.Concat(liveOrigins, sandboxOrigins)
	}
}

func (c *certificates) signerAt(ctx context.Context, address string) (*signer, error) {
	if s := c.cached(address); s != nil {
		return s, nil
	}
	parts := certificateURL.FindStringSubmatch(address)
	if parts == nil || !slices.Contains(c.origins, parts[1]) {
		return nil, fmt.Errorf("%w: the certificate's URL is not PayPal's", provider.ErrSignature)
	}
	return once(ctx, &c.fetches, address, func(ctx context.Context) (*signer, error) {
		if s := c.cached(address); s != nil {
			return s, nil
		}
		chain, err := c.fetch(ctx, address)
		if err != nil {
			return nil, fmt.Errorf("fetching PayPal's certificate: %w", err)
		}
		s, err := c.check(chain)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", provider.ErrSignature, err)
		}
		if slices.Contains(sandboxOrigins, parts[1]) {
			s.mode = provider.Test
		}
		c.keep(address, s)
		return s, nil
	})
}

func (c *certificates) cached(address string) *signer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.cache[address]; s != nil && time.Now().Before(s.expires) {
		return s
	}
	return nil
}

func (c *certificates) keep(address string, s *signer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for other := range c.cache {
		if len(c.cache) >= maxCertificates {
			delete(c.cache, other)
		}
	}
	c.cache[address] = s
}

// fetch uses no client, so it follows no redirect.
func (c *certificates) fetch(ctx context.Context, address string) ([]byte, error) {
	if !c.limit.Allow() {
		return nil, errors.New("too many unknown certificates are being asked for")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := c.base.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		return io.ReadAll(io.LimitReader(response.Body, maxCertificateKB<<10))
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return nil, &provider.StatusError{Status: status}
	default:
		return nil, fmt.Errorf("its URL answered %d: %w", status, provider.ErrSignature)
	}
}

// check takes a certificate and then its issuers, in PEM.
func (c *certificates) check(text []byte) (*signer, error) {
	var der []byte
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		der = append(der, block.Bytes...)
	}
	chain, err := x509.ParseCertificates(der)
	if err != nil || len(chain) == 0 {
		return nil, errors.New("the certificate cannot be read")
	}
	leaf, issuers := chain[0], x509.NewCertPool()
	for _, issuer := range chain[1:] {
		issuers.AddCert(issuer)
	}
	trusted, err := leaf.Verify(x509.VerifyOptions{Roots: c.roots, Intermediates: issuers, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny}})
	if err != nil {
		return nil, err
	}
	key, isRSA := leaf.PublicKey.(*rsa.PublicKey)
	mode, isSigner := signerModes[leaf.Subject.CommonName]
	if !isRSA || !isSigner {
		return nil, errors.New("the certificate is not the one that signs PayPal's webhooks")
	}
	first := slices.MinFunc(trusted[0], func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	return &signer{key: key, expires: first.NotAfter, mode: mode}, nil
}
