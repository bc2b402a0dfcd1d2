package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// countedStore is a location that counts every call to its store.
type countedStore struct {
	stores.Location
	calls atomic.Int64
}

func (c *countedStore) Open(ctx context.Context) (stores.Store, error) {
	opened, err := c.Location.Open(ctx)
	if err != nil {
		return nil, err
	}
	return struct {
		store.Database
		io.Closer
	}{observed.Database(opened.(store.Database), c), opened}, nil
}

func (c *countedStore) Begin(ctx context.Context, _ observe.Area, _ string) (context.Context, func(string)) {
	c.calls.Add(1)
	return ctx, func(string) {}
}

func TestAThousandTenantsAreIdleAndANewOneWorksAtOnce(t *testing.T) {
	simulator, app := stripesim.New(), newReceivers(t)
	psp := httptest.NewServer(simulator)
	t.Cleanup(psp.Close)
	const webhooks = "webhook_secrets = ['" + stripesim.DefaultWebhookSecret + "']"
	var settings strings.Builder
	settings.WriteString(byHeader + tokens + app.table("all", "all", "") + app.table("pager", "pager", "types = ['attention.opened']"))
	for i := range 1000 {
		settings.WriteString(stripeTable(fmt.Sprint("tenant", i), psp.URL, webhooks))
	}
	var counted countedStore
	s := &shop{rig: newRig(t, nil)}
	s.upstream.Start()
	s.serve(settings.String(), func(loaded *config.Config) {
		counted.Location = loaded.Store.Location
		loaded.Store.Location = &counted
	})

	// The first seconds have the work of a start. A slow machine makes no more calls than a fast one.
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		began, before := time.Now(), counted.calls.Load()
		<-time.After(3 * time.Second)
		calls := counted.calls.Load() - before
		t.Logf("%d store calls in %v", calls, time.Since(began))
		assert.Positive(c, calls)
		assert.LessOrEqual(c, float64(calls), 2*time.Since(began).Seconds())
	}, 2*patience, poll)

	s.problem("PUT "+first, charge(stripesim.Pays), http.StatusBadRequest, "invalid-input")
	require.NoError(t, s.reload(settings.String()+stripeTable("psp", psp.URL, webhooks)))
	s.record("PUT "+first, charge(stripesim.Pays), http.StatusOK, payment.Succeeded)
	const customer = `{"id":"evt_1","type":"customer.created","data":{"object":{"id":"cus_1","object":"customer"}}}`
	require.Equal(t, http.StatusOK, s.do(signedWebhook(t, s.URL()+"/webhooks/psp", customer)).StatusCode)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		app.mu.Lock()
		defer app.mu.Unlock()
		assert.ElementsMatch(t, []string{"payment.succeeded", "stripe.customer.created"}, app.got["all"])
	}, patience, poll)
	assert.Zero(t, s.runs(), "the webhook did not go upstream")
}
