package idem_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
)

func TestPromise2_KeysDifferByCallerProviderAndOperation(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	keys, origins := map[string]bool{}, []string{}
	s.handle = func(_ http.ResponseWriter, r *http.Request) {
		origin, _ := idem.Origin(r.Context())
		origins = append(origins, origin)
		for _, call := range [][2]string{{"stripe", "authorize"}, {"stripe", "capture"}, {"adyen", "capture"}} {
			key, err := idem.DownstreamKey(r.Context(), call[0], call[1])
			assert.NoError(t, err)
			keys[key] = true
		}
	}
	s.post("order-123")
	s.post("order-123", header("X-User", "u2"))
	assert.Len(t, keys, 6)
	assert.Equal(t, "661185b6263a5c07e88cbeecd8d0c8e03e93491525248018f52900c8e1142d34", origins[0])

	s.config.KeySecret = []byte("sixteen or more bytes")
	secret := s.secondInstance()
	secret.handle = s.handle
	secret.post("order-124")
	assert.Equal(t, downstream.Origin(s.config.KeySecret, "request", "", "u1", "", "order-124"), origins[2])
}

func TestNoKeyOutsideGuardedWork(t *testing.T) {
	_, err := idem.DownstreamKey(t.Context(), "stripe", "charge")
	require.ErrorIs(t, err, downstream.ErrNoOrigin)
	_, err = idem.DownstreamReference(t.Context(), "stripe", "charge")
	require.ErrorIs(t, err, downstream.ErrNoOrigin)
	_, guarded := idem.FromContext(t.Context())
	assert.False(t, guarded)
}

func TestPromise9_NoKeyPastItsWindow(t *testing.T) {
	const safe = 6 * time.Hour * 9 / 10

	inBubble(t, "the handler gets an error, and still its reference", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		var keyErr error
		references := map[string]bool{}
		s.handle = func(w http.ResponseWriter, r *http.Request) {
			_, keyErr = idem.DownstreamKey(r.Context(), "paypal", "charge")
			reference, err := idem.DownstreamReference(r.Context(), "paypal", "charge")
			assert.NoError(t, err)
			references[reference] = true
			w.WriteHeader(http.StatusInternalServerError)
		}
		s.post("K")
		time.Sleep(safe - time.Second)
		s.post("K")
		require.NoError(t, keyErr)
		assert.Empty(t, s.unknown())

		time.Sleep(time.Second)
		s.post("K")
		require.ErrorIs(t, keyErr, downstream.ErrWindowPassed)
		assert.Len(t, references, 1)
		assert.Len(t, s.unknown(), 1)
	})
	inBubble(t, "a route that names its providers does not run", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true, Providers: []string{"stripe", "paypal"}})
		s.answer(500)
		s.post("K")
		time.Sleep(safe - time.Second)
		s.post("K")
		time.Sleep(time.Second)
		s.post("K").isProblem(409, idem.ErrWindowPassed)
		s.post("K").isProblem(409, idem.ErrWindowPassed)
		s.ran(2)
		assert.Len(t, s.unknown(), 1)
	})
	inBubble(t, "a run with no effect does not start the window", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Providers: []string{"flutterwave"}})
		s.answer(401)
		s.post("K")
		s.handle = nil
		s.post("K").isFresh(201, "run 2")
	})
}
