package payment

import (
	"context"
	"hash/maphash"
)

// orderLocks line up one process's changes to an order, which would otherwise refuse each
// other's commits. They are for speed only, and are never held while a provider is called.
type orderLocks struct {
	seed    maphash.Seed
	stripes []chan struct{}
}

func newOrderLocks() orderLocks {
	locks := orderLocks{seed: maphash.MakeSeed(), stripes: make([]chan struct{}, 4096)}
	for i := range locks.stripes {
		locks.stripes[i] = make(chan struct{}, 1)
	}
	return locks
}

func (l *orderLocks) lock(ctx context.Context, place string) (unlock func(), err error) {
	stripe := l.stripes[maphash.String(l.seed, place)%uint64(len(l.stripes))]
	select {
	case stripe <- struct{}{}:
		return func() { <-stripe }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
