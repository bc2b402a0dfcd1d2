//go:build unix

package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store/pgstore"
)

const (
	checkouts = 500
	// killEvery is the number of charge calls between two kills.
	killEvery = 90
	kills     = 5
)

func TestEveryCheckoutChargesOnceAndShipsOnce(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	pool, databaseURL := startDatabase(t)
	stripe := stripesim.New()
	for range checkouts / 5 {
		require.NoError(t, stripe.Script(
			sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge},
			sim.Fault{Kind: sim.EarlyWebhook, Operation: sim.OpCharge},
			sim.Fault{Kind: sim.Delay, Operation: sim.OpCharge, For: time.Millisecond, Times: 3},
			sim.Fault{Kind: sim.RepeatWebhook},
		))
	}

	// Each kill comes after Stripe has run a charge call, and before the shop has the reply.
	process := newProcess(t)
	var calls, killed atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.URL.Path == "/v1/payment_intents" {
			if n := calls.Add(1); n%killEvery == 0 && n <= kills*killEvery {
				defer func() {
					process.restart()
					killed.Add(1)
				}()
			}
		}
		stripe.ServeHTTP(w, r)
	}))
	defer api.Close()
	process.env = append(os.Environ(), childVariable+"=1", "DATABASE_URL="+databaseURL+"&pool_max_conns=16",
		"STRIPE_URL="+api.URL, "STRIPE_KEY=sk_test", "STRIPE_WEBHOOK_SECRET="+stripe.WebhookSecret)
	process.restart()
	stripe.SendWebhooksTo(process.url+"/webhooks/stripe", nil)
	go stripe.RunWebhooks(ctx, func(error) {}) // A webhook that a kill cuts off is sent again.

	// Few checkouts start at once, so that the kills fall among them all.
	var customers sync.WaitGroup
	starting := make(chan struct{}, 12)
	for n := range checkouts {
		starting <- struct{}{}
		customers.Go(func() {
			c := customer{shop: process.url, number: n}
			paid := c.checkOut(ctx)
			<-starting
			for !paid && assert.NoError(t, ctx.Err(), "customer %d last got %s", n, c.lastAnswer) {
				time.Sleep(time.Second)
				paid = c.checkOut(ctx)
			}
		})
	}
	customers.Wait()

	// A second shipment could still come until every event is done.
	records, err := pgstore.New(ctx, pool, pgstore.Config{})
	require.NoError(t, err)
	defer records.Close()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		schedule, err := records.Schedule(ctx)
		require.NoError(t, err)
		for _, group := range schedule.Groups {
			assert.NotContains(t, []string{"event", "hook"}, string(group.Kind))
		}
	}, 3*time.Minute, 200*time.Millisecond)

	orders := column(t, pool, "SELECT id FROM orders ORDER BY 1")
	assert.Len(t, orders, checkouts)
	assert.Equal(t, orders, column(t, pool, "SELECT order_id FROM shipments ORDER BY 1"))
	assert.Len(t, stripe.Ledger.Movements(), checkouts)

	payments, err := payment.New(records, payment.Config{})
	require.NoError(t, err)
	var recorded, charged []string
	for _, order := range orders {
		paid, err := payments.Get(ctx, paymentOf(order))
		require.NoError(t, err)
		assert.Empty(t, paid.Reasons, "order %s needs an operator", order)
		recorded = append(recorded, paid.ProviderID)
	}
	for _, charge := range stripe.Ledger.Charges() {
		charged = append(charged, charge.Payment)
	}
	assert.ElementsMatch(t, recorded, charged)
	assert.EqualValues(t, kills, killed.Load())
	assert.Empty(t, stripe.Faults(), "every fault has struck")
}

// customer buys one mug. Every fourth needs 3-D Secure, and half of those never return from the bank.
type customer struct {
	shop       string
	number     int
	lastAnswer string
}

// checkOut sends the checkout under its one key, follows the redirects, and reports whether the order is paid.
func (c *customer) checkOut(ctx context.Context) bool {
	card := stripesim.Pays
	if c.number%4 == 0 {
		card = stripesim.NeedsAction
	}
	browser := http.Client{CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		if c.number%8 == 0 && strings.HasSuffix(next.URL.Path, "/return") {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := browser.Do(checkoutRequest(ctx, c.shop, fmt.Sprint("customer-", c.number), "order-1", card))
	if err != nil {
		c.lastAnswer = err.Error()
		return false
	}
	defer response.Body.Close()
	c.lastAnswer = response.Status
	return response.StatusCode == http.StatusOK
}

// process is the shop in a process of its own. Its socket outlives each kill.
type process struct {
	t      *testing.T
	url    string
	socket *os.File
	env    []string

	mu  sync.Mutex
	cmd *exec.Cmd
}

func newProcess(t *testing.T) *process {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	socket, err := listener.File()
	require.NoError(t, err)
	p := &process{t: t, url: "http://" + listener.Addr().String(), socket: socket}
	t.Cleanup(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.kill()
		assert.NoError(t, socket.Close())
	})
	return p
}

// restart ends the running process with SIGKILL, if there is one, and starts another.
func (p *process) restart() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kill()
	cmd := exec.Command(os.Args[0])
	cmd.Env = p.env
	cmd.ExtraFiles = []*os.File{p.socket}
	cmd.Stderr = p.t.Output()
	_, err := cmd.StdinPipe()
	if assert.NoError(p.t, err) && assert.NoError(p.t, cmd.Start()) {
		p.cmd = cmd
	}
}

func (p *process) kill() {
	if p.cmd != nil {
		assert.NoError(p.t, p.cmd.Process.Kill())
		assert.EqualError(p.t, p.cmd.Wait(), "signal: killed")
		p.cmd = nil
	}
}
