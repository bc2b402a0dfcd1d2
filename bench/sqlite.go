package main

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"runtime"
	"time"

	_ "github.com/ncruces/go-sqlite3/driver"

	"github.com/idem/idem/store/sqlitestore"
)

const textbookSQLite = "textbook: two synced transactions; a SELECT for a replay"

func sqliteBenchmarks() []benchmark {
	const million = 1_000_000
	ours := guardOn(openSQLite)
	versus := func(name string, clients int, workload func(apiMaker) setup, claim claimer) benchmark {
		return benchmark{
			name: name, store: "sqlite", clients: clients, peerName: textbookSQLite,
			ours: workload(ours), peer: workload(textbookOn(sqliteKeys(0), claim)),
		}
	}
	return []benchmark{
		versus("new", 64, newKeys, insertFirst), versus("replay", 64, replays, readFirst), versus("new", 1, newKeys, insertFirst),
		{
			name: "new_1m", store: "sqlite", clients: 64, large: true, slow: true, peerName: textbookSQLite,
			ours: newKeys(filled(million, ours)), peer: newKeys(textbookOn(sqliteKeys(million), insertFirst)),
		},
	}
}

func openSQLite(s *fixture) (closableStore, error) {
	return sqlitestore.Open(context.Background(), filepath.Join(s.dir, "idem.db"))
}

func sqliteURL(s *fixture) (string, error) { return "sqlite:" + filepath.Join(s.dir, "idem.db"), nil }

// openTextbookSQLite has idem's driver and durability. One connection is its
// fastest pool for writes, since more only contend for the file's lock.
func openTextbookSQLite(s *fixture, schema string) (*sql.DB, error) {
	db, err := sql.Open("sqlite3", "file:"+filepath.Join(s.dir, "textbook.db")+
		"?_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	s.cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	_, err = db.Exec(schema)
	return db, err
}

type sqliteKeyTable struct{ inserting, reading, updating *sql.Stmt }

// sqliteKeys opens the textbook table with so many finished requests in it.
func sqliteKeys(rows int) func(*fixture) (keyTable, error) {
	return func(s *fixture) (keyTable, error) {
		db, err := openTextbookSQLite(s, `
			CREATE TABLE keys (caller TEXT, key TEXT, fingerprint BLOB, status INTEGER NOT NULL DEFAULT 0,
				content_type TEXT NOT NULL DEFAULT '', body BLOB, expires INTEGER, PRIMARY KEY (caller, key));
			CREATE INDEX by_expires ON keys (expires)`)
		if err != nil {
			return nil, err
		}
		readers, err := openTextbookSQLite(s, "")
		if err != nil {
			return nil, err
		}
		readers.SetMaxOpenConns(runtime.GOMAXPROCS(0))
		readers.SetMaxIdleConns(runtime.GOMAXPROCS(0))
		_, fillErr := db.Exec(`
			WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i < ?1)
			INSERT INTO keys SELECT ?2, lower(hex(randomblob(18))), randomblob(32), 201, 'application/json', ?3, unixepoch() FROM n WHERE i > 0`,
			rows, caller, responseBody)
		insert, insertErr := db.Prepare(`INSERT INTO keys (caller, key, fingerprint, expires) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`)
		read, readErr := readers.Prepare(`SELECT fingerprint, status, content_type, body FROM keys WHERE caller = ? AND key = ?`)
		update, updateErr := db.Prepare(`UPDATE keys SET status = ?, content_type = ?, body = ? WHERE caller = ? AND key = ?`)
		return sqliteKeyTable{insert, read, update}, errors.Join(fillErr, insertErr, readErr, updateErr)
	}
}

func (t sqliteKeyTable) insert(_ context.Context, caller, key string, fingerprint []byte) (bool, error) {
	result, err := t.inserting.Exec(caller, key, fingerprint, time.Now().Add(24*time.Hour).Unix())
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted == 1, err
}

func (t sqliteKeyTable) read(_ context.Context, caller, key string) (*keyRow, error) {
	return scanKeyRow(t.reading.QueryRow(caller, key))
}

func (t sqliteKeyTable) complete(_ context.Context, caller, key string, row *keyRow) error {
	_, err := t.updating.Exec(row.status, row.contentType, row.body, caller, key)
	return err
}
