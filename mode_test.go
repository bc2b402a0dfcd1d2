package idem_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store/memstore"
)

var observing = idem.Config{Mode: idem.Observe, Caller: userHeader}

// outcomeCounts counts how requests ended.
type outcomeCounts map[string]int

func (c outcomeCounts) Begin(ctx context.Context, area observe.Area, _ string) (context.Context, func(string)) {
	return ctx, func(outcome string) {
		if area == observe.Request {
			c[outcome]++
		}
	}
}

func (s *shop) enforcing() *shop { return s.instance(s.config, idem.Route{Mode: idem.Enforce}) }

func (s *shop) answerWithOrigin() {
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		origin, err := idem.Origin(r.Context())
		assert.NoError(s.t, err)
		_, _ = io.WriteString(w, origin)
	}
}

func TestObserveMode(t *testing.T) {
	inBubble(t, "every request runs, and is counted and listed", func(t *testing.T) {
		counts := outcomeCounts{}
		s := newShop(t, idem.Config{Mode: idem.Observe, Observer: counts, Wait: time.Hour}, idem.Route{})
		s.post("k").isFresh(201, "run 1")
		s.post("k").isFresh(201, "run 2")
		s.post("k", body(`{}`)).isFresh(201, "run 3")
		s.post("").isFresh(201, "run 4")
		s.post("k", header("X-User")).isFresh(201, "run 5")
		release := s.hold()
		first := s.start("slow")
		s.handle = nil
		s.post("slow").isFresh(201, "run 7")
		release()
		(<-first).isFresh(201, "held")
		synctest.Wait()

		want := outcomeCounts{observe.WouldReplay: 1, observe.WouldMismatch: 1, observe.WouldConflict: 1, observe.WouldRefuse: 2}
		page, err := admin.New(s.guard).List(t.Context(), admin.Filter{Kind: admin.Observed}, "", 10)
		require.NoError(t, err)
		listed := outcomeCounts{}
		for _, item := range page.Items {
			listed[item.Status]++
		}
		assert.Equal(t, want, listed)
		want[observe.Executed] = 2
		assert.Equal(t, want, counts)

		s.enforcing().post("k").isReplay(201, "run 1")
		s.enforcing().post("slow").isReplay(201, "held")
	})

	inBubble(t, "a repeat keeps its origin, and a changed request has its own", func(t *testing.T) {
		s := newShop(t, idem.Config{Mode: idem.Observe, KeySecret: []byte("0123456789abcdef")}, idem.Route{})
		s.answerWithOrigin()
		first := s.post("k").Body.String()
		time.Sleep(40 * 24 * time.Hour)
		s.post("k").isFresh(200, first)
		changed := s.post("k", body(`{"a":1,"b":2}`)).Body.String()
		assert.Len(t, changed, 64)
		assert.NotEqual(t, first, changed)
		s.post("k", body(`{"b":2,"a":1}`)).isFresh(200, changed)
	})

	inBubble(t, "a later success replaces a failure, and nothing replaces a success", func(t *testing.T) {
		for _, failure := range []int{500, 409} {
			s := newShop(t, observing, idem.Route{})
			s.answer(failure)
			s.post("k").isFresh(failure, "")
			s.answer(404)
			s.post("k").isFresh(404, "")
			s.handle = nil
			s.post("k", body(`{}`)).isFresh(201, "run 3")
			s.enforcing().post("k").isReplay(failure, "")
			s.post("k").isFresh(201, "run 4")
			s.post("k").isFresh(201, "run 5")
			s.enforcing().post("k").isReplay(201, "run 4")
			assert.Empty(t, s.unknown())
		}
	})

	inBubble(t, "a store that is down changes nothing for the client", func(t *testing.T) {
		s := newShop(t, observing, idem.Route{})
		s.answerWithOrigin()
		s.link.fail(errors.New("down"))
		origin := s.post("k").Body.String()
		s.link.restore()
		s.post("k").isFresh(200, origin)

		began := time.Now()
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			s.link.fail(errors.New("down"))
			w.WriteHeader(http.StatusCreated)
		}
		s.post("later").isFresh(201, "")
		assert.Zero(t, time.Since(began))
	})

	inBubble(t, "a body that the guard cannot hold arrives as it came", func(t *testing.T) {
		s := newShop(t, idem.Config{Mode: idem.Observe, MaxBody: 5000}, idem.Route{})
		s.handle = echo
		large := strings.Repeat("0123456789", 2000)
		s.post("a", body(large)).isFresh(200, large)
		s.post("b", body(large), func(r *http.Request) { r.ContentLength = -1 }).isFresh(200, large)
		s.post("c", func(r *http.Request) { r.Body = io.NopCloser(iotest.TimeoutReader(r.Body)) }).isFresh(200, order+" and then timeout")
		require.NoError(t, s.guard.Shutdown(t.Context()))
		s.post("d").isFresh(200, order)
	})

	inBubble(t, "a job still runs once", func(t *testing.T) {
		s := newShop(t, observing, idem.Route{})
		work := func(context.Context, int) (int32, error) { return s.runs.Add(1), nil }
		for range 2 {
			_, err := idem.Do(t.Context(), s.guard, idem.Job{Key: "k"}, 0, work)
			require.NoError(t, err)
		}
		s.ran(1)
	})
}

// BenchmarkMode compares what each mode costs a request with a new key, and a repeat.
func BenchmarkMode(b *testing.B) {
	for _, keys := range []string{"new", "repeat"} {
		for _, mode := range []idem.Mode{idem.Enforce, idem.Observe} {
			b.Run(fmt.Sprint(keys, "/observe=", mode == idem.Observe), func(b *testing.B) {
				memory := memstore.New(memstore.Config{})
				defer memory.Close()
				guard, err := idem.New(memory, idem.Config{Mode: mode, Caller: userHeader})
				require.NoError(b, err)
				handler := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) }))
				r := request("k")
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if keys == "new" {
						r.Header["Idempotency-Key"][0] = strconv.Itoa(i)
					}
					body(order)(r)
					handler.ServeHTTP(httptest.NewRecorder(), r)
				}
				require.NoError(b, guard.Shutdown(b.Context()))
			})
		}
	}
}
