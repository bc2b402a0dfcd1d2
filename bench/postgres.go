package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/test/testserver"
)

const (
	textbookPostgres = "textbook: INSERT ON CONFLICT, then UPDATE; a SELECT for a replay"
	emptyPostgres    = "idem on an empty table"
)

func postgresBenchmarks() []benchmark {
	ours := guardOn(postgresWith(0, ""))
	roomy := []string{"shared_buffers=1GB", "max_wal_size=4GB"} // as anyone with a large table has it
	versus := func(name string, clients int, workload func(apiMaker) setup, claim claimer) benchmark {
		return benchmark{
			name: name, store: "postgres", clients: clients, peerName: textbookPostgres,
			ours: workload(ours), peer: workload(textbookOn(postgresKeys, claim)),
		}
	}
	large := func(name string, rows int, expireFrom string) benchmark {
		return benchmark{
			name: name, store: "postgres", clients: 64, large: true, slow: true, peerName: emptyPostgres,
			ours: newKeys(guardOn(postgresWith(rows, expireFrom, roomy...))), peer: newKeys(guardOn(postgresWith(0, "", roomy...))),
		}
	}
	return []benchmark{
		versus("new", 64, newKeys, insertFirst), versus("replay", 64, replays, readFirst), versus("new", 1, newKeys, insertFirst),
		large("new_10m", 10_000_000, "1 day"), large("new_sweeping", 3_000_000, "-45 days"),
	}
}

// startPostgres gives each side a server of its own, with the same settings.
func startPostgres(s *fixture, settings ...string) (url string, err error) {
	server, err := testserver.StartPostgres(settings...)
	if err != nil {
		return "", err
	}
	s.cleanup(server.Close)
	return server.URL, nil
}

func postgresURL(s *fixture) (string, error) { return startPostgres(s) }

// postgresWith opens idem's store with so many finished requests in it, which
// expire one after another from the given interval on.
func postgresWith(rows int, expireFrom string, settings ...string) storeOpener {
	return func(s *fixture) (closableStore, error) {
		ctx := context.Background()
		url, err := startPostgres(s, settings...)
		if err == nil && rows > 0 {
			err = fillPostgres(ctx, url, rows, expireFrom)
			s.cleanup(func() { reportBacklog(ctx, url, rows) })
		}
		if err != nil {
			return nil, err
		}
		return pgstore.Open(ctx, url, pgstore.Config{})
	}
}

// fillPostgres adds rows that are as large as the guard's, with IDs as random.
func fillPostgres(ctx context.Context, url string, rows int, expireFrom string) error {
	st, err := pgstore.Open(ctx, url, pgstore.Config{})
	if err != nil {
		return err
	}
	conn, err := pgx.Connect(ctx, url)
	if err := errors.Join(err, st.Close()); err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range []string{
		"SET maintenance_work_mem = '1GB'",
		"ALTER TABLE idem.request_records DROP CONSTRAINT request_records_pkey", // an index is built faster than it grows
		fmt.Sprintf(`INSERT INTO idem.request_records (key, version, created, modified, expires, status, route, caller, body)
			SELECT decode(md5(i::text) || '00000000', 'hex'), i, now() - interval '1 day' + i * interval '1 ms', now(),
				now() + interval '%s' + i * interval '100 ms', 'done', 'POST /orders', 'customer', repeat('x', %d)::bytea
			FROM generate_series(1, %d) i`, expireFrom, storedBody, rows),
		"ALTER TABLE idem.request_records ADD PRIMARY KEY (key) WITH (fillfactor = 70)", // as full as random inserts leave it
		"VACUUM ANALYZE idem.request_records",
		"CHECKPOINT",
	} {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// reportBacklog shows whether a sweep made headway, and lasted through the case.
func reportBacklog(ctx context.Context, url string, rows int) {
	var left int
	conn, err := pgx.Connect(ctx, url)
	if err == nil {
		defer conn.Close(ctx)
		err = conn.QueryRow(ctx, "SELECT count(*) FROM idem.request_records WHERE expires <= now()").Scan(&left)
	}
	if err != nil {
		log.Print(err)
		return
	}
	log.Printf("  began with %d records, and ends with %d expired ones", rows, left)
}

// storedBody is the size of the guard's record of one of these requests.
const storedBody = 424

type postgresKeyTable struct{ *pgxpool.Pool }

// openTextbookPostgres returns a pool, in which pgx prepares each statement. A connection
// for each client is its fastest size: 4, 8, 16 and 32 were slower.
func openTextbookPostgres(s *fixture, schema string) (*pgxpool.Pool, error) {
	url, err := startPostgres(s)
	if err != nil {
		return nil, err
	}
	conns := min(s.clients+1, 64) // A lone client does not wait for its worker's connection.
	pool, err := pgxpool.New(context.Background(), fmt.Sprintf("%s&pool_max_conns=%d&pool_min_conns=%[2]d", url, conns))
	if err != nil {
		return nil, err
	}
	s.cleanup(pool.Close)
	_, err = pool.Exec(context.Background(), schema)
	return pool, err
}

func postgresKeys(s *fixture) (keyTable, error) {
	pool, err := openTextbookPostgres(s, `
		CREATE TABLE keys (caller text, key text, fingerprint bytea, status int NOT NULL DEFAULT 0,
			content_type text NOT NULL DEFAULT '', body bytea, expires timestamptz, PRIMARY KEY (caller, key));
		CREATE INDEX ON keys (expires)`)
	return postgresKeyTable{pool}, err
}

func (t postgresKeyTable) insert(ctx context.Context, caller, key string, fingerprint []byte) (bool, error) {
	tag, err := t.Exec(ctx, `INSERT INTO keys (caller, key, fingerprint, expires) VALUES ($1, $2, $3, now() + interval '1 day')
		ON CONFLICT DO NOTHING`, caller, key, fingerprint)
	return tag.RowsAffected() == 1, err
}

func (t postgresKeyTable) read(ctx context.Context, caller, key string) (*keyRow, error) {
	return scanKeyRow(t.QueryRow(ctx, `SELECT fingerprint, status, content_type, body FROM keys WHERE caller = $1 AND key = $2`, caller, key))
}

func (t postgresKeyTable) complete(ctx context.Context, caller, key string, row *keyRow) error {
	_, err := t.Exec(ctx, `UPDATE keys SET status = $1, content_type = $2, body = $3 WHERE caller = $4 AND key = $5`,
		row.status, row.contentType, row.body, caller, key)
	return err
}
