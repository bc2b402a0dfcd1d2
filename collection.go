package idem

import (
	"context"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/operator"
)

// Collections makes the guard an admin.Source.
func (g *Guard) Collections() []*operator.Collection {
	if g == nil {
		return nil
	}
	resolve := func(ctx context.Context, id string, r Resolution) error {
		_, err := g.Resolve(ctx, id, r)
		return err
	}
	return []*operator.Collection{claim.NewCollection(g.manager.Store, resolve)}
}
