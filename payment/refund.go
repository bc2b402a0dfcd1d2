package payment

import (
	"cmp"
	"context"
	"fmt"

	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// maxTurns bounds the line of one payment's refunds, which its record holds.
const maxTurns = 1000

// Refund gives back part or all of a payment, or returns the refund that has this case. The
// amount is reserved in the write that creates it, and only a definite failure frees it.
//
// It returns [ErrOverCap], and sends nothing, if the refunds could then pass what was captured.
func (s *Service) Refund(ctx context.Context, id ID, refundCase string, request RefundRequest) (result Refund, err error) {
	ctx, end := s.watch(ctx, observe.Refund, "refund")
	defer end(&result.Status, &err)
	if err := cmp.Or(id.validate(), checkName("case", refundCase), normaliseMoney(&request.Money), normaliseObject("options", &request.Options)); err != nil {
		return Refund{}, err
	}
	sum, err := fingerprintOf(request, "options")
	if err != nil {
		return Refund{}, err
	}

	var place string
	refundID := id.refund(refundCase)
	c, err := s.beginAndDeliver(ctx, id, FromRequest, hint{refund: refundID}, existing(func(c *change) (*outgoing, error) {
		place = childPlace(c.attempt.place, refundID)
		switch r, err := c.refundAt(ctx, place); {
		case err != nil:
			return nil, err
		case r == nil:
			return c.createRefund(refundCase, &request, sum)
		case r.Fingerprint != sum:
			return nil, fmt.Errorf("%w: the first refunded %s; a new refund needs a new case", ErrMismatch, r.View.Money)
		}
		return nil, nil
	}))
	if err != nil {
		return Refund{}, err
	}
	return c.loaded(place).View, nil
}

func (c *change) createRefund(refundCase string, request *RefundRequest, sum string) (*outgoing, error) {
	a := c.attempt
	switch status := a.status(c.now); {
	case request.Currency != a.View.Currency:
		return nil, bad("currency", "must be the payment's, "+a.View.Currency)
	case status != Succeeded:
		return nil, wrongStatus(status, "only a payment that has succeeded can be refunded")
	case request.Amount > a.refundable():
		return nil, fmt.Errorf("%w: %s can still be refunded", ErrOverCap, provider.Money{Amount: a.refundable(), Currency: a.View.Currency})
	case len(a.Turns) >= maxTurns:
		return nil, wrongStatus(status, "too many of its refunds are waiting for their turn")
	}

	r := c.newRefund(c.id.refund(refundCase), request.Money)
	r.Fingerprint, r.View.Case = sum, refundCase
	r.Send = &send{Kind: provider.Refund, Origin: c.s.origin("refund", c.id, refundCase), Extra: request.Options}
	o := outgoing{send: r.Send, attempt: a, refund: r}
	if err := c.prepare(o); err != nil {
		return nil, err
	}
	r.View.Reference = r.Send.Reference
	if a.Traits.RefundTurns != provider.NoTurns {
		a.Turns = append(a.Turns, r.place)
	}
	if !a.hasTurn(r) {
		r.note("reserved, and waiting for its turn")
		return nil, nil
	}
	return c.begin(o), nil
}

func (c *change) newRefund(id string, money provider.Money) *refund {
	a := c.attempt
	return c.track(&refund{
		books: books{Format: recordFormat, place: childPlace(a.place, id)},
		View:  Refund{Common: c.newCommon(id, a.View.Provider, money), Payment: a.View.ID},
	})
}

func (a *attempt) hasTurn(r *refund) bool { return len(a.Turns) == 0 || a.Turns[0] == r.place }
