package server

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/claim"
)

// as sends one and the same keyed request with these credentials.
func (r *rig) as(headers ...string) string {
	r.t.Helper()
	return r.send("POST /pay?a=1", "", append(headers, key, "k")...).outcome()
}

func TestCallerByHeader(t *testing.T) {
	r := start(t, byHeader, nil)
	assert.Equal(t, "ran", r.as("X-User-Id", "u1"))
	assert.Equal(t, "ran", r.as("X-User-Id", "u2"))
	assert.Equal(t, "replayed", r.as("X-User-Id", "u1"))
	assert.Equal(t, "no-caller", r.as())
	assert.Equal(t, "no-caller", r.as("X-User-Id", "u1", "X-User-Id", "u2"))
	for _, sign := range []string{"Via", "Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP"} {
		assert.Equal(t, "no-caller", r.as("X-User-Id", "u1", sign, "proxy"), sign)
	}
	assert.Equal(t, 1, strings.Count(r.logged("was dropped"), "was dropped"))

	r = start(t, byHeader+"caller.trusted_proxies = ['10.0.0.0/8']", nil)
	assert.Equal(t, "no-caller", r.as("X-User-Id", "u1", "X-Forwarded-For", "10.0.0.1"))
	r.send("GET /", "", "X-User-Id", "u1")
	assert.NotContains(t, r.last().Header, "X-User-Id")
}

func TestCallerByAPIKey(t *testing.T) {
	r := start(t, "caller.api_key = 'authorization'", nil)
	assert.Equal(t, "ran", r.as("Authorization", "Bearer sk_hunter2"))
	assert.Equal(t, "Bearer sk_hunter2", r.last().Header.Get("Authorization"))
	assert.Equal(t, "replayed", r.as("Authorization", "bearer  sk_hunter2"))
	assert.Equal(t, "ran", r.as("Authorization", "Bearer sk_hunter3"))
	assert.Equal(t, "no-caller", r.as("Authorization", ""))

	stored, err := claim.Find(t.Context(), r.store, "k")
	require.NoError(t, err)
	assert.Len(t, stored, 2)
	assert.NotContains(t, fmt.Sprint(stored)+r.logged("no-caller"), "hunter")
}

func TestAnAccessTokenIsNoAPIKey(t *testing.T) {
	r := start(t, "caller.api_key = 'Authorization'", nil)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: make([]byte, 32)}, nil)
	require.NoError(t, err)
	now := time.Now()
	send := func(claims jwt.Claims) reply {
		token, err := jwt.Signed(signer).Claims(claims).Serialize()
		require.NoError(t, err)
		return r.pay("Authorization", "Bearer "+token)
	}

	for _, issued := range []*jwt.NumericDate{jwt.NewNumericDate(now), nil} {
		refused := send(jwt.Claims{IssuedAt: issued, Expiry: jwt.NewNumericDate(now.Add(time.Hour))})
		assert.Equal(t, "no-caller", refused.outcome())
		assert.Contains(t, refused.body, "caller.jwt")
	}
	assert.Zero(t, r.runs(), "a retry with a refreshed token would be another caller's, and run again")

	assert.Equal(t, "ran", send(jwt.Claims{Subject: "never expires"}).outcome())
	lastHour := jwt.Claims{IssuedAt: jwt.NewNumericDate(now.AddDate(-1, 0, 0)), Expiry: jwt.NewNumericDate(now.Add(time.Hour))}
	assert.Equal(t, "ran", send(lastHour).outcome())
}

