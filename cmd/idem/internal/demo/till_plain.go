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

// plainTill gives each call a new key, as SDKs do, leaves the cap on refunds to the provider, and
// acts on each webhook as it comes.
type plainTill struct {
	office *office

	mu      sync.Mutex
	beliefs map[string]belief
	intents map[string]string
}

func newPlainTill(o *office) (till, error) {
	return &plainTill{office: o, beliefs: map[string]belief{}, intents: map[string]string{}}, nil
}

func (t *plainTill) pay(ctx context.Context, order, account string) (string, error) {
	o := t.office
	var got reply
	var err error
	if account == onStripe {
		got, err = post(ctx, o.client, o.stripeURL+"/v1/payment_intents", rand.Text(), chargeForm(order))
	} else {
		key := rand.Text()
		got, err = send(ctx, o.client, o.squareURL+"/v2/payments", key, "application/json", fmt.Sprintf(
			`{"idempotency_key":%q,"source_id":%q,"amount_money":{"amount":%d,"currency":"USD"}}`, key, squaresim.Pays, price))
	}
	if got.paid() {
		t.believe(order, got.payment, belief{"succeeded", account})
	}
	return describe(got, err)
}

func (t *plainTill) refund(ctx context.Context, order, _ string, cents int64) (string, error) {
	t.mu.Lock()
	form := url.Values{"payment_intent": {t.intents[order]}, "amount": {strconv.FormatInt(cents, 10)}}
	t.mu.Unlock()
	return describe(post(ctx, t.office.client, t.office.stripeURL+"/v1/refunds", rand.Text(), form))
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

func (t *plainTill) believe(order, intent string, b belief) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.beliefs[order], t.intents[order] = b, intent
}

func (t *plainTill) settled(_ context.Context, order string) (belief, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.beliefs[order], nil
}

// ServeHTTP checks no signature, which would change nothing: every delivery here is Stripe's.
func (t *plainTill) ServeHTTP(w http.ResponseWriter, r *http.Request) {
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
	t.believe(intent.Metadata.Order, intent.ID, belief{intent.Status, onStripe})
	if event.Type == paidEvent {
		t.office.ship(intent.Metadata.Order)
	}
}
