package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// codeOf is the HTTP status of a write whose record has this status.
func codeOf(status payment.Status) int {
	switch status {
	case payment.Succeeded, payment.Authorized:
		return http.StatusOK
	case payment.Failed, payment.Canceled, payment.Reversed:
		return http.StatusPaymentRequired
	default:
		return http.StatusAccepted
	}
}

// codeOfPayment does not answer 200 to a success that nobody should ship on.
func codeOfPayment(p *payment.Payment) int {
	if slices.Contains(p.Reasons, payment.ReasonMismatched) || slices.Contains(p.Reasons, payment.ReasonDuplicate) {
		return http.StatusAccepted
	}
	return codeOf(p.Status)
}

func (a *API) pay(ctx context.Context, t target, body *paymentRequest) (payment.Payment, int, error) {
	if !slices.Contains([]string{"", "automatic", "manual", "multiple"}, body.Capture) {
		return payment.Payment{}, 0, bad("capture", `must be "automatic", "manual" or "multiple"`)
	}
	if body.OrderTotal != nil && *body.OrderTotal == 0 {
		return payment.Payment{}, 0, bad("order_total", "must be above zero, or left out")
	}
	if body.Provider == "" {
		return payment.Payment{}, 0, bad("provider", "is required")
	}
	release, err := a.admitToAccount(ctx, body.Provider, t.ID, t.bodySize)
	if err != nil {
		return payment.Payment{}, 0, err
	}
	defer release()
	p, err := a.payments.Pay(ctx, t.ID, payment.Request{
		Provider: body.Provider, ProviderID: body.ProviderID, ExpiresIn: time.Duration(body.ExpiresIn),
		OrderTotal: *cmp.Or(body.OrderTotal, new(int64)), RetryOnDecline: body.RetryOnDecline,
		Terms: provider.Terms{
			Money: body.Money, Instrument: body.Instrument, Beneficiary: body.Beneficiary, Manual: body.Capture == "manual",
			Customer: body.Customer, OffSession: body.OffSession, ReturnURL: body.ReturnURL, Options: body.Options,
			MultipleCaptures: body.Capture == "multiple", Hosted: body.Hosted, ConnectedAccount: body.ConnectedAccount,
		},
	})
	return p, codeOfPayment(&p), err
}

func (a *API) resume(ctx context.Context, t target, body *continueRequest) (payment.Payment, int, error) {
	p, err := a.payments.Continue(ctx, t.ID, body.Details)
	return p, codeOfPayment(&p), err
}

func (a *API) capture(ctx context.Context, t target, body *captureRequest) (payment.Payment, int, error) {
	capture := a.payments.Capture
	if body.Final != nil && !*body.Final {
		capture = a.payments.CapturePart
	}
	p, err := capture(ctx, t.ID, t.part, body.Money)
	if i := slices.IndexFunc(p.Captures, func(c payment.Capture) bool { return c.ID == t.part }); i >= 0 {
		return p, codeOf(p.Captures[i].Status), err
	}
	return p, http.StatusAccepted, err
}

func (a *API) cancel(ctx context.Context, t target, _ *none) (payment.Payment, int, error) {
	p, err := a.payments.Cancel(ctx, t.ID)
	if p.Status.FreesOrder() || p.Status == payment.Succeeded {
		return p, http.StatusOK, err
	}
	return p, http.StatusAccepted, err
}

func (a *API) refund(ctx context.Context, t target, body *payment.RefundRequest) (payment.Refund, int, error) {
	r, err := a.payments.Refund(ctx, t.ID, t.part, *body)
	return r, codeOf(r.Status), err
}

func (a *API) getPayment(ctx context.Context, t target, _ *none) (payment.Payment, int, error) {
	p, err := a.payments.Get(ctx, t.ID)
	return p, http.StatusOK, err
}

func (a *API) getOrder(ctx context.Context, t target, _ *none) (payment.Order, int, error) {
	o, err := a.payments.GetOrder(ctx, t.Merchant, t.Order)
	return o, http.StatusOK, err
}

func (a *API) getRefund(ctx context.Context, t target, _ *none) (payment.Refund, int, error) {
	r, err := a.payments.GetRefund(ctx, t.ID, t.part)
	return r, http.StatusOK, err
}
