package caller

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/idem/idem"
)

// longestAccessToken is the longest life of a token that is taken to be refreshed as a matter of course.
const longestAccessToken = 24 * time.Hour

var errAccessToken = fmt.Errorf("%w: %w", errors.New("the API key is a short-lived JWT, which needs caller.jwt"), &idem.Problem{
	Type: idem.ErrNoCaller, Status: http.StatusUnauthorized, Title: "The caller is not known",
	Detail: "The gateway names callers by a long-lived API key, and this is a token that expires within a day. " +
		"Send an API key, or have the gateway's operator set caller.jwt.",
})

// APIKey names the caller by the hash of a long-lived secret in a header.
func APIKey(name string) Source {
	name = http.CanonicalHeaderKey(name)
	return Source{Header: name, Identify: func(r *http.Request) (string, error) {
		secret, err := only(r.Header, name)
		if err != nil {
			return "", err
		}
		// How a retry spells "Bearer" must not make it another caller's.
		if _, credentials, ok := strings.Cut(secret, " "); ok && name == authorization {
			secret = strings.TrimSpace(credentials)
		}
		// A retry with a refreshed token would be another caller's, and would run again.
		if isAccessToken(secret) {
			return "", errAccessToken
		}
		return OfAPIKey(secret), nil
	}}
}

// OfAPIKey returns the ID of the caller who has this key.
func OfAPIKey(key string) string {
	sum := sha256.Sum256([]byte(key))
	return "sha256:" + hex.EncodeToString(sum[:])
}

// isAccessToken reports whether a secret is a JWT with a short life. It needs no signature check,
// since the answer can only refuse a request.
func isAccessToken(secret string) bool {
	if strings.Count(secret, ".") != 2 {
		return false
	}
	payload, err := base64.RawURLEncoding.DecodeString(strings.Split(secret, ".")[1])
	var claims struct {
		IssuedAt *jwt.NumericDate `json:"iat"`
		Expiry   *jwt.NumericDate `json:"exp"`
	}
	if err != nil || json.Unmarshal(payload, &claims) != nil || claims.Expiry == nil {
		return false
	}
	issued := time.Now()
	if claims.IssuedAt != nil {
		issued = claims.IssuedAt.Time()
	}
	return claims.Expiry.Time().Sub(issued) <= longestAccessToken
}
