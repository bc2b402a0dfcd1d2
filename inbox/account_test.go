package inbox_test

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/inbox"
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
