package test

import (
	"fmt"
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

	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/testserver"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

// patience bounds a wait for something that must happen.
const patience = time.Minute

// server is a database that a test can disturb.
type server interface {
	Kill()
	Start() error
	Pause()
	Resume()
}

func startPostgres(t *testing.T) (url string) {
	postgres, err := testserver.StartPostgres()
	testserver.Check(t, err)
	t.Cleanup(postgres.Close)
	return postgres.URL
}

func startRedis(t *testing.T) (server, string) {
	redis, err := testserver.StartRedis()
	testserver.Check(t, err)
	t.Cleanup(redis.Close)
	return redis, redis.URL
}

// app is an upstream with no idempotency of its own. It answers each run with a
// text of its own, and keeps the first run of a key that starts with "held".
type app struct {
	url     string
	release func()

	mu      sync.Mutex
	origins map[string][]string
}

func startApp(t *testing.T) *app {
	gate := make(chan struct{})
	a := &app{origins: map[string][]string{}, release: sync.OnceFunc(func() { close(gate) })}
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Idempotency-Key")
		a.mu.Lock()
		a.origins[key] = append(a.origins[key], r.Header.Get("Idem-Origin"))
		run := len(a.origins[key])
		a.mu.Unlock()
		if run == 1 && strings.HasPrefix(key, "held") {
			<-gate
		}
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintf(w, "%s run %d", key, run)
	}))
	t.Cleanup(upstream.Close)
	t.Cleanup(a.release)
	a.url = upstream.URL
	return a
}

// runs returns the origin of each run of a key.
func (a *app) runs(key string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.origins[key]
}

// hold sends a request that the app keeps, and returns once it has arrived there.
func (a *app) hold(t *testing.T, through *idemproc.Process, path, key string) <-chan reply {
	replies := make(chan reply, 1)
	go func() { replies <- post(through, path, key) }()
	require.Eventually(t, func() bool { return len(a.runs(key)) == 1 }, patience, time.Millisecond)
	return replies
}

// configure returns a folder with an idem.toml, in which /resume is resumable.
func configure(t *testing.T, storeURL string, upstream *app, more string) string {
	dir := t.TempDir()
	text := fmt.Sprintf(`%s
		store = %q
		upstream = %q
		caller.single = true
		defaults.claim_ttl = "2s"
		route = [{ match = "POST /resume", resumable = true }]`, more, storeURL, upstream.url)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(text), 0o600))
	return dir
}

func serve(t *testing.T, dir string) *idemproc.Process {
	return idemproc.Serve(t, dir, "--config", "idem.toml")
}

// reply has the status 0 if none came.
type reply struct {
	status int
	body   string
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: patience}

func post(to *idemproc.Process, path, key string) reply {
	// A body that cannot be rewound keeps net/http from resending.
	r, _ := http.NewRequest(http.MethodPost, to.URL+path, io.MultiReader(strings.NewReader(`{"amount":500}`)))
	r.Header.Set("Idempotency-Key", key)
	response, err := client.Do(r)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{response.StatusCode, string(body)}
}

// retryUntil repeats a request until its reply has text in it.
func retryUntil(t *testing.T, to *idemproc.Process, path, key, text string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Contains(t, post(to, path, key).body, text)
	}, patience, 20*time.Millisecond)
}
