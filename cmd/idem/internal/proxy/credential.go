package proxy

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/store"
)

// tokenKind is the kind of the records that say to which client a provider gave an access token. They
// are in the store, because the token's calls may reach another instance.
const tokenKind store.Kind = "token"

// longestToken is how long a token counts at most, and if the provider does not say.
const longestToken = 24 * time.Hour

// digest has a purpose, so that a client's ID, which is no secret, never passes for a secret.
func digest(purpose, text string) string {
	sum := sha256.Sum256([]byte("idem proxy " + purpose + " " + text))
	return hex.EncodeToString(sum[:16])
}

func secretDigest(secret string) string { return digest("secret", secret) }
func clientDigest(id string) string     { return digest("client", id) }

func ownCredential(account *descriptor.Proxy) string {
	switch {
	case account.ClientID != "":
		return clientDigest(account.ClientID)
	case account.Secret != "":
		return secretDigest(account.Secret)
	}
	return ""
}

// secretOf returns a call's credential without its scheme. An API key may come as a bearer token, or
// as a user with no password.
func (h *handler) secretOf(r *http.Request) string {
	if !strings.EqualFold(h.account.CredentialHeader, "Authorization") {
		if secret := r.Header.Get(h.account.CredentialHeader); secret != "" {
			return secret
		}
	}
	if user, password, isBasic := r.BasicAuth(); isBasic {
		return strings.TrimSuffix(user+":"+password, ":")
	}
	value := r.Header.Get("Authorization")
	return strings.TrimSpace(value[strings.IndexByte(value, ' ')+1:])
}

// credentials returns the digests that stand for a secret, the most lasting first.
func (h *handler) credentials(ctx context.Context, secret string) ([]string, error) {
	presented := secretDigest(secret)
	if h.account.TokenPath == "" {
		return []string{presented}, nil
	}
	stored, err := h.manager.Store.Get(ctx, h.tokenKey(secret))
	if err != nil || !stored.Found() {
		return []string{presented}, err
	}
	return []string{string(stored.Body), presented}, nil
}

func (h *handler) tokenKey(token string) store.Key {
	return store.Key{Kind: tokenKind, ID: digest("token at "+h.account.URL, token)}
}

func (h *handler) asksForToken(r *http.Request) bool {
	return h.account.TokenPath != "" && r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, h.account.TokenPath)
}

// clientOf returns the client that asks for a token with its own credentials, or "".
func clientOf(r *http.Request, body []byte) string {
	form, err := url.ParseQuery(string(body))
	// With a response_type, PayPal gives a token that is meant for browsers.
	if err != nil || form.Get("grant_type") != "client_credentials" || form.Has("response_type") {
		return ""
	}
	user, _, isBasic := r.BasicAuth()
	switch {
	case !isBasic:
		return form.Get("client_id")
	case form.Has("client_id") && form.Get("client_id") != user:
		return ""
	}
	return user
}

// noteToken stores whose token a successful reply has, before the application can use it.
func (h *handler) noteToken(x *exchange, reply []byte) error {
	var grant struct {
		Token   string `json:"access_token"`
		Seconds int32  `json:"expires_in"`
	}
	client := clientOf(x.out, x.body)
	if client == "" || json.Unmarshal(reply, &grant) != nil || grant.Token == "" {
		return nil //nolint:nilerr // Such a token only stands for itself.
	}
	w := store.Write{Key: h.tokenKey(grant.Token), Version: store.NewVersion(), Body: []byte(clientDigest(client)), TTL: longestToken}
	if grant.Seconds > 0 {
		w.TTL = min(time.Duration(grant.Seconds)*time.Second, longestToken)
	}
	// PayPal gives one token again while it lasts, and its record then refuses this write.
	_, err := h.manager.Store.Put(x.in.Context(), w)
	return err
}
