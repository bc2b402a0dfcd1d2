package sqlitestore

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/spread"
	"github.com/idem/idem/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestContract(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.Store { return openAt(t, tempPath(t)) })
}

func TestContractOnSharedFile(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T) store.Store {
		path := tempPath(t)
		return spread.Over(openAt(t, path), openAt(t, path))
	})
}
