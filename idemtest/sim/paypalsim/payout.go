package paypalsim

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// The test receivers of payouts. Any other is paid.
const (
	// LockedReceiver's payouts end FAILED.
	LockedReceiver = "locked@example.com"
	// UnregisteredReceiver's payouts are UNCLAIMED, until [PayPal.ClaimPayout] or for 30 days.
	UnregisteredReceiver = "unregistered@example.com"
	// BlockedReceiver's payouts are BLOCKED, until [PayPal.ClaimPayout].
	BlockedReceiver = "blocked@example.com"
)

const (
	payoutsPath = "/v1/payments/payouts"
	// payoutLife is how long a sender_batch_id is remembered, and how long an item can be claimed.
	payoutLife = 30 * day
)

type batch struct {
	id, senderID, status string
	origin               string
	created              time.Time
	items                []*payoutItem
}

type payoutItem struct {
	payoutTerms
	batch      *batch
	id, status string
	amount     int64
	// transactionID is empty until money has moved.
	transactionID string
	errorName     string
	// paid is when the money left, and updated is when the status last changed.
	paid, updated time.Time
}

type payoutTerms struct {
	RecipientType string      `json:"recipient_type,omitempty"`
	Receiver      string      `json:"receiver"`
	SenderID      string      `json:"sender_item_id,omitempty"`
	Note          string      `json:"note,omitempty"`
	Amount        payoutMoney `json:"amount"`
}

// payoutMoney is money as the first version of PayPal's APIs spells it.
type payoutMoney struct {
	Currency string `json:"currency"`
	Value    string `json:"value"`
}

type senderHeader struct {
	SenderID      string `json:"sender_batch_id,omitempty"`
	RecipientType string `json:"recipient_type,omitempty"`
}

var _ sim.PayoutReverser = (*PayPal)(nil)

// createBatch takes no notice of PayPal-Request-Id. The specification says that the key is kept, but
// integrators report that only sender_batch_id stops a repeat.
func (s *PayPal) createBatch(req *request) sim.Reply {
	in, ok := decode[struct {
		Header *senderHeader `json:"sender_batch_header"`
		Items  []payoutTerms `json:"items"`
	}](req)
	if !ok || in.Header == nil || len(in.Items) == 0 {
		return payoutError(http.StatusBadRequest, "VALIDATION_ERROR", detail{Field: "items", Issue: "A header and at least one item are required"})
	}
	b := &batch{senderID: in.Header.SenderID, status: "PENDING", origin: req.origin, created: s.Clock.Now()}
	var total int64
	for _, asked := range in.Items {
		asked.RecipientType = cmp.Or(asked.RecipientType, in.Header.RecipientType, "EMAIL")
		amount, refusal := terms{Amount: new(money(asked.Amount))}.check()
		if refusal != nil {
			return payoutError(http.StatusBadRequest, "VALIDATION_ERROR", detail{Field: "items.amount", Issue: "The amount or its currency is invalid"})
		}
		if asked.Receiver == "" || strings.Contains(asked.Receiver, "@") != (asked.RecipientType == "EMAIL") {
			return payoutError(http.StatusBadRequest, "VALIDATION_ERROR", detail{Field: "items.receiver", Issue: "Receiver is invalid or does not match with type"})
		}
		total += amount
		b.items = append(b.items, &payoutItem{payoutTerms: asked, batch: b, status: "PENDING", amount: amount})
	}
	if first := s.batchesBySender[b.senderID]; b.senderID != "" && first != nil && b.created.Sub(first.created) < payoutLife {
		return s.refuseRepeat(first)
	}
	if s.PayoutLimit > 0 && total > s.PayoutLimit {
		return payoutError(http.StatusUnprocessableEntity, "INSUFFICIENT_FUNDS")
	}

	b.id = s.newID("BAT")
	s.batches[b.id] = b
	s.batchesBySender[b.senderID] = b
	s.pendingBatches = append(s.pendingBatches, b)
	for _, item := range b.items {
		item.id = s.newID("ITM")
		s.payoutItems[item.id] = item
	}
	reply := sim.JSON(http.StatusCreated, b.summary())
	if s.AutoSettle {
		s.processBatches()
	}
	return reply
}

func (s *PayPal) refuseRepeat(first *batch) sim.Reply {
	repeat := detail{Field: "SENDER_BATCH_ID", Issue: "Batch with given sender_batch_id already exists"}
	if !s.HideRepeatedBatch {
		repeat.Links = first.summary().Links
	}
	return payoutError(http.StatusBadRequest, "USER_BUSINESS_ERROR", repeat)
}

// payoutError has the code in its name. The issues of the Payouts API are free text.
func payoutError(status int, name string, details ...detail) sim.Reply {
	return sim.JSON(status, apiError{Name: name, Message: sentence(name), DebugID: "simulated", Details: details})
}

// processBatches ends each batch as SUCCESS, whatever becomes of its items.
func (s *PayPal) processBatches() {
	for _, b := range s.pendingBatches {
		b.status = "SUCCESS"
		for _, item := range b.items {
			s.processItem(item)
		}
		emit(s, "PAYMENT.PAYOUTSBATCH.SUCCESS", "payouts", b.subject(), b.summary())
	}
	s.pendingBatches = nil
}

func (s *PayPal) processItem(item *payoutItem) {
	switch item.Receiver {
	case LockedReceiver:
		item.errorName = "RECEIVER_ACCOUNT_LOCKED"
		s.advanceItem(item, "FAILED")
	case BlockedReceiver:
		s.advanceItem(item, "BLOCKED")
	case UnregisteredReceiver:
		item.errorName = "RECEIVER_UNREGISTERED"
		s.unclaimed = append(s.unclaimed, item)
		s.advanceItem(item, "UNCLAIMED")
	default:
		s.advanceItem(item, "SUCCESS")
	}
}

