package idem_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

func TestBadKeys(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	for want, cases := range map[idem.ProblemType][][]string{
		idem.ErrKeyMissing:   {nil},
		idem.ErrKeyRepeated:  {{"a", "a"}, {"a, b"}, {`"a", "b"`}, {`"a";v=1, "b"`}},
		idem.ErrKeyTooLong:   {{strings.Repeat("k", 256)}, {`"` + strings.Repeat("k", 256) + `"`}},
		idem.ErrKeyMalformed: {{""}, {" "}, {`""`}, {`"open`}, {`shut"`}, {`"a"b`}, {`"a";P=1`}, {`"a";`}, {`"a";p="`}, {`"\n"`}, {`"a\`}, {"a\tb"}, {"clé"}, {"a\x7f"}},
	} {
		for _, values := range cases {
			s.post("", header("Idempotency-Key", values...)).isProblem(400, want)
		}
	}
	s.ran(0)

	for i, pair := range [][2]string{{strings.Repeat("k", 255), `"` + strings.Repeat("k", 255) + `"`}, {`abc`, `"abc";v=1; flag;s="x,\";y"`}, {`a\b`, `"a\\b"`}, {`"a,\"b"`, ` "a,\"b" `}} {
		s.post(pair[0]).isFresh(201, fmt.Sprint("run ", i+1))
		s.post(pair[1]).isReplay(201, fmt.Sprint("run ", i+1))
	}
}

func TestBadBodiesClaimNothing(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	stream := func(body io.Reader) edit {
		return func(r *http.Request) { r.Body, r.ContentLength = io.NopCloser(body), -1 }
	}
	full := strings.Repeat("x", 8<<20)

	s.post("K", stream(iotest.ErrReader(io.ErrClosedPipe)), func(r *http.Request) { r.ContentLength = 8<<20 + 1 }).isProblem(413, idem.ErrBodyTooLarge)
	s.post("K", stream(strings.NewReader(full+"x"))).isProblem(413, idem.ErrBodyTooLarge)
	s.post("K", stream(http.MaxBytesReader(nil, io.NopCloser(strings.NewReader(order)), 5))).isProblem(413, idem.ErrBodyTooLarge)
	s.post("K", stream(io.MultiReader(strings.NewReader("{"), iotest.ErrReader(io.ErrUnexpectedEOF)))).isProblem(400, idem.ErrBodyIncomplete)
	s.post("K", body(strings.Repeat("[", 1<<20))).isProblem(400, idem.ErrBodyTooDeep)
	assert.Zero(t, s.memory.Bytes())

	s.handle = func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }
	assert.Equal(t, len(full), s.post("K", stream(strings.NewReader(full))).Body.Len())
	assert.Equal(t, len(full), s.post("K", body(full)).Body.Len())
	inflated := s.post("L", body(full[:50_000]), func(r *http.Request) { r.ContentLength = 5000 })
	assert.Equal(t, 50_000, inflated.Body.Len())
	s.ran(2)
}

func TestSlowAndBrokenClients(t *testing.T) {
	s := newShop(t, idem.Config{ClientTimeout: 50 * time.Millisecond}, idem.Route{})
	server := httptest.NewServer(s.handler)
	defer server.Close()
	for want, client := range map[int]struct {
		user   string
		closes bool
	}{408: {"u1", false}, 400: {"u1", true}, 401: {"", false}} {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		require.NoError(t, err)
		fmt.Fprint(conn, "POST /payments HTTP/1.1\r\nHost: shop\r\nX-User: "+client.user+"\r\nIdempotency-Key: K\r\nContent-Length: 100\r\n\r\n{")
		if client.closes {
			require.NoError(t, conn.(*net.TCPConn).CloseWrite())
		}
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err)
		assert.Equal(t, want, response.StatusCode)
		conn.Close()
	}
	s.ran(0)
}

func TestLargeResponseStreamsThroughOnce(t *testing.T) {
	s := newShop(t, idem.Config{MaxResponse: 10}, idem.Route{Resumable: true})
	s.handle = func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "0123456789")
		_, _ = io.WriteString(w, "abc")
		s.post("K").isProblem(410, idem.ErrGone)
		_, _ = io.WriteString(w, "def")
	}
	s.post("K").isFresh(200, "0123456789abcdef")
	s.post("K").isProblem(410, idem.ErrGone)
	s.ran(1)
}

func TestLargeResponseIsNotSentUnlessRecorded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{MaxResponse: 2}, idem.Route{})
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			s.link.fail(store.ErrUnreachable)
			_, err := io.WriteString(w, "secret")
			assert.Error(t, err)
			panic(http.ErrAbortHandler)
		}
		s.post("K").isProblem(503, idem.ErrNotStored)
	})
}

func TestBudgetShedsBeforeItClaims(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{MaxBody: 100_000, MaxResponse: 1000, MaxBuffered: 300_000}, idem.Route{})
		large := body(strings.Repeat("x", 100_000))
		release := s.hold()
		first, second := s.start("A", large), s.start("B", large)
		s.post("C", large).isProblem(503, idem.ErrOverloaded)
		s.ran(2)

		release()
		<-first
		<-second
		s.post("C", large).isFresh(201, "held")
	})
}

func TestUnreadableRecordNeverRuns(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{Resumable: true})
	s.post("K")
	records, err := s.memory.List(t.Context(), store.Query{Kind: "req", Limit: 1})
	require.NoError(t, err)
	_, err = s.memory.Put(t.Context(), store.Write{Key: records[0].Key, Expect: records[0].Version, Version: 1, Body: []byte{99, 0, 0}})
	require.NoError(t, err)
	s.post("K").isProblem(500, idem.ErrRecordUnreadable)
	s.ran(1)
}

func TestBodyThatWasReadBeforeTheGuardIsRefused(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	form := func(r *http.Request) {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.ContentLength = -1
		assert.Equal(t, "500", r.FormValue("amount"))
	}
	s.post("K", body("amount=500"), form).isProblem(500, idem.ErrBodyConsumed)
	s.post("K", func(r *http.Request) { _, _ = r.Body.Read(make([]byte, 14)) }).isProblem(500, idem.ErrBodyConsumed)
	s.ran(0)
}

func TestResponsesWaitForTheBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{MaxBody: 1000, MaxResponse: 1 << 20, MaxBuffered: 4 << 20}, idem.Route{})
		var buffered atomic.Int32
		s.handle = func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(time.Second)
			_, _ = w.Write(make([]byte, 1<<20))
			assert.LessOrEqual(t, buffered.Add(1), int32(2), "each counts twice: one fits, and one may overdraw")
			time.Sleep(time.Second)
			buffered.Add(-1)
		}
		var replies []<-chan reply
		for i := range 20 {
			replies = append(replies, s.start(fmt.Sprint(i)))
		}
		for _, r := range replies {
			assert.Equal(t, 1<<20, (<-r).Body.Len())
		}
	})
}

func TestLargeResponseStaysUnknown(t *testing.T) {
	s := newShop(t, idem.Config{MaxResponse: 1}, idem.Route{})
	s.handle = func(w http.ResponseWriter, r *http.Request) {
		idem.MarkUnknown(r.Context(), "no reply")
		_, _ = io.WriteString(w, "sorry")
	}
	s.post("K")
	assert.Len(t, s.unknown(), 1)
}

func TestUnfinishedUploadsDoNotStarveSmallRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{MaxBody: 2 << 20, MaxResponse: 1 << 20, MaxBuffered: 16 << 20}, idem.Route{})
		stalled, sender := io.Pipe()
		var uploads []<-chan reply
		for i := range 64 {
			// Smaller and smaller uploads fill whatever room the earlier ones have left.
			size := 2 << 20 >> (i / 8)
			uploads = append(uploads, s.start(fmt.Sprint(i), func(r *http.Request) {
				r.Body, r.ContentLength = io.NopCloser(io.MultiReader(strings.NewReader(strings.Repeat("x", size-1)), stalled)), int64(size)
			}))
		}
		s.post("K").isFresh(201, "run 1")
		sender.CloseWithError(io.ErrUnexpectedEOF)
		for _, upload := range uploads {
			<-upload
		}
	})
}

func TestAQuotaStopsOnlyItsCallersNewKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{Quota: idem.Quota{Bytes: 100_000}}, idem.Route{})
		large := strings.Repeat("x", 250_000)
		s.handle = func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, large) }
		s.post("A")
		stored := s.memory.Bytes()
		refused := s.post("B")
		refused.isProblem(429, idem.ErrOverQuota)
		assert.Equal(t, stored, s.memory.Bytes())
		s.post("A").isReplay(200, large)
		s.post("A", body("{}")).isProblem(422, idem.ErrMismatch)
		s.handle = nil
		for i := range 1100 { // So many callers make the guard sweep its counts.
			assert.Equal(t, 201, s.post("B", header("X-User", fmt.Sprint(i))).Code)
		}

		wait, err := time.ParseDuration(refused.Header().Get("Retry-After") + "s")
		require.NoError(t, err)
		assert.InDelta(t, 1.5, wait.Hours(), 0.02)
		time.Sleep(wait - 2*time.Second)
		s.post("B").isProblem(429, idem.ErrOverQuota)
		time.Sleep(2 * time.Second)
		assert.Equal(t, 201, s.post("B").Code)
	})
}
