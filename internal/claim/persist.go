package claim

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/idem/idem/store"
)

// pendingOverhead is charged to the budget for each write that waits for the
// store, so that a long outage sheds new work before memory runs out.
const pendingOverhead = 16 << 10

// later runs task in the background, with size bytes held of the budget.
func (k *Keeper) later(size int, task func()) {
	share := k.Budget.Share()
	share.Overdraw(size + pendingOverhead)
	go func() {
		defer share.Release()
		task()
	}()
}

// persist repeats w until the store answers.
func (k *Keeper) persist(w store.Write) (store.Result, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 20*time.Millisecond, 500*time.Millisecond

	return backoff.Retry(context.Background(), func() (store.Result, error) {
		result, err := k.Store.Put(context.Background(), w)
		if err != nil && (errors.Is(err, store.ErrInvalid) || errors.Is(err, store.ErrClosed) || k.abandoned.Load()) {
			k.Logger.Error("gave up a write; the request will be listed as unknown", "id", w.Key.String(), "error", err)
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
}

// retract takes back a claim whose write got no answer. Nothing ran under it,
// so if it did arrive it must not be left to become an unknown.
func (k *Keeper) retract(policy *Policy, claimed record, claim store.Write) {
	claimed.end(&Ending{Phase: Vacant})
	k.later(len(claim.Body), func() {
		// Taking the claim's place also refuses it, should it be on its way still.
		undo := policy.write(claim.Key, &claimed, claim.Expect, store.NewVersion())
		if stored, err := k.persist(undo); err == nil && stored.Version == claim.Version {
			undo.Expect = claim.Version
			_, _ = k.persist(undo) // it logs its own failure
		}
	})
}
