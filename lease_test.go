package idem_test

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

func TestLiveClaimIsNeverTakenForAbandoned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		other := s.secondInstance()
		release := s.hold()
		first := s.start("K")
		for range 290 {
			time.Sleep(time.Second)
			other.post("K").isProblem(409, idem.ErrInProgress)
		}
		assert.Empty(t, s.unknown())
		release()
		(<-first).isFresh(201, "held")
		s.ran(1)
	})
}

func TestPromise2_TakeoverHasTheSameKeysAndFencesTheOldHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{KeySecret: []byte("the first secret")}, idem.Route{Resumable: true, ClaimTTL: 2 * time.Second})
		s.config.KeySecret = []byte("the second secret")
		other := s.secondInstance()
		var keys []string
		var infos []idem.Info
		note := func(r *http.Request) {
			info, _ := idem.FromContext(r.Context())
			keys, infos = append(keys, stripeKey(t, r.Context())), append(infos, info)
		}
		s.handle = func(w http.ResponseWriter, r *http.Request) {
			note(r)
			<-r.Context().Done()
			w.WriteHeader(http.StatusOK)
		}
		other.handle = func(w http.ResponseWriter, r *http.Request) { note(r); w.WriteHeader(http.StatusCreated) }

		first := s.start("K")
		s.link.fail(store.ErrUnreachable)
		time.Sleep(time.Second)
		other.post("K").isProblem(409, idem.ErrInProgress)
		time.Sleep(2 * time.Second)
		other.post("K").isFresh(201, "")

		s.link.restore()
		(<-first).isProblem(409, idem.ErrTakenOver)
		s.post("K").isReplay(201, "")
		assert.Equal(t, keys[0], keys[1])
		assert.Equal(t, []bool{false, true}, []bool{infos[0].Repeat, infos[1].Repeat})
		assert.Equal(t, infos[0].FirstSeen, infos[1].FirstSeen)
		assert.Empty(t, s.unknown())
	})
}

func TestDefaultRouteHoldsUntilALateCompletion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		other := s.secondInstance()
		release := s.hold()
		first := s.start("K")
		s.link.fail(store.ErrUnreachable)
		release()
		(<-first).isProblem(503, idem.ErrNotStored)

		time.Sleep(10 * time.Minute)
		other.post("K").isProblem(409, idem.ErrUnknown)
		require.Len(t, other.unknown(), 1)

		s.link.restore()
		time.Sleep(time.Second)
		other.post("K").isReplay(201, "held")
		assert.Empty(t, other.unknown())
		s.ran(1)
	})
}

func TestPromise4_NothingStartsWhileTheStoreFails(t *testing.T) {
	for err, detail := range map[error]string{store.ErrFull: "full", store.ErrBusy: "locked", store.ErrUnreachable: "does not answer"} {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.link.fail(err)
		r := s.post("K")
		assert.Contains(t, r.isProblem(503, idem.ErrStoreUnavailable).Detail, detail)
		assert.NotEmpty(t, r.Header().Get("Retry-After"))
		s.link.restore()
		s.post("K").isFresh(201, "run 1")
	}
}

