package pgstore

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// rewriteSQL is a format like [createSQL].
const rewriteSQL = "UPDATE %s SET (" + contentColumns + ") = (" + contentParams + ")" +
	" WHERE (%s) = (%s) AND version = $13 AND coalesce(body, '') = coalesce($14::bytea, '') AND " + unexpired + " RETURNING version"

// Rewrite implements [store.Rewriter].
func (s *Store) Rewrite(ctx context.Context, r store.Record, was []byte) (bool, error) {
	return s.rewrites.Rewrite(ctx, r, was)
}

// rewrite is the [batch.Apply] of Rewrite. It keeps off the connections that requests wait for.
func (s *Store) rewrite(calls []*batch.Call) error {
	return s.background.retry(len(calls), func(ctx context.Context, conn *pgx.Conn) error {
		queries := make([]query, len(calls))
		for i, c := range calls {
			c.Result = store.Result{}
			table, key := s.locate(c.First.Key)
			args := append(contentArgs(&c.First), int64(c.First.Version), c.Was)
			queries[i] = query{sql: table.rewrite, args: append(args, key...), read: scanInto(&c.Result.Version), prepare: true}
		}
		return s.uncancelled(ctx, conn, func() error { return transact(ctx, conn, queries...) })
	})
}
