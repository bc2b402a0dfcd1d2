package idem_test

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/store"
)

// recorders are the two ways in which a payment finds the run that makes it.
var recorders = map[string]func(*shop, context.Context) effect.Run{
	"by its context": func(_ *shop, ctx context.Context) effect.Run { return effect.FromContext(ctx) },
	"by its origin": func(s *shop, ctx context.Context) effect.Run {
		return claim.Remote(s.memory, claim.FromContext(ctx).Run.Origin)
	},
}

func (s *shop) find(key string) idem.Request {
	s.t.Helper()
	found, err := s.guard.Find(context.Background(), key)
	require.NoError(s.t, err)
	require.Len(s.t, found, 1)
	return found[0]
}

func TestAnOrderBindsItsRequest(t *testing.T) {
	for name, recorder := range recorders {
		// run sends the request to a handler that names these orders, and returns those that were refused.
		run := func(s *shop, status int, orders ...string) (refused []string) {
			s.handle = func(w http.ResponseWriter, r *http.Request) {
				for _, order := range orders {
					if err := recorder(s, r.Context()).Record(r.Context(), order); err != nil {
						assert.ErrorIs(s.t, err, downstream.ErrChanged)
						refused = append(refused, order)
					}
				}
				w.WriteHeader(status)
			}
			s.post("K").isFresh(status, "")
			return refused
		}
		inBubble(t, name+"/a status does not release a default route", func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{ReleaseOn: []int{400}})
			run(s, 429)
			run(s, 429, "a")
			s.post("K").isReplay(429, "")
			assert.Equal(t, []idem.Effect{{Kind: "order", Name: "a"}}, s.find("K").Effects)
		})
		inBubble(t, name+"/a later run repeats every order before it adds one", func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
			assert.Empty(t, run(s, 503, "a", "b"))
			assert.Equal(t, []string{"c", "c"}, run(s, 503, "c", "b", "c"))
			require.Len(t, s.unknown(), 1)
			assert.Contains(t, s.unknown()[0].Doubt, `"a", and a later one was refused "c"`)
			assert.Empty(t, run(s.secondInstance(), 503, "b", "a", "c"))
			assert.Equal(t, []string{"d"}, run(s, 201, "a", "b", "d", "c", "d"))
			assert.Empty(t, s.unknown())
		})
		inBubble(t, name+"/it survives a crash", func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
			s.handle = func(_ http.ResponseWriter, r *http.Request) {
				assert.NoError(t, recorder(s, r.Context()).Record(r.Context(), "a"))
				s.link.fail(store.ErrClosed)
			}
			s.post("K").isProblem(503, idem.ErrNotStored)
			time.Sleep(time.Minute)
			assert.Equal(t, []string{"b"}, run(s.secondInstance(), 503, "b"))
		})
		inBubble(t, name+"/an operator's release frees it", func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
			run(s, 503, "a")
			run(s, 503, "b")
			_, err := s.guard.Resolve(t.Context(), s.find("K").ID, idem.Resolution{As: idem.Released, By: "me", Reason: "refunded"})
			require.NoError(t, err)
			assert.Empty(t, run(s, 201, "b"))
			assert.Equal(t, []idem.Effect{{Kind: "order", Name: "b"}}, s.find("K").Effects)
		})
		inBubble(t, name+"/a request that has expired binds nothing", func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{ResponseTTL: time.Hour})
			run(s, 201, "a")
			time.Sleep(2 * time.Hour)
			run(s, 429)
			assert.Empty(t, run(s, 201, "b"))
		})
	}
}

func TestAnOrderThatCouldNotBeRecordedBindsNothing(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		s.link.fail(store.ErrUnreachable)
		assert.ErrorIs(t, effect.FromContext(r.Context()).Record(r.Context(), "a"), store.ErrUnreachable)
		s.link.restore()
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	s.post("K")
	assert.Empty(t, s.find("K").Effects)
}

func TestNoEarlierWriteErasesAnOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
		s.handle = func(_ http.ResponseWriter, r *http.Request) {
			before, err := s.memory.Get(r.Context(), claim.FromContext(r.Context()).Key())
			require.NoError(t, err)
			require.NoError(t, effect.FromContext(r.Context()).Record(r.Context(), "a"))
			// A takeover that read the record before the order, or a renewal that was stuck, arrives now.
			late := store.Write{Key: before.Key, Expect: before.Version, Version: store.NewVersion(), Body: before.Body}
			after, err := s.memory.Put(r.Context(), late)
			require.NoError(t, err)
			assert.NotEqual(t, late.Version, after.Version)
		}
		s.post("K").isFresh(200, "")
	})
}

func TestARunFinishesAfterSavesWhoseAnswersWereLost(t *testing.T) {
	for lost := 1; lost <= 4; lost++ {
		inBubble(t, strconv.Itoa(lost), func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{})
			s.handle = func(w http.ResponseWriter, r *http.Request) {
				var writes atomic.Int32
				s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
					stored, err := st.Put(t.Context(), w)
					if w.Kind == claim.Kind && int(writes.Add(1)) <= lost {
						return store.Result{}, store.ErrUnreachable
					}
					return stored, err
				})
				assert.Error(t, effect.FromContext(r.Context()).Record(r.Context(), "a"))
				w.WriteHeader(http.StatusCreated)
			}
			s.post("K").isFresh(201, "")
			s.post("K").isReplay(201, "")
		})
	}
}

func TestWorkThatOutlivesItsHandlerPaysOnlyIfNoRunCanFollow(t *testing.T) {
	for status, allowed := range map[int]bool{202: true, 429: false} {
		s := newShop(t, idem.Config{}, idem.Route{})
		var run effect.Run
		s.handle = func(w http.ResponseWriter, r *http.Request) {
			run = effect.FromContext(r.Context())
			w.WriteHeader(status)
		}
		s.post("K")
		assert.Equal(t, allowed, run.Record(t.Context(), "a") == nil, status)
	}
}

