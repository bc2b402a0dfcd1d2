package idempaypal

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
)

// Send implements [provider.Adapter].
func (a *Adapter) Send(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	if op.Kind == provider.Continue {
		return a.completeOrder(ctx, op, request)
	}
	if op.Kind == provider.Payout {
		return a.sendPayout(ctx, op, request)
	}
	p := &op.Payment
	api := a.api
	if op.Kind == provider.Refund {
		api = a.apiFor(p.Beneficiary)
	}
	raw, err := post(ctx, api, request)
	if err != nil || raw.Status/100 != 2 {
		return nil, err
	}
	if op.Kind == provider.Cancel {
		// Only the order shows whether a part of what is now voided was captured before.
		return a.Lookup(ctx, op)
	}
	made, err := parseReply(raw)
	switch op.Kind {
	case provider.Capture:
		return made.captureNews(p.ProviderID), err
	case provider.Refund:
		return made.refundNews(p.ProviderID, p.Reference), err
	default:
		return made.orderNews(), err
	}
}

// fundingIssues are the declines after which PayPal asks for the buyer to be sent back to it.
var fundingIssues = []string{"INSTRUMENT_DECLINED", "REDIRECT_PAYER_FOR_ALTERNATE_FUNDING"}

// completeOrder captures or authorizes an order, unless its result of 3-D Secure forbids that.
func (a *Adapter) completeOrder(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	order, err := a.find(ctx, anOrder, op.Payment.ProviderID)
	if err != nil {
		lasting := provider.IsStatus(err, http.StatusUnauthorized) || provider.IsStatus(err, http.StatusForbidden)
		provider.Withhold(ctx, provider.Verdict{Outcome: provider.Rejected, Code: "lookup_failed", Retry: !lasting})
		return nil, err
	}
	if failure := order.authenticationFailure(); failure != nil {
		provider.Withhold(ctx, provider.Verdict{Outcome: provider.Declined, Code: failure.Code})
		return order.orderNews(), nil
	}
	if order.awaitsAuthentication() {
		provider.Withhold(ctx, provider.Verdict{Outcome: provider.Rejected, Code: "PAYER_ACTION_REQUIRED"})
		return nil, nil
	}

	raw, err := post(ctx, a.api, request)
	if err != nil {
		return nil, err
	}
	if raw.Status/100 == 2 {
		completed, err := parseReply(raw)
		return completed.orderNews(), err
	}
	v := classifyReply(raw)
	isRefused := v.Outcome == provider.Rejected && !v.Retry && raw.Status != http.StatusUnauthorized
	switch {
	case v.Outcome == provider.DuplicateReference:
		return a.Lookup(ctx, op)
	case isRefused && order.ID == "" && (raw.Status == http.StatusNotFound || v.Code == "ORDER_EXPIRED"):
		// PayPal forgets an order only if it expires unpaid.
		return []provider.News{canceledNews(op.Payment.ProviderID, op.Payment.Reference)}, nil
	case v.Outcome == provider.Declined && order.card() == nil && slices.Contains(fundingIssues, v.Code):
		// The order stays open, and on the same link its buyer can choose another way to pay.
		return nil, nil
	case v.Outcome == provider.Declined, isRefused && (order.Status == "APPROVED" || v.Code == "ORDER_EXPIRED"):
		return a.failOrder(ctx, op.Payment.ProviderID, v.Code, raw)
	default:
		return nil, nil
	}
}

// failOrder ends a payment whose buyer has done all that they can, and which PayPal refuses to
// complete. It reads the order again, in case a try whose reply was lost has completed it.
func (a *Adapter) failOrder(ctx context.Context, id, code string, refusal *provider.Reply) ([]provider.News, error) {
	order, err := a.find(ctx, anOrder, id)
	if err != nil || order.Status == "COMPLETED" {
		return order.orderNews(), err
	}
	result := provider.Result{Status: refusal.Status, Body: refusal.Body}
	failure := &provider.Failure{Code: code, Message: cmp.Or(result.Message(), "PayPal refused to complete the order.")}
	return finalNews(provider.News{Subject: provider.OfPayment, State: provider.StateFailed, PaymentID: id, Failure: failure}), nil
}

func post(ctx context.Context, api *provider.API, request provider.Request) (*provider.Reply, error) {
	raw, err := api.Do(ctx, request)
	if err == nil && raw.Status == http.StatusUnauthorized {
		// The token has been dropped, so this call gets a new one.
		return api.Do(ctx, request)
	}
	return raw, err
}

// apiFor returns an API that acts for the seller who got a payment, which a refund from that
// seller's balance needs. PayPal takes the assertion as a JSON Web Token with no signature.
func (a *Adapter) apiFor(beneficiary string) *provider.API {
	if beneficiary == "" {
		return a.api
	}
	claim := "payer_id"
	if strings.Contains(beneficiary, "@") {
		claim = "email"
	}
	// Only text that is not UTF-8 fails to encode, and no order could be made for such a seller.
	claims, _ := json.Marshal(map[string]string{"iss": a.clientID, claim: beneficiary}, json.Deterministic(true))
	encode := base64.RawURLEncoding.EncodeToString
	return a.api.WithHeader("PayPal-Auth-Assertion", encode([]byte(`{"alg":"none"}`))+"."+encode(claims)+".")
}
