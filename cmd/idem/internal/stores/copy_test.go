//go:build unix

package stores_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/stores"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/subjects"
	"github.com/idem/idem/test/testserver"
)

func quietly(string, int64, int64) {}

func open(t *testing.T, url string) stores.Store {
	location, err := stores.Parse(url, "")
	require.NoError(t, err)
	opened, err := location.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, opened.Close()) })
	return opened
}

func newSQLite(t *testing.T) stores.Store {
	return open(t, "sqlite:"+filepath.Join(t.TempDir(), "idem.db"))
}

// contents reads a store by its lists, and so apart from its snapshot.
func contents(t *testing.T, st store.Store) (all []string) {
	kinds, err := store.Kinds(t.Context(), st)
	require.NoError(t, err)
	for _, kind := range kinds {
		for r, err := range store.All(t.Context(), st, store.Query{Kind: kind}) {
			require.NoError(t, err)
			all = append(all, fmt.Sprint(r.Key, r.Labels, r.Version, string(r.Body), r.Created.UnixMicro(), r.Updated.UnixMicro(), r.Due.UnixMicro(), r.Expires.UnixMicro()))
		}
	}
	slices.Sort(all)
	return all
}

func putRequest(t *testing.T, st store.Store, digit string) {
	_, err := st.Put(t.Context(), store.Write{
		Key: store.Key{Kind: store.KindRequest, ID: strings.Repeat(digit, 40)}, Version: 7, Body: []byte{0, 0xff},
		Labels: store.Labels{Status: "running", Route: "POST /pay"}, Created: time.Now(), DueIn: time.Minute, TTL: 45 * 24 * time.Hour,
	})
	require.NoError(t, err)
}

func TestACopyCarriesEveryRecordAndQueuedWork(t *testing.T) {
	t.Parallel()
	server, err := testserver.StartPostgres()
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	stripe := subjects.Stripe()
	adapter, _, err := stripe.Connect(sim.Transport(stripe.Simulator()))
	require.NoError(t, err)
	delivered := make(chan string, 1)
	config := payment.Config{
		Providers: map[string]provider.Adapter{"it": adapter}, Logger: slog.New(slog.DiscardHandler),
		Handler: func(_ context.Context, e event.Event) error { delivered <- e.Type; return nil },
	}

	source := newSQLite(t)
	putRequest(t, source, "a")
	idle, err := payment.New(source.(store.Database), config)
	require.NoError(t, err)
	_, err = idle.Pay(t.Context(), adaptertest.Attempt("1"), adaptertest.Request(stripe.Pays))
	require.NoError(t, err)
	known := len(contents(t, source))
	require.NoError(t, idle.Remember(t.Context(), "it", payment.FromWebhook, provider.News{
		Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: "pi_1", PaymentReference: strings.Repeat("b", 32),
	}))
	want := contents(t, source)
	require.Len(t, want, known+1, "a reference that no payment has is a record too")

	postgres := open(t, server.URL)
	count, err := stores.Copy(t.Context(), source, postgres, quietly)
	require.NoError(t, err)
	assert.Len(t, want, int(count))
	assert.Equal(t, want, contents(t, postgres))
	_, err = stores.Copy(t.Context(), source, postgres, quietly)
	require.ErrorIs(t, err, store.ErrNotEmpty)

	path := filepath.Join(t.TempDir(), "backup.db")
	_, err = stores.Backup(t.Context(), postgres, path, quietly)
	require.NoError(t, err)
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 1)
	_, err = stores.Backup(t.Context(), postgres, path, quietly)
	require.ErrorContains(t, err, "exists already")
	restored := open(t, "sqlite:"+path)
	assert.Equal(t, want, contents(t, restored))

	running, stop := context.WithCancel(t.Context())
	service, err := payment.New(restored.(store.Database), config)
	require.NoError(t, err)
	go func() {
		assert.Equal(t, event.PaymentSucceeded, <-delivered)
		stop()
	}()
	service.Run(running)
}

func TestACopyRefusesASourceThatIsBeingWritten(t *testing.T) {
	t.Parallel()
	source, target := newSQLite(t), newSQLite(t)
	putRequest(t, source, "a")
	_, err := stores.Copy(t.Context(), source, target, func(stage string, _, _ int64) {
		if stage == "records copied" {
			putRequest(t, source, "b")
		}
	})
	require.ErrorIs(t, err, stores.ErrStillWritten)
	assert.Empty(t, contents(t, target))
}

func TestABackupIsOfOneMoment(t *testing.T) {
	t.Parallel()
	source, path := newSQLite(t), filepath.Join(t.TempDir(), "backup.db")
	putRequest(t, source, "a")
	putRequest(t, source, "c")
	want := contents(t, source)
	_, err := stores.Backup(t.Context(), source, path, func(string, int64, int64) { putRequest(t, source, "b") })
	require.NoError(t, err)
	assert.Equal(t, want, contents(t, open(t, "sqlite:"+path)))
}

func TestRequestsMoveFromRedis(t *testing.T) {
	t.Parallel()
	server, err := testserver.StartRedis()
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	source, target := open(t, server.URL), newSQLite(t)
	putRequest(t, source, "a")
	_, err = stores.Copy(t.Context(), source, target, quietly)
	require.NoError(t, err)
	assert.Equal(t, contents(t, source), contents(t, target))

	_, err = stores.Copy(t.Context(), target, source, quietly)
	assert.ErrorContains(t, err, "must be SQLite or PostgreSQL")
}
