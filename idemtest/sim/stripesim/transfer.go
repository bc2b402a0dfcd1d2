package stripesim

import (
	"encoding/json"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// transfer is money sent to a connected account. It has no status: once it exists, the money has moved.
type transfer struct {
	header
	Amount         int64   `json:"amount"`
	AmountReversed int64   `json:"amount_reversed"`
	Currency       string  `json:"currency"`
	Description    *string `json:"description"`
	Destination    string  `json:"destination"`
	Livemode       bool    `json:"livemode"`
	Reversed       bool    `json:"reversed"`
	TransferGroup  *string `json:"transfer_group"`
}

func (tr *transfer) filters() map[string]*string {
	return map[string]*string{"destination": &tr.Destination}
}

type transferReversal struct {
	header
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Transfer string `json:"transfer"`
}

func (s *Stripe) routeTransfers() {
	s.route("POST /v1/transfers", sim.OpPayout, s.createTransfer)
	s.route("POST /v1/transfers/{id}/reversals", sim.OpOther, s.transfers.with("transfer", s.createReversal))
	routeReads(s, "transfers", "transfer", &s.transfers)
}

func (s *Stripe) createTransfer(req *request) sim.Reply {
	currency := req.currency("currency")
	tr := &transfer{
		Amount: req.amount("amount", currency), Currency: currency, Destination: req.required("destination"),
		Description: req.optional("description"), TransferGroup: req.optional("transfer_group"),
	}
	req.account("destination")
	metadata := req.metadata()
	if req.refusal != nil {
		return *req.refusal
	}
	if s.EmptyBalance {
		return impossible(apiError{Code: "balance_insufficient", Message: "The available balance does not cover this transfer."})
	}
	tr.header = s.newHeader(req.Account, "tr", "transfer", metadata)
	s.transfers.add(tr)
	s.moveTransferred(sim.Payout, tr, tr.ID, tr.Amount)
	s.emit("transfer.created", tr)
	return req.show(tr)
}

func (s *Stripe) createReversal(req *request, tr *transfer) sim.Reply {
	amount, metadata := req.amountOr("amount", tr.Currency, tr.Amount-tr.AmountReversed), req.metadata()
	if req.refusal != nil {
		return *req.refusal
	}
	if !tr.canReverse(amount) {
		return impossible(apiError{Param: "amount", Message: "That is more than is left of the transfer."})
	}
	return req.show(s.reverseTransfer(tr, amount, metadata))
}

// ReversePayout implements [sim.PayoutReverser], as staff reverse a transfer in the Dashboard.
func (s *Stripe) ReversePayout(payout string, amount int64) error {
	s.lock()
	defer s.mu.Unlock()
	tr := s.transfers.byID[payout]
	switch {
	case tr == nil:
		return sim.ErrNotFound
	case !tr.canReverse(amount):
		return sim.ErrWrongState
	}
	s.reverseTransfer(tr, amount, map[string]string{})
	return nil
}

func (tr *transfer) canReverse(amount int64) bool {
	return amount > 0 && amount <= tr.Amount-tr.AmountReversed
}

func (s *Stripe) reverseTransfer(tr *transfer, amount int64, metadata map[string]string) *transferReversal {
	reversal := &transferReversal{s.newHeader(tr.account, "trr", "transfer_reversal", metadata), amount, tr.Currency, tr.ID}
	previous := map[string]json.RawMessage{"amount_reversed": encode(tr.AmountReversed)}
	tr.AmountReversed += amount
	tr.Reversed = tr.AmountReversed == tr.Amount
	s.moveTransferred(sim.PayoutReversal, tr, reversal.ID, amount)
	s.emitChange("transfer.reversed", tr, previous)
	return reversal
}

func (s *Stripe) moveTransferred(kind sim.MovementKind, tr *transfer, id string, amount int64) {
	s.Move(sim.Movement{
		Kind: kind, Account: tr.account, ID: id, Payment: tr.ID, Amount: amount, Currency: strings.ToUpper(tr.Currency),
		Reference: referenceIn(tr.Metadata), Beneficiary: tr.Destination, Key: s.cause.key,
	})
}
