package api

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/idem/idem/internal/ops"
)

const recordPath = "/v1/records/{id}"

var (
	adminOnly      = []*problemKind{forbidden}
	actionProblems = []*problemKind{forbidden, changed, refused}
)

// deskOperations are an operator's.
var deskOperations = []*operation{
	handle(operation{
		method: http.MethodGet, path: "/v1/attention", id: "listAttention", summary: "List what needs an operator",
		query:   []parameter{{"limit", "The most items, 1000 by default. 0 gives all."}},
		replies: map[int]string{200: "The items, oldest first."}, problems: adminOnly,
	}, (*API).attention),
	handle(operation{
		method: http.MethodGet, path: "/v1/records", id: "listRecords", summary: "List records, a page at a time",
		query: []parameter{
			{"kind", "request, payment, refund or event. Without it, all in turn."},
			{"after", "The last page's next."}, {"limit", "The most items, up to 1000, and 100 by default."},
		},
		replies: map[int]string{200: "A page, in the store's order."}, problems: adminOnly,
	}, (*API).listRecords),
	handle(operation{
		method: http.MethodGet, path: "/v1/search", id: "search", summary: "Find records",
		query:   []parameter{{"q", "An ID, an order or MERCHANT/ORDER, a client's key, a reference, or an ID of the provider's. Required."}},
		replies: map[int]string{200: "Up to 200 records, oldest first."}, problems: adminOnly,
	}, (*API).search),
	handle(operation{
		method: http.MethodGet, path: recordPath, id: "getRecord", summary: "Read a record of any kind, with its history",
		replies: asItStands, problems: adminOnly,
	}, (*API).getRecord),
	handle(operation{
		method: http.MethodPost, path: recordPath + "/resolve", id: "resolve", summary: "Settle a record that needs attention",
		replies: asItStands, problems: actionProblems,
	}, (*API).resolve),
	handle(operation{
		method: http.MethodPost, path: recordPath + "/retry", id: "retry", summary: "Look a payment or a refund up now, or deliver an event again",
		replies: asItStands, problems: actionProblems,
	}, (*API).retry),
	handle(operation{
		method: http.MethodGet, path: "/v1/orders/{merchant}/{order}/timeline", id: "getTimeline", summary: "Read all that happened to an order",
		replies: map[int]string{200: "Its attempts, refunds and events, and their histories."}, problems: adminOnly,
	}, (*API).timeline),
}

type resolveRequest ops.Resolution

type retryRequest struct {
	By      string `json:"by"`
	Reason  string `json:"reason"`
	Version string `json:"version,omitempty" doc:"If it is given, it must still be the record's."`
}

func (t *target) limit(usual int) (int, error) {
	if !t.query.Has("limit") {
		return usual, nil
	}
	limit, err := strconv.Atoi(t.query.Get("limit"))
	if err != nil || limit < 0 {
		return 0, bad("limit", "must be a whole number, and not negative")
	}
	return limit, nil
}

func (a *API) attention(ctx context.Context, t target, _ *none) (page ops.Page, status int, err error) {
	limit, err := t.limit(ops.Cap)
	if err == nil {
		page, err = a.desk.Attention(ctx, limit)
	}
	return page, http.StatusOK, err
}

func (a *API) listRecords(ctx context.Context, t target, _ *none) (page ops.Page, status int, err error) {
	limit, err := t.limit(0)
	if err == nil {
		page, err = a.desk.List(ctx, ops.Kind(t.query.Get("kind")), t.query.Get("after"), limit)
	}
	if errors.Is(err, ops.ErrRefused) {
		err = invalidInput.with(err.Error())
	}
	return page, http.StatusOK, err
}

func (a *API) search(ctx context.Context, t target, _ *none) (ops.Found, int, error) {
	if t.query.Get("q") == "" {
		return ops.Found{}, 0, bad("q", "is required")
	}
	found, err := a.desk.Show(ctx, t.query.Get("q"))
	return ops.Found{Items: found}, http.StatusOK, err
}

func (a *API) getRecord(ctx context.Context, t target, _ *none) (ops.Record, int, error) {
	record, err := a.desk.Get(ctx, t.part)
	return record, http.StatusOK, err
}

func (a *API) resolve(ctx context.Context, t target, body *resolveRequest) (ops.Record, int, error) {
	record, err := a.desk.Resolve(ctx, t.part, ops.Resolution(*body))
	return record, http.StatusOK, err
}

func (a *API) retry(ctx context.Context, t target, body *retryRequest) (ops.Record, int, error) {
	record, err := a.desk.Retry(ctx, t.part, body.By, body.Reason, body.Version)
	return record, http.StatusOK, err
}

func (a *API) timeline(ctx context.Context, t target, _ *none) (ops.Timeline, int, error) {
	timeline, err := a.desk.Timeline(ctx, t.Merchant, t.Order)
	return timeline, http.StatusOK, err
}
