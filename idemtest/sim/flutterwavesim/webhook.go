package flutterwavesim

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// RefundEvent is the [sim.Event] type of a refund's webhook, whose body names no
// event. A real account gets these only on request: aim [sim.LoseWebhook] at them
// to test without.
const RefundEvent = "refund"

// emitCharge uses one event for every status, failure included.
func (f *Flutterwave) emitCharge(t *transaction) {
	view := t.view()
	view.Card.Token = ""
	emitEvent(f, "charge.completed", t, view)
}

func (f *Flutterwave) resendHook(_ *request, t *transaction) sim.Reply {
	f.emitCharge(t)
	return success("hook sent successfully", "hook sent")
}

// emitRefund sends a bare object, with names of its own and JSON in a string.
func (f *Flutterwave) emitRefund(r *refund) {
	f.emit(RefundEvent, r.of, encode(struct {
		ID             int64       `json:"id"`
		AmountRefunded json.Number `json:"AmountRefunded"`
		Status         string      `json:"status"`
		FlwRef         string      `json:"FlwRef"`
		Comments       *string     `json:"comments"`
		Meta           string      `json:"meta"`
		CreatedAt      string      `json:"createdAt"`
		UpdatedAt      string      `json:"updatedAt"`
		TransactionID  int64       `json:"TransactionId"`
	}{
		r.id, major(r.amount, r.of.currency), r.status, r.of.flwRef, r.shownComments(),
		string(encode(r.meta())), timestamp(r.created), timestamp(r.updated), r.of.id,
	}))
}

func emitEvent[T any](f *Flutterwave, event string, t *transaction, data T) {
	f.emit(event, t, encode(struct {
		Event string `json:"event"`
		Data  T      `json:"data"`
	}{event, data}))
}

// emit signs nothing: the proof is the secret itself.
func (f *Flutterwave) emit(event string, t *transaction, body []byte) {
	f.Emit(sim.Event{Type: event, Payment: itoa(t.id), Sign: func(string) (http.Header, []byte) {
		return http.Header{"Content-Type": {"application/json"}, "Verif-Hash": {f.WebhookSecret}}, slices.Clone(body)
	}})
}

func encode[T any](v T) []byte { return sim.JSON(http.StatusOK, v).Body }
