package admin

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const (
	releaseWarning = "idem cannot see an effect that the application made without it, such as a row in its own database or a " +
		"call that did not go through idem. If a released request had one, its retry may have it again."

	// repeatWithin is how long a retry for the same reason counts as the same bulk action.
	repeatWithin = 24 * time.Hour
)

// ResolveAll applies a finding to each request or event that matches a filter and needs attention.
// With the status "queued", it can also discard events that do not. It never gives a verdict on money.
//
// A release needs the filter's Route and Since. Neither a release nor a failure is applied to a request
// that has recorded effects, and a release skips those that are past their providers' window.
func (s *Service) ResolveAll(ctx context.Context, filter Filter, r Resolution, bulk Bulk) (BulkResult, error) {
	filter, err := narrowForResolve(filter, &r)
	if err != nil {
		return BulkResult{}, err
	}
	var total int64
	if bulk.Progress != nil {
		total, err = s.Count(ctx, filter)
	}
	if err != nil {
		return BulkResult{}, err
	}

	result, err := s.runBulk(ctx, bulk, filter.Kind, total, s.targetsOf(ctx, filter), func(ctx context.Context, view *operator.View) (func(context.Context) error, error) {
		err := checkResolution(view, &r)
		if err == nil && view.CheckBulk != nil {
			err = view.CheckBulk(ctx, r.As)
		}
		return func(ctx context.Context) error { return view.Resolve(ctx, &r) }, err
	})
	if r.As == Released {
		result.Warning = releaseWarning
	}
	return result, err
}

// narrowForResolve checks a bulk resolution, and returns the filter of the records that it is for.
func narrowForResolve(filter Filter, r *Resolution) (Filter, error) {
	if err := checkBulkAction(Action{By: r.By, Reason: r.Reason, Version: r.Version}); err != nil {
		return Filter{}, err
	}
	kind, known := map[Finding]Kind{Succeeded: Request, Failed: Request, Released: Request, Accepted: Event, Discarded: Event}[r.As]
	isForMoney := filter.Kind != "" && filter.Kind.MovesMoney() || r.ProviderID != "" || kind == Request && filter.Merchant+filter.Provider != ""
	switch {
	case !known:
		return Filter{}, refuse("the finding is succeeded, failed, released, accepted or discarded, not %q", r.As)
	case isForMoney:
		return Filter{}, refuse("a bulk action never gives a verdict on money: retry those records, or resolve each by itself")
	case filter.Kind != "" && filter.Kind != kind:
		return Filter{}, refuse("no %s can be resolved as %s", filter.Kind, r.As)
	case r.As == Released && (filter.Route == "" || filter.Since.IsZero()):
		return Filter{}, refuse("a bulk release needs a route and a time to start from (since), so that it covers one outage and no more")
	}
	filter.Kind = kind
	filter, err := prepare(endNow(filter))
	filter.Attention = filter.Status != operator.StatusQueued
	return filter, err
}

func checkBulkAction(action Action) error {
	if action.Version != 0 {
		return refuse("a version belongs to one record, so a bulk action takes none")
	}
	return checkAction(action)
}

// endNow leaves out the records that begin while a bulk action runs, so that it ends.
func endNow(filter Filter) Filter {
	if now := time.Now().Add(time.Millisecond); filter.Until.IsZero() && filter.Since.Before(now) {
		filter.Until = now
	}
	return filter
}

func (s *Service) targetsOf(ctx context.Context, filter Filter) iter.Seq2[target, error] {
	return func(yield func(target, error) bool) {
		for _, c := range s.collections {
			for view, err := range c.Unordered(ctx, filter) {
				if !yield(targetOf(view), err) {
					return
				}
			}
		}
	}
}

// RetryAll queues each event that matches a filter again, and makes each unsettled payment or refund
// due, oldest first. A running instance then does the work, within its limits on calls. Unless the
// filter has a Status, a Reason or Since, only records that need attention match.
//
// It leaves a record that was retried for the same reason in the last day, unless that has become a
// dead letter again. It takes discarded events only if the Status asks for them.
func (s *Service) RetryAll(ctx context.Context, filter Filter, action Action, bulk Bulk) (BulkResult, error) {
	if err := checkBulkAction(action); err != nil {
		return BulkResult{}, err
	}
	if filter.Kind == Request || filter.Route+filter.Caller != "" {
		return BulkResult{}, refuse("only their clients can retry requests: to let them run again, resolve them as released")
	}
	filter.Attention = filter.Attention || filter.Status == "" && filter.Reason == "" && filter.Since.IsZero()
	filter, err := prepare(filter)
	if err != nil {
		return BulkResult{}, err
	}
	targets, err := s.retryTargets(ctx, filter)
	if err != nil {
		return BulkResult{}, err
	}

	return s.runBulk(ctx, bulk, filter.Kind, int64(len(targets)), withNoErrors(targets), func(_ context.Context, view *operator.View) (func(context.Context) error, error) {
		switch {
		case view.Reason != DeadLetter && wasRetriedFor(view, action.Reason):
			return nil, nil
		case view.Status == string(Discarded) && filter.Status != view.Status:
			return nil, refuse("it was discarded: ask for that status to retry it all the same")
		case view.Retries && view.RetryLater == nil:
			return nil, refuse("it is %s, so there is nothing to wait for", view.Status)
		}
		return func(ctx context.Context) error { return view.RetryLater(ctx, action) }, checkRetry(view)
	})
}

// retryTargets returns them oldest first. It keeps only their IDs, since their payloads may be large.
func (s *Service) retryTargets(ctx context.Context, filter Filter) (targets []target, err error) {
	collections := slices.DeleteFunc(s.Collections(), func(c *operator.Collection) bool { return c.Kind == Request })
	for listed, err := range operator.List(ctx, collections, filter, store.Cursor{}, MaxPage) {
		if err != nil {
			return nil, err
		}
		id, status := listed.ID, listed.Status
		targets = append(targets, func(ctx context.Context) (*operator.View, error) {
			view, err := s.locate(ctx, id)
			if view != nil && view.Status != status {
				err = ErrChanged
			}
			return view, err
		})
	}
	slices.Reverse(targets)
	return targets, nil
}

func withNoErrors(targets []target) iter.Seq2[target, error] {
	return func(yield func(target, error) bool) {
		for _, next := range targets {
			if !yield(next, nil) {
				return
			}
		}
	}
}

func wasRetriedFor(view *operator.View, reason string) bool {
	return slices.ContainsFunc(view.History, func(e Entry) bool {
		return e.By != "" && e.What == operator.Retried+": "+reason && time.Since(e.At) < repeatWithin
	})
}
