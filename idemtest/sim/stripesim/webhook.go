package stripesim

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const apiVersion = "2026-05-27.dahlia"

// cause is the API call that made something happen. It is zero for what a buyer,
// a bank or the Dashboard did.
type cause struct{ request, key string }

type event struct {
	ID              string                     `json:"id"`
	Object          string                     `json:"object"`
	Account         string                     `json:"account,omitempty"`
	APIVersion      string                     `json:"api_version"`
	Created         int64                      `json:"created"`
	Data            map[string]json.RawMessage `json:"data"`
	Livemode        bool                       `json:"livemode"`
	PendingWebhooks uint32                     `json:"pending_webhooks"`
	Request         map[string]*string         `json:"request"`
	Type            string                     `json:"type"`
}

// emit reports an object as it is now, however late the event is delivered.
func (s *Stripe) emit(kind string, about resource) { s.emitChange(kind, about, nil) }

// emitChange also reports the earlier values of the fields that have changed.
func (s *Stripe) emitChange(kind string, about resource, previous map[string]json.RawMessage) {
	h := about.common()
	happened := event{
		ID: s.newID("evt"), Object: "event", Account: h.account, APIVersion: apiVersion, Created: s.Clock.Now().Unix(), Type: kind,
		Data:    map[string]json.RawMessage{"object": encode(about)},
		Request: map[string]*string{"id": orNull(s.cause.request), "idempotency_key": orNull(s.cause.key)},
	}
	if len(previous) > 0 {
		happened.Data["previous_attributes"] = encode(previous)
	}
	if h.payment != nil {
		h = &h.payment.header
	}
	var deliveries atomic.Uint32
	s.Emit(sim.Event{Type: kind, Payment: h.ID, Sign: func(string) (http.Header, []byte) {
		// The count may change between deliveries, so here it always does. The body is
		// indented, as Stripe's is, so that a receiver that encodes it again fails.
		delivery := happened
		delivery.PendingWebhooks = 1 + deliveries.Add(1)%2
		body, _ := json.MarshalIndent(delivery, "", "  ") // it holds only what was encoded before
		return http.Header{"Content-Type": {"application/json; charset=utf-8"}, "Stripe-Signature": {s.sign(body)}}, body
	}})
}

// sign uses the receiver's time, which does not move with [sim.Clock]. As in test
// mode, it adds a v0 signature that proves nothing.
func (s *Stripe) sign(body []byte) string {
	now := time.Now().Unix()
	mac := hmac.New(sha256.New, []byte(s.WebhookSecret))
	fmt.Fprintf(mac, "%d.%s", now, body)
	return fmt.Sprintf("t=%d,v1=%x,v0=%x", now, mac.Sum(nil), sha256.Sum256(body))
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
