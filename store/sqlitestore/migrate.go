package sqlitestore

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// applicationID, "idem" in ASCII, marks a file as ours.
const applicationID = 0x6964656d

//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the schema up to date. db must have a single connection, so
// that goose runs inside one transaction: the write lock then makes processes
// that start together take turns, and an upgrade happens whole or not at all.
func migrate(db *sql.DB) error {
	if _, err := db.Exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer db.Exec("ROLLBACK") //nolint:errcheck // It fails only if the transaction has ended.

	if err := claimFile(db); err != nil {
		return err
	}
	if err := upgrade(db); err != nil {
		return err
	}
	_, err := db.Exec("COMMIT")
	return err
}

// claimFile marks the file as idem's, unless it is someone else's.
func claimFile(db *sql.DB) error {
	var id, objects int
	row := db.QueryRow("SELECT application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id")
	if err := row.Scan(&id, &objects); err != nil {
		return err
	}
	if blank := id == 0 && objects == 0; !blank && id != applicationID {
		return errForeign
	}
	// Written every time, so that the commit syncs the log: a process killed
	// before its own sync leaves a write there that must not be shown until then.
	_, err := db.Exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
	return err
}

func upgrade(db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files,
		goose.WithTableName("migrations"),
		goose.WithDisableGlobalRegistry(true),
		goose.WithIsolateDDL(true), // goose begins no transaction of its own
	)
	if err != nil {
		return err
	}
	// A context that ended would close the connection, and the transaction with it.
	ctx := context.Background()
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("the file is from a newer release (schema %d, and this one knows %d): upgrade idem", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}
