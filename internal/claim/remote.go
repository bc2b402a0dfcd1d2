package claim

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/store"
)

// EffectsKind is the kind of the records that list, for one origin, the orders that were paid from
// outside the guard's process. Like the payments that they name, they never expire.
const EffectsKind store.Kind = "effects"

// clockSlack allows for a store whose clock steps back, as in a failover.
const clockSlack = time.Minute

// effectsKey hashes the origin, because whoever knows an origin can derive its keys.
func effectsKey(origin string) store.Key {
	digest := sha256.Sum256([]byte(origin))
	return store.Key{Kind: EffectsKind, ID: hex.EncodeToString(digest[:])}
}

// Remote returns the present run of the request with this origin, for a process that serves that
// request's calls but does not hold its claim.
func Remote(st store.Store, origin string) effect.Run { return remoteRun{st, origin} }

type remoteRun struct {
	store  store.Store
	origin string
}

// Record implements [effect.Run].
func (r remoteRun) Record(ctx context.Context, name string) error {
	var refusal error
	err := updateRemoteOrders(ctx, r.store, r.origin, time.Time{}, func(orders *effect.Orders) { _, refusal = orders.Add(name) })
	if err != nil {
		return fmt.Errorf("nothing was sent, because the store failed: %w", err)
	}
	return refusal
}

// beginRemoteRun binds the run that is about to start to the orders of earlier ones. A first run is
// bound to none.
func beginRemoteRun(ctx context.Context, st store.Store, origin string, firstSeen time.Time, repeat bool) error {
	return updateRemoteOrders(ctx, st, origin, firstSeen, func(orders *effect.Orders) {
		if !repeat {
			orders.Recorded = nil
		}
		orders.BeginRun()
	})
}

func readRemoteOrders(ctx context.Context, st store.Store, origin string, firstSeen time.Time) (effect.Orders, error) {
	stored, err := st.Get(ctx, effectsKey(origin))
	if err != nil || isFromExpiredRequest(&stored, firstSeen) {
		return effect.Orders{}, err
	}
	return decodeOrders(&stored)
}

// isFromExpiredRequest reports whether the record was last written for an earlier request that had
// the same key, and so the same origin.
func isFromExpiredRequest(stored *store.Result, firstSeen time.Time) bool {
	return stored.Updated.Add(clockSlack).Before(firstSeen)
}

func decodeOrders(stored *store.Result) (orders effect.Orders, err error) {
	if stored.Found() && json.Unmarshal(stored.Body, &orders) != nil {
		return orders, fmt.Errorf("%w: %s is damaged or encrypted", store.ErrUnreadable, stored.Key)
	}
	return orders, nil
}

// updateRemoteOrders stores what change makes of an origin's orders, if that is anything new.
func updateRemoteOrders(ctx context.Context, st store.Store, origin string, firstSeen time.Time, change func(*effect.Orders)) error {
	key := effectsKey(origin)
	stored, err := st.Get(ctx, key)
	for err == nil {
		var before, after effect.Orders
		before, err = decodeOrders(&stored)
		if err != nil {
			return err
		}
		if !isFromExpiredRequest(&stored, firstSeen) {
			after = effect.Orders{Recorded: slices.Clone(before.Recorded), Owed: slices.Clone(before.Owed), Refused: before.Refused}
		}
		change(&after)
		if reflect.DeepEqual(before, after) {
			return nil
		}
		w := store.Write{Key: key, Expect: stored.Version, Version: store.NewVersion(), Created: stored.Created}
		if !stored.Found() {
			w.Created = stored.Now
		}
		w.Body, err = json.Marshal(after)
		if err != nil {
			return err
		}
		stored, err = st.Put(ctx, w)
		if err == nil && stored.Version == w.Version {
			return nil
		}
	}
	return err
}
