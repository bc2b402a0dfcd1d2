package admin

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const forgetWarning = "This cannot be undone. A retry of a forgotten request gets 410, and a forgotten event cannot be delivered again."

// Erasure says whose data to forget: a Caller's, that of one Order of a Merchant, or that of the
// calls which went through the outbound proxy under one Origin.
type Erasure struct {
	Caller   string `json:"caller,omitempty"`
	Merchant string `json:"merchant,omitempty"`
	Order    string `json:"order,omitempty"`
	Origin   string `json:"origin,omitempty"`
}

// Forget erases stored responses, options and payloads. It keeps fingerprints, amounts, provider IDs
// and history, so that nothing can run or be charged twice, and a payment can still be refunded.
//
// For a caller it covers that caller's requests and their calls. For an order it covers its payments,
// refunds and events, the requests that made them, and the webhooks that name them. It skips, and lists,
// unfinished records and undelivered events.
func (s *Service) Forget(ctx context.Context, whose Erasure, action Action, bulk Bulk) (BulkResult, error) {
	if err := checkBulkAction(action); err != nil {
		return BulkResult{}, err
	}
	var kind Kind
	var ids []string
	var err error
	switch {
	case whose.Caller != "" && whose == Erasure{Caller: whose.Caller}:
		kind = Request
		ids, err = s.requestsOf(ctx, whose.Caller)
	case whose.Origin != "" && whose == Erasure{Origin: whose.Origin}:
		kind = Call
		ids, err = s.callsOf(ctx, map[string]bool{whose.Origin: true})
	case whose.Caller == "" && whose.Origin == "" && whose.Merchant != "" && whose.Order != "":
		ids, err = s.recordsOfOrder(ctx, whose.Merchant, whose.Order)
	default:
		err = refuse("give either a caller, or a merchant and an order, or an origin")
	}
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

// recordsOfOrder may return an ID twice.
func (s *Service) recordsOfOrder(ctx context.Context, merchant, order string) (ids []string, err error) {
	byAccount := map[string]*operator.Mentions{}
	for _, c := range s.collections {
		if c.OfOrder == nil {
			continue
		}
		for view, err := range c.Query(ctx, c.OfOrder(merchant, order)) {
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
	if len(ids) == 0 {
		return nil, fmt.Errorf("%w: %q has no order %q", ErrNotFound, merchant, order)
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
