package pgstore

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/spread"
	"github.com/idem/idem/store/storetest"
)

// runContract runs the suite on one schema, which is emptied for each check, since that is
// far quicker than migrating another.
func runContract(t *testing.T, admin *pgx.Conn, open func(schema string) store.Store) {
	schema := newSchema()
	st := open(schema)
	storetest.Run(t, func(t *testing.T) store.Store {
		exec(t, admin, "DELETE FROM "+schema+".records; DELETE FROM "+schema+".request_records")
		return st
	})
}

func TestContract(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		t.Parallel()
		runContract(t, connect(t, direct(t)), func(schema string) store.Store { return openAt(t, url, schema) })
	})
}

// The database has a language's collation, and defaults that the store must not inherit.
func TestContractOnInstancesOfAnOddDatabase(t *testing.T) {
	t.Parallel()
	name := newSchema()
	admin := connect(t, direct(t))
	exec(t, admin, "CREATE DATABASE "+name+" TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'sv'")
	for _, setting := range []string{"default_transaction_isolation = serializable", "client_encoding = latin1", "timezone = 'Pacific/Chatham'"} {
		exec(t, admin, "ALTER DATABASE "+name+" SET "+setting)
	}
	// A pooler's connections have no session, so they set the isolation level another way.
	straight, bounced := direct(t)+"&dbname="+name, pooled(t)+"&dbname="+name
	runContract(t, connect(t, straight), func(schema string) store.Store {
		return spread.Over(openAt(t, straight, schema), openAt(t, straight, schema), openAt(t, bounced, schema))
	})
}
