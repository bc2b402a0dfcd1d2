package sealed

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
)

// resealers work at once, so that their writes share syncs.
const resealers = 64

// Tally is what [Reseal] did.
type Tally struct {
	Resealed int64 `json:"resealed"`
	// Unfinished records were left as they are, and may still need an old key.
	Unfinished int64 `json:"unfinished"`
	// Unreadable records were left too: they are damaged, or need a key that is not given.
	Unreadable int64 `json:"unreadable"`
}

// Reseal encrypts with the newest key every record of the kinds that is under an
// older key or in the clear. If the newest is [None], it decrypts them. It takes the
// plain store, and is safe beside running servers that have the newest key.
//
// It leaves a record that has a due time, since rewriting it could undo the
// renewal of a lease. Such a record is rewritten when its work ends.
func Reseal(ctx context.Context, st store.Store, keys *Keys, kinds ...store.Kind) (Tally, error) {
	var resealed, unfinished, unreadable atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(resealers)
	listErr := each(ctx, st, kinds, func(r store.Record) {
		switch {
		case keys.current(&r):
		case !r.Due.IsZero():
			unfinished.Add(1)
		default:
			group.Go(func() error {
				switch err := keys.reseal(ctx, st, r.Key); {
				case errors.Is(err, store.ErrUnreadable):
					unreadable.Add(1)
				case err != nil:
					return err
				default:
					resealed.Add(1)
				}
				return nil
			})
		}
	})
	err := cmp.Or(group.Wait(), listErr)
	return Tally{Resealed: resealed.Load(), Unfinished: unfinished.Load(), Unreadable: unreadable.Load()}, err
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

// reseal keeps the version, as nothing that anyone has read changes. It reads
// the record again for the store's time, so that the expiry stays too.
func (k *Keys) reseal(ctx context.Context, st store.Store, key store.Key) error {
	stored, err := st.Get(ctx, key)
	if err != nil || !stored.Found() || !stored.Due.IsZero() {
		return err
	}
	if err := k.open(&stored.Record); err != nil {
		return err
	}
	w := store.Write{Key: key, Labels: stored.Labels, Expect: stored.Version, Version: stored.Version, Body: stored.Body}
	if !stored.Expires.IsZero() {
		w.TTL = stored.Expires.Sub(stored.Now)
	}
	_, err = st.Put(ctx, k.seal(w))
	return err
}