func TestLostAcknowledgements(t *testing.T) {
	errLost := errors.New("connection reset")
	loseNext := func(s *shop) {
		s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
			s.link.restore()
			_, err := st.Put(context.Background(), w)
			return store.Result{}, errors.Join(errLost, err)
		})
	}
	inBubble(t, "of a claim leaves no unknown", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		loseNext(s)
		s.post("K").isProblem(503, idem.ErrStoreUnavailable)
		synctest.Wait()
		s.post("K").isFresh(201, "run 1")
	})
	inBubble(t, "of a claim that arrives late leaves no unknown", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		var delayed store.Write
		s.link.disturb(func(_ store.Store, w store.Write) (store.Result, error) {
			s.link.restore()
			delayed = w
			return store.Result{}, errLost
		})
		s.post("K").isProblem(503, idem.ErrStoreUnavailable)
		time.Sleep(time.Minute)
		_, err := s.memory.Put(t.Context(), delayed)
		require.NoError(t, err)
		s.post("K").isFresh(201, "run 1")
	})
	inBubble(t, "of a takeover that never arrived leaves the old holder its claim", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		other := s.secondInstance()
		release := s.hold()
		first := s.start("K")
		s.link.fail(store.ErrUnreachable)
		time.Sleep(time.Minute)
		other.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
			if w.Expect == 0 {
				return st.Put(t.Context(), w)
			}
			other.link.restore()
			return store.Result{}, errLost
		})
		other.post("K").isProblem(503, idem.ErrStoreUnavailable)
		synctest.Wait()
		s.link.restore()
		release()
		(<-first).isFresh(201, "held")
	})
	inBubble(t, "of a completion is recognised", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) { loseNext(s); w.WriteHeader(http.StatusCreated) }
		s.post("K").isFresh(201, "")
		s.post("K").isReplay(201, "")
	})
}

func TestWait(t *testing.T) {
	inBubble(t, "gives the result", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Wait: 10 * time.Second})
		release := s.hold()
		s.start("K")
		duplicate := s.secondInstance().start("K")
		time.Sleep(5 * time.Second)
		release()
		(<-duplicate).isReplay(201, "held")
	})
	inBubble(t, "ends in 409", func(t *testing.T) {
		s := newShop(t, idem.Config{Wait: 10 * time.Second}, idem.Route{})
		defer s.hold()()
		s.start("K")
		began := time.Now()
		s.post("K").isProblem(409, idem.ErrInProgress)
		assert.Equal(t, 10*time.Second, time.Since(began))
	})
	inBubble(t, "ends when the client goes", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Wait: time.Minute})
		defer s.hold()()
		s.start("K")
		client, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		s.post("K", func(r *http.Request) { *r = *r.WithContext(client) })
		assert.Equal(t, time.Second, time.Since(began))
	})
	inBubble(t, "lets one waiter run after a release", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Wait: time.Minute})
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(time.Second)
			w.WriteHeader(http.StatusTooManyRequests)
		}
		s.start("K")
		other := s.secondInstance()
		for _, waiter := range []<-chan reply{other.start("K"), other.start("K"), other.start("K")} {
			assert.Equal(t, "run 2", (<-waiter).Body.String())
		}
	})
}

func TestShutdown(t *testing.T) {
	inBubble(t, "drains", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		release := s.hold()
		first := s.start("K")
		stopped := make(chan error, 1)
		go func() { stopped <- s.guard.Shutdown(t.Context()) }()
		time.Sleep(time.Minute)
		assert.Empty(t, stopped)
		s.post("new").isProblem(503, idem.ErrShuttingDown)

		release()
		require.NoError(t, <-stopped)
		(<-first).isFresh(201, "held")
	})
	inBubble(t, "says what it gives up", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(http.ResponseWriter, *http.Request) { s.link.fail(store.ErrUnreachable) }
		s.post("K").isProblem(503, idem.ErrNotStored)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		assert.ErrorContains(t, s.guard.Shutdown(ctx), "unknown")
	})
}

func TestAPatientShutdownOutlastsAFullStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(http.ResponseWriter, *http.Request) { s.link.fail(store.ErrFull) }
		s.post("K").isProblem(503, idem.ErrNotStored)
		time.AfterFunc(20*time.Second, s.link.restore)
		require.NoError(t, s.guard.Shutdown(claim.Patiently(t.Context())))
		time.Sleep(time.Minute)
		assert.Empty(t, s.unknown())
	})
}

func TestShutdownDoesNotWaitForAFullStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.handle = func(http.ResponseWriter, *http.Request) { s.link.fail(store.ErrFull) }
		s.post("K").isProblem(503, idem.ErrNotStored)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		require.NoError(t, s.guard.Shutdown(ctx))
		time.Sleep(time.Minute)
		assert.Len(t, s.unknown(), 1)
	})
}
