package pgstore

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/test/testserver"
)

func TestTransactionWritesTextWhateverTheClientEncoding(t *testing.T) {
	t.Parallel()
	s := openAt(t, direct(t)+"&client_encoding=latin1", newSchema())
	done, follower := update(apply(t, s, create("a"))), create("café")
	tx, err := s.Begin(t.Context(), time.Time{})
	require.NoError(t, err)
	_, err = tx.Commit(t.Context(), done, follower)
	require.NoError(t, err)
	assert.Equal(t, follower.Version, versionOf(t, s, follower.Key))
}

func TestCancelledWaitIsSeenWhereWarningsAreOff(t *testing.T) {
	t.Parallel()
	server := ownServer(t, "autovacuum=off", "client_min_messages=error")
	bouncer, err := testserver.StartPgBouncer(server)
	testserver.Check(t, err)
	t.Cleanup(bouncer.Close)
	s := newShopOn(t, bouncer.URL, connect(t, server.URL))
	done := s.loseStandbyDuringHandler(func(first *httptest.ResponseRecorder) {
		assert.Equal(t, http.StatusServiceUnavailable, first.Code)
		_, err := s.store.Put(t.Context(), create("a"))
		assert.ErrorIs(t, err, errCutShort)
		assert.False(t, store.NotWritten(err))
	})
	s.cancelWaits(done)
	s.waitFor("")
}
