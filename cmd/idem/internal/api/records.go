package api

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/idem/idem/admin"
)

const recordPath = "/v1/records/{id}"

var (
	adminOnly      = []*problemKind{forbidden}
	actionProblems = []*problemKind{forbidden, changed, refused}
)

// adminOperations are an operator's.
var adminOperations = append([]*operation{
	handle(operation{
		method: http.MethodGet, path: "/v1/attention", id: "listAttention", summary: "List what needs an operator",
		query:   withFilter(parameter{"limit", "The most items, 1000 by default. 0 gives all."}),
		replies: map[int]string{200: "The incidents, with money first, and their records in that order."}, problems: adminOnly,
	}, (*API).attention),
	handle(operation{
		method: http.MethodGet, path: "/v1/records", id: "listRecords", summary: "List records, a page at a time",
		query: withFilter(
			parameter{"attention", "true keeps only what needs an operator."},
			parameter{"after", "The last page's next."}, parameter{"limit", "The most items, up to 1000, and 100 by default."}),
		replies: map[int]string{200: "A page, newest first."}, problems: adminOnly,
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
		method: http.MethodPost, path: recordPath + "/retry", id: "retry", summary: "Look a payment, a refund or a payout up now, or deliver an event again",
		replies: asItStands, problems: actionProblems,
	}, (*API).retry),
	handle(operation{
		method: http.MethodGet, path: "/v1/orders/{merchant}/{order}/timeline", id: "getTimeline", summary: "Read all that happened to an order",
		replies: map[int]string{200: "Its attempts, refunds and events, and their histories."}, problems: adminOnly,
	}, (*API).timeline),
}, bulkOperations...)

// withFilter returns the parameters of an [admin.Filter], and then others.
func withFilter(others ...parameter) []parameter {
	return append([]parameter{
		{"kind", "Only this kind of record, such as payment or event."}, {"status", "Only this status."},
		{"reason", "Only what needs attention for this reason."}, {"merchant", "Only this merchant's."},
		{"provider", "Only this provider account's."}, {"route", "Only the requests of this route. A * stands for any text."},
		{"caller", "Only this caller's requests."}, {"type", "Only events of this type. A * stands for any text."},
		{"destination", "Only the events that wait for this destination, or that went to it from a queue."},
		{"since", "Only what began at or after this time, or within an age such as 24h or 7d."}, {"until", "Only what began before this time or age."},
	}, others...)
}

type resolveRequest struct {
	As         admin.Finding   `json:"as" enum:"succeeded,failed,released,accepted,discarded"`
	By         string          `json:"by"`
	Reason     string          `json:"reason"`
	Version    string          `json:"version,omitempty" doc:"If it is given, it must still be the record's."`
	ProviderID string          `json:"provider_id,omitempty" doc:"The provider's ID for money that moved, if idem never learnt it."`
	Response   *admin.Response `json:"response,omitempty" doc:"What a request's retries are to get."`
}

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

// asBadQuery makes the refusal of a filter a 400.
func asBadQuery(err error) error {
	if errors.Is(err, admin.ErrRefused) {
		return invalidInput.with(err.Error())
	}
	return err
}

func (t *target) filterAndLimit(usualLimit int) (admin.Filter, int, error) {
	filter, err := admin.ParseFilter(t.query, time.Now())
	if err != nil {
		return filter, 0, err
	}
	limit, err := t.limit(usualLimit)
	return filter, limit, err
}

func (a *API) attention(ctx context.Context, t target, _ *none) (waiting admin.Attention, status int, err error) {
	filter, limit, err := t.filterAndLimit(admin.MaxPage)
	if err == nil {
		waiting, err = a.records.Attention(ctx, filter, limit)
	}
	return waiting, http.StatusOK, asBadQuery(err)
}

func (a *API) listRecords(ctx context.Context, t target, _ *none) (page admin.Page, status int, err error) {
	filter, limit, err := t.filterAndLimit(0)
	if err == nil {
		page, err = a.records.List(ctx, filter, t.query.Get("after"), limit)
	}
	return page, http.StatusOK, asBadQuery(err)
}

func (a *API) search(ctx context.Context, t target, _ *none) (admin.Found, int, error) {
	if t.query.Get("q") == "" {
		return admin.Found{}, 0, bad("q", "is required")
	}
	found, err := a.records.Show(ctx, t.query.Get("q"))
	return found, http.StatusOK, err
}

func (a *API) getRecord(ctx context.Context, t target, _ *none) (admin.Record, int, error) {
	record, err := a.records.Get(ctx, t.part)
	return record, http.StatusOK, err
}

func (a *API) resolve(ctx context.Context, t target, body *resolveRequest) (record admin.Record, status int, err error) {
	resolution := admin.Resolution{As: body.As, By: body.By, Reason: body.Reason, ProviderID: body.ProviderID}
	resolution.Version, err = admin.ParseVersion(body.Version)
	if err == nil && body.Response != nil {
		err = body.Response.AddTo(&resolution)
	}
	if err == nil {
		record, err = a.records.Resolve(ctx, t.part, resolution)
	}
	return record, http.StatusOK, err
}

func (a *API) retry(ctx context.Context, t target, body *retryRequest) (record admin.Record, status int, err error) {
	version, err := admin.ParseVersion(body.Version)
	if err == nil {
		record, err = a.records.Retry(ctx, t.part, admin.Action{By: body.By, Reason: body.Reason, Version: version})
	}
	return record, http.StatusOK, err
}

func (a *API) timeline(ctx context.Context, t target, _ *none) (admin.Timeline, int, error) {
	timeline, err := a.records.Timeline(ctx, t.Merchant, t.Order)
	return timeline, http.StatusOK, err
}
