//go:build unix

package upgrade

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/testserver"
)

const (
	patience = time.Minute
	poll     = 50 * time.Millisecond

	storeKey       = "dGhpcyBrZXkgc2VhbHMgb25seSB0ZXN0IGRhdGEuLi4="
	adminToken     = "the admin token"
	deliverySecret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3"
)

// shop is all that stays when idem is replaced: its store and settings, the application
// behind it, the providers, and the receiver of its events.
type shop struct {
	t         *testing.T
	dir       string
	storeURL  string
	encrypted bool
	stripe    *stripesim.Stripe
	stripeURL string

	// receiverDown makes the receiver answer no delivery.
	receiverDown atomic.Bool

	mu sync.Mutex
	// origins has the origin of each run of a request, by its key.
	origins map[string][]string
	// tried and taken count the deliveries of each webhook-id while the receiver was down, and up.
	tried, taken map[string]int
	// changes counts the deliveries that were taken by what they report.
	changes map[string]int
}

// newShop writes idem.toml, and gateway.toml for an instance that only guards requests.
func newShop(t *testing.T, engine string, encrypted bool) *shop {
	s := &shop{
		t: t, dir: t.TempDir(), encrypted: encrypted, stripe: stripesim.New(),
		origins: map[string][]string{}, tried: map[string]int{}, taken: map[string]int{}, changes: map[string]int{},
	}
	s.storeURL = startStore(t, engine, s.dir)
	s.stripeURL = s.listen(s.stripe)
	t.Cleanup(s.stripe.Resume)

	settings := fmt.Sprintf(`store = %q
		admin_token = %q
		upstream = %q
		caller.single = true
		defaults.claim_ttl = "2s"
		route = [{ match = "POST /resumable", resumable = true }]
		`, s.storeURL, adminToken, s.listen(http.HandlerFunc(s.serveApplication)))
	if encrypted {
		settings += fmt.Sprintf("store_keys = [%q]\n", storeKey)
	}
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "gateway.toml"), []byte(settings), 0o600))
	if s.keepsPayments() {
		settings += fmt.Sprintf(`send_timeout = "5s"
			provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test", webhook_secrets = [%q] }
			provider.paypal = { kind = "paypal", url = %q, client_id = "client", client_secret = "secret" }
			inbox = { deliver_to = %q, secret = %q }
			`, s.stripeURL, s.stripe.WebhookSecret, s.listen(paypalsim.New()), s.listen(http.HandlerFunc(s.receiveEvent)), deliverySecret)
	}
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "idem.toml"), []byte(settings), 0o600))
	return s
}

func startStore(t *testing.T, engine, dir string) (url string) {
	switch engine {
	case "postgres":
		server, err := testserver.StartPostgres()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		return server.URL
	case "redis":
		server, err := testserver.StartRedis()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		return server.URL
	}
	return "sqlite:" + filepath.Join(dir, "idem.db")
}

func (s *shop) keepsPayments() bool { return !strings.HasPrefix(s.storeURL, "redis:") }

func (s *shop) listen(handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	s.t.Cleanup(server.Close)
	return server.URL
}

func (s *shop) serve(binary idemproc.Binary) *idemproc.Process {
	return binary.Serve(s.t, s.dir, "--config", "idem.toml")
}

// openStore opens the store beside a running server, which has migrated it.
func (s *shop) openStore() store.Store {
	var st interface {
		store.Store
		io.Closer
	}
	var err error
	if path, ok := strings.CutPrefix(s.storeURL, "sqlite:"); ok {
		st, err = sqlitestore.Open(s.t.Context(), path)
	} else if s.keepsPayments() {
		st, err = pgstore.Open(s.t.Context(), s.storeURL, pgstore.Config{})
	} else {
		st, err = redisstore.Open(s.t.Context(), s.storeURL)
	}
	require.NoError(s.t, err)
	s.t.Cleanup(func() { assert.NoError(s.t, st.Close()) })
	if !s.encrypted {
		return st
	}
	keys, err := sealed.NewKeys(storeKey)
	require.NoError(s.t, err)
	return sealed.Store(st, keys)
}

// serveApplication has no idempotency of its own, and answers each run with a text of its own. It
// never answers the first run of a key that starts with "held", and fails those that start with "error".
func (s *shop) serveApplication(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	_, _ = io.Copy(io.Discard, r.Body) // Until it is read, the server does not notice a hang-up.
	s.mu.Lock()
	s.origins[key] = append(s.origins[key], r.Header.Get("Idem-Origin"))
	run := len(s.origins[key])
	s.mu.Unlock()
	status := http.StatusCreated
	switch {
	case strings.HasPrefix(key, "held") && run == 1:
		<-r.Context().Done()
	case strings.HasPrefix(key, "error"):
		status = http.StatusBadGateway
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header()["Link"] = []string{"</a>", "</b>"}
	w.WriteHeader(status)
	fmt.Fprintf(w, "\x00\xff%s run %d", key, run)
}

func (s *shop) runs(key string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.origins[key]
}

func (s *shop) receiveEvent(w http.ResponseWriter, r *http.Request) {
	var event struct {
		Type string
		Data struct{ ID string }
	}
	body, err := io.ReadAll(r.Body)
	if err != nil || !assert.NoError(s.t, json.Unmarshal(body, &event)) {
		return
	}
	id, down := r.Header.Get("Webhook-Id"), s.receiverDown.Load()
	s.mu.Lock()
	if down {
		s.tried[id]++
	} else {
		s.taken[id]++
		s.changes[event.Type+" "+event.Data.ID]++
	}
	s.mu.Unlock()
	if down {
		<-r.Context().Done()
	}
	w.WriteHeader(http.StatusNoContent)
}

// deliveries returns copies of what the receiver has counted.
func (s *shop) deliveries() (tried, taken, changes map[string]int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.tried), maps.Clone(s.taken), maps.Clone(s.changes)
}

// reply has the status 0 if none came.
type reply struct {
	status int
	header http.Header
	body   string
}

var client = &http.Client{
	Timeout:       patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func send(method, url string, header http.Header, body string) reply {
	// A body that cannot be rewound keeps net/http from resending.
	r, err := http.NewRequest(method, url, io.MultiReader(strings.NewReader(body)))
	if err != nil {
		return reply{body: err.Error()}
	}
	r.Header = header
	response, err := client.Do(r)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	response.Header.Del("Date")
	return reply{response.StatusCode, response.Header, string(text)}
}

func post(to *idemproc.Process, path, key string) reply {
	return send(http.MethodPost, to.URL+path, http.Header{"Idempotency-Key": {key}, "Content-Type": {"application/json"}}, `{"amount":500}`)
}

// callAPI takes a path below /v1.
func callAPI(to *idemproc.Process, method, path, body string) reply {
	return send(method, to.AdminURL+"/v1/"+path, http.Header{"Authorization": {"Bearer " + adminToken}}, body)
}

// charge is the body of a payment of 10.00 USD. more has other members, each after a comma.
func charge(provider, instrument, more string) string {
	return fmt.Sprintf(`{"provider":%q,"amount":1000,"currency":"USD","instrument":%q%s}`, provider, instrument, more)
}

func usd(amount int) string { return fmt.Sprintf(`{"amount":%d,"currency":"USD"}`, amount) }
