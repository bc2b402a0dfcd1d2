package sqlitestore

import (
	"context"
	_ "embed" // for the migrations
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/idem/idem/store"
)

const (
	// applicationID, "idem" in ASCII, marks a file as ours.
	applicationID = 0x6964656d

	// historySQL makes the table of applied steps, in the shape by which every release knows a newer file.
	historySQL = `CREATE TABLE migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT, version_id INTEGER NOT NULL, is_applied INTEGER NOT NULL, tstamp TIMESTAMP DEFAULT (datetime('now')))`
	appliedSQL = "INSERT INTO migrations (version_id, is_applied) VALUES (?, 1)"
)

//go:embed migrations.sql
var migrationsSQL string

// steps has each step's name on its first line, and then its SQL. The first is version 1.
var steps = strings.Split(migrationsSQL, "\n-- step: ")[1:]

// schemaVersion returns how many steps the file has had. It refuses a file that is not
// idem's, or is from a newer release.
func (c *conn) schemaVersion() (int, error) {
	var id, objects int
	err := c.query("SELECT application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id", nil, func(row *sqlite3.Stmt) {
		id, objects = row.ColumnInt(0), row.ColumnInt(1)
	})
	if err != nil || id == 0 && objects == 0 {
		return 0, err
	}
	if id != applicationID {
		return 0, errForeign
	}
	version, err := c.number("SELECT max(version_id) FROM migrations")
	if int(version) > len(steps) {
		return 0, fmt.Errorf("the file is from a newer release (schema %d, and this one knows %d): upgrade idem", version, len(steps))
	}
	return int(version), err
}

func (w *writer) checkCurrent(ctx context.Context) error {
	return whileLocked(ctx, func() error {
		version, err := w.schemaVersion()
		switch {
		case err != nil || version == len(steps):
			return err
		case version == 0:
			return fmt.Errorf("%w in the file", store.ErrNoStore)
		}
		return errors.New("the file is from an earlier release: use that release's idem, or start this one's server, which migrates it")
	})
}

// migrate brings the schema up to date, a step in each transaction, so that a kill loses
// only the step under way. Processes that start together share the steps.
func (w *writer) migrate(ctx context.Context) error {
	for {
		var version int
		err := whileLocked(ctx, func() (err error) {
			version, err = w.schemaVersion()
			return err
		})
		if err != nil || version == len(steps) {
			return err
		}
		err = w.transact(ctx, func(time.Time) error { return w.applyNextStep(ctx) })
		if errors.Is(err, sqlite3.BUSY) {
			slog.InfoContext(ctx, "waiting to migrate the store, which another process has locked", "path", w.files.path)
		} else if err != nil {
			return fmt.Errorf("migration step %d of %d: %w", version+1, len(steps), err)
		}
	}
}

func (w *writer) applyNextStep(ctx context.Context) error {
	version, err := w.schemaVersion()
	switch {
	case err != nil || version == len(steps):
		return err
	case version == 0:
		return w.createSchema()
	}
	name, _, _ := strings.Cut(steps[version], "\n")
	slog.InfoContext(ctx, "migrating the store", "path", w.files.path, "step", version+1, "of", len(steps), "doing", name)
	uninterrupted := w.SetInterrupt(ctx)
	defer w.SetInterrupt(uninterrupted)
	return w.applyStep(version + 1)
}

// createSchema applies every step to a new file, where none has any records to read.
func (w *writer) createSchema() error {
	err := w.Exec("PRAGMA application_id = " + strconv.Itoa(applicationID) + "; " + historySQL)
	for version := 1; version <= len(steps) && err == nil; version++ {
		err = w.applyStep(version)
	}
	return err
}

func (w *writer) applyStep(version int) error {
	_, sql, _ := strings.Cut(steps[version-1], "\n")
	if err := w.Exec(sql); err != nil {
		return err
	}
	return w.run(appliedSQL, integer(version))
}
