package store

import "context"

// Gatherer is a Store that can read several records in one round trip.
type Gatherer interface {
	Store
	// GetAll is Get for each key. It reads none before the first. No key may appear twice.
	GetAll(ctx context.Context, first Key, more ...Key) ([]Result, error)
}

// GetAll is [Gatherer.GetAll] for any store.
func GetAll(ctx context.Context, st Store, first Key, more ...Key) ([]Result, error) {
	if gatherer, ok := st.(Gatherer); ok {
		return gatherer.GetAll(ctx, first, more...)
	}
	results := make([]Result, 0, 1+len(more))
	for _, key := range append([]Key{first}, more...) {
		result, err := st.Get(ctx, key)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}