func TestAJobIsBoundByItsOrders(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	errDown := errors.New("down")
	pay := func(order string) error {
		_, err := idem.Do(t.Context(), s.guard, idem.Job{Key: "m1", Route: idem.Route{Resumable: true}}, 1, func(ctx context.Context, _ int) (int, error) {
			return 0, errors.Join(effect.FromContext(ctx).Record(ctx, order), errDown)
		})
		return err
	}
	require.NotErrorIs(t, pay("a"), downstream.ErrChanged)
	require.ErrorIs(t, pay("b"), downstream.ErrChanged)
}

// watcher notes what it is told, and takes a second over each call.
type watcher struct {
	mu   sync.Mutex
	told []string
}

func (w *watcher) Renewed(context.Context)     { w.note("renewed") }
func (w *watcher) Ended(context.Context, bool) { w.note("ended") }

func (w *watcher) note(what string) {
	time.Sleep(time.Second)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.told = append(w.told, what)
}

func (w *watcher) calls() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.told
}

func TestAWatcherFollowsTheRunAndHoldsUpOnlyShutdown(t *testing.T) {
	for name, inside := range map[string]func(*shop, context.Context, func(context.Context)){
		"the handler": func(_ *shop, ctx context.Context, pay func(context.Context)) { pay(ctx) },
		"a job inside it": func(s *shop, ctx context.Context, pay func(context.Context)) {
			_, err := idem.Do(ctx, s.guard, idem.Job{Key: "m1"}, 1, func(ctx context.Context, _ int) (int, error) { pay(ctx); return 0, nil })
			assert.NoError(s.t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newShop(t, idem.Config{}, idem.Route{})
				var handler effect.Handler
				var payments watcher
				s.handle = func(w http.ResponseWriter, r *http.Request) {
					inside(s, r.Context(), func(ctx context.Context) {
						handler = effect.FromContext(ctx).(effect.Handler)
						assert.NoError(t, handler.Record(ctx, "a"))
						assert.True(t, handler.Watch(&payments))
					})
					time.Sleep(25 * time.Second)
					w.WriteHeader(http.StatusTooManyRequests)
				}
				s.post("K")
				assert.Equal(t, []string{"renewed", "renewed"}, payments.calls())
				assert.False(t, handler.Watch(&payments))
				s.post("K").isReplay(429, "")
				require.NoError(t, s.guard.Shutdown(t.Context()))
				assert.Equal(t, []string{"renewed", "renewed", "ended"}, payments.calls())
			})
		})
	}
}

func TestARequestShowsItsIDAndItsKeys(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.handle = func(_ http.ResponseWriter, r *http.Request) {
		stripeKey(t, r.Context())
		stripeKey(t, r.Context())
		_, _ = idem.Origin(r.Context())
	}
	traced := header("Traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
	s.post("A", traced, header("X-Request-Id", "r-1"))
	s.post("B", traced)
	assert.Equal(t, "r-1", s.find("A").RequestID)
	assert.Equal(t, "0af7651916cd43dd8448eb211c80319c", s.find("B").RequestID)
	assert.Equal(t, []idem.Effect{{Kind: "key", Provider: "stripe", Name: "charge"}, {Kind: "origin"}}, s.find("A").Effects)
}

func TestARefusalFromBehindAProxyKeepsItsWindow(t *testing.T) {
	open := func(t *testing.T, status int) *shop {
		s := newShop(t, idem.Config{}, idem.Route{Providers: []string{"stripe"}, ReleaseOn: []int{400}})
		s.handle = func(w http.ResponseWriter, r *http.Request) {
			claim.FromContext(r.Context()).Proxied = true
			w.WriteHeader(status)
		}
		s.post("K")
		return s
	}
	inBubble(t, "the same request is the same run", func(t *testing.T) {
		s := open(t, 429)
		first := s.find("K").FirstSeen
		time.Sleep(time.Hour)
		s.post("K").isFresh(429, "")
		assert.Equal(t, first, s.find("K").FirstSeen)
		time.Sleep(24 * time.Hour)
		s.post("K").isProblem(409, idem.ErrWindowPassed)
		s.post("K", body("{}")).isProblem(422, idem.ErrMismatch)
	})
	inBubble(t, "another request may take the key", func(t *testing.T) {
		s := open(t, 429)
		s.post("K")
		s.post("K", body("{}")).isFresh(429, "")
	})
	for _, status := range []int{400, 401} {
		inBubble(t, "a refusal that comes before any effect has none", func(t *testing.T) {
			s := open(t, status)
			time.Sleep(48 * time.Hour)
			s.post("K").isFresh(status, "")
		})
	}
}

func TestNothingIsDerivedAtAnyAgeByDefault(t *testing.T) {
	for name, derive := range map[string]func(context.Context) (string, error){
		"the origin":                       idem.Origin,
		"a provider that nobody described": func(ctx context.Context) (string, error) { return idem.DownstreamKey(ctx, "mybank", "charge") },
	} {
		inBubble(t, name, func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
			var err error
			s.handle = func(w http.ResponseWriter, r *http.Request) {
				_, err = derive(r.Context())
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			s.post("K")
			time.Sleep(50 * time.Minute)
			s.post("K")
			require.NoError(t, err)
			time.Sleep(6 * time.Hour)
			s.post("K")
			require.ErrorIs(t, err, downstream.ErrWindowPassed)
			assert.Len(t, s.unknown(), 1)
		})
	}
}
