package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const (
	// MaxPage is the most items that [Service.List] returns at once.
	MaxPage = store.MaxPage

	defaultPage = 100
)

// Page is part of a list.
type Page struct {
	Items []Item `json:"items"`
	// More says that there are further items, and Next is the cursor that gets them.
	More bool   `json:"more"`
	Next string `json:"next,omitempty"`
	// Incomplete says that the list may lack records of an earlier release, which a running instance is still indexing.
	Incomplete bool `json:"incomplete,omitzero"`
}

// List returns a page of the records that match a filter, newest first. cursor is empty, or the last
// page's Next. A limit of 0 stands for 100.
func (s *Service) List(ctx context.Context, filter Filter, cursor string, limit int) (Page, error) {
	filter, err := prepare(filter)
	if err != nil {
		return Page{}, err
	}
	after, err := parseCursor(cursor)
	if err != nil {
		return Page{}, err
	}
	if limit < 0 || limit > MaxPage {
		return Page{}, refuse("a page holds 1 to %d items, not %d", MaxPage, limit)
	}
	limit = cmp.Or(limit, defaultPage)

	page := Page{Items: []Item{}}
	for view, err := range operator.List(ctx, s.collections, filter, after, limit+1) {
		if err != nil {
			return Page{}, err
		}
		if len(page.Items) == limit {
			page.More = true
			page.Next = formatCursor(after)
			break
		}
		page.Items = append(page.Items, view.Item)
		after = view.Cursor
	}
	page.Incomplete, err = s.isIncomplete(ctx, filter.Kind)
	return page, err
}

func formatCursor(c store.Cursor) string { return fmt.Sprintf("%d_%s", c.Created.UnixMicro(), c.ID) }

func parseCursor(text string) (store.Cursor, error) {
	if text == "" {
		return store.Cursor{}, nil
	}
	digits, id, _ := strings.Cut(text, "_")
	micros, err := strconv.ParseUint(digits, 10, 53)
	if err != nil || !operator.IsIndexable(id) {
		return store.Cursor{}, refuse("%q is not a cursor", text)
	}
	return store.Cursor{Created: time.UnixMicro(int64(micros)), ID: id}, nil
}

// isIncomplete takes an empty kind for any.
func (s *Service) isIncomplete(ctx context.Context, kind Kind) (bool, error) {
	for _, c := range s.collections {
		if !c.HasFormat1 || kind != "" && kind != c.Kind {
			continue
		}
		incomplete, err := backfill.Incomplete(ctx, c.Store, c.Stored)
		// Under the wrong key, the list itself says that its records cannot be read.
		if errors.Is(err, store.ErrUnreadable) {
			continue
		}
		if incomplete || err != nil {
			return incomplete, err
		}
	}
	return false, nil
}

// Count returns the exact number of records that match a filter.
func (s *Service) Count(ctx context.Context, filter Filter) (total int64, err error) {
	filter, err = prepare(filter)
	if err != nil {
		return 0, err
	}
	for _, c := range s.collections {
		count, err := c.Count(ctx, filter)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// Unfinished counts, by kind, the money that is not settled and the events that are not delivered.
func (s *Service) Unfinished(ctx context.Context) (map[Kind]int64, error) {
	counts := map[Kind]int64{}
	for _, c := range s.collections {
		if c.OverdueIsUnknown {
			continue
		}
		count, err := c.Unfinished(ctx)
		if err != nil {
			return nil, err
		}
		counts[c.Kind] += count
	}
	return counts, nil
}
