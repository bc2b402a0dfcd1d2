package main

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// batchedKeyTable is the textbook's own table, with concurrent writes sent together.
// It has no lease, no fence, no index of running requests, and no replay.
type batchedKeyTable struct {
	postgresKeyTable
	queue chan keyWrite
}

type keyWrite struct {
	key     string
	isClaim bool
	// value is a claim's fingerprint, or else the response.
	value []byte
	done  chan error
}

func batchedKeys(s *fixture) (keyTable, error) {
	table, err := openPostgresKeys(s, 2, "enable_seqscan=off", "plan_cache_mode=force_generic_plan", "jit=off")
	if err != nil {
		return nil, err
	}
	t := batchedKeyTable{table, make(chan keyWrite, s.clients)}
	var writers sync.WaitGroup
	var gathering sync.Mutex
	for range 2 { // as idem has; one and three were no faster
		writers.Go(func() {
			for t.writeBatch(&gathering) {
				runtime.Gosched()
			}
		})
	}
	s.cleanup(func() { close(t.queue); writers.Wait() })
	return t, nil
}

func (t batchedKeyTable) writeBatch(gathering *sync.Mutex) (more bool) {
	gathering.Lock()
	first, more := <-t.queue
	writes := []keyWrite{first}
	for len(t.queue) > 0 {
		writes = append(writes, <-t.queue)
	}
	gathering.Unlock()
	if !more {
		return false
	}

	keys, values := map[bool][]string{}, map[bool][][]byte{}
	for _, w := range writes {
		keys[w.isClaim], values[w.isClaim] = append(keys[w.isClaim], w.key), append(values[w.isClaim], w.value)
	}
	var batch pgx.Batch
	for isClaim, statement := range map[bool]string{
		true: `INSERT INTO keys (caller, key, fingerprint, expires)
			SELECT $1, k, v, now() + interval '1 day' FROM unnest($2::text[], $3::bytea[]) w (k, v) ON CONFLICT DO NOTHING`,
		false: `UPDATE keys SET status = 201, content_type = 'application/json', body = v FROM unnest($2::text[], $3::bytea[]) w (k, v)
			WHERE ctid = (SELECT ctid FROM keys WHERE caller = $1 AND key = k)`,
	} {
		if n := int64(len(keys[isClaim])); n > 0 {
			batch.Queue(statement, caller, keys[isClaim], values[isClaim]).Exec(func(tag pgconn.CommandTag) error {
				if tag.RowsAffected() != n {
					return errors.New("a row was not written")
				}
				return nil
			})
		}
	}
	err := t.SendBatch(context.Background(), &batch).Close()
	for _, w := range writes {
		w.done <- err
	}
	return true
}

func (t batchedKeyTable) write(w keyWrite) error {
	w.done = make(chan error, 1)
	t.queue <- w
	return <-w.done
}

func (t batchedKeyTable) claim(_ context.Context, _, key string, fingerprint []byte) (*keyRow, error) {
	return nil, t.write(keyWrite{key: key, isClaim: true, value: fingerprint})
}

func (t batchedKeyTable) complete(_ context.Context, _, key string, row *keyRow) error {
	return t.write(keyWrite{key: key, value: row.body})
}
