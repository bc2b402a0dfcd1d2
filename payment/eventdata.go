package payment

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
)

// EventData is the data of an event whose type starts with "payment.": the payment as it was then.
type EventData struct {
	Payment
	// Capture is set if the event is about one of its captures, and Dispute if about a dispute.
	Capture *Capture `json:"capture,omitempty"`
	Dispute *Dispute `json:"dispute,omitempty"`
}

// PaidOrder is the data of [event.OrderPaid].
type PaidOrder struct {
	Merchant string `json:"merchant"`
	Order    string `json:"order"`
	Total    int64  `json:"total"`
	Currency string `json:"currency"`
	Captured int64  `json:"captured"`
}

// DecodeEvent returns the data of an event whose type starts with "payment.".
func DecodeEvent(e event.Event) (EventData, error) { return decodeData[EventData](e, "payment.") }

// DecodeRefund returns the data of an event whose type starts with "refund.".
func DecodeRefund(e event.Event) (Refund, error) { return decodeData[Refund](e, "refund.") }

// DecodePayout returns the data of an event whose type starts with "payout.".
func DecodePayout(e event.Event) (Payout, error) { return decodeData[Payout](e, "payout.") }

// DecodeOrder returns the data of an [event.OrderPaid].
func DecodeOrder(e event.Event) (PaidOrder, error) { return decodeData[PaidOrder](e, "order.") }

func decodeData[T EventData | Refund | Payout | PaidOrder](e event.Event, typePrefix string) (data T, err error) {
	if !strings.HasPrefix(e.Type, typePrefix) {
		return data, fmt.Errorf("the event is a %s, and not one of %s*", e.Type, typePrefix)
	}
	err = json.Unmarshal(e.Data, &data, queue.Lenient)
	return data, err
}

// orderPaidState is the state of every [event.OrderPaid].
const orderPaidState = "paid"

// encodeEvent returns an event's data, and the state that it reports.
func encodeEvent(o *order.Order, e *order.Event) (data []byte, state string, err error) {
	if e.Type == event.OrderPaid {
		total := o.Record.Total
		data, err = json.Marshal(PaidOrder{o.ID.Merchant, o.ID.Order, total.Amount, total.Currency, o.Record.Sum().Captured}, queue.Lenient)
		return data, orderPaidState, err
	}
	if o.Payout != nil {
		data, err = json.Marshal(payoutOf(o.Payout), queue.Lenient)
		return data, string(o.Payout.Summary.Status), err
	}
	if refund := o.Refund(e.Record); refund != nil {
		data, err = json.Marshal(refundOf(refund), queue.Lenient)
		return data, string(refund.Summary.Status), err
	}
	about := EventData{Payment: paymentOf(o.Attempt)}
	if e.Capture != nil {
		about.Capture = &about.Captures[*e.Capture]
	}
	if e.Dispute != nil {
		about.Dispute = &about.Disputes[*e.Dispute]
	}
	data, err = json.Marshal(about, queue.Lenient)
	return data, string(about.Status), err
}
