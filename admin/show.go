package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const (
	// MaxFound is the most records that [Service.Show] returns.
	MaxFound = 200

	// SearchHint says what [Service.Show] can find, for when it has found nothing.
	SearchHint = "Give the whole of a record's ID, an event's ID, an order, a payout's case, a client's key, a proxied call's name, " +
		"a reference, or any ID that the provider shows for a payment, a refund, a payout or an event. Letter case counts."

	maxRelated = 20
)

// Found is the records that a text names.
type Found struct {
	Items []Record `json:"items"`
	// More says that it names over [MaxFound].
	More bool `json:"more,omitzero"`
}

// Get returns the record that has this ID, with its related records. An event's own ID also finds it.
func (s *Service) Get(ctx context.Context, id string) (Record, error) {
	view, err := s.get(ctx, id)
	if err != nil {
		return Record{}, err
	}
	if err := expand(ctx, view); err != nil {
		return Record{}, err
	}
	view.Related, err = s.related(ctx, view)
	return recordOf(view), err
}

func (s *Service) get(ctx context.Context, id string) (*operator.View, error) {
	if view, err := s.locate(ctx, id); view != nil || err != nil {
		return view, err
	}
	events, err := s.search(ctx, id, Event)
	events = slices.DeleteFunc(events, func(view *operator.View) bool { return view.EventID != id })
	switch {
	case err != nil:
		return nil, err
	case len(events) == 0:
		return nil, fmt.Errorf("%w: %q", ErrNotFound, id)
	case len(events) > 1:
		return nil, refuse("the event %q has %d deliveries, so give the ID of one, such as %s", id, len(events), events[0].ID)
	}
	return events[0], nil
}

// locate returns nil if no record has this ID.
func (s *Service) locate(ctx context.Context, id string) (*operator.View, error) {
	for _, c := range s.collections {
		if view, err := c.Get(ctx, id); view != nil || err != nil {
			return view, err
		}
	}
	return nil, nil
}

// Show returns the records that text names, oldest first: by ID, order, MERCHANT/ORDER, client key,
// reference, or any ID that the provider shows for a payment, a refund or an event.
func (s *Service) Show(ctx context.Context, text string) (Found, error) {
	views, err := s.find(ctx, text)
	if trimmed := strings.TrimSpace(text); err == nil && len(views) == 0 && trimmed != text {
		views, err = s.find(ctx, trimmed)
	}
	if err != nil {
		return Found{}, err
	}
	if len(views) == 0 {
		return Found{}, fmt.Errorf("%w: %q. %s", ErrNotFound, text, SearchHint)
	}

	found := Found{More: len(views) > MaxFound}
	for _, view := range views[:min(len(views), MaxFound)] {
		err = expand(ctx, view)
		if err == nil && len(views) == 1 {
			view.Related, err = s.related(ctx, view)
		}
		if err != nil {
			return Found{}, err
		}
		found.Items = append(found.Items, recordOf(view))
	}
	return found, nil
}

// find returns the record that has text as its ID, or else those that have it as a name.
func (s *Service) find(ctx context.Context, text string) ([]*operator.View, error) {
	view, err := s.locate(ctx, text)
	if view != nil {
		return []*operator.View{view}, nil
	}
	if err != nil {
		return nil, err
	}
	return s.search(ctx, text, "")
}

// search takes an empty kind for any.
func (s *Service) search(ctx context.Context, text string, kind Kind) (found []*operator.View, err error) {
	for _, c := range s.collections {
		if kind != "" && kind != c.Kind {
			continue
		}
		// A record may come once for each of its names.
		views, err := c.Find(ctx, text, 2*MaxFound+1)
		if err != nil {
			return nil, err
		}
		found = append(found, views...)
	}
	slices.SortFunc(found, func(a, b *operator.View) int { return oldestFirst(a.Item, b.Item) })
	return slices.CompactFunc(found, func(a, b *operator.View) bool { return a.ID == b.ID }), nil
}

func oldestFirst(a, b Item) int {
	return cmp.Or(a.Since.Compare(b.Since), a.Kind.Compare(b.Kind), strings.Compare(a.ID, b.ID))
}

func (s *Service) related(ctx context.Context, of *operator.View) (items []Item, err error) {
	for _, name := range of.RelatedNames {
		views, err := s.find(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, view := range views {
			// A client chooses its keys, so a request is related only by its ID.
			isNamesake := view.Kind == Request && view.ID != name
			isListed := view.ID == of.ID || slices.ContainsFunc(items, func(item Item) bool { return item.ID == view.ID })
			if !isNamesake && !isListed {
				items = append(items, view.Item)
			}
			if len(items) == maxRelated {
				return items, nil
			}
		}
	}
	return items, nil
}

func expand(ctx context.Context, view *operator.View) error {
	if view.Expand == nil {
		return nil
	}
	err := view.Expand(ctx)
	if errors.Is(err, store.ErrUnreadable) {
		view.AddField("unreadable", err.Error())
		return nil
	}
	return err
}

// clientSecret matches what lets its holder read and confirm an intent at Stripe, in a field or a URL.
var clientSecret = regexp.MustCompile(`(\b(?:pi|seti|cs)_\w+_secret_)\w+`)

// recordOf returns what an operator sees: no buyer's secret, and for JSON empty lists in place of null.
func recordOf(view *operator.View) Record {
	const hidden = "${1}(hidden)"
	r := view.Record
	r.Reply = clientSecret.ReplaceAllString(r.Reply, hidden)
	r.Payload = clientSecret.ReplaceAll(r.Payload, []byte(hidden))
	r.First = clientSecret.ReplaceAll(r.First, []byte(hidden))
	r.Fields = append([]Field{}, r.Fields...)
	r.History = append([]Entry{}, r.History...)
	r.Choices = append([]Choice{}, r.Choices...)
	return r
}
