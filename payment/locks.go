package payment

import (
	"context"
	"sync"
)

// orderLocks line up one process's changes to an order, which would otherwise refuse each
// other's commits. They are for speed only, and are never held while a provider is called.
type orderLocks struct {
	mu    sync.Mutex
	locks map[string]*orderLock
}

type orderLock struct {
	held chan struct{}
	// users counts the holder and the waiters, so that the last can remove the lock.
	users int
}

func (l *orderLocks) lock(ctx context.Context, order string) (unlock func(), err error) {
	lock := l.join(order)
	select {
	case lock.held <- struct{}{}:
		return func() {
			<-lock.held
			l.leave(order, lock)
		}, nil
	case <-ctx.Done():
		l.leave(order, lock)
		return nil, context.Cause(ctx)
	}
}

func (l *orderLocks) join(order string) *orderLock {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.locks == nil {
		l.locks = map[string]*orderLock{}
	}
	lock := l.locks[order]
	if lock == nil {
		lock = &orderLock{held: make(chan struct{}, 1)}
		l.locks[order] = lock
	}
	lock.users++
	return lock
}

func (l *orderLocks) leave(order string, lock *orderLock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lock.users--
	if lock.users == 0 {
		delete(l.locks, order)
	}
}
