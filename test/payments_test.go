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
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

const charge = `{"provider": "stripe", "amount": 1000, "currency": "USD", "instrument": "` + stripesim.Pays + `"}`

// onEachDatabase runs test with a folder whose idem.toml has a simulated Stripe. Setting
// blocked makes the next call hang on its way there, and that call clears it.
func onEachDatabase(t *testing.T, sendTimeout string, test func(t *testing.T, dir string, stripe *sim.Core, blocked *atomic.Bool)) {
	for name, start := range map[string]func(*testing.T) string{
		"sqlite":   func(*testing.T) string { return "sqlite:idem.db" },
		"postgres": sharedStores["postgres"],
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stripe, blocked := stripesim.New(), new(atomic.Bool)
			api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !blocked.Swap(false) {
					stripe.ServeHTTP(w, r)
					return
				}
				_, _ = io.Copy(io.Discard, r.Body)
				<-r.Context().Done()
			}))
			t.Cleanup(api.Close)
			t.Cleanup(stripe.Resume)

			dir := t.TempDir()
			text := fmt.Sprintf(`store = %q
				api_token = "token"
				send_timeout = %q
				provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test" }`, start(t), sendTimeout, api.URL)
			require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(text), 0o600))
			test(t, dir, stripe.Core, blocked)
		})
	}
}

// callAPI takes a path below the merchant's.
func callAPI(to *idemproc.Process, method, path, body string) reply {
	r, _ := http.NewRequest(method, to.AdminURL+"/v1/payments/shop/"+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer token")
	response, err := client.Do(r)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body) // a short body fails the test's own check
	return reply{response.StatusCode, string(text)}
}

func TestAKilledPaymentEndsTrue(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, "3s", func(t *testing.T, dir string, stripe *sim.Core, blocked *atomic.Bool) {
		victim := serve(t, dir)
		var cut sync.WaitGroup
		payUntil := func(order string, reached func() bool) {
			cut.Go(func() { assert.Zero(t, callAPI(victim, http.MethodPut, order+"/1", charge).status, order) })
			require.Eventually(t, reached, patience, time.Millisecond)
		}
		answered := callAPI(victim, http.MethodPut, "answered/1", charge)
		require.Equal(t, http.StatusOK, answered.status, answered.body)
		require.NoError(t, stripe.Script(sim.Fault{Kind: sim.Hang}, sim.Fault{Kind: sim.Delay}))
		payUntil("after", func() bool { return len(stripe.Ledger.Charges()) == 2 })
		payUntil("during", func() bool { return len(stripe.Calls()) == 3 })
		blocked.Store(true)
		payUntil("before", func() bool { return !blocked.Load() })
		victim.Kill()
		cut.Wait()
		stripe.Resume()

		restarted := serve(t, dir)
		assert.Equal(t, answered, callAPI(restarted, http.MethodPut, "answered/1", charge))
		for _, order := range []string{"before", "during", "after"} {
			assert.Equal(t, http.StatusConflict, callAPI(restarted, http.MethodPut, order+"/2", charge).status, order)
		}
		// Only reads follow, so it is the resolver that settles them.
		var records strings.Builder
		for _, order := range []string{"answered", "before", "during", "after"} {
			require.EventuallyWithT(t, func(t *assert.CollectT) {
				assert.Contains(t, callAPI(restarted, http.MethodGet, order+"/1", "").body, `"status":"succeeded"`)
			}, patience, 20*time.Millisecond)
			records.WriteString(callAPI(restarted, http.MethodGet, order+"/1", "").body)
		}
		require.Len(t, stripe.Ledger.Charges(), 4)
		for _, moved := range stripe.Ledger.Charges() {
			assert.Contains(t, records.String(), fmt.Sprintf(`"provider_id":%q,"reference":%q`, moved.Payment, moved.Reference))
		}

		restarted.Terminate()
		assert.Zero(t, restarted.Wait())
	})
}

func TestFiftyRefundsAtOnceOverTwoInstances(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, "30s", func(t *testing.T, dir string, stripe *sim.Core, _ *atomic.Bool) {
		instances := []*idemproc.Process{serve(t, dir), serve(t, dir)}
		require.Equal(t, http.StatusOK, callAPI(instances[0], http.MethodPut, "1042/1", charge).status)

		var clients sync.WaitGroup
		start, replies := make(chan struct{}), make([]reply, 50)
		for i := range replies {
			clients.Go(func() {
				<-start
				replies[i] = callAPI(instances[i%2], http.MethodPut, fmt.Sprint("1042/1/refunds/", i), `{"amount": 300, "currency": "USD"}`)
			})
		}
		close(start)
		clients.Wait()

		codes := map[int]int{}
		for _, r := range replies {
			codes[r.status]++
		}
		assert.Equal(t, map[int]int{http.StatusOK: 3, http.StatusConflict: 47}, codes, replies)
		assert.Len(t, stripe.Calls(), 1+3, "the simulator's own cap must not be what refuses the rest")
		assert.Len(t, stripe.Ledger.Movements(), 1+3)
		for _, instance := range instances {
			assert.Contains(t, callAPI(instance, http.MethodGet, "1042/1", "").body, `"refunded":900,"disputed":0,"refundable":100`)
		}
	})
}
