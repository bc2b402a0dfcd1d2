package pgstore

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/time/rate"
)

const (
	// A transaction's lock also works through a pooler. Its key is "idem" in ASCII.
	// The timeout keeps a frozen instance from holding up the others for good.
	beginStepSQL = `BEGIN ISOLATION LEVEL READ COMMITTED;
		SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '30s';
		SET LOCAL client_min_messages = notice;
		SELECT pg_advisory_xact_lock(1768187245, 0)`
	schemaExistsSQL = `SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = (parse_ident($1))[1])`

	// hiddenSQL finds the role's own tables and views that idem's would come before on its search path.
	hiddenSQL = `SELECT format('%I.%I', nspname, relname) FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relname IN ('payments', 'refunds', 'payouts', 'records') AND relkind IN ('r', 'p', 'v', 'm', 'f')
			AND has_table_privilege(pg_class.oid, 'SELECT, INSERT')
			AND array_position(current_schemas(false), nspname) > array_position(current_schemas(false), (parse_ident($1))[1]::name)
		ORDER BY 1`
	storesSQL = `SELECT nspname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relname = '` + versionTable + `' ORDER BY 1 LIMIT 10`

	progressInterval = 2 * time.Second
)

// migration brings one schema up to date. Each of its transactions holds a lock and
// reads the version first, so instances that start together share the work, and one
// that is killed loses only its last transaction.
type migration struct {
	schema string
	// isNew is set if there was no store, whose steps are too quick to report.
	isNew bool

	// reached is the ID of the last request that this instance has moved.
	reached     string
	moved, left int64
	progress    rate.Sometimes
}

// migrate applies the steps after stored, on a connection that is made as model makes them.
func migrate(ctx context.Context, model *pgxpool.Pool, schema string, stored int) error {
	config := model.Config()
	config.ConnConfig.OnNotice = func(_ *pgconn.PgConn, notice *pgconn.Notice) {
		if strings.HasPrefix(notice.Message, "GRANT ") {
			slog.InfoContext(ctx, "gave a role its rights on the store's new table and functions", "sql", notice.Message)
		}
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer closePools(pool)

	m := migration{schema: schema, isNew: stored == 0, progress: rate.Sometimes{Interval: progressInterval}}
	for done := false; !done && err == nil; {
		err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: beginStepSQL}, func(tx pgx.Tx) error {
			version, err := schemaVersion(ctx, tx, schema)
			done = version >= latestVersion
			if err != nil || done {
				return err
			}
			return m.apply(ctx, tx, version+1)
		})
	}
	return err
}

// apply makes a step, or the next part of one.
func (m *migration) apply(ctx context.Context, tx pgx.Tx, step int) error {
	if step == moveRequestsStep {
		return m.moveRequests(ctx, tx)
	}
	if step == 1 {
		if err := m.createSchema(ctx, tx); err != nil {
			return err
		}
	}
	// These two steps add views, and a store of format 1 still works if the second is refused.
	if step == 1 || step == format2Step {
		if err := m.checkHidesNothing(ctx, tx); err != nil {
			return err
		}
	}
	m.report(ctx, step)
	script, err := stepSQL(m.schema, step)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, script); err != nil {
		return fmt.Errorf("%s: %w", stepName(step), err)
	}
	return nil
}

func (m *migration) report(ctx context.Context, step int, progress ...slog.Attr) {
	if m.isNew {
		return
	}
	attrs := []slog.Attr{m.schemaAttr(), slog.Int("step", step), slog.Int("of", latestVersion), slog.String("doing", stepName(step))}
	slog.LogAttrs(ctx, slog.LevelInfo, "migrating the store", append(attrs, progress...)...)
}

func (m *migration) schemaAttr() slog.Attr { return slog.String("schema", strings.Trim(m.schema, `"`)) }

func (m *migration) moveRequests(ctx context.Context, tx pgx.Tx) error {
	if m.reached == "" {
		if err := tx.QueryRow(ctx, "SELECT count(*) FROM "+m.schema+".records WHERE kind = 'req'").Scan(&m.left); err != nil {
			return err
		}
	}
	m.progress.Do(func() { m.report(ctx, moveRequestsStep, slog.Int64("moved", m.moved), slog.Int64("left", m.left)) })
	var moved int64
	err := tx.QueryRow(ctx, "SELECT moved, coalesce(reached, '') FROM "+m.schema+".move_requests($1)", m.reached).Scan(&moved, &m.reached)
	m.moved += moved
	m.left -= moved
	return err
}

func (m *migration) checkHidesNothing(ctx context.Context, tx pgx.Tx) error {
	hidden, err := queryTexts(ctx, tx, hiddenSQL, m.schema)
	if err != nil || len(hidden) == 0 {
		return err
	}
	return fmt.Errorf("it comes first on this role's search_path, so idem's tables and views would hide %s: "+
		"put it later on that path or, for a new store, name another with schema=", strings.Join(hidden, " and "))
}

// createSchema makes sure that there is a schema.
func (m *migration) createSchema(ctx context.Context, tx pgx.Tx) error {
	// IF NOT EXISTS would need the right to create schemas even where there is one.
	var exists bool
	if err := tx.QueryRow(ctx, schemaExistsSQL, m.schema).Scan(&exists); err != nil {
		return err
	}
	if !exists {
		if _, err := tx.Exec(ctx, "CREATE SCHEMA "+m.schema); err != nil {
			return err
		}
	}
	others, err := queryTexts(ctx, tx, storesSQL)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		slog.WarnContext(ctx, "making a new, empty store, which knows none of the keys of this database's other stores: check schema= if that is a mistake",
			m.schemaAttr(), "others", others)
	}
	return nil
}

func queryTexts(ctx context.Context, tx pgx.Tx, sql string, args ...any) ([]string, error) {
	rows, _ := tx.Query(ctx, sql, args...) // the rows have the error too
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
