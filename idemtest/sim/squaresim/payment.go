package squaresim

import (
	"cmp"
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	statusApproved  = "APPROVED"
	statusPending   = "PENDING"
	statusCompleted = "COMPLETED"
	statusCanceled  = "CANCELED"
	statusFailed    = "FAILED"

	authorizationLife = 7 * 24 * time.Hour
)

type payment struct {
	object
	Status        string          `json:"status"`
	AmountMoney   money           `json:"amount_money"`
	TotalMoney    money           `json:"total_money"`
	RefundedMoney money           `json:"refunded_money,omitzero"`
	RefundIDs     []string        `json:"refund_ids,omitempty"`
	ProcessingFee []processingFee `json:"processing_fee,omitempty"`
	SourceType    string          `json:"source_type"`
	DelayedUntil  string          `json:"delayed_until,omitempty"`
	ReferenceID   string          `json:"reference_id,omitempty"`
	CustomerID    string          `json:"customer_id,omitempty"`
	Note          string          `json:"note,omitempty"`

	source, key string
	dispute     *row[dispute]
}

func (p payment) state() string { return p.Status }

type processingFee struct {
	Type        string `json:"type"`
	AmountMoney money  `json:"amount_money"`
}

func fee(amount int64) int64 { return amount*29/1000 + 30 }

func (s *Square) createPayment(req *request) sim.Reply {
	in := &req.body
	location := cmp.Or(in.LocationID, MainLocation)
	if refusal := cmp.Or(checkKey(req.Key), required("source_id", in.SourceID), in.AmountMoney.check(s.Currency),
		atMost(40, "reference_id", in.ReferenceID), atMost(500, "note", in.Note), checkLocation(location)); refusal != nil {
		return refusal.reply()
	}
	if refusal := s.useSource(in); refusal != nil {
		return refusal.reply()
	}

	made := payment{
		object: newObject(s.newID("pay"), location, req.now), Status: statusApproved, SourceType: "CARD",
		AmountMoney: in.AmountMoney, TotalMoney: in.AmountMoney,
		ReferenceID: in.ReferenceID, CustomerID: in.CustomerID, Note: in.Note, source: in.SourceID, key: req.Key,
	}
	decline := declineCode(in.SourceID)
	switch {
	case decline != "":
		made.Status = statusFailed
	case isBank(in.SourceID):
		made.Status = statusPending
		made.SourceType = "BANK_ACCOUNT"
	default:
		made.DelayedUntil = timestamp(req.now.Add(authorizationLife))
	}
	p := s.payments.add(made)
	s.byKey[req.Key] = p
	announce(s, "payment.created", made.ID, made)

	switch {
	case decline != "":
		// A decline uses up the key, as field reports say.
		return sim.JSON(http.StatusPaymentRequired, failure{
			Errors: []apiError{{Category: "PAYMENT_METHOD_ERROR", Code: decline, Detail: "The card was declined."}}, Payment: &made,
		})
	case in.delayed():
		s.authorized = append(s.authorized, p)
	case made.Status == statusApproved:
		made = s.capture(p, req.Key)
	}
	return s.payments.reply(made)
}

// capture returns the payment as a reply has it: the fee comes in a later update.
func (s *Square) capture(p *row[payment], key string) payment {
	amount := p.now.AmountMoney
	s.Move(sim.Movement{
		Kind: sim.Charge, ID: p.now.ID, Payment: p.now.ID, Amount: amount.Amount, Currency: amount.Currency, Reference: p.now.ReferenceID, Key: key,
	})
	completed := s.setPayment(p, statusCompleted)
	p.now.ProcessingFee = []processingFee{{"INITIAL", money{fee(amount.Amount), amount.Currency}}}
	s.setPayment(p, statusCompleted)
	return completed
}

func (s *Square) setPayment(p *row[payment], status string) payment {
	p.now.Status = status
	p.now.touch(s.now())
	announce(s, "payment.updated", p.now.ID, p.save())
	return p.now
}

func (s *Square) completePayment(req *request) sim.Reply {
	return s.endAuthorization(req, func(p *row[payment]) payment { return s.capture(p, "") })
}

func (s *Square) cancelPayment(req *request) sim.Reply {
	return s.endAuthorization(req, func(p *row[payment]) payment { return s.setPayment(p, statusCanceled) })
}

// endAuthorization refuses a repeat. That is unconfirmed, and it exposes a client
// that takes the refusal for a failure.
func (s *Square) endAuthorization(req *request, end func(*row[payment]) payment) sim.Reply {
	switch p := s.payments.byID[req.id]; {
	case p == nil:
		return notFound("payment " + req.id)
	case p.now.Status != statusApproved:
		return invalid("BAD_REQUEST", "", "The payment is "+p.now.Status+", not APPROVED.").reply()
	default:
		return s.payments.reply(end(p))
	}
}

// cancelByKey succeeds if there is no such payment yet. It also succeeds, which is
// unconfirmed, when it is too late and the money stays taken.
func (s *Square) cancelByKey(req *request) sim.Reply {
	if refusal := checkKey(req.body.IdempotencyKey); refusal != nil {
		return refusal.reply()
	}
	if p := s.byKey[req.body.IdempotencyKey]; p != nil && p.now.Status == statusApproved {
		s.setPayment(p, statusCanceled)
	}
	return sim.JSON(http.StatusOK, struct{}{})
}

func (s *Square) expireAuthorizations() {
	for len(s.authorized) > 0 && s.now().Sub(s.authorized[0].now.created) >= authorizationLife {
		if p := s.authorized[0]; p.now.Status == statusApproved {
			s.setPayment(p, statusCanceled)
		}
		s.authorized = s.authorized[1:]
	}
}
