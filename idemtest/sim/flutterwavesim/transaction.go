package flutterwavesim

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	pending    = "pending"
	successful = "successful"
	failed     = "failed"
	validating = "success-pending-validation"
	// The names of these three are unconfirmed.
	cancelled  = "cancelled"
	authorized = "pending-capture"
	voided     = "voided"
)

// transaction is one try at paying. Any number may share a tx_ref.
type transaction struct {
	order
	id                  int64
	flwRef              string
	token, status, link string
	created             time.Time
	preauth             bool
	chargeback          *chargeback
	// refunded counts the refunds that have not failed, paid out or not.
	refunded int64
}

// fee is 1.4%.
func (t *transaction) fee() int64 { return t.amount * 14 / 1000 }

func (t *transaction) awaitsBuyer() bool { return t.status == pending && t.token == NeedsAction }

type transactionView struct {
	ID                int64       `json:"id"`
	TxRef             string      `json:"tx_ref"`
	FlwRef            string      `json:"flw_ref"`
	Amount            json.Number `json:"amount"`
	ChargedAmount     json.Number `json:"charged_amount"`
	AppFee            json.Number `json:"app_fee"`
	Currency          string      `json:"currency"`
	Status            string      `json:"status"`
	ProcessorResponse string      `json:"processor_response"`
	PaymentType       string      `json:"payment_type"`
	CreatedAt         string      `json:"created_at"`
	Customer          customer    `json:"customer"`
	Card              card        `json:"card"`
}

type customer struct {
	Email string `json:"email"`
}

type card struct {
	Last4 string `json:"last_4digits"`
	Token string `json:"token,omitempty"`
}

var processorResponses = map[string]string{
	pending: "Pending", successful: "APPROVED", failed: "Insufficient Funds", authorized: "APPROVED", voided: "Voided",
	validating: "Pending Validation", cancelled: "Cancelled",
}

func (t *transaction) view() transactionView {
	amount := major(t.amount, t.currency)
	return transactionView{
		ID: t.id, TxRef: t.txRef, FlwRef: t.flwRef, Amount: amount, ChargedAmount: amount, AppFee: major(t.fee(), t.currency),
		Currency: t.currency, Status: t.status, ProcessorResponse: processorResponses[t.status], PaymentType: "card",
		CreatedAt: timestamp(t.created), Customer: customer{t.email}, Card: card{"2950", t.token},
	}
}

// attempt tries a token. It does not care whether the tx_ref has been paid already.
func (f *Flutterwave) attempt(t *transaction) *transaction {
	t.id = f.newID()
	t.status = pending
	t.created = f.Clock.Now()
	t.flwRef = "SIM/FLW" + itoa(t.id) // real ones may have a slash, which a path must escape
	f.transactions = append(f.transactions, t)
	f.byName[itoa(t.id)] = t
	f.byName[t.flwRef] = t
	switch t.token {
	case Pays:
		f.approve(t)
	case Declines, DeclinesWith400:
		f.become(t, failed)
	case Cancelled:
		f.become(t, cancelled)
	case PendingValidation:
		t.status = validating
	}
	return t
}

func (f *Flutterwave) approve(t *transaction) {
	if t.preauth {
		f.become(t, authorized)
	} else {
		f.become(t, successful)
	}
}

func (f *Flutterwave) become(t *transaction, status string) {
	t.status = status
	if status == successful {
		f.move(sim.Charge, t, t.id, t.amount, t.txRef)
		if t.link != "" && f.byName[t.link] == nil {
			f.byName[t.link] = t
		}
	}
	f.emitCharge(t)
}

func (f *Flutterwave) move(kind sim.MovementKind, t *transaction, id, amount int64, reference string) {
	f.Move(sim.Movement{Kind: kind, ID: itoa(id), Payment: itoa(t.id), Amount: amount, Currency: t.currency, Reference: reference})
}

func (f *Flutterwave) chargeToken(req *request) sim.Reply {
	t := &transaction{token: req.require("token", req.body.Token), order: req.order(req.body.Email), preauth: req.body.Preauthorize}
	req.require("narration", req.body.Narration)
	if f.RequireRedirectURL {
		req.require("redirect_url", t.redirect)
	}
	req.check(t.token != Expired, "Card token has expired")
	req.check(slices.Contains([]string{Pays, Declines, DeclinesWith400, NeedsAction, Pending, PendingValidation, Cancelled}, t.token), "Wrong token or email passed")
	if req.complaint != "" {
		return refuse(req.complaint)
	}

	reply := envelope[transactionView]{Status: "success", Message: "Charge initiated", Data: f.attempt(t).view()}
	switch t.token {
	case DeclinesWith400:
		return refuse(reply.Data.ProcessorResponse)
	case NeedsAction:
		reply.Meta.Authorization = authorization{Mode: "redirect", Redirect: req.origin + challengePath + itoa(t.id)}
	}
	return sim.JSON(http.StatusOK, reply)
}

// capture takes all or part of an authorization, and releases the rest.
func (f *Flutterwave) capture(req *request, t *transaction) sim.Reply {
	amount := req.amount(t.currency)
	req.check(t.status == authorized, "This transaction cannot be captured")
	req.check(amount <= t.amount, "amount must be at most the amount authorized")
	if req.complaint != "" {
		return refuse(req.complaint)
	}
	t.amount = amount
	f.become(t, successful)
	return success("Charge captured", t.view())
}

// void releases an authorization. Nothing is known to stop a pending charge.
func (f *Flutterwave) void(_ *request, t *transaction) sim.Reply {
	if t.status != authorized {
		return refuse("This transaction cannot be voided")
	}
	f.become(t, voided)
	return success("Charge voided", t.view())
}