// advanceItem sets a status, moves the money that it stands for and emits its event. An unclaimed
// item has left the sender's balance.
func (s *PayPal) advanceItem(item *payoutItem, status string) {
	item.status = status
	item.updated = s.Clock.Now()
	movement := sim.Movement{
		ID: item.id, Payment: item.batch.id, Amount: item.amount, Currency: item.Amount.Currency, Reference: item.SenderID, Beneficiary: item.Receiver,
	}
	switch {
	case status == "RETURNED", status == "REFUNDED":
		movement.Kind = sim.PayoutReversal
		s.Move(movement)
	case (status == "SUCCESS" || status == "UNCLAIMED") && item.transactionID == "":
		item.transactionID = s.newID("MPY")
		item.paid = item.updated
		s.paidItems = append(s.paidItems, item)
		movement.Kind = sim.Payout
		s.Move(movement)
	}
	verb := strings.Replace(status, "SUCCESS", "SUCCEEDED", 1)
	emit(s, "PAYMENT.PAYOUTS-ITEM."+verb, "payouts_item", item.batch.subject(), item.view())
}

// returnUnclaimed gives back the items that nobody has claimed in time.
func (s *PayPal) returnUnclaimed() {
	for len(s.unclaimed) > 0 && s.Clock.Now().Sub(s.unclaimed[0].batch.created) >= payoutLife {
		if item := s.unclaimed[0]; item.status == "UNCLAIMED" {
			s.advanceItem(item, "RETURNED")
		}
		s.unclaimed = s.unclaimed[1:]
	}
}

// ClaimPayout pays an item that is unclaimed or blocked. Unconfirmed: a block can be lifted.
func (s *PayPal) ClaimPayout(payout string) error {
	return s.withItem(payout, func(item *payoutItem) error {
		if item.status != "UNCLAIMED" && item.status != "BLOCKED" {
			return sim.ErrWrongState
		}
		item.errorName = ""
		s.advanceItem(item, "SUCCESS")
		return nil
	})
}

// ReversePayout implements [sim.PayoutReverser], as a receiver who refunds all of a payout.
func (s *PayPal) ReversePayout(payout string, amount int64) error {
	return s.withItem(payout, func(item *payoutItem) error {
		if item.status != "SUCCESS" || amount != item.amount {
			return sim.ErrWrongState
		}
		s.advanceItem(item, "REFUNDED")
		return nil
	})
}

// withItem takes the ID of an item, or that of a batch for its first item.
func (s *PayPal) withItem(id string, act func(*payoutItem) error) error {
	defer s.lock()()
	if b := s.batches[id]; b != nil {
		return act(b.items[0])
	}
	if item := s.payoutItems[id]; item != nil {
		return act(item)
	}
	return sim.ErrNotFound
}

func (s *PayPal) readBatch(req *request) sim.Reply {
	b := s.batches[req.id]
	if b == nil {
		return payoutError(http.StatusNotFound, "INVALID_RESOURCE_ID")
	}
	v := b.summary()
	for _, item := range b.items {
		v.Items = append(v.Items, item.view())
	}
	return sim.JSON(http.StatusOK, v)
}

func (s *PayPal) readItem(req *request) sim.Reply {
	if item := s.payoutItems[req.id]; item != nil {
		return sim.JSON(http.StatusOK, item.view())
	}
	return payoutError(http.StatusNotFound, "INVALID_RESOURCE_ID")
}

func (s *PayPal) cancelItem(req *request) sim.Reply {
	item := s.payoutItems[req.id]
	if item != nil && item.status != "UNCLAIMED" {
		return payoutError(http.StatusBadRequest, "ITEM_INCORRECT_STATUS")
	}
	if item != nil {
		s.advanceItem(item, "RETURNED")
	}
	return s.readItem(req)
}

type batchView struct {
	Header struct {
		ID      string       `json:"payout_batch_id"`
		Status  string       `json:"batch_status"`
		Created string       `json:"time_created"`
		Sender  senderHeader `json:"sender_batch_header"`
	} `json:"batch_header"`
	Items []itemView `json:"items,omitempty"`
	Links []link     `json:"links"`
}

type itemView struct {
	ID            string      `json:"payout_item_id"`
	TransactionID string      `json:"transaction_id,omitempty"`
	Status        string      `json:"transaction_status"`
	BatchID       string      `json:"payout_batch_id"`
	SenderBatchID string      `json:"sender_batch_id,omitempty"`
	Terms         payoutTerms `json:"payout_item"`
	Error         *apiError   `json:"errors,omitempty"`
}

func (b *batch) subject() subject { return subject{b.id, b.origin} }

// summary leaves out the items, as the reply to the call and the batch's events do.
func (b *batch) summary() batchView {
	v := batchView{Links: []link{{b.origin + payoutsPath + "/" + b.id, "self", http.MethodGet}}}
	v.Header.ID = b.id
	v.Header.Status = b.status
	v.Header.Created = stamp(b.created)
	v.Header.Sender.SenderID = b.senderID
	return v
}

func (item *payoutItem) view() itemView {
	v := itemView{
		ID: item.id, TransactionID: item.transactionID, Status: item.status,
		BatchID: item.batch.id, SenderBatchID: item.batch.senderID, Terms: item.payoutTerms,
	}
	if item.errorName != "" {
		v.Error = &apiError{Name: item.errorName, Message: sentence(item.errorName), DebugID: "simulated"}
	}
	return v
}
