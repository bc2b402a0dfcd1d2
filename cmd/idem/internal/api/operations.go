package api

import "net/http"

const (
	orderPath   = "/v1/payments/{merchant}/{order}"
	paymentPath = orderPath + "/{attempt}"
	payoutPath  = "/v1/payouts/{merchant}/{case}"
)

var (
	paymentReplies = map[int]string{
		200: "The payment has succeeded, or is authorized.",
		202: "The payment is not settled yet.",
		402: "The payment has failed, or was canceled or reversed.",
	}
	asItStands = map[int]string{200: "The record as it stands."}
)

var operations = append([]*operation{
	handle(operation{
		method: http.MethodPut, path: paymentPath, id: "pay", summary: "Make an attempt to pay an order, or adopt a payment",
		replies: paymentReplies, problems: []*problemKind{orderHeld, idReused, otherOrder, lookupFailed}, takesOrigin: true,
	}, (*API).pay),
	handle(operation{
		method: http.MethodGet, path: paymentPath, id: "getPayment", summary: "Read a payment", replies: asItStands,
	}, (*API).getPayment),
	handle(operation{
		method: http.MethodGet, path: orderPath, id: "getOrder", summary: "Read all the attempts of an order", replies: asItStands,
	}, (*API).getOrder),
	handle(operation{
		method: http.MethodPost, path: paymentPath + "/continue", id: "continue", summary: "Finish a payment after the buyer's step",
		replies: paymentReplies, problems: []*problemKind{orderHeld, wrongStatus},
	}, waitsForProvider((*API).resume)),
	handle(operation{
		method: http.MethodPut, path: paymentPath + "/captures/{id}", id: "capture", summary: "Capture all or part of an authorized payment",
		replies:  map[int]string{200: "This capture has succeeded.", 202: "This capture is not settled yet.", 402: "This capture has failed."},
		problems: []*problemKind{orderHeld, overCap, wrongStatus, idReused},
	}, waitsForProvider((*API).capture)),
	handle(operation{
		method: http.MethodPost, path: paymentPath + "/cancel", id: "cancel", summary: "Cancel a payment that has not been captured",
		replies:  map[int]string{200: "The payment is canceled.", 202: "The payment is not canceled: see its status."},
		problems: []*problemKind{wrongStatus},
	}, waitsForProvider((*API).cancel)),
	handle(operation{
		method: http.MethodPut, path: paymentPath + "/refunds/{case}", id: "refund", summary: "Refund all or part of a payment",
		replies:  map[int]string{200: "The refund has succeeded.", 202: "The refund is not settled yet.", 402: "The refund has failed."},
		problems: []*problemKind{overCap, wrongStatus, idReused, otherOrder}, takesOrigin: true,
	}, waitsForProvider((*API).refund)),
	handle(operation{
		method: http.MethodGet, path: paymentPath + "/refunds/{case}", id: "getRefund", summary: "Read a refund", replies: asItStands,
	}, (*API).getRefund),
	handle(operation{
		method: http.MethodPut, path: payoutPath, id: "payout", summary: "Send money to a seller",
		replies:  map[int]string{200: "The payout has succeeded.", 202: "The payout is not settled yet.", 402: "The payout has failed, or was reversed."},
		problems: []*problemKind{idReused, otherOrder}, takesOrigin: true,
	}, (*API).payout),
	handle(operation{
		method: http.MethodGet, path: payoutPath, id: "getPayout", summary: "Read a payout", replies: asItStands,
	}, (*API).getPayout),
}, adminOperations...)
