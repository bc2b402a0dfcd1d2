package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/config"
)

const (
	byHeader = "caller.header = 'X-User-Id'\n"
	key      = "Idempotency-Key"
	patience = 10 * time.Second
	poll     = 5 * time.Millisecond
)

// rig is a server in front of an upstream that notes what reaches it.
type rig struct {
	*Server
	t        *testing.T
	upstream *httptest.Server
	client   *http.Client
	file     string
	// stop is SIGTERM; wait returns what Run did.
	stop context.CancelFunc
	wait func() error

	mu   sync.Mutex
	seen []*http.Request
	log  strings.Builder
}

func start(t *testing.T, settings string, app http.HandlerFunc) *rig {
	t.Helper()
	r := newRig(t, app)
	r.upstream.Start()
	r.serve(settings)
	return r
}

func newRig(t *testing.T, app http.HandlerFunc) *rig {
	r := &rig{t: t, client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DisableCompression: true}}}
	r.upstream = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		r.seen = append(r.seen, request.Clone(context.Background()))
		r.mu.Unlock()
		if app != nil {
			app(w, request)
		}
	}))
	t.Cleanup(r.upstream.Close)
	return r
}

func (r *rig) serve(settings string, adjust ...func(*config.Config)) {
	r.file = tempFile(r.t, []byte(settings))
	loaded, err := config.Load(&config.Flags{
		StoreFlags: config.StoreFlags{Config: r.file, Store: "memory:"},
		Listen:     "127.0.0.1:0", Upstream: r.upstream.URL,
	})
	require.NoError(r.t, err)
	for _, change := range adjust {
		change(loaded)
	}
	r.Server, err = New(r.t.Context(), loaded, NewLogger(r, loaded.Log))
	require.NoError(r.t, err)

	ctx, stop := context.WithCancel(r.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- r.Run(ctx) }()
	r.stop, r.wait = stop, sync.OnceValue(func() error { return <-ended })
	r.t.Cleanup(func() { assert.NoError(r.t, r.wait()) })
}

// reload rewrites the server's file, and is then SIGHUP.
func (r *rig) reload(settings string) error {
	require.NoError(r.t, os.WriteFile(r.file, []byte(settings), 0o600))
	return r.Reload(r.t.Context())
}

func tempFile(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(name, content, 0o600))
	return name
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

// logged returns the log once it contains text.
func (r *rig) logged(text string) (log string) {
	r.t.Helper()
	require.Eventually(r.t, func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		log = r.log.String()
		return strings.Contains(log, text)
	}, patience, poll, text)
	return log
}

func (r *rig) runs() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.seen)
}

func (r *rig) last() *http.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	require.NotEmpty(r.t, r.seen)
	return r.seen[len(r.seen)-1]
}

type reply struct {
	*http.Response
	body string
}

// outcome is the type of a problem, "replayed" or "ran".
func (r reply) outcome() string {
	var problem struct{ Type string }
	switch {
	case json.Unmarshal([]byte(r.body), &problem) == nil:
		return strings.TrimPrefix(problem.Type, "urn:idem:problem:")
	case r.Header.Get("Idempotent-Replayed") == "true":
		return "replayed"
	}
	return "ran"
}

// request takes a line such as "POST /pay", and headers as names and values in turn.
func (r *rig) request(line string, body io.Reader, headers ...string) *http.Request {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, r.URL()+path, body)
	require.NoError(r.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	return request
}

func (r *rig) do(request *http.Request) reply {
	r.t.Helper()
	response, err := r.client.Do(request)
	require.NoError(r.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	return reply{response, string(body)}
}

func (r *rig) send(line, body string, headers ...string) reply {
	r.t.Helper()
	return r.do(r.request(line, strings.NewReader(body), headers...))
}

// pay sends u1's request with the key order-123.
func (r *rig) pay(headers ...string) reply {
	r.t.Helper()
	return r.send("POST /pay", "amount=500", append(headers, "X-User-Id", "u1", key, "order-123")...)
}

// hangUp reads a request and closes its connection without a reply.
func hangUp(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	panic(http.ErrAbortHandler)
}
