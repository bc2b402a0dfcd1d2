package operator

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/idem/idem/store"
)

// List yields the records of several collections that match a filter and come after a cursor, newest
// first. It reads pageSize records of each at a time, and ends at the first error.
func List(ctx context.Context, collections []*Collection, f Filter, after store.Cursor, pageSize int) iter.Seq2[*View, error] {
	return func(yield func(*View, error) bool) {
		var lists []*openList
		for _, c := range collections {
			q, match := c.plan(&f)
			if match == None {
				continue
			}
			q.Newest = true
			q.After = after
			if match == Exact {
				q.Limit = pageSize
			}
			next, stop := iter.Pull2(c.scan(ctx, q))
			defer stop()
			lists = append(lists, &openList{collection: c, next: next})
		}
		for {
			view, err := takeNewest(ctx, lists)
			if err != nil {
				yield(nil, err)
			}
			if view == nil || f.matches(&view.Item) && !yield(view, nil) {
				return
			}
		}
	}
}

// openList is one collection's part of a merged list.
type openList struct {
	collection *Collection
	next       func() (*store.Result, error, bool)
	// head is the record that has been read and not yet taken, if there is one.
	head *store.Result
}

// takeNewest returns nil when every list has ended.
func takeNewest(ctx context.Context, lists []*openList) (*View, error) {
	var newest *openList
	for _, list := range lists {
		if list.head == nil {
			head, err, _ := list.next()
			if err != nil {
				return nil, err
			}
			list.head = head
		}
		if list.head != nil && (newest == nil || isNewer(list.head, newest.head)) {
			newest = list
		}
	}
	if newest == nil {
		return nil, nil
	}
	stored := newest.head
	newest.head = nil
	return newest.collection.describe(ctx, stored)
}

func isNewer(a, b *store.Result) bool {
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) > 0
}

// ListUnindexed yields an incident's records in no useful order. It relies on no label that format 1
// lacks, so it may read every record of the kind that needs attention.
func ListUnindexed(ctx context.Context, collections []*Collection, incident *Incident) iter.Seq2[*View, error] {
	broad := incident.Filter
	broad.Attention = true
	broad.Reason = ""
	broad.Provider = ""
	return func(yield func(*View, error) bool) {
		for _, c := range collections {
			for view, err := range c.Unordered(ctx, broad) {
				belongs := err == nil && slices.Contains(view.Reasons, incident.Reason) && view.Provider == cmp.Or(incident.Provider, view.Provider)
				if (belongs || err != nil) && !yield(view, err) {
					return
				}
			}
		}
	}
}
