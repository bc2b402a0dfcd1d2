package admin

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const forgetWarning = "This cannot be undone. A retry of a forgotten request gets 410, and a forgotten event cannot be delivered again."

// Erasure says whose data to forget: a Caller's, that of one Order of a Merchant, that of a Merchant's
// Payout, which its case names, or that of the calls which went through the outbound proxy under one Origin.
type Erasure struct {
	Caller   string `json:"caller,omitempty"`
	Merchant string `json:"merchant,omitempty"`
	Order    string `json:"order,omitempty"`
	Payout   string `json:"payout,omitempty"`
	Origin   string `json:"origin,omitempty"`
}

// Forget erases stored responses, options and payloads. It keeps fingerprints, amounts, provider IDs
// and history, so that nothing can run or be charged twice, and a payment can still be refunded.
//
// For a caller it covers that caller's requests and their calls. For an order it covers its payments,
// refunds and events, the requests that made them, and the webhooks that name them, and likewise for a
// payout. It skips, and lists, unfinished records and undelivered events. If no record matches, the error
// is [ErrNotFound].
func (s *Service) Forget(ctx context.Context, whose Erasure, action Action, bulk Bulk) (BulkResult, error) {
	if err := checkBulkAction(action); err != nil {
		return BulkResult{}, err
	}
	kind, ids, err := s.recordsOf(ctx, whose)
	if err != nil {
		return BulkResult{}, err
	}

	slices.Sort(ids)
	var targets []target
	for _, id := range slices.Compact(ids) {
		targets = append(targets, func(ctx context.Context) (*operator.View, error) { return s.locate(ctx, id) })
	}
	result, err := s.runBulk(ctx, bulk, kind, int64(len(targets)), withNoErrors(targets), func(_ context.Context, view *operator.View) (func(context.Context) error, error) {
		if view.NoForget != "" {
			return nil, operator.Refuse(view.NoForget)
		}
		if view.Forget == nil {
			return nil, nil
		}
		return func(ctx context.Context) error { return view.Forget(ctx, action) }, nil
	})
	result.Warning = forgetWarning
	return result, err
}

// recordsOf returns IDs that may repeat, and their kind if they are mostly of one.
func (s *Service) recordsOf(ctx context.Context, whose Erasure) (kind Kind, ids []string, err error) {
	var missing string
	switch {
	case whose.Caller != "" && whose == Erasure{Caller: whose.Caller}:
		kind = Request
		// The caller is not quoted, since it may be an API key that was given by mistake.
		missing = "no stored request has that caller: give it as a request's record shows it"
		ids, err = s.requestsOf(ctx, whose.Caller)
	case whose.Origin != "" && whose == Erasure{Origin: whose.Origin}:
		kind = Call
		missing = fmt.Sprintf("no call has the origin %q", whose.Origin)
		ids, err = s.callsOf(ctx, map[string]bool{whose.Origin: true})
	case whose.Merchant != "" && whose.Order != "" && whose == Erasure{Merchant: whose.Merchant, Order: whose.Order}:
		missing = fmt.Sprintf("%q has no order %q", whose.Merchant, whose.Order)
		ids, err = s.recordsOfMoney(ctx, whose)
	case whose.Merchant != "" && whose.Payout != "" && whose == Erasure{Merchant: whose.Merchant, Payout: whose.Payout}:
		missing = fmt.Sprintf("%q has no payout %q", whose.Merchant, whose.Payout)
		ids, err = s.recordsOfMoney(ctx, whose)
	default:
		err = refuse("give a caller, or an origin, or a merchant with an order or a payout")
	}
	if err != nil || len(ids) > 0 {
		return kind, ids, err
	}

	incomplete, err := s.isIncomplete(ctx, kind)
	if incomplete {
		missing += ", or try again once a running server has indexed the records of the earlier release"
	}
	return kind, nil, cmp.Or(err, fmt.Errorf("%w: %s", ErrNotFound, missing))
}

// requestsOf also returns the calls that those requests made.
func (s *Service) requestsOf(ctx context.Context, caller string) (ids []string, err error) {
	origins := map[string]bool{}
	for _, c := range s.collections {
		for view, err := range c.Unordered(ctx, Filter{Caller: caller}) {
			if err != nil {
				return nil, err
			}
			ids = append(ids, view.ID)
			if view.NoForget == "" {
				origins[view.Origin] = true
			}
		}
	}
	calls, err := s.callsOf(ctx, origins)
	return append(ids, calls...), err
}

// callsOf reads every call once, which costs less than a search for each of many origins.
func (s *Service) callsOf(ctx context.Context, origins map[string]bool) (ids []string, err error) {
	for _, c := range s.collections {
		for view, err := range c.Unordered(ctx, Filter{Kind: Call}) {
			if err != nil {
				return nil, err
			}
			if view.Origin != "" && origins[view.Origin] {
				ids = append(ids, view.ID)
			}
		}
	}
	return ids, nil
}

// recordsOfMoney returns the records of an order or a payout.
func (s *Service) recordsOfMoney(ctx context.Context, whose Erasure) (ids []string, err error) {
	byAccount := map[string]*operator.Mentions{}
	for _, c := range s.collections {
		queryFor, name := c.OfOrder, whose.Order
		if whose.Payout != "" {
			queryFor, name = c.OfPayout, whose.Payout
		}
		if queryFor == nil {
			continue
		}
		for view, err := range c.Query(ctx, queryFor(whose.Merchant, name)) {
			if err != nil {
				return nil, err
			}
			ids = append(ids, view.ID)
			if view.MadeBy != "" {
				ids = append(ids, view.MadeBy)
			}
			if len(view.Mentions.Names) > 0 {
				byAccount[view.Provider] = joinMentions(byAccount[view.Provider], view.Mentions)
			}
		}
	}
	for account, mentions := range byAccount {
		webhooks, err := s.webhooksWith(ctx, account, mentions)
		if err != nil {
			return nil, err
		}
		ids = append(ids, webhooks...)
	}
	return ids, nil
}

func joinMentions(sum *operator.Mentions, more operator.Mentions) *operator.Mentions {
	if sum == nil {
		return &more
	}
	sum.Names = slices.Concat(sum.Names, more.Names)
	if more.Since.Before(sum.Since) {
		sum.Since = more.Since
	}
	return sum
}

// clockSlack allows for the clocks of two instances, which give their records' times.
const clockSlack = time.Hour

// webhooksWith reads each webhook that an account has had since the order began, since no index leads
// from an order to its webhooks.
func (s *Service) webhooksWith(ctx context.Context, account string, mentions *operator.Mentions) (ids []string, err error) {
	q := store.Query{Labels: store.Labels{Provider: account}, Newest: true}
	if !mentions.Since.IsZero() {
		q.Since = mentions.Since.Add(-clockSlack)
	}
	for _, c := range s.collections {
		if c.Kind != Event || c.OfOrder != nil {
			continue
		}
		for view, err := range c.Query(ctx, q) {
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(mentions.Names, func(name string) bool { return isMentioned(name, view) }) {
				ids = append(ids, view.ID)
			}
		}
	}
	return ids, nil
}

// shortestUnique is the length from which an ID is taken to mean the same thing anywhere in a payload.
// A shorter one, such as a number, may be something else's too.
const shortestUnique = 12

func isMentioned(name string, webhook *operator.View) bool {
	if name == "" {
		return false
	}
	quoted := []byte(`"` + name + `"`)
	isInPayload := len(name) >= shortestUnique && (bytes.Contains(webhook.Payload, quoted) || bytes.Contains(webhook.First, quoted))
	return isInPayload || slices.Contains(webhook.RelatedNames, name)
}
