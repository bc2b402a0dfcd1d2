package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
)

// twoProviders is a server with the healthy account psp, and the account slow, which can be made to hang.
type twoProviders struct {
	*shop
	hanging atomic.Bool
	// waiting counts the calls that hang, and answered those that idem has answered.
	waiting, answered atomic.Int64
	resume            chan struct{}
}

func openTwoProviders(t *testing.T, settings string) *twoProviders {
	p := &twoProviders{resume: make(chan struct{})}
	stripe := stripesim.New()
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.hanging.Load() && r.Method == http.MethodPost {
			p.waiting.Add(1)
			<-p.resume
		}
		stripe.ServeHTTP(w, r)
	}))
	t.Cleanup(slow.Close)
	p.shop = openShop(t, tokens+settings+fmt.Sprintf("\n[provider.slow]\nkind = 'stripe'\napi_key = 'sk_test'\nurl = %q\n", slow.URL))
	return p
}

// flood sends calls to the hanging account, only a few ahead of those that are waiting or answered,
// until some are refused. Then it checks that the healthy account is served.
func (p *twoProviders) flood(t *testing.T, call func(n int) (line, body string)) {
	p.hanging.Store(true)
	var calls sync.WaitGroup
	defer calls.Wait()
	defer close(p.resume)
	var refusals atomic.Int64
	for n := 0; refusals.Load() < 5; n++ {
		require.Less(t, n, 2000, "no call was refused")
		line, body := call(n)
		calls.Go(func() {
			defer p.answered.Add(1)
			if got := p.callAs("api", line, body); got.StatusCode == http.StatusServiceUnavailable {
				assert.Equal(t, "overloaded", got.outcome())
				assert.Equal(t, "1", got.Header.Get("Retry-After"))
				refusals.Add(1)
			}
		})
		require.Eventually(t, func() bool { return p.waiting.Load()+p.answered.Load() > int64(n-n/32) }, patience, poll/5)
	}
	assert.Positive(t, p.waiting.Load())

	p.record("PUT /v1/payments/shop/healthy/1", charge(stripesim.Pays)+padding, 200, payment.Succeeded)
	p.record("PUT /v1/payments/shop/healthy/1/refunds/a", usd(1), 200, payment.Succeeded)
	assert.Equal(t, http.StatusOK, p.callAs("api", "GET "+paymentPath(0), "").StatusCode, "the hung account's payments can be read")
	assert.Equal(t, http.StatusOK, p.adminStatus("/healthz", ""))
}

// padding makes a body nearly as large as it may be.
var padding = strings.Repeat(" ", 120<<10)

func slowCharge() string {
	return strings.Replace(charge(stripesim.Pays), `"psp"`, `"slow"`, 1)
}

func paymentPath(n int) string { return fmt.Sprintf("/v1/payments/shop/%d/1", n) }

func TestAHungProviderLeavesRoomForAHealthyOne(t *testing.T) {
	t.Run("in connections", func(t *testing.T) {
		openTwoProviders(t, "max_connections = 32").flood(t, func(n int) (string, string) { return "PUT " + paymentPath(n), slowCharge() })
	})
	t.Run("in calls under way", func(t *testing.T) {
		p := openTwoProviders(t, "")
		p.flood(t, func(n int) (string, string) { return "PUT " + paymentPath(n), slowCharge() })
		p.logged(payment.ErrOverloaded.Error())
	})
	t.Run("in memory", func(t *testing.T) {
		openTwoProviders(t, "").flood(t, func(n int) (string, string) { return "PUT " + paymentPath(n), slowCharge() + padding })
	})
	t.Run("with calls that do not name it", func(t *testing.T) {
		p := openTwoProviders(t, "max_connections = 32")
		for n := range 40 {
			p.record("PUT "+paymentPath(n), slowCharge(), 200, payment.Succeeded)
		}
		p.flood(t, func(n int) (string, string) { return "PUT " + paymentPath(n) + "/refunds/a", usd(1) })
	})
}
