package api

import (
	"context"
	"net/http"
	"time"

	"github.com/idem/idem/admin"
)

var (
	bulkReplies  = map[int]string{200: "What was done or, without apply, what would be."}
	bulkProblems = []*problemKind{forbidden, refused}
)

// bulkOperations change many records. Each is safe to interrupt and to repeat.
var bulkOperations = []*operation{
	handle(operation{
		method: http.MethodPost, path: "/v1/bulk/resolve", id: "resolveAll", summary: "Resolve the requests or events that match a filter",
		replies: bulkReplies, problems: bulkProblems,
	}, (*API).resolveAll),
	handle(operation{
		method: http.MethodPost, path: "/v1/bulk/retry", id: "retryAll", summary: "Retry the events or unsettled money that match a filter",
		replies: bulkReplies, problems: bulkProblems,
	}, (*API).retryAll),
	handle(operation{
		method: http.MethodPost, path: "/v1/forget", id: "forget", summary: "Erase the personal data of a caller, an order, a payout or proxied calls",
		replies: bulkReplies, problems: bulkProblems,
	}, (*API).forget),
}

// bulkRequest has what every bulk call takes.
type bulkRequest struct {
	By     string `json:"by"`
	Reason string `json:"reason"`
	Apply  bool   `json:"apply,omitzero" doc:"Make the changes. Without it, the reply only says what they would be."`
}

func (r *bulkRequest) action() admin.Action { return admin.Action{By: r.By, Reason: r.Reason} }

// filterRequest is a filter whose times may be ages.
type filterRequest struct {
	admin.Filter
	Since string `json:"since,omitempty" doc:"A time, or an age such as 24h or 7d."`
	Until string `json:"until,omitempty" doc:"A time, or an age."`
}

func (r *filterRequest) filter() (filter admin.Filter, err error) {
	filter = r.Filter
	filter.Since, err = admin.ParseTime(r.Since, time.Now())
	if err != nil {
		return filter, bad("filter.since", err.Error())
	}
	filter.Until, err = admin.ParseTime(r.Until, time.Now())
	if err != nil {
		return filter, bad("filter.until", err.Error())
	}
	return filter, nil
}

type resolveAllRequest struct {
	bulkRequest
	Filter   filterRequest   `json:"filter"`
	As       admin.Finding   `json:"as" enum:"succeeded,failed,released,accepted,discarded"`
	Response *admin.Response `json:"response,omitempty" doc:"What the requests' retries are to get."`
}

type retryAllRequest struct {
	bulkRequest
	Filter filterRequest `json:"filter"`
}

type forgetRequest struct {
	bulkRequest
	admin.Erasure
}

func (a *API) resolveAll(ctx context.Context, _ target, body *resolveAllRequest) (result admin.BulkResult, status int, err error) {
	resolution := admin.Resolution{As: body.As, By: body.By, Reason: body.Reason}
	filter, err := body.Filter.filter()
	if err == nil && body.Response != nil {
		err = body.Response.AddTo(&resolution)
	}
	if err == nil {
		result, err = a.records.ResolveAll(ctx, filter, resolution, admin.Bulk{Apply: body.Apply})
	}
	return result, http.StatusOK, err
}

func (a *API) retryAll(ctx context.Context, _ target, body *retryAllRequest) (result admin.BulkResult, status int, err error) {
	filter, err := body.Filter.filter()
	if err == nil {
		result, err = a.records.RetryAll(ctx, filter, body.action(), admin.Bulk{Apply: body.Apply})
	}
	return result, http.StatusOK, err
}

func (a *API) forget(ctx context.Context, _ target, body *forgetRequest) (admin.BulkResult, int, error) {
	result, err := a.records.Forget(ctx, body.Erasure, body.action(), admin.Bulk{Apply: body.Apply})
	return result, http.StatusOK, err
}
