package inbox_test

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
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

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

var ctx = context.Background()

// rig is an inbox with two Stripe accounts, a and b, whose secrets are their names.
type rig struct {
	t     *testing.T
	db    store.Database
	inbox *inbox.Inbox
	// fail, if set, can make the handler fail.
	fail func(context.Context, event.Event) error

	mu      sync.Mutex
	handled []event.Event
}

func newRig(t *testing.T, db store.Database, config inbox.Config) *rig {
	r := &rig{t: t, db: db}
	config.Accounts, config.Logger = map[string]inbox.Account{}, slog.New(slog.DiscardHandler)
	for _, name := range []string{"a", "b"} {
		receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"retired", name}})
		require.NoError(t, err)
		config.Accounts[name] = inbox.Account{Receiver: receiver}
	}
	config.Handler = func(ctx context.Context, e event.Event) (err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.fail != nil {
			err = r.fail(ctx, e)
		}
		if err == nil {
			r.handled = append(r.handled, e)
		}
		return err
	}
	var err error
	r.inbox, err = inbox.New(db, config)
	require.NoError(t, err)
	return r
}

func inRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		test(newRig(t, db, inbox.Config{}))
	})
}

// work runs the inbox for a while, and returns all that has been handled.
func (r *rig) work(d time.Duration) (summaries []string) {
	running, stop := context.WithTimeout(ctx, d)
	defer stop()
	r.inbox.Run(running)
	for _, e := range r.handled {
		summaries = append(summaries, fmt.Sprint(e.Account, " ", strings.TrimPrefix(e.Type, "stripe."), " ", e.State, map[bool]string{true: " stale"}[e.Stale]))
	}
	return summaries
}

func signed(secret, body string, at time.Time) *http.Request {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprint(mac, at.Unix(), ".", body)
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	request.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil)))
	return request
}

func (r *rig) send(account string, request *http.Request) int {
	w := httptest.NewRecorder()
	r.inbox.Handler(account).ServeHTTP(w, request)
	return w.Code
}

func (r *rig) post(bodies ...string) {
	for _, body := range bodies {
		assert.Equal(r.t, http.StatusOK, r.send("a", signed("a", body, time.Now())))
	}
}

func intentEvent(id, intent, status string, created int) string {
	return fmt.Sprintf(`{"id":%q,"type":"payment_intent.%s","created":%d,"data":{"object":{"id":%q,"object":"payment_intent","amount":500,"status":%[2]q}}}`,
		id, status, created, intent)
}

func (r *rig) receipts(list func(context.Context) iter.Seq2[*inbox.Receipt, error]) (all []*inbox.Receipt) {
	for receipt, err := range list(ctx) {
		require.NoError(r.t, err)
		all = append(all, receipt)
	}
	return all
}

var paid = intentEvent("evt_1", "pi_1", "succeeded", 11)

func TestTenDeliveriesAtOnceHaveOneEffect(t *testing.T) {
	inRig(t, func(r *rig) {
		var all sync.WaitGroup
		for i := range 10 {
			all.Go(func() { r.post(strings.Replace(paid, "{", fmt.Sprintf(`{"pending_webhooks":%d,`, i), 1)) })
		}
		all.Wait()
		assert.Equal(t, []string{"a payment_intent.succeeded succeeded"}, r.work(time.Second))
		r.post(paid)
		assert.Len(t, r.work(time.Second), 1)

		receipts := r.receipts(r.inbox.All)
		require.Len(t, receipts, 1)
		assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256(r.handled[0].Data)), receipts[0].Hash)
		assert.Equal(t, "evt_1, handed on, new to succeeded", fmt.Sprint(receipts[0].Identity, ", ", receipts[0].Effect, ", ", receipts[0].Transition))
	})
}

func TestOneChangeHasOneEffectAndTwoChangesHaveTwo(t *testing.T) {
	refunded := func(id string, total int) string {
		return fmt.Sprintf(`{"id":%q,"type":"charge.refunded","data":{"object":{"id":"ch_1","object":"charge","status":"succeeded","amount_refunded":%d}}}`, id, total)
	}
	inRig(t, func(r *rig) {
		r.post(paid, intentEvent("evt_2", "pi_1", "succeeded", 12), refunded("evt_3", 100), refunded("evt_4", 200), refunded("evt_5", 200))
		assert.ElementsMatch(t, []string{"a payment_intent.succeeded succeeded", "a charge.refunded succeeded", "a charge.refunded succeeded"}, r.work(time.Second))
	})
}

func TestLateEventIsHandledAndMarkedStale(t *testing.T) {
	for _, created := range []int{10, 11} {
		inRig(t, func(r *rig) {
			r.post(paid)
			r.work(time.Second)
			r.post(intentEvent("evt_0", "pi_1", "processing", created))
			assert.Equal(t, []string{"a payment_intent.succeeded succeeded", "a payment_intent.processing succeeded stale"}, r.work(time.Second))
		})
	}
}

