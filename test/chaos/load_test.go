package chaos

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

const retryPause = 100 * time.Millisecond

// load is the clients and the providers' webhook senders, and what idem has told them.
type load struct {
	cluster                                                      *cluster
	serial                                                       atomic.Int64
	requests, payments, refunds, payouts, proxiedCalls, webhooks tally

	mu sync.Mutex
	// responses has each 2xx of a key, records each 2xx of a path in the API, and events
	// the acknowledged webhooks that the receiver must get.
	responses map[string][]string
	records   map[string][]record
	events    map[string]bool
	// puts has the calls of records, in the order of their replies.
	puts []call
	// refusals has the final errors of calls that nothing could refuse: payouts, and charges through the proxy.
	refusals []string
	loss     loss
}

func newLoad(c *cluster) *load {
	l := &load{cluster: c, responses: map[string][]string{}, records: map[string][]record{}, events: map[string]bool{}}
	for name, provider := range c.environment.providers {
		provider.State().SendWebhooksTo(webhookURL+name, l)
	}
	return l
}

func (l *load) next() int { return int(l.serial.Add(1)) }

// operations counts only the calls to which idem gave a final answer.
func (l *load) operations() (sum int) {
	for _, calls := range l.tallies() {
		sum += int(calls.final.Load())
	}
	return sum
}

func (l *load) tallies() map[string]*tally {
	return map[string]*tally{
		"requests": &l.requests, "payments": &l.payments, "refunds": &l.refunds,
		"payouts": &l.payouts, "proxied calls": &l.proxiedCalls, "webhooks": &l.webhooks,
	}
}

// insist repeats a call, on one instance after another, until it has a final answer or ctx ends.
func (l *load) insist(ctx context.Context, first int, c call, counts *tally) reply {
	for n := first; ; n++ {
		r := l.cluster.pick(n).send(c)
		if counts.count(r); r.final() || !sleep(ctx, retryPause) {
			return r
		}
	}
}

// sleep reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

func race(racers int, run func(racer int)) {
	var all sync.WaitGroup
	for racer := range racers {
		all.Go(func() { run(racer) })
	}
	all.Wait()
}

// keyedCall goes to the route that its key begins with, or to the proxy. No two jobs charge one amount.
func keyedCall(key string) call {
	route, number, _ := strings.Cut(key, "-")
	if route == proxied {
		n, _ := strconv.Atoi(number) // It was printed from one.
		body := fmt.Sprintf("amount=%d&currency=usd&confirm=true&payment_method_types[]=card&payment_method=%s", 1000+n, stripesim.Pays)
		return proxiedCall("/v1/payment_intents", key, body)
	}
	return guardedCall("/"+route, key, `{"amount":500}`)
}

// request sends a new key twice at once.
func (l *load) request(ctx context.Context) {
	n := l.next()
	l.sendTwice(ctx, n, []string{"once", "resume"}[n%2], &l.requests)
}

// charge sends a new charge through the proxy twice at once.
func (l *load) charge(ctx context.Context) { l.sendTwice(ctx, l.next(), proxied, &l.proxiedCalls) }

func (l *load) sendTwice(ctx context.Context, n int, route string, counts *tally) {
	race(2, func(racer int) { l.sendKey(ctx, n+racer, fmt.Sprint(route, "-", n), counts) })
}

func (l *load) sendKey(ctx context.Context, first int, key string, counts *tally) {
	r := l.insist(ctx, first, keyedCall(key), counts)
	if strings.HasPrefix(key, proxied) {
		l.noteRefusal(key, r)
	}
	if r.acknowledges() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.responses[key] = append(l.responses[key], r.body)
	}
}

func (l *load) noteRefusal(name string, r reply) {
	if r.final() && !r.acknowledges() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.refusals = append(l.refusals, fmt.Sprintf("%s got %d: %s", name, r.status, r.body))
	}
}

// payOut sends a new payout twice at once. No two have one amount.
func (l *load) payOut(ctx context.Context) {
	n := l.next()
	body := fmt.Sprintf(`{"provider":"stripe","beneficiary":"acct_seller","amount":%d,"currency":"USD"}`, 1000+n)
	path := fmt.Sprint("payouts/shop/", n)
	race(2, func(racer int) { l.noteRefusal(path, l.put(ctx, n+racer, path, body, &l.payouts)) })
}

