package store

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Transactor is a Store that can share a transaction with a handler, so that the
// handler's own rows and its completion commit together or not at all.
type Transactor interface {
	Store
	// Begin opens a transaction. It ends by itself if it is left idle past the
	// deadline, so that a frozen process does not hold its locks for good.
	Begin(ctx context.Context, deadline time.Time) (Tx, error)
}

// Tx is an open transaction. One call of Commit or Rollback ends it.
type Tx interface {
	// Commit is [Database.Commit] inside the transaction. If first is applied, all
	// of the transaction commits; if not, all of it is rolled back.
	//
	// After an error it may or may not have committed. [ErrAborted] says that it
	// did not.
	Commit(ctx context.Context, first Write, also ...Write) (Result, error)
	Rollback(ctx context.Context)
}

var (
	// ErrAborted means that one of the handler's own statements had failed, or that
	// it asked for a rollback.
	ErrAborted = errors.New("the transaction was aborted")

	// ErrNoSession means that a context belongs to no handler that idem runs.
	ErrNoSession = errors.New("no transaction can begin here: the request is not guarded, " +
		"its handler has returned, or the context does not come from the handler's")

	// ErrNoTransactions means that the handler's store is not a [Transactor].
	ErrNoTransactions = errors.New("this store shares no transactions with handlers: only PostgreSQL does")
)

// Session is one run of a handler, which may ask for a transaction. Whoever runs
// the handler puts it in the context, and ends it.
type Session struct {
	Store Store
	// Deadline is the handler's.
	Deadline time.Time

	mu    sync.Mutex
	tx    Tx
	begun bool
	ended bool
}

// SessionKey is the key of a context's *Session.
type SessionKey struct{}

// TxFrom returns the transaction of the handler that ctx belongs to, and begins it
// on the first call. A store's own package gives it its real type.
func TxFrom(ctx context.Context) (Tx, error) {
	s, ok := ctx.Value(SessionKey{}).(*Session)
	if !ok {
		return nil, ErrNoSession
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	transactor, ok := s.Store.(Transactor)
	switch {
	case s.ended:
		return nil, ErrNoSession
	case !ok:
		return nil, ErrNoTransactions
	case s.tx == nil:
		tx, err := transactor.Begin(ctx, s.Deadline)
		if err != nil {
			return nil, err
		}
		s.tx = tx
		s.begun = true
	}
	// A store that wraps another wraps its transactions too.
	tx := s.tx
	for {
		wrapper, ok := tx.(interface{ Unwrap() Tx })
		if !ok {
			return tx, nil
		}
		tx = wrapper.Unwrap()
	}
}

// Begun reports whether the handler has begun a transaction, which may have ended since.
func (s *Session) Begun() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.begun
}

// End returns the transaction for the caller to end, or nil if none was begun.
func (s *Session) End() Tx {
	s.mu.Lock()
	defer s.mu.Unlock()
	tx := s.tx
	s.tx = nil
	s.ended = true
	return tx
}
