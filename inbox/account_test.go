package inbox_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/inbox"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider/idemstripe"
)

// tenants are accounts that a test adds and removes while an inbox runs.
type tenants struct {
	mu       sync.Mutex
	accounts map[string]inbox.Account
	err      error
}

func (ts *tenants) use(c *inbox.Config) {
	ts.accounts = map[string]inbox.Account{}
	c.FindAccount = func(_ context.Context, name string) (inbox.Account, error) {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		return ts.accounts[name], ts.err
	}
}

func (ts *tenants) change(do func()) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	do()
}

func (ts *tenants) add(t *testing.T, name, secret string) {
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{secret}})
	require.NoError(t, err)
	ts.change(func() { ts.accounts[name] = inbox.Account{Receiver: receiver} })
}

func TestAnAccountIsAddedAndChangedWhileTheInboxRuns(t *testing.T) {
	var ts tenants
	withFixture(t, func(f *fixture) {
		f.start()
		assert.Equal(t, http.StatusNotFound, f.send("acme", signed("first", paid, time.Now())))
		ts.add(t, "acme", "first")
		assert.Equal(t, http.StatusOK, f.send("acme", signed("first", paid, time.Now())))
		ts.add(t, "acme", "second")
		assert.Equal(t, http.StatusUnauthorized, f.send("acme", signed("first", paid, time.Now())))
		assert.Equal(t, http.StatusOK, f.send("acme", signed("second", paid, time.Now())))
		time.Sleep(time.Second)
		assert.Equal(t, []string{"acme payment_intent.succeeded succeeded"}, f.summaries())
	}, ts.use)
}

// storeCalls is an observer that counts the calls to the store.
type storeCalls struct{ atomic.Int64 }

func (c *storeCalls) Begin(ctx context.Context, area observe.Area, _ string) (context.Context, func(string)) {
	if area == observe.Store {
		c.Add(1)
	}
	return ctx, func(string) {}
}

func TestAThousandIdleTenantsCostNoStoreCalls(t *testing.T) {
	var ts tenants
	var calls storeCalls
	withFixture(t, func(f *fixture) {
		f.start()
		for i := range 1000 {
			ts.add(t, fmt.Sprint("tenant", i), "secret")
			require.Equal(t, http.StatusOK, f.send(fmt.Sprint("tenant", i), signed("secret", paid, time.Now())))
		}
		time.Sleep(time.Minute)
		require.Len(t, f.summaries(), 1000)
		calls.Store(0)
		time.Sleep(time.Minute)
		assert.Positive(t, calls.Load())
		assert.LessOrEqual(t, calls.Load(), int64(2*60))
	}, ts.use, func(c *inbox.Config) { c.Observer = &calls })
}

func TestTheWebhooksOfAnAccountThatCannotBeFoundWait(t *testing.T) {
	var ts tenants
	withFixture(t, func(f *fixture) {
		ts.add(t, "acme", "secret")
		assert.Equal(t, http.StatusOK, f.send("acme", signed("secret", paid, time.Now())))

		ts.change(func() { ts.err = errors.New("the table of tenants is down") })
		assert.Equal(t, http.StatusServiceUnavailable, f.send("acme", signed("secret", paid, time.Now())))
		assert.Empty(t, f.work(time.Minute))
		ts.change(func() { ts.err = nil })
		ts.change(func() { delete(ts.accounts, "acme") })
		assert.Empty(t, f.work(time.Minute))
		assert.Zero(t, f.receipts(f.inbox.All)[0].Work.Failures)

		ts.add(t, "acme", "secret")
		assert.Len(t, f.work(time.Minute), 1)
	}, ts.use)
}
