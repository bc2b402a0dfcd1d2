package sealed

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

const (
	// resealers work at once, so that their writes share syncs.
	resealers = 64
	// resealTries is how often a record is tried that changes while it is resealed.
	resealTries = 10
)

// guardKinds are all that idem keeps in a store that is no [store.Database].
var guardKinds = []store.Kind{store.KindRequest, "call", "observed", "token", "effects", "backfill", "signout", "traffic", "bulk", "incidents"}

// Tally is what [Reseal] did.
type Tally struct {
	Resealed int64 `json:"resealed"`
	// Unfinished records could not be rewritten yet, and still need an old key. Either an
	// instance keeps writing them with that key, or the store is no [store.Rewriter].
	Unfinished int64 `json:"unfinished"`
	// Unreadable records were left too: they are damaged, or need a key that is not given.
	Unreadable int64 `json:"unreadable"`
}

// Reseal encrypts with the newest key every record in the store that is under an
// older key or in the clear, and hashes its labels anew. If the newest is [None], it
// decrypts them. It is safe beside running servers that have the newest key, and
// disturbs no work under way.
//
// It covers every kind and every prefix. Name kinds only if you keep records of your
// own in a store that is no [store.Catalog].
func Reseal(ctx context.Context, st store.Store, keys *Keys, kinds ...store.Kind) (Tally, error) {
	st = unsealed(st)
	kinds, err := allKinds(ctx, st, kinds)
	if err != nil {
		return Tally{}, err
	}
	pass := resealing{store: st, keys: keys}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(resealers)
	listErr := each(ctx, st, kinds, func(r store.Record) {
		// An empty body may be all that a listing has of a record that cannot be read.
		if len(r.Body) == 0 || !keys.current(&r) {
			group.Go(func() error { return pass.reseal(ctx, r.Key) })
		}
	})
	err = cmp.Or(group.Wait(), listErr)
	return Tally{Resealed: pass.resealed.Load(), Unfinished: pass.unfinished.Load(), Unreadable: pass.unreadable.Load()}, err
}

// unsealed returns the store that st wraps, if st is from this package. Through st,
// every record would look as if it were in the clear.
func unsealed(st store.Store) store.Store {
	switch wrapper := st.(type) {
	case *sealedStore:
		return wrapper.inner
	case *sealedDatabase:
		return wrapper.inner
	}
	return st
}

func allKinds(ctx context.Context, st store.Store, named []store.Kind) ([]store.Kind, error) {
	kinds, err := store.Kinds(ctx, st)
	if errors.Is(err, errors.ErrUnsupported) {
		return slices.Compact(slices.Sorted(slices.Values(slices.Concat(guardKinds, named)))), nil
	}
	return kinds, err
}

func each(ctx context.Context, st store.Store, kinds []store.Kind, visit func(store.Record)) error {
	for _, kind := range kinds {
		for record, err := range store.All(ctx, st, store.Query{Kind: kind}) {
			if err != nil {
				return err
			}
			visit(record)
		}
	}
	return nil
}

// resealing is one run of [Reseal].
type resealing struct {
	store                            store.Store
	keys                             *Keys
	resealed, unfinished, unreadable atomic.Int64
}

// reseal brings one record under the newest key, and counts the outcome.
func (p *resealing) reseal(ctx context.Context, key store.Key) error {
	for range resealTries {
		done, err := p.try(ctx, key)
		if errors.Is(err, errors.ErrUnsupported) {
			break
		}
		if errors.Is(err, store.ErrUnreadable) {
			p.unreadable.Add(1)
			return nil
		}
		if done || err != nil {
			return err
		}
	}
	p.unfinished.Add(1)
	return nil
}

// try reports whether the record no longer needs an old key.
func (p *resealing) try(ctx context.Context, key store.Key) (done bool, err error) {
	stored, err := p.store.Get(ctx, key)
	if err != nil {
		return false, err
	}
	if !stored.Found() || p.keys.current(&stored.Record) {
		return true, nil
	}
	opened := stored.Record
	if err := p.keys.open(&opened); err != nil {
		return false, err
	}
	sealed, err := p.keys.sealRecord(opened)
	if err != nil {
		return false, err
	}
	done, err = store.Rewrite(ctx, p.store, sealed, stored.Body)
	if done {
		p.resealed.Add(1)
	}
	return done, err
}
