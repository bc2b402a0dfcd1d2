package idem_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

func TestPromise1_ConcurrentDuplicatesRunOnce(t *testing.T) {
	first := newShop(t, idem.Config{}, idem.Route{})
	instances := []*shop{first, first.secondInstance()}
	var all sync.WaitGroup
	for i := range 2000 {
		all.Go(func() {
			r := instances[i%2].post(fmt.Sprint("key-", i/20))
			assert.Contains(t, []int{201, 409}, r.Code)
		})
	}
	all.Wait()
	first.ran(100)
}

func TestPromise3_OnlyTheSameRequestGetsAReplay(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.post("K").isFresh(201, "run 1")

	s.post("K").isReplay(201, "run 1")
	s.post(`"K"`).isReplay(201, "run 1")
	s.post("K", body(` {"currency":"\u0075sd", "amount":500}`)).isReplay(201, "run 1")

	s.post("K", body(`{"amount":900,"currency":"usd"}`)).isProblem(422, idem.ErrMismatch)
	s.post("K", path("/refunds")).isProblem(422, idem.ErrMismatch)
	s.post("K", method("PUT")).isProblem(422, idem.ErrMismatch)
	s.ran(1)

	s.post("K", header("X-User", "u2")).isFresh(201, "run 2")
	s.post("k").isFresh(201, "run 3")
	s.instance(s.config, idem.Route{Namespace: "refund"}).post("K", path("/refunds")).isFresh(201, "run 4")
	s.config.Prefix = "staging"
	s.secondInstance().post("K").isFresh(201, "run 5")
	s.config.Prefix, s.config.PrefixFunc = "", func(r *http.Request) string { return r.Header.Get("X-Tenant") }
	s.secondInstance().post("K", header("X-Tenant", "staging")).isReplay(201, "run 5")
	s.secondInstance().post("K", header("X-Tenant", "other")).isFresh(201, "run 6")
}

func TestStrippedPrefixStillCounts(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	mux := http.NewServeMux()
	mux.Handle("/payments/", http.StripPrefix("/payments", s.handler))
	mux.Handle("/refunds/", http.StripPrefix("/refunds", s.handler))
	s.handler = mux
	s.post("K", path("/payments/1")).isFresh(201, "run 1")
	s.post("K", path("/refunds/1")).isProblem(422, idem.ErrMismatch)
}

func TestLocalStoreAndLargeBodiesAreReadFirstWithTheSameResults(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	local, err := idem.New(s.memory, s.config)
	require.NoError(t, err)
	padding := strings.Repeat("x", 100<<10)

	for key, handler := range map[string]http.Handler{"local": local.Require(s.app(), idem.Route{}), "remote": s.handler} {
		s.handler = handler
		for _, note := range []string{"", padding} {
			key := fmt.Sprint(key, len(note))
			first := s.post(key, body(`{"a":1,"b":"`+note+`"}`)).Body.String()
			s.post(key, body(`{"a":1,"b":"`+note+`"}`)).isReplay(201, first)
			s.post(key, body(`{"b":"`+note+`","a":1}`)).isReplay(201, first)
			s.post(key, body(`{"a":2,"b":"`+note+`"}`)).isProblem(422, idem.ErrMismatch)
		}
	}
	s.ran(4)
}

func TestIdenticalRetrySurvivesNewFingerprintSettings(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.post("K").isFresh(201, "run 1")
	s.instance(s.config, idem.Route{Fingerprint: idem.Fingerprint{Exclude: []string{"currency"}}}).post("K").isReplay(201, "run 1")
}

func TestHangUpLosesNeitherTheRunNorItsResponse(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	client, hangUp := context.WithCancel(t.Context())
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		hangUp()
		assert.NoError(t, r.Context().Err())
		w.Header().Set("Location", "/payments/1")
		w.WriteHeader(http.StatusCreated)
		_, _ = io.Copy(w, r.Body)
	}
	s.post("K", func(r *http.Request) { *r = *r.WithContext(client) })

	retry := s.post("K")
	retry.isReplay(201, order)
	assert.Equal(t, "/payments/1", retry.Header().Get("Location"))
	s.ran(1)
}

func TestHandlerThatEditsItsRequestIsFiledUnderTheOriginal(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.handle = func(_ http.ResponseWriter, r *http.Request) {
		r.URL.Path = "/elsewhere"
		r.Header.Set("Idempotency-Key", "other")
	}
	s.post("K").isFresh(200, "")
	s.post("K").isReplay(200, "")

	records, err := s.memory.List(t.Context(), store.Query{Kind: "req", Limit: 10})
	require.NoError(t, err)
	assert.Len(t, records, 1)
}

func TestNothingRemainsOfExpiredKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{ResponseTTL: time.Hour}, idem.Route{})
		time.Sleep(time.Minute) // The backfill notes that it has nothing to do.
		empty := s.memory.Bytes()
		for i := range 10_000 {
			s.post(fmt.Sprint(i))
		}
		time.Sleep(59 * time.Minute)
		s.post("0").isReplay(201, "run 1")
		time.Sleep(2 * time.Minute)
		assert.Equal(t, empty, s.memory.Bytes())
		s.post("0").isFresh(201, "run 10001")
	})
}

