package claim

import (
	"context"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// forget erases the response of a finished request, which then gets [Gone]. Its fingerprints stay, so
// it never runs again, and it expires when it would have.
func forget(ctx context.Context, st store.Store, stored *store.Result, action operator.Action) error {
	var r record
	if err := r.decode(&stored.Record); err != nil {
		return err
	}
	if err := r.addAction(storedAction{At: stored.Now.UTC(), By: action.By, As: operator.Forgotten, Reason: action.Reason}); err != nil {
		return err
	}
	r.phase = Unreplayable
	r.response = Response{}
	if stored.Kind == CallKind {
		r.response.Header = CallHeader(stored.Status, nil)
	}
	_, err := replace(ctx, st, stored, &r, Policy{TTL: max(stored.Expires.Sub(stored.Now), 1)})
	return err
}
