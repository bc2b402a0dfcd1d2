package routers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/gzhttp"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store/memstore"
)

const password = "open sesame"

type userKey struct{}

func withUser(r *http.Request, user string) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), userKey{}, user))
}

func caller(r *http.Request) (string, error) {
	user, _ := r.Context().Value(userKey{}).(string)
	return user, nil
}

// authenticate is the login of the set-ups that have none of their framework's.
func authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, given, _ := r.BasicAuth(); given == password {
			next.ServeHTTP(w, withUser(r, user))
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
}

// around guards a whole engine.
func around(guard *idem.Guard, engine http.Handler) http.Handler {
	handler := authenticate(guard.Middleware(engine))
	return gzhttp.GzipHandler(handler)
}

// app is what every framework serves. Besides the routes of plainRoutes, each has
// these in its own style:
//
//	POST /orders/{id}/pay  201 and a receipt
//	POST /accept           202 and no body
//	POST /silent           writes nothing, which means 200
//	POST /decline          402, as an error of the framework's
//	POST /fail             500, from an ordinary error
type app struct {
	t     *testing.T
	guard *idem.Guard
	url   string
	runs  atomic.Int32
	// proceed lets /stream finish.
	proceed chan struct{}
}

var errBroken = errors.New("the database is down")

func start(t *testing.T, build func(*app) http.Handler) *app {
	t.Helper()
	st := memstore.New(memstore.Config{})
	t.Cleanup(func() { _ = st.Close() })
	guard, err := idem.New(st, idem.Config{
		Caller: caller,
		Logger: slog.New(slog.DiscardHandler),
		Routes: map[string]idem.Route{
			"POST /orders/{id}/pay": {Resumable: true},
		},
	})
	require.NoError(t, err)
	a := &app{t: t, guard: guard, proceed: make(chan struct{})}
	server := httptest.NewUnstartedServer(build(a))
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	server.Start()
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

type receipt struct {
	Order, Key string
	Run        int32
	// Terms are long enough for every compressor to take on.
	Terms string
}

func (a *app) pay(ctx context.Context, order string) receipt {
	key, err := idem.DownstreamKey(ctx, "stripe", "charge")
	if err != nil {
		key = err.Error()
	}
	return receipt{order, key, a.runs.Add(1), strings.Repeat("No refunds. ", 200)}
}

func (a *app) counted(then func(http.ResponseWriter)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		a.runs.Add(1)
		then(w)
	})
}

// plainRoutes are net/http handlers for POST, which each framework wraps.
func (a *app) plainRoutes() map[string]http.Handler {
	created := func(w http.ResponseWriter) {
		w.WriteHeader(http.StatusCreated)
		fmt.Fprint(w, "created")
	}
	return map[string]http.Handler{
		"/required":   a.guard.Require(a.counted(created), idem.Route{}),
		"/resumable":  a.guard.Require(a.counted(created), idem.Route{Resumable: true}),
		"/panic":      a.counted(func(http.ResponseWriter) { panic(errBroken) }),
		"/late-panic": a.counted(func(w http.ResponseWriter) { created(w); panic(errBroken) }),
		"/stream":     http.HandlerFunc(a.stream),
		"/upgrade":    http.HandlerFunc(upgrade),
	}
}

// stream flushes a line, waits until the client has it, and ends with a trailer.
func (a *app) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Trailer", "Checksum")
	fmt.Fprintln(w, "first")
	w.(http.Flusher).Flush()
	select {
	case <-a.proceed:
	case <-r.Context().Done():
	}
	fmt.Fprintln(w, "second")
	w.Header().Set("Checksum", "abc")
}

// upgrade switches to a protocol that echoes one line.
func upgrade(w http.ResponseWriter, _ *http.Request) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer conn.Close()
	fmt.Fprint(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
	line, _ := buffered.ReadString('\n')
	fmt.Fprint(conn, line)
}
