package api

import (
	"context"
	"net/http"

	"github.com/idem/idem/payment"
)

func (t target) payoutID() payment.PayoutID {
	return payment.PayoutID{Merchant: t.Merchant, Case: t.part}
}

func (a *API) payout(ctx context.Context, t target, body *payment.PayoutRequest) (payment.Payout, int, error) {
	if body.Provider == "" {
		return payment.Payout{}, 0, bad("provider", "is required")
	}
	release, err := a.admitToAccount(ctx, body.Provider, t.ID, t.bodySize)
	if err != nil {
		return payment.Payout{}, 0, err
	}
	defer release()
	p, err := a.payments.Payout(ctx, t.payoutID(), *body)
	return p, codeOf(p.Status), err
}

func (a *API) getPayout(ctx context.Context, t target, _ *none) (payment.Payout, int, error) {
	p, err := a.payments.GetPayout(ctx, t.payoutID())
	return p, http.StatusOK, err
}