// order races two attempts on two providers, one of them twice. It then races six refunds of
// the winner, of which two fit. No two orders have one amount, nor two refunds of an order,
// so the ledgers can be checked without any of idem's IDs.
func (l *load) order(ctx context.Context) {
	n := l.next()
	amount := 1000 + n
	var winner atomic.Pointer[string]
	race(3, func(racer int) {
		attempt := (n + racer/2) % 2
		path := fmt.Sprintf("payments/shop/%d/%d", n, attempt)
		body := fmt.Sprintf(`{"provider":%q,"instrument":%q,"amount":%d,"currency":"USD"}`,
			[]string{"stripe", "square"}[attempt], []string{stripesim.Pays, squaresim.Pays}[attempt], amount)
		if l.put(ctx, n+racer, path, body, &l.payments).status == http.StatusOK {
			winner.Store(&path)
		}
	})
	if paid := winner.Load(); paid != nil {
		race(6, func(racer int) {
			body := fmt.Sprintf(`{"amount":%d,"currency":"USD"}`, amount*2/5+racer)
			l.put(ctx, n+racer, fmt.Sprint(*paid, "/refunds/", racer), body, &l.refunds)
		})
	}
	l.sendWebhooks(ctx)
}

func (l *load) put(ctx context.Context, first int, path, body string, counts *tally) reply {
	put := apiCall(http.MethodPut, path, body)
	r := l.insist(ctx, first, put, counts)
	if r.acknowledges() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.records[path] = append(l.records[path], recordIn(r))
		l.puts = append(l.puts, put)
	}
	return r
}

// recordIn returns the zero record for any other reply.
func recordIn(r reply) (got record) {
	_ = json.Unmarshal([]byte(r.body), &got)
	return got
}

// sendWebhooks reports whether all were acknowledged. The others stay in their provider's queue.
func (l *load) sendWebhooks(ctx context.Context) (all bool) {
	all = true
	for _, provider := range l.cluster.environment.providers {
		all = provider.State().DeliverWebhooks(ctx) == nil && all
	}
	return all
}

// RoundTrip sends a provider's webhook twice at once. After one 200 it never comes again.
func (l *load) RoundTrip(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(r.Body) // it is in memory
	n, status := l.next(), [2]int{}
	race(len(status), func(racer int) {
		got := l.cluster.pick(n + racer).send(call{r.Method, r.URL.Path, string(body), r.Header})
		l.webhooks.count(got)
		status[racer] = cmp.Or(got.status, http.StatusBadGateway)
	})
	best := min(status[0], status[1])
	var event struct{ ID, Type string }
	err := json.Unmarshal(body, &event)
	if best == http.StatusOK && path.Base(r.URL.Path) == "stripe" && event.Type == "payment_intent.succeeded" {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.events[event.ID] = true
	}
	return &http.Response{StatusCode: best, Body: http.NoBody}, err
}

// oneOfEach takes a turn for each kind of client.
func (l *load) oneOfEach(ctx context.Context) {
	l.request(ctx)
	l.charge(ctx)
	if l.cluster.takesPayment {
		l.payOut(ctx)
		l.order(ctx)
	}
}

// start runs so many clients of each kind, each with a rest between its turns, until stop.
func (l *load) start(requesters, buyers int, rest time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(l.cluster.t.Context())
	var clients sync.WaitGroup
	repeat := func(n int, turn func(context.Context), rest time.Duration) {
		for range n {
			clients.Go(func() {
				for turn(ctx); sleep(ctx, rest); {
					turn(ctx)
				}
			})
		}
	}
	repeat(requesters, l.request, rest)
	// These pause, so that they do not crowd out the orders.
	repeat(buyers, l.charge, 10*rest+retryPause)
	if l.cluster.takesPayment {
		repeat(buyers, l.payOut, 10*rest+retryPause)
		repeat(buyers, l.order, 10*rest) // an order is about ten times the calls
	}
	return func() {
		cancel()
		clients.Wait()
	}
}
