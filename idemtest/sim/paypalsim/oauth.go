package paypalsim

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// TokenLife is how long an access token lasts, on the simulator's clock.
const TokenLife = 9 * time.Hour

// AccessToken returns a new token, with no call in the log.
func (s *PayPal) AccessToken() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.newToken()
}

func (s *PayPal) newToken() string {
	token := s.newID("TOKEN")
	s.tokens[token] = s.Clock.Now().Add(TokenLife)
	return token
}

func (s *PayPal) grantToken(req *request) sim.Reply {
	if form, err := url.ParseQuery(string(req.body)); err != nil || form.Get("grant_type") != "client_credentials" {
		return oauthError(http.StatusBadRequest, "unsupported_grant_type", "grant_type must be client_credentials.")
	}
	return sim.JSON(http.StatusOK, struct {
		Token     string `json:"access_token"`
		Type      string `json:"token_type"`
		ExpiresIn int    `json:"expires_in"`
	}{s.newToken(), "Bearer", int(TokenLife.Seconds())})
}

func (s *PayPal) authenticate(r *http.Request, operation string) (refusal sim.Reply, ok bool) {
	if operation == sim.OpToken {
		if id, secret, _ := r.BasicAuth(); id == "" || secret == "" {
			return oauthError(http.StatusUnauthorized, "invalid_client", "Send any client ID and secret, with Basic authentication."), false
		}
		return sim.Reply{}, true
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return failure(http.StatusUnauthorized), false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.Clock.Now().Before(s.tokens[token]) {
		return oauthError(http.StatusUnauthorized, "invalid_token", "The token is unknown or has expired. Get one at /v1/oauth2/token."), false
	}
	return sim.Reply{}, true
}

func oauthError(status int, code, description string) sim.Reply {
	return sim.JSON(status, map[string]string{"error": code, "error_description": description})
}
