package store

import (
	"context"
	"errors"
	"fmt"
)

// Catalog is a Store that knows which kinds it holds, so that a pass over every
// record needs no list of prefixes.
type Catalog interface {
	Store
	// Kinds returns, in order, every kind that has a record. It may also return one
	// whose records have all expired.
	Kinds(ctx context.Context) ([]Kind, error)
}

// Kinds is [Catalog.Kinds]. It returns an [errors.ErrUnsupported] if st is no Catalog.
func Kinds(ctx context.Context, st Store) ([]Kind, error) {
	if catalog, ok := st.(Catalog); ok {
		return catalog.Kinds(ctx)
	}
	return nil, fmt.Errorf("%w: the store cannot list its kinds", errors.ErrUnsupported)
}
