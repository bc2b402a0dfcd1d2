package caller

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/time/rate"
)

const (
	// keysTTL is how long a key that its issuer has withdrawn may still be believed.
	keysTTL      = time.Hour
	fetchTimeout = 5 * time.Second
	largestJWKS  = 1 << 20
)

var publicKeyAlgorithms = []string{
	oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512,
	oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
}

// JWT takes the caller's ID from a claim of a bearer token. It fetches the
// issuer's keys when it first needs them.
func JWT(jwksURL, issuer, audience, claim string) Source {
	keys := &keyCache{url: jwksURL, client: &http.Client{
		Timeout:   fetchTimeout,
		Transport: &pacedFetch{next: directTransport(), pace: rate.NewLimiter(2, 5)},
	}}
	config := &oidc.Config{SkipClientIDCheck: true, SupportedSigningAlgs: publicKeyAlgorithms}

	return Source{Header: authorization, Identify: func(r *http.Request) (string, error) {
		value, err := only(r.Header, authorization)
		if err != nil {
			return "", err
		}
		scheme, raw, _ := strings.Cut(value, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return "", errors.New("the Authorization header has no bearer token")
		}
		check := &signatureCheck{keys: keys.current()}
		token, err := oidc.NewVerifier(issuer, check, config).Verify(r.Context(), strings.TrimSpace(raw))
		switch {
		case check.outage != nil:
			return "", unavailable(check.outage)
		case err != nil:
			return "", err
		}
		if err := checkAudience(token, audience); err != nil {
			return "", err
		}
		return claimedID(token, claim)
	}}
}

// checkAudience reads client_id only in a token that has no aud, as Amazon Cognito's access tokens
// have none. A token whose aud names another API is not for this one, whichever client holds it.
func checkAudience(token *oidc.IDToken, audience string) error {
	if len(token.Audience) > 0 {
		if !slices.Contains(token.Audience, audience) {
			return fmt.Errorf("the token's aud is %q, and audience is %q", token.Audience, audience)
		}
		return nil
	}
	client, err := claimedID(token, "client_id")
	if err != nil || client != audience {
		return fmt.Errorf("the token has no aud, and its client_id is not the audience %q", audience)
	}
	return nil
}

func claimedID(token *oidc.IDToken, claim string) (string, error) {
	var claims map[string]json.RawMessage
	if err := token.Claims(&claims); err != nil {
		return "", err
	}
	var text string
	if json.Unmarshal(claims[claim], &text) == nil && text != "" {
		return text, nil
	}
	var number json.Number
	if json.Unmarshal(claims[claim], &number) == nil && number != "" {
		return number.String(), nil
	}
	return "", fmt.Errorf("the token has no text or number in its %q claim", claim)
}

// signatureCheck tells keys that could not be fetched from a bad signature.
type signatureCheck struct {
	keys   oidc.KeySet
	outage error
}

func (c *signatureCheck) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	payload, err := c.keys.VerifySignature(ctx, token)
	c.outage = errors.Unwrap(err) // go-oidc wraps a cause only when a fetch fails
	return payload, err
}

// keyCache starts afresh from time to time, since go-oidc would believe a key
// for as long as tokens match it.
type keyCache struct {
	url    string
	client *http.Client

	mu    sync.Mutex
	keys  oidc.KeySet
	until time.Time
}

func (c *keyCache) current() oidc.KeySet {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); now.After(c.until) {
		c.keys, c.until = oidc.NewRemoteKeySet(oidc.ClientContext(context.Background(), c.client), c.url), now.Add(keysTTL)
	}
	return c.keys
}

// pacedFetch keeps forged tokens, each of which causes a fetch, from flooding the
// issuer.
type pacedFetch struct {
	next http.RoundTripper
	pace *rate.Limiter
}

func (f *pacedFetch) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := f.pace.Wait(r.Context()); err != nil {
		return nil, err
	}
	response, err := f.next.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, largestJWKS)
	}
	return response, err
}
