package adyensim

import (
	"cmp"
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	authorizationLife = 28 * 24 * time.Hour
	// referenceLife is how long after its authorization /cancels finds a payment.
	// Unconfirmed: the spec states no limit.
	referenceLife = 24 * time.Hour
)

type modificationState uint8

const (
	received modificationState = iota
	succeeded
	failed
	// failedLate had succeeded first.
	failedLate
)

// modification is a capture, a cancel, a refund or a chargeback.
type modification struct {
	// event is the eventCode that reports its outcome.
	event              string
	id, reference, key string
	payment            *payment
	amount             amount
	state              modificationState
}

func (a *Adyen) newModification(event string, p *payment, of amount, reference, key string) *modification {
	m := &modification{event: event, id: a.newID(), reference: reference, key: key, payment: p, amount: of}
	a.modifications[m.id] = m
	return m
}

type modificationResponse struct {
	Status              string `json:"status"`
	MerchantAccount     string `json:"merchantAccount"`
	PSPReference        string `json:"pspReference"`
	PaymentPSPReference string `json:"paymentPspReference,omitempty"`
	PaymentReference    string `json:"paymentReference,omitempty"`
	Reference           string `json:"reference,omitempty"`
	Amount              amount `json:"amount,omitzero"`
}

// modify receives any well-formed request. Only a webhook tells of a refusal.
func (a *Adyen) modify(event string) func(*request) sim.Reply {
	return func(req *request) sim.Reply {
		if refusal := req.refusal(event != eventCancel); refusal != nil {
			return *refusal
		}
		p := a.payments[req.id]
		if p == nil || p.id != req.id || p.merchant != req.MerchantAccount {
			return invalid("167", "This merchant account has no payment with this pspReference")
		}
		m := a.newModification(event, p, p.amount, req.Reference, req.key)
		response := modificationResponse{PaymentPSPReference: p.id}
		if event != eventCancel {
			m.amount = req.Amount
			response.Amount = req.Amount
		}
		return a.receive(m, response)
	}
}

// cancelByReference reaches one payment: the latest that has the reference now.
// A charge that is still on its way, or a duplicate, is left standing.
func (a *Adyen) cancelByReference(req *request) sim.Reply {
	if refusal := req.refusal(false); refusal != nil {
		return *refusal
	}
	if req.PaymentReference == "" {
		return invalid("702", "Field 'paymentReference' is missing")
	}
	name := merchantReference{req.MerchantAccount, req.PaymentReference}
	p := a.latest[name]
	if p == nil || p.result == authorised && a.Clock.Now().Sub(p.authorisedAt) >= referenceLife {
		p = &payment{merchantReference: name, amount: amount{Currency: "EUR"}}
	}
	m := a.newModification(eventTechnicalCancel, p, p.amount, req.Reference, req.key)
	return a.receive(m, modificationResponse{PaymentReference: req.PaymentReference})
}

func (a *Adyen) receive(m *modification, response modificationResponse) sim.Reply {
	a.expire(m.payment)
	if a.AutoSettle {
		a.finish(m)
	} else {
		a.unsettled = append(a.unsettled, func() { a.finish(m) })
	}
	response.Status = "received"
	response.MerchantAccount = m.payment.merchant
	response.PSPReference = m.id
	response.Reference = m.reference
	return sim.JSON(http.StatusCreated, response)
}

// finish carries out or refuses a modification, and reports which.
func (a *Adyen) finish(m *modification) {
	if m.state != received {
		return
	}
	p, obstacle := m.payment, m.obstacle()
	m.state = succeeded
	switch {
	case obstacle != "":
		m.state = failed
	case m.event == eventCapture:
		a.capture(m)
	case m.event == eventRefund:
		a.move(sim.Refund, m)
	default:
		m.amount.Value = p.capturable
		p.capturable = 0
	}
	a.emit(m.notification(m.event), obstacle)
}

// obstacle is why a modification cannot be carried out now, if it cannot.
func (m *modification) obstacle() string {
	switch p := m.payment; {
	case p.id == "":
		return "No payment has this reference"
	case m.amount.Currency != p.amount.Currency:
		return "The currency is not the payment's"
	case m.event == eventRefund && len(p.captures) == 0:
		return "Transaction hasn't been captured, refund not possible"
	case m.event == eventRefund && m.amount.Value > p.balance, m.event == eventCapture && m.amount.Value > p.capturable:
		return "Insufficient balance on payment"
	case m.event != eventRefund && p.capturable == 0:
		return "The payment has no open authorisation"
	}
	return ""
}

func (a *Adyen) capture(m *modification) {
	p := m.payment
	p.capturable -= m.amount.Value
	if !a.MultipleCaptures {
		p.capturable = 0
	}
	a.collect(m)
}

// collect takes a capture's money.
func (a *Adyen) collect(m *modification) {
	p := m.payment
	m.state = succeeded
	p.captures = append(p.captures, m)
	a.payments[m.id] = p
	a.move(sim.Charge, m)
}

func (a *Adyen) move(kind sim.MovementKind, m *modification) {
	p := m.payment
	movement := sim.Movement{
		Kind: kind, Account: p.merchant, ID: m.id, Payment: p.id,
		Amount: m.amount.Value, Currency: m.amount.Currency, Reference: p.reference,
	}
	if m.event == eventRefund {
		movement.Reference = cmp.Or(m.reference, p.reference)
	}
	if kind == sim.Charge || kind == sim.Refund {
		movement.Key = m.key
	}
	p.balance += movement.Credit()
	a.Move(movement)
}

// expire releases what is left of an authorization that is too old.
func (a *Adyen) expire(p *payment) {
	if p.capturable > 0 && a.Clock.Now().Sub(p.authorisedAt) >= authorizationLife {
		a.lapse(p)
	}
}

func (a *Adyen) lapse(p *payment) {
	n := p.notification(eventExpire)
	n.Amount.Value = p.capturable
	p.capturable = 0
	a.emit(n, "")
}
