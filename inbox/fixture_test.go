package inbox_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

var ctx = context.Background()

// fixture is an inbox with two Stripe accounts, a and b, whose secrets are their names.
type fixture struct {
	t     *testing.T
	db    store.Database
	inbox *inbox.Inbox
	// fail, if set, can make the handler fail.
	fail func(context.Context, event.Event) error

	mu      sync.Mutex
	handled []event.Event
}

// newFixture gives the inbox a handler, unless a change takes it away.
func newFixture(t *testing.T, db store.Database, changes ...func(*inbox.Config)) *fixture {
	f := &fixture{t: t, db: db}
	config := inbox.Config{Accounts: map[string]inbox.Account{}, Handler: f.handle, Logger: slog.New(slog.DiscardHandler)}
	for _, name := range []string{"a", "b"} {
		receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"retired", name}})
		require.NoError(t, err)
		config.Accounts[name] = inbox.Account{Receiver: receiver}
	}
	for _, change := range changes {
		change(&config)
	}
	var err error
	f.inbox, err = inbox.New(db, config)
	require.NoError(t, err)
	return f
}

func shortRetention(c *inbox.Config) { c.Retention = time.Minute }

func (f *fixture) handle(ctx context.Context, e event.Event) error {
	if f.fail != nil {
		if err := f.fail(ctx, e); err != nil {
			return err
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.handled = append(f.handled, e)
	return nil
}

func newStore(t *testing.T) *memstore.Store {
	db := memstore.New(memstore.Config{})
	t.Cleanup(func() { db.Close() })
	return db
}

// withFixture runs a test on a fake clock.
func withFixture(t *testing.T, test func(*fixture), changes ...func(*inbox.Config)) {
	synctest.Test(t, func(t *testing.T) { test(newFixture(t, newStore(t), changes...)) })
}

// start runs the inbox until the test ends, or stop is called.
func (f *fixture) start() (stop func()) {
	running, cancel := context.WithCancel(ctx)
	var loop sync.WaitGroup
	loop.Go(func() { f.inbox.Run(running) })
	stop = func() { cancel(); loop.Wait() }
	f.t.Cleanup(stop)
	time.Sleep(time.Second)
	return stop
}

// work runs the inbox for a while, and returns all that has been handled.
func (f *fixture) work(d time.Duration) []string {
	running, stop := context.WithTimeout(ctx, d)
	defer stop()
	f.inbox.Run(running)
	return f.summaries()
}

func (f *fixture) summaries() (summaries []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, e := range f.handled {
		summaries = append(summaries, fmt.Sprint(e.Account, " ", strings.TrimPrefix(e.Type, "stripe."), " ", e.State, map[bool]string{true: " stale"}[e.Stale]))
	}
	return summaries
}

// postInTurn posts each body once the running inbox has dealt with the one before.
func (f *fixture) postInTurn(bodies ...string) []string {
	for _, body := range bodies {
		f.post(body)
		time.Sleep(time.Second)
	}
	return f.summaries()
}

// stripeEvent is about the object x of a kind, which has these fields.
func stripeEvent(id any, eventType string, created int, object, fields string) string {
	return fmt.Sprintf(`{"id":"evt_%v","type":%q,"created":%d,"data":{"object":{"id":"x","object":%q,%s}}}`, id, eventType, created, object, fields)
}

func signed(secret, body string, at time.Time) *http.Request {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprint(mac, at.Unix(), ".", body)
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	request.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil)))
	return request
}

func (f *fixture) send(account string, request *http.Request) int {
	w := httptest.NewRecorder()
	f.inbox.Handler(account).ServeHTTP(w, request)
	return w.Code
}

func (f *fixture) post(bodies ...string) {
	for _, body := range bodies {
		assert.Equal(f.t, http.StatusOK, f.send("a", signed("a", body, time.Now())))
	}
}

func intentEvent(id, intent, status string, created int) string {
	return fmt.Sprintf(`{"id":%q,"type":"payment_intent.%s","created":%d,"data":{"object":{"id":%q,"object":"payment_intent","amount":500,"status":%[2]q}}}`,
		id, status, created, intent)
}

func (f *fixture) receipts(list func(context.Context) iter.Seq2[*inbox.Receipt, error]) (all []*inbox.Receipt) {
	for receipt, err := range list(ctx) {
		require.NoError(f.t, err)
		all = append(all, receipt)
	}
	return all
}

var paid = intentEvent("evt_1", "pi_1", "succeeded", 11)
