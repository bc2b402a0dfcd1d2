package pgstore

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// Given a list, has_table_privilege asks for any one of it.
	allowedSQL = `SELECT
		(SELECT bool_and(has_table_privilege($1::text || '.records', needed)) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) needed) AND
		(SELECT bool_and(has_function_privilege(($1::text || needed)::regproc, 'EXECUTE'))
		 FROM unnest('{.write_records,.sweep_records,.abort_transaction}'::text[]) needed)`

	grantsSQL = "GRANT USAGE ON SCHEMA %[1]s TO %[2]s; GRANT SELECT ON %[1]s." + versionTable + " TO %[2]s; " +
		"GRANT SELECT, INSERT, UPDATE, DELETE ON %[1]s.records TO %[2]s; GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA %[1]s TO %[2]s;"
)

// prepareSchema checks the database, the schema's version and the role's rights.
// It changes something only if the schema is behind and migrate is set.
func prepareSchema(ctx context.Context, pool *pgxpool.Pool, schema string, migrate bool) error {
	stored, err := inspect(ctx, pool, schema)
	if err == nil && stored < len(migrationNames) && migrate {
		switch err := upgrade(ctx, pool, schema, stored); {
		case sqlState(err) == stateNoPrivilege:
			return fmt.Errorf("migrate schema %s: %w: let the role create the schema and own it, or apply idem's migrations as another", schema, err)
		case err != nil:
			return fmt.Errorf("migrate schema %s: %w", schema, err)
		}
		stored, err = inspect(ctx, pool, schema)
	}
	const remedy = "start a server that may migrate, or apply idem's migrations from %s on"
	switch known := len(migrationNames); {
	case err != nil:
		return err
	case stored > known:
		return fmt.Errorf("schema %s is from a newer release (version %d, and this one knows %d): upgrade idem", schema, stored, known)
	case stored == 0:
		return fmt.Errorf("there is no store in schema %s: check the URL's database and schema=; to make one, "+remedy, schema, migrationNames[0])
	case stored < known:
		return fmt.Errorf("schema %s is at version %d of %d: "+remedy, schema, stored, known, migrationNames[stored])
	}
	return nil
}

// inspect returns the schema's version, which is zero if it is not there.
func inspect(ctx context.Context, pool *pgxpool.Pool, schema string) (version int, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout+pool.Config().ConnConfig.ConnectTimeout)
	defer cancel()
	var encoding, role string
	if err := pool.QueryRow(ctx, "SELECT current_setting('server_encoding'), current_user").Scan(&encoding, &role); err != nil {
		return 0, cmp.Or(loginRefusal(err), err)
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return 0, fmt.Errorf("the database's encoding is %s, and idem needs UTF8", encoding)
	}

	table, exists, allowed := schema+"."+versionTable, false, true
	if err = pool.QueryRow(ctx, "SELECT to_regclass($1) IS NOT NULL", table).Scan(&exists); exists {
		err = pool.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM "+table).Scan(&version)
	}
	if version == len(migrationNames) {
		err = pool.QueryRow(ctx, allowedSQL, schema).Scan(&allowed)
	}
	if !allowed || sqlState(err) == stateNoPrivilege {
		return 0, fmt.Errorf("role %[2]s lacks rights in schema %[1]s, whose owner must run: "+grantsSQL, schema, pgx.Identifier{role}.Sanitize())
	}
	return version, err
}
