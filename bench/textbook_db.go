package main

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// textbookDB runs statements that are written for PostgreSQL, in as few round trips as its driver allows.
type textbookDB interface {
	// transact runs the statements in one synced transaction.
	transact(statements ...statement) error
	// lease runs a statement that returns jobs.
	lease(statement) ([]job, error)
}

type textbookOpener func(s *fixture, schema string) (textbookDB, error)

type statement struct {
	sql  string
	args []any
}

func bind(sql string, args ...any) statement { return statement{sql, args} }

type postgresTextbook struct{ pool *pgxpool.Pool }

func textbookOnPostgres(s *fixture, schema string) (textbookDB, error) {
	pool, err := openTextbookPostgres(s, schema)
	return postgresTextbook{pool}, err
}

// transact takes one round trip, since a batch is a transaction.
func (db postgresTextbook) transact(statements ...statement) error {
	var batch pgx.Batch
	for _, s := range statements {
		batch.Queue(s.sql, s.args...)
	}
	return db.pool.SendBatch(context.Background(), &batch).Close()
}

func (db postgresTextbook) lease(s statement) ([]job, error) {
	rows, err := db.pool.Query(context.Background(), s.sql, s.args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return scanJobs(rows)
}

// sqliteTextbook has one connection, whose transactions lock the whole file.
type sqliteTextbook struct {
	db       *sql.DB
	mu       sync.Mutex
	prepared map[string]*sql.Stmt
}

var sqliteDialect = strings.NewReplacer("bigserial", "integer", " FOR UPDATE SKIP LOCKED", "", "$", "?")

func textbookOnSQLite(s *fixture, schema string) (textbookDB, error) {
	db, err := openTextbookSQLite(s, sqliteDialect.Replace(schema))
	return &sqliteTextbook{db: db, prepared: map[string]*sql.Stmt{}}, err
}

func (db *sqliteTextbook) prepare(sql string) (prepared *sql.Stmt, err error) {
	if db.prepared[sql] == nil {
		db.prepared[sql], err = db.db.Prepare(sqliteDialect.Replace(sql))
	}
	return db.prepared[sql], err
}

func (db *sqliteTextbook) exec(s statement) error {
	prepared, err := db.prepare(s.sql)
	if err == nil {
		_, err = prepared.Exec(s.args...)
	}
	return err
}

func (db *sqliteTextbook) transact(statements ...statement) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if err := db.exec(bind("BEGIN IMMEDIATE")); err != nil {
		return err
	}
	for _, s := range statements {
		if err := db.exec(s); err != nil {
			return errors.Join(err, db.exec(bind("ROLLBACK")))
		}
	}
	return db.exec(bind("COMMIT"))
}

func (db *sqliteTextbook) lease(s statement) ([]job, error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	prepared, err := db.prepare(s.sql)
	if err != nil {
		return nil, err
	}
	rows, err := prepared.Query(s.args...) //nolint:rowserrcheck // scanJobs checks it.
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return scanJobs(rows)
}
