package idemprom_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/observe/idemprom"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// frozen is a store whose lists wait for thaw, whatever their context says.
type frozen struct {
	store.Store
	thaw chan struct{}
}

func (f *frozen) List(ctx context.Context, q store.Query) ([]store.Record, error) {
	<-f.thaw
	return f.Store.List(ctx, q)
}

func TestGaugesFollowTheStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		st := &frozen{db, make(chan struct{})}
		guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		registry := prometheus.NewPedanticRegistry()
		registry.MustRegister(idemprom.Records(guard, nil, nil))
		scrape := func(want ...string) string {
			t.Helper()
			w := httptest.NewRecorder()
			promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
			require.Equal(t, http.StatusOK, w.Code)
			for _, line := range want {
				assert.Contains(t, w.Body.String(), "\n"+line+"\n")
			}
			return w.Body.String()
		}
		const unknown = `idem_attention_items{kind="request",reason="unknown"}`

		assert.NotContains(t, scrape("idem_store_up 0"), "idem_attention", "zeros would say that all is well")
		close(st.thaw)
		synctest.Wait()
		scrape("idem_store_up 1", unknown+" 0", "idem_attention_oldest_age_seconds 0")

		for _, key := range []string{"a", "b"} {
			_, err = idem.Do(t.Context(), guard, idem.Job{Key: key}, 1, func(context.Context, int) (int, error) { return 0, errors.New("lost") })
			require.Error(t, err)
			time.Sleep(time.Minute)
		}
		scrape(unknown+" 2", `idem_attention_incidents{kind="request",reason="unknown"} 1`, "idem_attention_oldest_age_seconds 120")

		require.NoError(t, db.Close())
		scrape("idem_store_up 0")
	})
}
