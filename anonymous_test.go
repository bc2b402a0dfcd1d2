package idem_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
)

const guestKey = "3f2b8c1e-7a54-4d09-b6e3-91c0d5a7f248"

func TestAnonymousRoutes(t *testing.T) {
	guest := header("X-User")
	t.Run("a guest's key holds after the guest signs in", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Anonymous: true})
		s.post(guestKey, guest).isFresh(201, "run 1")
		s.post(guestKey, guest).isReplay(201, "run 1")
		s.post(guestKey).isReplay(201, "run 1")
		s.post(guestKey, guest, body(`{}`)).isProblem(422, idem.ErrMismatch)
	})
	t.Run("a caller's response goes to nobody else", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Anonymous: true})
		s.post(guestKey).isFresh(201, "run 1")
		s.post(guestKey, header("X-User", "u2")).isProblem(422, idem.ErrMismatch)
		s.post(guestKey, guest).isProblem(401, idem.ErrNoCaller)
		s.post(guestKey).isReplay(201, "run 1")
	})
	t.Run("guests have their own keys", func(t *testing.T) {
		s := newShop(t, idem.Config{Caller: idem.SingleCaller}, idem.Route{})
		s.post(guestKey).isFresh(201, "run 1")
		s.instance(s.config, idem.Route{Anonymous: true}).post(guestKey).isFresh(201, "run 2")
	})
	t.Run("the key must be random", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Anonymous: true})
		s.post(guestKey[:31], guest).isProblem(400, idem.ErrKeyGuessable)
		s.post("00000000-0000-0000-0000-000000000000").isProblem(400, idem.ErrKeyGuessable)
	})
	t.Run("a caller who cannot be checked is no guest", func(t *testing.T) {
		down := &idem.Problem{Type: "down", Status: 503, Title: "Down", Detail: "Retry."}
		s := newShop(t, idem.Config{Caller: func(*http.Request) (string, error) { return "", down }}, idem.Route{Anonymous: true})
		s.post(guestKey).isProblem(503, "down")
	})
	t.Run("all of the body counts", func(t *testing.T) {
		_, err := idem.New(newShop(t, idem.Config{}, idem.Route{}).memory, idem.Config{Caller: userHeader, Routes: map[string]idem.Route{
			"/": {Anonymous: true, Fingerprint: idem.Fingerprint{Exclude: []string{"email"}}},
		}})
		require.ErrorContains(t, err, "anonymous")
	})
}
