package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"sync"

	"github.com/idem/idem/idemtest/sim/squaresim"
)

// plainIntegration gives each call a new key, as SDKs do, leaves the cap on refunds to the provider, and
// acts on each webhook as it comes.
type plainIntegration struct {
	backend *backend

	mu      sync.Mutex
	states  map[string]orderState
	intents map[string]string
}

func newPlainIntegration(b *backend) (integration, error) {
	return &plainIntegration{backend: b, states: map[string]orderState{}, intents: map[string]string{}}, nil
}

func (t *plainIntegration) pay(ctx context.Context, order, account string) (string, error) {
	b := t.backend
	var got reply
	var err error
	if account == onStripe {
		got, err = post(ctx, b.client, b.stripeURL+"/v1/payment_intents", rand.Text(), chargeForm(order))
	} else {
		key := rand.Text()
		got, err = send(ctx, b.client, b.squareURL+"/v2/payments", key, "application/json", fmt.Sprintf(
			`{"idempotency_key":%q,"source_id":%q,"amount_money":{"amount":%d,"currency":"USD"}}`, key, squaresim.Pays, price))
	}
	if got.paid() {
		t.record(order, got.payment, orderState{"succeeded", account})
	}
	return describe(got, err)
}

func (t *plainIntegration) refund(ctx context.Context, order, _ string, cents int64) (string, error) {
	t.mu.Lock()
	form := url.Values{"payment_intent": {t.intents[order]}, "amount": {strconv.FormatInt(cents, 10)}}
	t.mu.Unlock()
	return describe(post(ctx, t.backend.client, t.backend.stripeURL+"/v1/refunds", rand.Text(), form))
}

func describe(got reply, err error) (string, error) {
	switch {
	case os.IsTimeout(err):
		return "timed out", nil
	case got.paid():
		return "succeeded", nil
	default:
		return "refused by the provider", err
	}
}

func (t *plainIntegration) record(order, intent string, state orderState) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.states[order], t.intents[order] = state, intent
}

func (t *plainIntegration) finalState(_ context.Context, order string) (orderState, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.states[order], nil
}

// ServeHTTP checks no signature, which would change nothing: every delivery here is Stripe's.
func (t *plainIntegration) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var event struct {
		Type string
		Data struct {
			Object struct {
				ID, Status string
				Metadata   struct{ Order string }
			}
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	intent := event.Data.Object
	t.record(intent.Metadata.Order, intent.ID, orderState{intent.Status, onStripe})
	if event.Type == paidEvent {
		t.backend.ship(intent.Metadata.Order)
	}
}
