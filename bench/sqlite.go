package main

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"time"

	_ "github.com/ncruces/go-sqlite3/driver"

	"github.com/idem/idem/store/sqlitestore"
)

const textbookSQLite = "textbook: two synced transactions"

func sqliteBenchmarks() []benchmark {
	const million = 1_000_000
	ours, peer := guardOn(openSQLite), textbookOn(sqliteKeys(0))
	return append(guardBenchmarks("sqlite", ours, textbookSQLite, peer),
		benchmark{name: "new", store: "sqlite", clients: 1, peerName: textbookSQLite, ours: newKeys(ours), peer: newKeys(peer)},
		benchmark{
			name: "new_1m", store: "sqlite", clients: 64, large: true, slow: true, peerName: textbookSQLite,
			ours: newKeys(filled(million, ours)), peer: newKeys(textbookOn(sqliteKeys(million))),
		})
}

func openSQLite(s *fixture) (closableStore, error) {
	return sqlitestore.Open(context.Background(), filepath.Join(s.dir, "idem.db"))
}

func sqliteURL(s *fixture) (string, error) { return "sqlite:" + filepath.Join(s.dir, "idem.db"), nil }

// openTextbookSQLite has idem's driver and durability. One connection is its
// fastest pool, since more only contend for the file's lock.
func openTextbookSQLite(s *fixture, schema string) (*sql.DB, error) {
	db, err := sql.Open("sqlite3", "file:"+filepath.Join(s.dir, "textbook.db")+
		"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	s.cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	_, err = db.Exec(schema)
	return db, err
}

type sqliteKeyTable struct{ insert, read, update *sql.Stmt }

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
		_, fillErr := db.Exec(`
			WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i+1 FROM n WHERE i < ?1)
			INSERT INTO keys SELECT ?2, lower(hex(randomblob(18))), randomblob(32), 201, 'application/json', ?3, unixepoch() FROM n WHERE i > 0`,
			rows, caller, responseBody)
		insert, insertErr := db.Prepare(`INSERT INTO keys (caller, key, fingerprint, expires) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`)
		read, readErr := db.Prepare(`SELECT fingerprint, status, content_type, body FROM keys WHERE caller = ? AND key = ?`)
		update, updateErr := db.Prepare(`UPDATE keys SET status = ?, content_type = ?, body = ? WHERE caller = ? AND key = ?`)
		return sqliteKeyTable{insert, read, update}, errors.Join(fillErr, insertErr, readErr, updateErr)
	}
}

func (t sqliteKeyTable) claim(_ context.Context, caller, key string, fingerprint []byte) (*keyRow, error) {
	result, err := t.insert.Exec(caller, key, fingerprint, time.Now().Add(24*time.Hour).Unix())
	if err != nil {
		return nil, err
	}
	if inserted, err := result.RowsAffected(); inserted == 1 || err != nil {
		return nil, err
	}
	var row keyRow
	return &row, t.read.QueryRow(caller, key).Scan(&row.fingerprint, &row.status, &row.contentType, &row.body)
}

func (t sqliteKeyTable) complete(_ context.Context, caller, key string, row *keyRow) error {
	_, err := t.update.Exec(row.status, row.contentType, row.body, caller, key)
	return err
}
