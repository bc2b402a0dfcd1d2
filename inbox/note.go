package inbox

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// receiptNote is what the inbox keeps with a stored webhook. The payload is the message's data,
// until a delivery takes it over.
type receiptNote struct {
	Kind       string        `json:"kind"`
	Type       string        `json:"type"`
	Identity   string        `json:"identity"`
	Stable     string        `json:"stable"`
	Hash       string        `json:"sha256"`
	Mode       provider.Mode `json:"mode,omitempty"`
	Occurrence string        `json:"occurrence,omitempty"`
	Original   original      `json:"original,omitzero"`
	// Repeat says that an earlier receipt has its identity and its stable fields.
	Repeat bool `json:"repeat,omitzero"`
	// Upgraded says that an earlier release stored it, and may have begun to route it.
	Upgraded bool `json:"upgraded,omitzero"`

	// Quarantine is why an operator must judge it, and First is the payload that it conflicts with.
	Quarantine string `json:"quarantine,omitempty"`
	First      string `json:"first,omitempty"`
	Accepted   bool   `json:"accepted,omitzero"`

	Effect     storedEffect `json:"effect,omitempty"`
	Resource   string       `json:"resource,omitempty"`
	Transition string       `json:"transition,omitempty"`
	// PaymentID is the provider's ID for the payment that it is about, if it names one.
	PaymentID string `json:"payment_id,omitempty"`
	// Delivery is the record ID of its delivery, if it has one.
	Delivery string `json:"delivery,omitempty"`
	// DirectTo is the address of the destination that its direct try was for.
	DirectTo string `json:"direct_to,omitempty"`
}

// variant tells apart the receipts of one event that must each reach payments. A copy that claims
// to be a test must not stand in for the live event, since not every provider signs that claim.
func (n *receiptNote) variant() string {
	if n.Mode == provider.Test {
		return "test " + n.Occurrence
	}
	return n.Occurrence
}

// isQuarantined reports whether a receipt waits for an operator to accept or discard it.
func (n *receiptNote) isQuarantined(receipt *queue.Message) bool {
	return n.Quarantine != "" && !n.Accepted && receipt.End == queue.Dead
}

// upgradeReceipt adds what a receipt of format 1 lacks. A damaged one is reported when it is read.
func upgradeReceipt(receipt *queue.Message) {
	note, err := noteOf[receiptNote](receipt)
	if err != nil {
		return
	}
	if note.isQuarantined(receipt) {
		receipt.Attention = AttentionQuarantined
	}
	if receipt.End != queue.Done {
		note.Upgraded = true
		_ = setNote(receipt, note) // what was decoded encodes
	}
}

// storedEffect is an [Effect] as format 1 spelt it.
type storedEffect string

const (
	forHandler   storedEffect = "handed on"
	forPayments  storedEffect = "fed payments"
	isDuplicate  storedEffect = "same change"
	hadNoHandler storedEffect = "unmatched"
)

// deliveryNote is what the inbox keeps with an event for the handler.
type deliveryNote struct {
	// Receipt and Resource are record IDs. An event that stands alone has no Resource.
	Receipt  string   `json:"receipt"`
	Resource string   `json:"resource,omitempty"`
	Original original `json:"original,omitzero"`
	report
}

func noteOf[T receiptNote | deliveryNote](m *queue.Message) (*T, error) {
	note := new(T)
	if err := json.Unmarshal(m.Note, note, queue.Lenient); err != nil {
		return nil, fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, m.Record.Key)
	}
	return note, nil
}

func setNote[T receiptNote | deliveryNote](m *queue.Message, note *T) (err error) {
	m.Note, err = json.Marshal(note, queue.Lenient)
	return err
}
