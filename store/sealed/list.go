package sealed

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/idem/idem/store"
)

// examplesAtOnce is how many records one read fetches for their routes.
const examplesAtOnce = 64

// List asks for each form that the query's labels may have in the store, so that it
// finds every record while keys are being changed.
func (s *sealedStore) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	if err := q.Validate(); err != nil {
		return nil, err
	}
	forms := s.keys.storedForms(q.Labels)
	if len(forms) == 1 {
		return s.keys.openAll(s.inner.List(ctx, q))
	}
	var page []store.Record
	// The first form is asked for again, as a record that is resealed meanwhile moves to it.
	for _, form := range append(forms, forms[0]) {
		more, err := s.listForm(ctx, q, form, page)
		if err != nil {
			return nil, err
		}
		page = merge(&q, page, more)
	}
	return s.keys.openAll(page, nil)
}

// listForm lists the records that have one form of the labels and could get into page.
func (s *sealedStore) listForm(ctx context.Context, q store.Query, form store.Labels, page []store.Record) ([]store.Record, error) {
	q.Labels = form
	// Without this bound, a form that no record has would be sought through all time.
	if q.Newest && len(page) == q.Limit {
		q.Since = page[len(page)-1].Created
	}
	return s.inner.List(ctx, q)
}

// merge returns the first page of two, with the later reading of a record that both have.
func merge(q *store.Query, earlier, later []store.Record) []store.Record {
	byID := make(map[string]store.Record, len(earlier)+len(later))
	for _, record := range slices.Concat(earlier, later) {
		byID[record.ID] = record
	}
	return q.Page(slices.Collect(maps.Values(byID)))
}

// Count adds up the records of each form, under the routes that were written.
func (s *sealedStore) Count(ctx context.Context, q store.Query) ([]store.Tally, error) {
	q = q.Unpaged()
	if err := q.Validate(); err != nil {
		return nil, err
	}
	var sum store.Tallies
	for _, form := range s.keys.storedForms(q.Labels) {
		q.Labels = form
		tallies, err := store.Count(ctx, s.inner, q)
		if err != nil {
			return nil, err
		}
		if err := s.openRoutes(ctx, q.Kind, tallies); err != nil {
			return nil, err
		}
		for _, tally := range tallies {
			sum.Add(tally)
		}
	}
	return sum.Sorted(), nil
}

// openRoutes reads each hashed route from one record that has it. The hash stays
// if that record has gone or does not open.
func (s *sealedStore) openRoutes(ctx context.Context, kind store.Kind, tallies []store.Tally) error {
	var hashed []*store.Tally
	for i := range tallies {
		if strings.HasPrefix(tallies[i].Route, hashMark) {
			hashed = append(hashed, &tallies[i])
		}
	}
	for chunk := range slices.Chunk(hashed, examplesAtOnce) {
		keys := make([]store.Key, len(chunk))
		for i, tally := range chunk {
			keys[i] = store.Key{Kind: kind, ID: tally.FirstID}
		}
		examples, err := store.GetAll(ctx, s.inner, keys[0], keys[1:]...)
		if err != nil {
			return err
		}
		for i := range examples {
			example := &examples[i]
			if example.Found() && s.keys.open(&example.Record) == nil {
				chunk[i].Route = example.Route
			}
		}
	}
	return nil
}

// openAll leaves a record sealed if it does not open, so that its reader reports
// that one record and still gets the others.
func (k *Keys) openAll(records []store.Record, err error) ([]store.Record, error) {
	for i := range records {
		_ = k.open(&records[i])
	}
	return records, err
}