func TestReplayedHeaders(t *testing.T) {
	s := newShop(t, idem.Config{OmitHeaders: []string{"x-trace"}, ReplayHeader: "x-replayed"}, idem.Route{})
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Accept-Encoding"))
		assert.NotEmpty(t, w.Header().Get("X-Request-Id"))
		maps.Copy(w.Header(), http.Header{
			"Link": {"a", "b"}, "Content-Type": nil, "set-cookie": {"a=b"}, "X-Trace": {"1"},
			"Connection": {"x-hop"}, "X-Hop": {"1"}, "Idem-Release": {"false"},
		})
		w.WriteHeader(http.StatusEarlyHints)
		w.WriteHeader(http.StatusAccepted)
	}
	guarded, requests := s.handler, 0
	s.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests++
		w.Header().Set("X-Request-Id", fmt.Sprint(requests))
		guarded.ServeHTTP(w, r)
		assert.Equal(t, "gzip", r.Header.Get("Accept-Encoding"), "compression outside the guard needs it")
	})

	first := s.post("K", header("Accept-Encoding", "gzip"))
	assert.Equal(t, 202, first.Code)
	assert.Equal(t, "1", first.Header().Get("X-Trace"))
	assert.Contains(t, first.Header(), "set-cookie")
	assert.NotContains(t, first.Header(), "Idem-Release")

	assert.Equal(t, http.Header{"Link": {"a", "b"}, "Content-Type": {}, "X-Request-Id": {"2"}, "X-Replayed": {"true"}},
		s.post("K", header("Accept-Encoding", "gzip")).Header())
}

func TestTrailersAreReplayed(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.handle = func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Trailer", "x-checksum")
		_, _ = io.WriteString(w, "paid")
		w.Header().Set("X-Checksum", "abc")
	}
	server := httptest.NewServer(s.handler)
	defer server.Close()
	for range 2 {
		response, text := overSocket(t, server, "K")
		assert.Equal(t, "paid", text)
		assert.Equal(t, "abc", response.Trailer.Get("X-Checksum"))
		assert.Empty(t, response.Header.Get("X-Checksum"))
	}
	s.ran(1)
}

func overSocket(t *testing.T, server *httptest.Server, key string) (*http.Response, string) {
	t.Helper()
	r := request(key)
	r.RequestURI, r.URL.Scheme, r.URL.Host = "", "http", server.Listener.Addr().String()
	response, err := server.Client().Do(r)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response, string(text)
}

func TestResponseIsStoredBeforeItsFirstByte(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	client := httptest.NewRecorder()
	s.handle = func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "paid")
		assert.NoError(t, http.NewResponseController(w).Flush())
		_, _, err := http.NewResponseController(w).Hijack()
		assert.ErrorIs(t, err, http.ErrNotSupported)
	}
	s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
		assert.Empty(t, client.Body.String())
		assert.False(t, client.Flushed)
		return st.Put(t.Context(), w)
	})
	s.handler.ServeHTTP(client, request("K"))
	assert.Equal(t, "paid", client.Body.String())
}

func TestBodyIsClosedOnceTheHandlerHasReturned(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	var kept io.Reader
	s.handle = func(_ http.ResponseWriter, r *http.Request) { kept = r.Body }
	s.post("K")
	text, err := io.ReadAll(kept)
	assert.ErrorIs(t, err, http.ErrBodyReadAfterClose)
	assert.Empty(t, text)
}

func TestDuplicateProblemDescribesTheRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{Namespace: "pay"})
		began := time.Now().UTC()
		release := s.hold()
		first := s.start("K")
		time.Sleep(time.Second)

		running := s.post("K")
		problem := running.isProblem(409, idem.ErrInProgress)
		assert.Equal(t, "1", running.Header().Get("Retry-After"))
		assert.Equal(t, &idem.Duplicate{Record: "request", Namespace: "pay", FirstSeen: began, Expires: new(began.Add(30 * time.Second))}, problem.Duplicate)
		s.post("K", body("{}")).isProblem(422, idem.ErrMismatch)

		release()
		<-first
		problem = s.post("K", body("{}")).isProblem(422, idem.ErrMismatch)
		assert.Equal(t, began, problem.FirstSeen)
		assert.Equal(t, began.Add(time.Second+45*24*time.Hour), *problem.Expires)
	})
}

func TestCaller(t *testing.T) {
	t.Run("is required of a keyed request", func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.post("K", header("X-User")).isProblem(401, idem.ErrNoCaller)
		s.ran(0)
	})
	t.Run("error is not shown", func(t *testing.T) {
		s := newShop(t, idem.Config{Caller: func(*http.Request) (string, error) { return "u1", errors.New("token s3cret expired") }}, idem.Route{})
		r := s.post("K")
		r.isProblem(401, idem.ErrNoCaller)
		assert.NotContains(t, r.Body.String(), "s3cret")
	})
	t.Run("problem is sent as it is", func(t *testing.T) {
		down := &idem.Problem{Type: "urn:shop:login-down", Title: "Down", Status: 503, Detail: "Retry."}
		s := newShop(t, idem.Config{Caller: func(*http.Request) (string, error) { return "", down }}, idem.Route{})
		s.post("K").isProblem(503, down.Type)
	})
	t.Run("single", func(t *testing.T) {
		s := newShop(t, idem.Config{Caller: idem.SingleCaller}, idem.Route{})
		s.post("K", header("X-User")).isFresh(201, "run 1")
		s.post("K").isReplay(201, "run 1")
	})
}

func TestManyRetriesWriteNothingAndLetNewKeysThrough(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	writes := 0
	s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
		writes++
		return st.Put(t.Context(), w)
	})
	writesOf := func(retries int) int {
		before := writes
		for range retries {
			s.post("old").isReplay(201, "run 1")
		}
		return writes - before
	}
	s.post("old").isFresh(201, "run 1")
	assert.Equal(t, 10, writesOf(10), "a few retries are found by their claims")
	writesOf(100)
	assert.Zero(t, writesOf(100))
	s.post("old", body(`{"amount":1}`)).isProblem(422, idem.ErrMismatch)

	for run := 2; run < 50; run++ {
		s.post(fmt.Sprint("new ", run)).isFresh(201, fmt.Sprint("run ", run))
	}
	assert.Equal(t, 10, writesOf(10), "replays are rare again")
}
