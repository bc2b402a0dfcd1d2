package payment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// Pay makes an attempt to pay an order, or returns the one that has this ID. A decline is no
// error: read the payment's status.
//
// It returns a [*HeldError] while another attempt of the order has moved money or may yet or, if the
// order has a total, [ErrOverCap] when too little of that is left. It returns [ErrMismatch] if the ID
// was used for another request. Once the attempt is stored, the end of ctx does not stop it.
func (s *Service) Pay(ctx context.Context, id ID, request Request) (result Payment, err error) {
	ctx, observed := s.observeCall(ctx, observe.Payment, "pay")
	defer observed.end(&result.Status, &err)
	if err := cmp.Or(checkID(id), request.normalise()); err != nil {
		return Payment{}, err
	}
	fingerprint, err := fingerprintOf(request, "options")
	if err != nil {
		return Payment{}, err
	}
	checked := order.Request{
		Provider: request.Provider, Terms: request.Terms, ExpiresIn: request.ExpiresIn,
		OrderTotal: request.OrderTotal, RetryOnDecline: request.RetryOnDecline, Fingerprint: fingerprint,
	}
	if request.ProviderID != "" {
		return s.adopt(ctx, id, order.Adopt{Request: checked, ProviderID: request.ProviderID}, observed)
	}
	state, err := s.payMakingRoom(ctx, change{target: order.Target{ID: id}, provider: request.Provider, input: order.Pay{Request: checked}, creator: observed})
	if errors.Is(err, ErrOrderHeld) || errors.Is(err, ErrOverCap) {
		s.noteRefused(ctx, id, &request, err)
	}
	if err != nil {
		return Payment{}, err
	}
	return paymentOf(state.Attempt), nil
}

// Continue finishes a payment after the buyer's 3-D Secure or approval. details is a JSON
// object of what the provider gave the buyer to bring back, or nil. On a payment that waits
// for no buyer it changes nothing.
func (s *Service) Continue(ctx context.Context, id ID, details json.RawMessage) (result Payment, err error) {
	ctx, observed := s.observeCall(ctx, observe.Payment, "continue")
	defer observed.end(&result.Status, &err)
	if err := cmp.Or(checkID(id), normaliseObject("details", &details)); err != nil {
		return Payment{}, err
	}
	digest, err := fingerprintOf(details, "details")
	if err != nil {
		return Payment{}, err
	}
	state, err := s.call(ctx, change{target: order.Target{ID: id}, input: order.Continue{Details: details, Digest: digest}})
	if err != nil {
		return Payment{}, err
	}
	// Some providers go on by themselves after the buyer's step, so only a lookup shows it.
	if state.Attempt.Summary.Status == order.RequiresAction {
		if state, err = s.refreshIfPossible(ctx, state); err != nil {
			return Payment{}, err
		}
	}
	return paymentOf(state.Attempt), nil
}

// Capture takes all or part of what is left of an authorized payment, and releases the rest. After
// one that failed, try again under another captureID. Its status is among the payment's Captures.
func (s *Service) Capture(ctx context.Context, id ID, captureID string, money provider.Money) (Payment, error) {
	return s.capture(ctx, id, order.StartCapture{ID: captureID, Money: money})
}

// CapturePart is [Service.Capture] for a payment with MultipleCaptures that is to have more: it keeps
// the rest of the authorization. It returns [ErrOverCap] if the captures could pass that.
func (s *Service) CapturePart(ctx context.Context, id ID, captureID string, money provider.Money) (Payment, error) {
	return s.capture(ctx, id, order.StartCapture{ID: captureID, Money: money, Partial: true})
}

func (s *Service) capture(ctx context.Context, id ID, input order.StartCapture) (result Payment, err error) {
	ctx, observed := s.observeCall(ctx, observe.Payment, "capture")
	defer observed.end(&result.Status, &err)
	if err := cmp.Or(checkID(id), checkName("capture", input.ID), normaliseMoney(&input.Money)); err != nil {
		return Payment{}, err
	}
	return s.callOnPayment(ctx, id, input)
}

// Cancel releases what has not been captured of a payment. idem goes on trying until the provider
// confirms it. Only then is the order free or, if some captures were made, has the payment succeeded.
//
// It returns [ErrWrongStatus] if the payment has succeeded, or while a call that takes money has no outcome.
func (s *Service) Cancel(ctx context.Context, id ID) (result Payment, err error) {
	ctx, observed := s.observeCall(ctx, observe.Payment, "cancel")
	defer observed.end(&result.Status, &err)
	if err := checkID(id); err != nil {
		return Payment{}, err
	}
	return s.callOnPayment(ctx, id, order.Cancel{})
}

// Refund gives back part or all of a payment, or returns the refund that has this case. The
// amount is reserved in the write that creates it, and only a definite failure frees it.
//
// It returns [ErrOverCap], and sends nothing, if the refunds could then pass what was captured.
func (s *Service) Refund(ctx context.Context, id ID, refundCase string, request RefundRequest) (result Refund, err error) {
	ctx, observed := s.observeCall(ctx, observe.Refund, "refund")
	defer observed.end(&result.Status, &err)
	err = cmp.Or(checkID(id), checkName("case", refundCase), normaliseMoney(&request.Money), normaliseObject("options", &request.Options))
	if err != nil {
		return Refund{}, err
	}
	fingerprint, err := fingerprintOf(request, "options")
	if err != nil {
		return Refund{}, err
	}
	target := order.Target{ID: id, Refund: id.RefundID(refundCase)}
	input := order.StartRefund{Case: refundCase, Money: request.Money, Options: request.Options, Fingerprint: fingerprint}
	state, err := s.call(ctx, change{target: target, input: input, refundCase: refundCase, creator: observed})
	if err != nil {
		return Refund{}, err
	}
	return refundOf(state.Refund(target.Refund)), nil
}

func (s *Service) callOnPayment(ctx context.Context, id ID, input order.Input) (Payment, error) {
	state, err := s.call(ctx, change{target: order.Target{ID: id}, input: input})
	if err != nil {
		return Payment{}, err
	}
	return paymentOf(state.Attempt), nil
}