func TestAccountsShareNothing(t *testing.T) {
	inRig(t, func(r *rig) {
		var keys []string
		r.fail = func(ctx context.Context, _ event.Event) error {
			key, err := idem.DownstreamKey(ctx, "stripe", "refund")
			keys = append(keys, key)
			return err
		}
		assert.Equal(t, http.StatusUnauthorized, r.send("b", signed("a", paid, time.Now())))
		assert.Equal(t, http.StatusOK, r.send("b", signed("b", paid, time.Now())))
		assert.Equal(t, http.StatusOK, r.send("a", signed("retired", paid, time.Now())))
		assert.Len(t, r.work(time.Second), 2)
		assert.Contains(t, keys, downstream.SHA256(downstream.Origin(nil, "event", "", "stripe", "b", "evt_1"), "stripe", "refund"))
	})
}

func TestBadDeliveriesStoreNothing(t *testing.T) {
	inRig(t, func(r *rig) {
		now, huge := time.Now(), strings.Repeat(" ", 1<<20)+paid
		chunked, get := signed("a", huge, now), signed("a", paid, now)
		chunked.ContentLength, get.Method = -1, http.MethodGet
		for request, want := range map[*http.Request]int{
			signed("wrong", paid, now): 401, signed("a", paid, now.Add(-6*time.Minute)): 401, signed("a", "", now): 400,
			httptest.NewRequest(http.MethodPost, "/", strings.NewReader(paid)): 401, signed("a", huge, now): 413, chunked: 413, get: 405,
		} {
			assert.Equal(t, want, r.send("a", request))
		}
		assert.Zero(t, r.db.(*memstore.Store).Bytes())

		require.NoError(t, r.db.(*memstore.Store).Close())
		assert.Equal(t, http.StatusServiceUnavailable, r.send("a", signed("a", paid, now)))
	})
}

func TestWhateverIsSignedIsHandedOnWhole(t *testing.T) {
	for body, want := range map[string]string{
		"{ \"id\": \"evt_9\",\n \"type\": \"é&<.new\", \"data\": [1.0, {}] }": "", `[1]`: "", `{"id":5,"data":{"object":"moved"}}`: "", "not JSON": `"not JSON"`,
	} {
		inRig(t, func(r *rig) {
			r.post(body, body)
			require.Len(t, r.work(time.Second), 1)
			assert.Equal(t, cmp.Or(want, body), string(r.handled[0].Data))
		})
	}
}

func TestQuarantine(t *testing.T) {
	other := strings.Replace(paid, "500", "900", 1)
	for _, accepted := range []bool{false, true} {
		inRig(t, func(r *rig) {
			r.post(paid, other, other)
			assert.Len(t, r.work(time.Second), 1)
			held := r.receipts(r.inbox.Attention)
			require.Len(t, held, 1)
			assert.True(t, held[0].Quarantined())
			assert.Equal(t, []string{paid, other}, []string{string(held[0].First), string(held[0].Payload)})

			if accepted {
				require.NoError(t, r.inbox.Accept(ctx, held[0], "on-call", "it is real"))
			} else {
				require.NoError(t, r.inbox.Discard(ctx, held[0], "on-call", "a replay"))
			}
			r.post(other)
			assert.Equal(t, accepted, len(r.work(time.Second)) == 2)
			assert.Empty(t, r.receipts(r.inbox.Attention))
		})
	}
}

func TestDeadLetterHoldsUpNothingAndComesAgainUnderItsID(t *testing.T) {
	inRig(t, func(r *rig) {
		ids := map[string]bool{}
		r.fail = func(_ context.Context, e event.Event) error {
			if e.Type != "stripe.payment_intent.processing" {
				return nil
			}
			ids[e.ID] = true
			return errors.New("no")
		}
		r.post(intentEvent("evt_0", "pi_1", "processing", 10))
		r.work(time.Second)
		r.post(paid, intentEvent("evt_2", "pi_2", "canceled", 12))
		assert.Equal(t, []string{"a payment_intent.canceled canceled"}, r.work(time.Minute), "pi_1's events wait their turn")
		for range 31 {
			time.Sleep(5 * time.Hour)
			r.work(time.Second)
		}
		assert.Len(t, r.work(time.Second), 2)

		dead := r.receipts(r.inbox.Attention)
		require.Len(t, dead, 1)
		r.fail = nil
		require.NoError(t, r.inbox.Retry(ctx, dead[0], "on-call", "the handler is fixed"))
		assert.Equal(t, "a payment_intent.processing succeeded stale", r.work(time.Second)[2])
		assert.Equal(t, map[string]bool{r.handled[2].ID: true}, ids)
	})
}

func TestDeadLetterOutlivesItsReceipt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		r := newRig(t, db, inbox.Config{Retention: time.Minute})
		r.fail = func(context.Context, event.Event) error { return errors.New("no") }
		r.post(paid)
		for range 31 {
			r.work(time.Second)
			time.Sleep(5 * time.Hour)
		}
		r.post(paid) // a new receipt under the same ID
		dead := r.receipts(r.inbox.Attention)
		require.Len(t, dead, 1)
		assert.Equal(t, inbox.HandedOn, dead[0].Effect, "the dead letter, and not the new receipt")
		r.fail = nil
		require.NoError(t, r.inbox.Retry(ctx, dead[0], "on-call", "the receiver is back"))
		assert.Len(t, r.work(time.Second), 1)
	})
}

func TestUnfinishedWorkNeverExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		r := newRig(t, db, inbox.Config{Retention: time.Minute})
		r.post(paid)
		time.Sleep(time.Hour)
		assert.Len(t, r.work(time.Second), 1)
		time.Sleep(2 * time.Minute)
		assert.Empty(t, r.receipts(r.inbox.All))
	})
}
