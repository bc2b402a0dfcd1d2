package pgstore

import (
	"context"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

const (
	format1Steps = 4
	// moveSize is how many requests one transaction of the migration moves.
	moveSize = 10000
)

func TestInstancesMigrateTogether(t *testing.T) {
	bothWays(t, func(t *testing.T, url string) {
		schema := newSchema()
		var group errgroup.Group
		for range 8 {
			group.Go(func() error {
				s, err := Open(t.Context(), url, Config{Schema: schema})
				if err == nil {
					defer s.Close()
					_, err = s.Put(t.Context(), create("a"))
				}
				return err
			})
		}
		require.NoError(t, group.Wait())
		admin := connect(t, direct(t))
		assert.Equal(t, latestVersion+1, scalar[int](t, admin, "SELECT count(*) FROM "+schema+"."+versionTable))
		assert.Zero(t, scalar[int](t, admin, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"))
	})
}

func TestFailedMigrationLeavesNothing(t *testing.T) {
	schema, admin := newSchema(), connect(t, direct(t))
	exec(t, admin, "CREATE SCHEMA "+schema+"; CREATE TABLE "+schema+".records_by_state ()")
	assert.Contains(t, openError(t, direct(t), Config{Schema: schema}), `"records_by_state" already exists`)
	assert.Equal(t, 1, scalar[int](t, admin, "SELECT count(*) FROM pg_tables WHERE schemaname = '"+schema+"'"))
}

func TestTeamAppliesItsOwnMigrations(t *testing.T) {
	schema, admin := newSchema(), connect(t, direct(t))
	exec(t, admin, "CREATE USER "+schema)
	url := direct(t) + "&migrate=false&schema=" + schema + "&user=" + schema
	steps, err := Migrations(schema)
	require.NoError(t, err)
	for _, step := range steps {
		assert.Contains(t, openError(t, url, Config{}), "apply idem's migrations from "+step.Name)
		exec(t, admin, step.SQL)
		if step == steps[0] {
			exec(t, admin, fmt.Sprintf(`GRANT USAGE ON SCHEMA %s TO %[1]s; GRANT SELECT ON %[1]s.idem_migrations TO %[1]s;
				GRANT SELECT, INSERT, UPDATE, DELETE ON %[1]s.records TO %[1]s`, schema))
		}
	}
	s := openAt(t, url, "")
	_, err = s.Commit(t.Context(), update(apply(t, s, create("a"))), create("b"), request(1))
	require.NoError(t, err)
	_, err = s.sweepStep(t.Context(), &s.requests, never)
	require.NoError(t, err)
	assert.Equal(t, 2, scalar[int](t, admin, "SELECT count(*) FROM "+schema+".records"))
}

// makeFormat1 makes a schema of format 1 with so many requests, one more whose ID has
// another form, and a payment. It leaves conn in that schema.
func makeFormat1(t *testing.T, conn *pgx.Conn, schema string, requests int) {
	steps, err := Migrations(schema)
	require.NoError(t, err)
	for _, step := range steps[:format1Steps] {
		exec(t, conn, step.SQL)
	}
	exec(t, conn, fmt.Sprintf(`SET search_path = %s;
		INSERT INTO records (kind, id, version, updated, due, expires, body)
		SELECT 'req', lpad(to_hex(i), 40, '0'), i, now() - i * interval '1 s', CASE WHEN i %% 7 = 0 THEN now() END,
			CASE WHEN i %% 7 > 0 THEN now() + interval '1 day' END, int4send(i) FROM generate_series(1, %d) i;
		INSERT INTO records (kind, id, version, updated, state, reference, body) VALUES
			('req', 'other', 1, now(), NULL, NULL, 'other'), ('pay', '1', 1, now(), 'attention', 'ref', '{"record": {"id": "pay:1"}}')`,
		schema, requests))
}

// The digests cover every column of every record, in the two formats.
const (
	digestSQL = "SELECT count(*) || ' ' || md5(string_agg(r::text, '' ORDER BY kind, id)) FROM (%s) r"

	format1Rows = "SELECT kind, id, version, updated, due, expires, state, reference, body FROM records"
	format2Rows = `SELECT kind, id, version, modified, due, expires, state, reference, body FROM records UNION ALL
		SELECT 'req', encode(key, 'hex'), version, modified, due, expires, state, reference, body FROM request_records`
)

func digest(t *testing.T, conn *pgx.Conn, rows string) string {
	return scalar[string](t, conn, fmt.Sprintf(digestSQL, rows))
}

func TestMigrationThatIsKilledFinishesOnTheNextStart(t *testing.T) {
	t.Parallel()
	server := ownServer(t)
	bouncer, err := testserver.StartPgBouncer(server)
	testserver.Check(t, err)
	t.Cleanup(bouncer.Close)
	admin := connect(t, server.URL)
	makeFormat1(t, admin, "killed", 2*moveSize+500)
	before := digest(t, admin, format1Rows)

	// A trigger holds the migration in the middle of its second transaction of requests.
	exec(t, admin, fmt.Sprintf(`SELECT pg_advisory_lock(1);
		CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN OLD; END $$;
		CREATE TRIGGER hold BEFORE DELETE ON records FOR EACH ROW WHEN (OLD.version = %d) EXECUTE FUNCTION hold()`, moveSize*3/2))
	failed := make(chan error)
	go func() {
		_, err := Open(t.Context(), server.URL, Config{Schema: "killed"})
		failed <- err
	}()
	require.Eventually(t, func() bool { return scalar[int](t, admin, "SELECT count(*) FROM pg_locks WHERE NOT granted") > 0 }, patience, poll)
	server.Kill()
	require.Error(t, <-failed)
	require.NoError(t, server.Start())

	admin = connect(t, server.URL+"&search_path=killed")
	assert.Equal(t, moveSize, scalar[int](t, admin, "SELECT count(*) FROM request_records"))
	assert.Contains(t, openError(t, server.URL, Config{Schema: "killed", SkipMigrations: true}), "from 007_move_requests.sql on")

	var instances errgroup.Group
	for _, url := range []string{server.URL, server.URL, bouncer.URL} {
		instances.Go(func() error {
			s, err := Open(t.Context(), url, Config{Schema: "killed"})
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	require.NoError(t, instances.Wait())
	assert.Equal(t, before, digest(t, admin, format2Rows))
	assert.Equal(t, 2, scalar[int](t, admin, "SELECT count(*) FROM records"))
	assert.Equal(t, latestVersion+1, scalar[int](t, admin, "SELECT count(*) FROM "+versionTable))
	assert.Contains(t, logs.about("killed"), fmt.Sprintf("doing=007_move_requests.sql moved=0 left=%d", moveSize+501))

	s := openAt(t, server.URL, "killed")
	assert.EqualValues(t, moveSize+1, versionOf(t, s, request(moveSize+1).Key))
	assert.Equal(t, "pay:1", scalar[string](t, admin, "SELECT id FROM payments"))
}

func TestMigrationByHandMovesEveryRequestAndGivesTheNewGrants(t *testing.T) {
	t.Parallel()
	schema, admin := newSchema(), connect(t, direct(t))
	makeFormat1(t, admin, schema, moveSize+500)
	exec(t, admin, fmt.Sprintf(`CREATE USER %s; CREATE USER %[1]s_reports; GRANT USAGE ON SCHEMA %[1]s TO %[1]s, %[1]s_reports;
		GRANT SELECT ON idem_migrations TO %[1]s; GRANT SELECT, INSERT, UPDATE, DELETE ON records TO %[1]s;
		GRANT SELECT ON payments TO %[1]s_reports`, schema))
	before := digest(t, admin, format1Rows)

	var notices []string
	config := admin.Config()
	config.OnNotice = func(_ *pgconn.PgConn, notice *pgconn.Notice) { notices = append(notices, notice.Message) }
	psql, err := pgx.ConnectConfig(t.Context(), config)
	require.NoError(t, err)
	defer psql.Close(context.Background())
	steps, err := Migrations(schema)
	require.NoError(t, err)
	for _, step := range steps[format1Steps:] {
		exec(t, psql, step.SQL)
	}
	assert.Equal(t, before, digest(t, admin, format2Rows))
	assert.Subset(t, notices, []string{
		fmt.Sprintf("GRANT DELETE, INSERT, SELECT, UPDATE ON %s.request_records TO %[1]s", schema), "moved 10000 requests", "moved 10500 requests",
	})
	assert.Contains(t, steps[len(steps)-1].SQL, `"`+schema+`".request_records TO ROLE`)

	apply(t, openAt(t, direct(t)+"&migrate=false&user="+schema, schema), request(0))
	reports := connect(t, direct(t)+"&user="+schema+"_reports")
	assert.Equal(t, "pay:1", scalar[string](t, reports, "SELECT id FROM "+schema+".payments"))
	_, err = reports.Exec(t.Context(), "SELECT FROM "+schema+".request_records")
	assert.Equal(t, stateNoPrivilege, sqlState(err))
}

func TestNoStatementOfFormat1WorksOnceTheMigrationHasBegun(t *testing.T) {
	t.Parallel()
	schema, admin := newSchema(), connect(t, direct(t))
	makeFormat1(t, admin, schema, 1)
	const columns = "version, updated, due, expires, group_id, state, reference, provider_id, body"
	statements := []string{
		"SELECT id, " + columns + " FROM records",
		"INSERT INTO records VALUES ('req', 'new', 1, now(), NULL, NULL, NULL, NULL, NULL, NULL, NULL) ON CONFLICT DO NOTHING RETURNING updated",
		"UPDATE records SET (version, updated) = (2, now()) WHERE id = 'other'",
		"SELECT FROM write_records('1s', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}')",
		"SELECT FROM lease_records('pay', 1, 1, '1 s')",
	}
	for _, sql := range statements {
		_, err := admin.Prepare(t.Context(), sql, sql)
		require.NoError(t, err)
		exec(t, admin, sql)
	}
	steps, err := Migrations(schema)
	require.NoError(t, err)
	for _, step := range steps[format1Steps:] {
		exec(t, admin, step.SQL)
		for _, sql := range statements {
			_, err := admin.Exec(t.Context(), sql)
			assert.Error(t, err, "after %s: %s", step.Name, sql)
		}
	}
}

func TestMigrationAfterAMoveByLogicalReplication(t *testing.T) {
	t.Parallel()
	server := ownServer(t, "wal_level=logical")
	source := connect(t, server.URL)
	makeFormat1(t, source, "moved", 3)
	exec(t, source, "CREATE DATABASE target")
	exec(t, source, "CREATE PUBLICATION move FOR ALL TABLES")
	// A subscription to its own server cannot make its slot.
	exec(t, source, "SELECT pg_create_logical_replication_slot('move', 'pgoutput')")

	// This is what "pg_dump --schema-only" leaves: no rows, and a sequence at its start.
	url := server.URL + "&dbname=target"
	target := connect(t, url)
	makeFormat1(t, target, "moved", 0)
	exec(t, target, "TRUNCATE records, idem_migrations RESTART IDENTITY")
	exec(t, target, "CREATE SUBSCRIPTION move CONNECTION '"+server.URL+"' PUBLICATION move WITH (create_slot = false)")
	require.Eventually(t, func() bool {
		return scalar[bool](t, target, "SELECT bool_and(srsubstate IN ('s', 'r')) FROM pg_subscription_rel")
	}, patience, 10*poll)
	exec(t, target, "ALTER SUBSCRIPTION move DISABLE")

	openAt(t, url, "moved")
	assert.Equal(t, digest(t, source, format1Rows), digest(t, target, format2Rows))
}

func TestEachViewHoldsOnlyItsOwnKind(t *testing.T) {
	schema, admin := newSchema(), connect(t, direct(t))
	s := openAt(t, direct(t), schema)
	for _, kind := range []store.Kind{"pay", "payabcdefghij", "payout", "payoutabcdefghij", "refund", "refundabcdefghij", "refunded"} {
		w := create("1")
		w.Kind = kind
		apply(t, s, w)
	}
	superseded := create("2")
	superseded.Kind, superseded.TTL = "refund", patience
	apply(t, s, superseded)
	const kinds = "SELECT string_agg(kind, ' ' ORDER BY kind) FROM "
	assert.Equal(t, "pay payabcdefghij", scalar[string](t, admin, kinds+schema+".payments"))
	assert.Equal(t, "refund refundabcdefghij", scalar[string](t, admin, kinds+schema+".refunds"))
	assert.Equal(t, "payout payoutabcdefghij", scalar[string](t, admin, kinds+schema+".payouts"))
}

func TestNewStoreNeverHidesTheApplicationsTables(t *testing.T) {
	t.Parallel()
	name, admin := newSchema(), connect(t, direct(t))
	exec(t, admin, "CREATE USER "+name)
	exec(t, admin, "CREATE DATABASE "+name+" OWNER "+name)
	url := direct(t) + "&dbname=" + name + "&user=" + name
	shop := connect(t, url)
	exec(t, shop, "CREATE TABLE payments AS SELECT 1999 AS amount")

	assert.Contains(t, openError(t, url, Config{Schema: name}), "would hide public.payments")
	openAt(t, url, "")
	assert.Equal(t, 1999, scalar[int](t, shop, "SELECT sum(amount) FROM payments"))

	openAt(t, url, "idme")
	assert.Regexp(t, `WARN .*new, empty store.*others=\[idem\]`, logs.about("idme"))
}
