package pgstore

import (
	"testing"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/spread"
	"github.com/idem/idem/store/storetest"
)

func TestContract(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, url string) {
		t.Parallel()
		storetest.Run(t, func(t *testing.T) store.Store { return openAt(t, url, newSchema()) })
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
	storetest.Run(t, func(t *testing.T) store.Store {
		schema := newSchema()
		return spread.Over(openAt(t, straight, schema), openAt(t, straight, schema), openAt(t, bounced, schema))
	})
}
