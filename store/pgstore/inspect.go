package pgstore

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/store"
)

const (
	serverSQL = "SELECT current_setting('server_encoding'), current_setting('fsync')::bool, current_user"
	// A query sees what the last holder of the migrations' lock did, which a cached name may not.
	hasStoreSQL = `SELECT EXISTS (SELECT FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = (parse_ident($1))[1] AND relname = '` + versionTable + `')`
	// Given a list, has_table_privilege asks for any one of it.
	allowedSQL = `SELECT
		(SELECT bool_and(has_table_privilege($1::text || name, needed))
		 FROM unnest('{.records,.request_records}'::text[]) name, unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) needed) AND
		(SELECT bool_and(has_function_privilege(($1::text || name)::regproc, 'EXECUTE'))
		 FROM unnest('{.write_records,.sweep_records,.sweep_request_records,.abort_transaction}'::text[]) name)`
)

// prepareSchema checks the server, the schema's version and the role's rights.
// It changes something only if the schema is behind and mayMigrate is set.
func prepareSchema(ctx context.Context, pool *pgxpool.Pool, schema string, mayMigrate bool) error {
	role, err := inspectServer(ctx, pool)
	if err != nil {
		return err
	}
	stored, err := inspectSchema(ctx, pool, schema, role)
	if err == nil && stored < latestVersion && mayMigrate {
		if err := migrate(ctx, pool, schema, stored); err != nil {
			return migrationFailed(schema, err)
		}
		stored, err = inspectSchema(ctx, pool, schema, role)
	}
	const remedy = "start a server that may migrate, or apply idem's migrations from %s on"
	switch {
	case err != nil:
		return err
	case stored > latestVersion:
		return fmt.Errorf("schema %s is from a newer release (version %d, and this one knows %d): upgrade idem", schema, stored, latestVersion)
	case stored == 0:
		return fmt.Errorf("%w in schema %s: check the URL's database and schema=; to make one, "+remedy, store.ErrNoStore, schema, stepName(1))
	case stored < latestVersion:
		return fmt.Errorf("schema %s is at version %d of %d: "+remedy, schema, stored, latestVersion, stepName(stored+1))
	}
	return nil
}

func migrationFailed(schema string, err error) error {
	if sqlState(err) == stateNoPrivilege {
		return fmt.Errorf("migrate schema %s: %w: let the role create the schema and own it, or apply idem's migrations as another", schema, err)
	}
	return fmt.Errorf("migrate schema %s: %w", schema, err)
}

// inspectServer refuses a database that cannot hold a store, and returns the role's name.
func inspectServer(ctx context.Context, pool *pgxpool.Pool) (role string, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout+pool.Config().ConnConfig.ConnectTimeout)
	defer cancel()
	var encoding string
	var fsync bool
	if err := pool.QueryRow(ctx, serverSQL).Scan(&encoding, &fsync, &role); err != nil {
		return "", cmp.Or(loginRefusal(err), err)
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return "", fmt.Errorf("the database's encoding is %s, and idem needs UTF8", encoding)
	}
	// It is no reason to refuse: some hosted servers turn it off because their storage syncs by itself.
	if !fsync {
		slog.WarnContext(ctx, "PostgreSQL has fsync off, so a power cut may lose records, and their requests would run again")
	}
	return role, nil
}

// inspectSchema returns the schema's version, or the grants that the role lacks.
func inspectSchema(ctx context.Context, pool *pgxpool.Pool, schema, role string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout+pool.Config().ConnConfig.ConnectTimeout)
	defer cancel()
	version, err := schemaVersion(ctx, pool, schema)
	allowed := true
	if version == latestVersion {
		err = pool.QueryRow(ctx, allowedSQL, schema).Scan(&allowed)
	}
	if !allowed || sqlState(err) == stateNoPrivilege {
		role = pgx.Identifier{role}.Sanitize()
		return 0, fmt.Errorf("role %s lacks rights in schema %s, whose owner must run: %s", role, schema, strings.Join(grants(schema, role), " "))
	}
	return version, err
}

// querier is a pool or a transaction.
type querier interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// schemaVersion returns zero if the schema has no store.
func schemaVersion(ctx context.Context, db querier, schema string) (version int, err error) {
	var exists bool
	if err := db.QueryRow(ctx, hasStoreSQL, schema).Scan(&exists); err != nil || !exists {
		return 0, err
	}
	err = db.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM "+schema+"."+versionTable).Scan(&version)
	return version, err
}
