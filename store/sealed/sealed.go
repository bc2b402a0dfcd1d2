// Package sealed encrypts the bodies of records, in any store. Their IDs, labels
// and times stay in the clear, because the store finds records by them.
package sealed

import (
	"context"
	"time"

	"github.com/idem/idem/store"
)

// Store returns st with its bodies encrypted. The result is a [store.Database] if
// st is one.
func Store(st store.Store, keys *Keys) store.Store {
	if db, ok := st.(store.Database); ok {
		return Database(db, keys)
	}
	return &sealedStore{st, keys}
}

// Database returns db with its bodies encrypted.
func Database(db store.Database, keys *Keys) store.Database {
	return &sealedDatabase{sealedStore{db, keys}, db}
}

type sealedStore struct {
	inner store.Store
	keys  *Keys
}

func (s *sealedStore) Get(ctx context.Context, key store.Key) (store.Result, error) {
	result, err := s.inner.Get(ctx, key)
	if err == nil {
		err = s.keys.open(&result.Record)
	}
	return result, err
}

func (s *sealedStore) GetAll(ctx context.Context, first store.Key, more ...store.Key) ([]store.Result, error) {
	results, err := store.GetAll(ctx, s.inner, first, more...)
	for i := 0; i < len(results) && err == nil; i++ {
		err = s.keys.open(&results[i].Record)
	}
	return results, err
}

func (s *sealedStore) Put(ctx context.Context, w store.Write) (store.Result, error) {
	result, err := s.inner.Put(ctx, s.keys.seal(w))
	return s.keys.afterWrite(&w, result, err)
}

func (s *sealedStore) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	return s.keys.openAll(s.inner.List(ctx, q))
}

func (s *sealedStore) Begin(ctx context.Context, deadline time.Time) (store.Tx, error) {
	transactor, ok := s.inner.(store.Transactor)
	if !ok {
		return nil, store.ErrNoTransactions
	}
	tx, err := transactor.Begin(ctx, deadline)
	if err != nil {
		return nil, err
	}
	return &sealedTx{tx, s.keys}, nil
}

type sealedDatabase struct {
	sealedStore
	db store.Database
}

func (s *sealedDatabase) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return s.keys.commit(ctx, s.db, &head, also)
}

func (s *sealedDatabase) Lease(ctx context.Context, kind store.Kind, n int, d time.Duration) ([]store.Record, error) {
	return s.keys.openAll(s.db.Lease(ctx, kind, n, d))
}

type sealedTx struct {
	store.Tx
	keys *Keys
}

func (t *sealedTx) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	return t.keys.commit(ctx, t.Tx, &head, also)
}

func (t *sealedTx) Unwrap() store.Tx { return t.Tx }

type committer interface {
	Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error)
}

func (k *Keys) commit(ctx context.Context, to committer, head *store.Write, also []store.Write) (store.Result, error) {
	sealed := make([]store.Write, len(also))
	for i := range also {
		sealed[i] = k.seal(also[i])
	}
	result, err := to.Commit(ctx, k.seal(*head), sealed...)
	return k.afterWrite(head, result, err)
}

func (k *Keys) afterWrite(w *store.Write, result store.Result, err error) (store.Result, error) {
	switch {
	case err != nil:
	case result.Version == w.Version:
		result.Body = w.Body
	default:
		err = k.open(&result.Record)
	}
	return result, err
}

// openAll leaves a body sealed if it does not open, so that its reader reports
// that one record and still gets the others.
func (k *Keys) openAll(records []store.Record, err error) ([]store.Record, error) {
	for i := range records {
		_ = k.open(&records[i])
	}
	return records, err
}
