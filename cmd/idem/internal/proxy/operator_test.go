package proxy_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/test/testserver"
)

func TestOperatorsFindingDecidesWhatARepeatGets(t *testing.T) {
	found := admin.Resolution{As: admin.Succeeded, Status: 200, Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(`{"id":"pi_1"}`)}
	for _, c := range []struct {
		resolution     admin.Resolution
		status, repeat string
	}{
		{found, "succeeded", "200 succeeded replay"},
		{admin.Resolution{As: admin.Succeeded, ProviderID: "pi_1"}, "succeeded", "410 succeeded"},
		{admin.Resolution{As: admin.Failed}, "declined", "410 declined"},
		{admin.Resolution{As: admin.Released}, "rejected", "200 succeeded"},
	} {
		onFakeClock(t, "stripe", func(r *rig) {
			r.loseEveryReply(order)
			r.outlastKeys()
			assert.Equal(r, c.status, r.resolve(c.resolution).Status)
			assert.Empty(r, r.unknown())

			repeat := r.pay(order)
			assert.Equal(r, c.repeat, repeat.String())
			assert.Contains(r, repeat.Body.String(), string(c.resolution.Body))
			assert.Equal(r, "application/json", repeat.Header().Get("Content-Type"))
		})
	}
}

func TestCallIsFoundAndErasedByItsOrigin(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.pay(order)
		r.pay("id:order-2:charge")
		for _, text := range []string{order, "id:order-1"} {
			found, err := r.records.Show(r.Context(), text)
			require.NoError(r, err)
			assert.Len(r, found.Items, 1, text)
		}
		_, err := r.records.Forget(r.Context(), admin.Erasure{Origin: "id:order-1"}, admin.Action{By: "ada", Reason: "asked"}, admin.Bulk{Apply: true})
		require.NoError(r, err)
		assert.Equal(r, "410 succeeded", r.pay(order).String())
		assert.Equal(r, "200 succeeded replay", r.pay("id:order-2:charge").String())
	})
}

func openStore(t *testing.T, name string) store.Store {
	url := "memory:"
	switch name {
	case "sqlite":
		url = "sqlite:" + filepath.Join(t.TempDir(), "idem.db")
	case "postgres":
		server, err := testserver.StartPostgres()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		url = server.URL
	case "redis":
		server, err := testserver.StartRedis()
		testserver.Check(t, err)
		t.Cleanup(server.Close)
		url = server.URL
	}
	location, err := stores.Parse(url, "")
	require.NoError(t, err)
	config := stores.Config{Location: location}
	config.Keys, err = sealed.NewKeys("MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=")
	require.NoError(t, err)
	st, err := config.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, st.Close()) })
	return config.Seal(st)
}

func TestCallIsAnEffectOfItsRequestOnEveryStore(t *testing.T) {
	for _, name := range []string{"memory", "sqlite", "postgres", "redis"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "paypal", openStore(t, name))
			guard, err := idem.New(r.store, idem.Config{Caller: func(*http.Request) (string, error) { return "u1", nil }})
			require.NoError(t, err)
			defer func() { assert.NoError(t, guard.Shutdown(t.Context())) }()
			r.records = admin.New(guard, claim.Calls{Store: r.store})

			// The application reads its origin as the gateway would, unseen by the guard.
			runs := map[string]int{}
			app := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				runs[request.URL.Path]++
				if request.URL.Path == "/pay" {
					origin := claim.FromContext(request.Context()).Run.Origin
					assert.Equal(t, "201 succeeded", r.pay(origin+":charge").String())
					assert.Equal(t, "201 succeeded replay", r.pay(origin+":charge").String())
				}
				w.WriteHeader(http.StatusTooManyRequests)
			}))
			for _, path := range []string{"/pay", "/pay", "/idle", "/idle"} {
				request := httptest.NewRequest(http.MethodPost, path, strings.NewReader("{}"))
				request.Header.Set("Idempotency-Key", "key"+path)
				app.ServeHTTP(httptest.NewRecorder(), request)
			}
			assert.Equal(t, map[string]int{"/pay": 1, "/idle": 2}, runs, "a 429 releases only the request that made no call")

			found, err := r.records.Show(t.Context(), "key/pay")
			require.NoError(t, err)
			request, err := r.records.Get(t.Context(), found.Items[0].ID)
			require.NoError(t, err)
			assert.Contains(t, request.Fields, admin.Field{Name: "effect", Value: "call paypal charge"})
			require.Len(t, request.Related, 1)

			_, err = r.records.Forget(t.Context(), admin.Erasure{Caller: "u1"}, admin.Action{By: "ada", Reason: "asked"}, admin.Bulk{Apply: true})
			require.NoError(t, err)
			call, err := r.records.Get(t.Context(), request.Related[0].ID)
			require.NoError(t, err)
			assert.Equal(t, "succeeded", call.Status)
			assert.Empty(t, call.Reply)

			r.script(sim.Fault{Kind: sim.SavedError})
			r.start(proxy.Config{})
			assert.Equal(t, "500 unknown", r.pay(order).String())
			assert.Len(t, r.list(admin.Filter{Status: "unknown", Provider: "main"}), 1)
		})
	}
}