func TestCallerByJWT(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	_, stranger, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	var fetches atomic.Int32
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		switch fetches.Add(1) {
		case 1:
			w.WriteHeader(http.StatusInternalServerError)
		case 2:
			fmt.Fprint(w, "<html>")
		default:
			assert.NoError(t, json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: public}}}))
		}
	}))
	defer issuer.Close()
	bearer := func(algorithm jose.SignatureAlgorithm, secret any, changes map[string]any) string {
		claims := map[string]any{"iss": "login", "aud": "shop", "uid": "u1", "exp": time.Now().Add(time.Hour).Unix()}
		maps.Copy(claims, changes)
		maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
		signer, err := jose.NewSigner(jose.SigningKey{Algorithm: algorithm, Key: secret}, nil)
		require.NoError(t, err)
		token, err := jwt.Signed(signer).Claims(claims).Serialize()
		require.NoError(t, err)
		return "Bearer " + token
	}
	r := start(t, fmt.Sprintf("caller.jwt = {jwks_url = '%s/?hunter2', issuer = 'login', audience = 'shop', claim = 'uid'}", issuer.URL), nil)
	with := func(changes map[string]any) string {
		return r.as("Authorization", bearer(jose.EdDSA, private, changes))
	}

	assert.Zero(t, fetches.Load())
	for fetches.Load() < 2 {
		require.Equal(t, "auth-unavailable", with(nil))
	}
	require.Eventually(t, func() bool { return with(nil) == "ran" }, patience, poll)
	assert.Equal(t, "replayed", with(map[string]any{"jti": "a fresh token"}))
	assert.Equal(t, "ran", with(map[string]any{"uid": int64(1 << 60)}))
	assert.Equal(t, "ran", with(map[string]any{"uid": int64(1<<60 + 1)}))
	assert.Equal(t, "replayed", with(map[string]any{"aud": []string{"other", "shop"}}))
	assert.Equal(t, "replayed", with(map[string]any{"aud": nil, "client_id": "shop", "token_use": "access"}), "as Cognito issues it")
	for _, wrong := range []map[string]any{
		{"aud": nil}, {"aud": nil, "client_id": "other"}, {"aud": "other", "client_id": "shop"},
		{"iss": "other"}, {"aud": "other"}, {"exp": 1}, {"exp": nil}, {"nbf": time.Now().Add(time.Hour).Unix()},
		{"uid": nil}, {"uid": ""}, {"uid": true},
	} {
		assert.Equal(t, "no-caller", with(wrong), wrong)
	}
	for _, forged := range []string{bearer(jose.EdDSA, stranger, nil), bearer(jose.HS256, []byte(public), nil), "Bearer a.b.c", "Basic a"} {
		assert.Equal(t, "no-caller", r.as("Authorization", forged))
	}

	issuer.Close()
	assert.Equal(t, "replayed", with(nil))
	assert.Equal(t, "auth-unavailable", r.as("Authorization", bearer(jose.EdDSA, stranger, nil)))
	assert.NotContains(t, r.logged("refused"), "hunter2")
}

func TestCallerByForwardAuth(t *testing.T) {
	auth := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/check POST /pay?a=1", fmt.Sprint(r.URL.Path, " ", r.Header.Get("X-Forwarded-Method"), " ", r.Header.Get("X-Forwarded-Uri")))
		assert.NotContains(t, r.Header, "X-User-Id")
		switch session := r.Header.Get("Cookie"); session {
		case "expired":
			http.Redirect(w, r, "/login", http.StatusFound)
		case "banned":
			w.Header().Set("X-User-Id", "u1")
			w.WriteHeader(http.StatusForbidden)
		case "broken":
			w.WriteHeader(http.StatusBadGateway)
		case "slow":
			<-r.Context().Done()
		default:
			w.Header().Set("X-User-Id", session)
		}
	}))
	defer auth.Close()
	r := start(t, fmt.Sprintf("caller.forward_auth = {url = '%s/check', header = 'X-User-Id', timeout = '1s'}", auth.URL), nil)

	assert.Equal(t, "ran", r.as("Cookie", "u1", "X-User-Id", "forged"))
	assert.Equal(t, []string{"u1"}, r.last().Header["X-User-Id"])
	for session, want := range map[string]string{
		"u1": "replayed", "u2": "ran", "": "no-caller", "expired": "no-caller", "banned": "no-caller",
		"broken": "auth-unavailable", "slow": "auth-unavailable",
	} {
		assert.Equal(t, want, r.as("Cookie", session, "X-User-Id", "u1"), session)
	}
	r.send("GET /", "", "X-User-Id", "forged")
	assert.NotContains(t, r.last().Header, "X-User-Id")

	auth.Close()
	assert.Equal(t, http.StatusServiceUnavailable, r.pay().StatusCode)
}
