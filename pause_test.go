package idem_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/store"
)

// pauseAfterClaim suspends the instance between its next write that wins and the store's answer.
func (s *shop) pauseAfterClaim(d time.Duration) {
	s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
		stored, err := st.Put(context.Background(), w)
		if stored.Version == w.Version {
			s.link.restore()
			time.Sleep(d)
		}
		return stored, err
	})
}

func TestPromise9_PauseAfterTheClaimCounts(t *testing.T) {
	inBubble(t, "against the provider's window", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		s.handle = func(w http.ResponseWriter, r *http.Request) {
			stripeKey(t, r.Context())
			w.WriteHeader(http.StatusBadGateway)
		}
		s.post("k")

		s.pauseAfterClaim(25 * time.Hour)
		s.handle = func(_ http.ResponseWriter, r *http.Request) {
			_, err := idem.DownstreamKey(r.Context(), "stripe", "charge")
			assert.ErrorIs(t, err, downstream.ErrWindowPassed)
		}
		s.post("k")
		s.ran(2)
	})

	inBubble(t, "against the timeout", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		s.pauseAfterClaim(time.Hour)
		s.handle = func(_ http.ResponseWriter, r *http.Request) { assert.Error(t, r.Context().Err()) }
		s.post("k")
		s.ran(1)
	})
}
