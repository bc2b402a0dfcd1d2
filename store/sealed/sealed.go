// Package sealed encrypts records, in any store. Bodies are compressed and
// encrypted, and the labels Merchant, Route and Caller are stored as keyed hashes.
// IDs, times and the other labels stay in the clear. Callers see neither the hashes
// nor the encryption.
package sealed

import (
	"bytes"
	"context"
	"time"

	"github.com/idem/idem/store"
)

// Store returns st with its records encrypted. The result is a [store.Database] if
// st is one.
func Store(st store.Store, keys *Keys) store.Store {
	if db, ok := st.(store.Database); ok {
		return Database(db, keys)
	}
	return &sealedStore{st, keys}
}

// Database returns db with its records encrypted.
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
	sealed, err := s.keys.seal(w)
	if err != nil {
		return store.Result{}, err
	}
	result, err := s.inner.Put(ctx, sealed)
	return s.keys.afterWrite(&w, result, err)
}

// Rewrite reads the record first, since the store compares bodies as they are sealed.
func (s *sealedStore) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	stored, err := s.inner.Get(ctx, r.Key)
	if err != nil {
		return false, err
	}
	opened := stored.Record
	if err := s.keys.open(&opened); err != nil {
		return false, err
	}
	sealed, err := s.keys.sealRecord(r)
	if err != nil || !bytes.Equal(opened.Body, was) {
		return false, err
	}
	return store.Rewrite(ctx, s.inner, sealed, stored.Body)
}

func (s *sealedStore) Kinds(ctx context.Context) ([]store.Kind, error) {
	return store.Kinds(ctx, s.inner)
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

func (s *sealedDatabase) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return s.keys.commit(ctx, s.db, &first, also)
}

func (s *sealedDatabase) Schedule(ctx context.Context) (store.Schedule, error) {
	return s.db.Schedule(ctx)
}

// Unwrap lets all wrappers of one database share a poll for due work.
func (s *sealedDatabase) Unwrap() store.Database { return s.db }

func (s *sealedDatabase) Lease(ctx context.Context, kind store.Kind, quotas []store.Quota, d time.Duration) ([]store.Record, error) {
	return s.keys.openAll(s.db.Lease(ctx, kind, quotas, d))
}

type sealedTx struct {
	store.Tx
	keys *Keys
}

func (t *sealedTx) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return t.keys.commit(ctx, t.Tx, &first, also)
}

func (t *sealedTx) Unwrap() store.Tx { return t.Tx }

type committer interface {
	Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error)
}

func (k *Keys) commit(ctx context.Context, to committer, first *store.Write, also []store.Write) (store.Result, error) {
	writes := append([]store.Write{*first}, also...)
	for i, w := range writes {
		sealed, err := k.seal(w)
		if err != nil {
			return store.Result{}, err
		}
		writes[i] = sealed
	}
	result, err := to.Commit(ctx, writes[0], writes[1:]...)
	return k.afterWrite(first, result, err)
}

// afterWrite opens the result of w. If w is in force, there is nothing to decrypt.
func (k *Keys) afterWrite(w *store.Write, result store.Result, err error) (store.Result, error) {
	if err != nil {
		return result, err
	}
	if result.Version == w.Version {
		result.Labels = w.Labels
		result.Body = w.Body
		return result, nil
	}
	err = k.open(&result.Record)
	return result, err
}
