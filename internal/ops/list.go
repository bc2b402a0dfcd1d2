package ops

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/idem/idem/store"
)

const (
	// Cap is how many records of each kind [Desk.Tally] counts, and [Desk.Attention] compares.
	Cap = 1000

	usualLimit = 100
)

// The reasons that are not a payment's.
const (
	reasonUnknown     = "unknown"
	reasonQuarantined = "quarantined"
	reasonDeadLetter  = "dead_letter"
	reasonUnreadable  = "unreadable"
)

// Kinds lists the kinds of record.
func Kinds() []Kind { return []Kind{Request, Payment, Refund, Event} }

// Reasons lists why an [Item] can need attention.
func Reasons() []string {
	reasons := []string{reasonQuarantined, reasonDeadLetter, reasonUnreadable}
	for reason := range paymentWhy { // unknown among them
		reasons = append(reasons, string(reason))
	}
	return reasons
}

// Attention returns what needs an operator, oldest first. A limit of 0 returns all. With any other,
// it looks at no more than [Cap], or limit, of each kind, so past that some older ones may be left out.
func (d *Desk) Attention(ctx context.Context, limit int) (Page, error) {
	if limit < 0 {
		return Page{}, refuse("the limit is negative")
	}
	most := 0
	if limit > 0 {
		most = max(limit+1, Cap)
	}
	items, err := d.waiting(ctx, most)
	if limit > 0 && len(items) > limit {
		return Page{Items: items[:limit], More: true}, err
	}
	return Page{Items: items}, err
}

func (d *Desk) waiting(ctx context.Context, most int) ([]Item, error) {
	items := []Item{}
	for _, s := range d.shelves() {
		err := s.each(ctx, s.attention, most, func(f *file) {
			if f.Reason != "" { // a webhook's delivery is read again, and may have been retried since
				items = append(items, f.Item)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(items, oldestFirst)
	return slices.CompactFunc(items, func(a, b Item) bool { return a.ID == b.ID }), nil
}

func oldestFirst(a, b Item) int { return cmp.Or(a.Since.Compare(b.Since), strings.Compare(a.ID, b.ID)) }

// List returns a page of the records of a kind, or of all kinds in turn, in the store's order.
// cursor is empty or the last page's Next. The limit is at most [store.MaxPage], and 0 stands for 100.
func (d *Desk) List(ctx context.Context, kind Kind, cursor string, limit int) (Page, error) {
	shelves := slices.DeleteFunc(d.shelves(), func(s *shelf) bool { return s.hidden || kind != "" && s.kind != kind })
	first, after := 0, store.Key{}
	if cursor != "" {
		after = keyOf(cursor)
		first = slices.IndexFunc(shelves, func(s *shelf) bool { return s.stored == after.Kind && after.Validate() == nil })
	}
	switch limit = cmp.Or(limit, usualLimit); {
	case kind != "" && !slices.Contains(Kinds(), kind):
		return Page{}, refuse("the kind is request, payment, refund or event, not %q", kind)
	case limit < 0 || limit > store.MaxPage:
		return Page{}, refuse("a page holds 1 to %d items, not %d", store.MaxPage, limit)
	case first < 0:
		return Page{}, refuse("%q is not a cursor of this list", cursor)
	}

	page := Page{Items: []Item{}}
	var last store.Key
	for _, s := range shelves[first:] {
		for stored, err := range s.scan(ctx, store.Query{After: store.Cursor{ID: after.ID}}, limit+1-len(page.Items)) {
			if err != nil {
				return Page{}, err
			}
			if len(page.Items) == limit {
				page.More, page.Next = true, last.String()
				return page, nil
			}
			f, err := s.open(ctx, stored)
			if err != nil {
				return Page{}, err
			}
			page.Items, last = append(page.Items, f.Item), stored.Key
		}
		after.ID = ""
	}
	return page, nil
}

func keyOf(text string) store.Key {
	kind, id, _ := strings.Cut(text, ":")
	return store.Key{Kind: store.Kind(kind), ID: id}
}

// Tally counts what waits. It reads no more than [Cap] records for each count.
func (d *Desk) Tally(ctx context.Context) (Tally, error) {
	items, err := d.waiting(ctx, Cap)
	if err != nil {
		return Tally{}, err
	}
	var tally Tally
	if len(items) > 0 {
		tally.Oldest = items[0].Since
	}
	for _, item := range items {
		tally.Attention = counted(tally.Attention, Count{item.Kind, item.Reason, 1})
	}
	for _, s := range d.shelves() {
		if s.kind == Request {
			continue
		}
		unfinished := Count{Kind: s.kind}
		for _, err := range s.scan(ctx, store.Query{Overdue: true, OrLater: true}, Cap) {
			if err != nil {
				return Tally{}, err
			}
			unfinished.N++
		}
		tally.Backlog = counted(tally.Backlog, unfinished)
	}
	return tally, nil
}

func counted(counts []Count, more Count) []Count {
	i := slices.IndexFunc(counts, func(c Count) bool { return c.Kind == more.Kind && c.Reason == more.Reason })
	if i < 0 {
		return append(counts, more)
	}
	counts[i].N = min(counts[i].N+more.N, Cap)
	return counts
}
