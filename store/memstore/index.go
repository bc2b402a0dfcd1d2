package memstore

import (
	"slices"
	"sync"

	"github.com/idem/idem/store"
)

// index finds the records that have a Reference or a ProviderID without a look at any other.
type index struct {
	mu sync.RWMutex
	// ids has the sorted IDs of the records with each label.
	ids map[indexKey][]string
}

// indexKey has one of its two labels set.
type indexKey struct {
	kind                  store.Kind
	reference, providerID string
}

// indexKeyFor returns the key under which all of q's records are, if there is one.
func indexKeyFor(q *store.Query) (key indexKey, ok bool) {
	if q.Reference != "" {
		return indexKey{kind: q.Kind, reference: q.Reference}, true
	}
	return indexKey{kind: q.Kind, providerID: q.ProviderID}, q.ProviderID != ""
}

// relabel follows a change of a record's labels. Nil labels are none.
func (x *index) relabel(key store.Key, before, after *store.Labels) {
	var from, to store.Labels
	if before != nil {
		from = *before
	}
	if after != nil {
		to = *after
	}
	x.move(key.ID, indexKey{kind: key.Kind, reference: from.Reference}, indexKey{kind: key.Kind, reference: to.Reference})
	x.move(key.ID, indexKey{kind: key.Kind, providerID: from.ProviderID}, indexKey{kind: key.Kind, providerID: to.ProviderID})
}

func (x *index) move(id string, from, to indexKey) {
	if from == to {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if i, found := slices.BinarySearch(x.ids[from], id); found {
		x.ids[from] = slices.Delete(x.ids[from], i, i+1)
		if len(x.ids[from]) == 0 {
			delete(x.ids, from)
		}
	}
	if to.reference != "" || to.providerID != "" {
		i, _ := slices.BinarySearch(x.ids[to], id)
		x.ids[to] = slices.Insert(x.ids[to], i, id)
	}
}

// next returns the least ID under key that is above after, or "" if there is none.
func (x *index) next(key indexKey, after string) string {
	x.mu.RLock()
	defer x.mu.RUnlock()
	ids := x.ids[key]
	i, found := slices.BinarySearch(ids, after)
	if found {
		i++
	}
	if i == len(ids) {
		return ""
	}
	return ids[i]
}
