package console

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/store"
)

const (
	sessionLife = 12 * time.Hour

	// signOutKind is that of the empty record which ends a session early, on every instance.
	signOutKind store.Kind = "signout"
)

// session is what a cookie says. One that has ended has no operator.
type session struct {
	id, operator string
	// known says that the console issued the cookie, however long ago.
	known bool
}

// issue returns a new session's cookie.
func (a *authenticator) issue(operator string, expires time.Time) string {
	claims := strconv.FormatInt(expires.Unix(), 10) + ":" + rand.Text() + ":" + base64.RawURLEncoding.EncodeToString([]byte(operator))
	return claims + "." + sign(a.key, "session "+claims)
}

func (a *authenticator) read(cookie string) session {
	claims, signature, _ := strings.Cut(cookie, ".")
	if !hmac.Equal([]byte(signature), []byte(sign(a.key, "session "+claims))) {
		return session{}
	}
	seconds, rest, _ := strings.Cut(claims, ":")
	id, encoded, _ := strings.Cut(rest, ":")
	expires, _ := strconv.ParseInt(seconds, 10, 64) // issue wrote both
	operator, _ := base64.RawURLEncoding.DecodeString(encoded)
	if time.Now().Unix() >= expires {
		return session{known: true}
	}
	return session{id: id, operator: string(operator), known: true}
}

func (s session) key() store.Key { return store.Key{Kind: signOutKind, ID: s.id} }

func (s session) signOut(ctx context.Context, st store.Store) error {
	// The record outlasts the cookie even at an instance whose clock is behind.
	_, err := st.Put(context.WithoutCancel(ctx), store.Write{Key: s.key(), Version: store.NewVersion(), TTL: 2 * sessionLife})
	return err
}

func (s session) signedOut(ctx context.Context, st store.Store) (bool, error) {
	stored, err := st.Get(ctx, s.key())
	if errors.Is(err, store.ErrUnreadable) { // sealed with a key that has since been dropped
		return true, nil
	}
	return stored.Found(), err
}
