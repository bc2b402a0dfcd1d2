package admin_test

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/testserver"
)

var scale = flag.Int("scale", 0, "how many requests TestScale stores, of which a tenth are unknown")

// TestScale prints how the lists and a bulk release fare as a store grows.
func TestScale(t *testing.T) {
	if *scale == 0 {
		t.Skip("it measures, and needs -scale")
	}
	for name, open := range map[string]func(*testing.T) (store.Database, error){
		"sqlite": func(t *testing.T) (store.Database, error) {
			return sqlitestore.Open(t.Context(), filepath.Join(t.TempDir(), "idem.db"))
		},
		"postgres": func(t *testing.T) (store.Database, error) {
			server, err := testserver.StartPostgres()
			testserver.Check(t, err)
			t.Cleanup(server.Close)
			return pgstore.Open(t.Context(), server.URL, pgstore.Config{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			db, err := open(t)
			require.NoError(t, err)
			defer db.(io.Closer).Close()
			f := newFixture(t, db)
			f.fill(0, 1000)
			f.timeLists(1000)
			newKeys := f.fill(1000, *scale)
			f.timeLists(*scale)

			began := time.Now()
			result, err := f.ResolveAll(f.ctx, lastDayOfPay(), release, apply)
			require.NoError(t, err)
			require.EqualValues(t, *scale/10, result.Done)
			t.Logf("%.0f new keys a second, and %.0f releases", newKeys, float64(result.Done)/time.Since(began).Seconds())
		})
	}
}

// fill sends the requests with these numbers, and returns how many it sent a second. The first tenth
// fail, so that a list must find them behind newer ones.
func (f *fixture) fill(from, to int) float64 {
	began := time.Now()
	var clients errgroup.Group
	clients.SetLimit(64)
	for i := from; i < to; i++ {
		status := http.StatusCreated
		if i-from < (to-from)/10 {
			status = http.StatusBadGateway
		}
		clients.Go(func() error {
			if got := f.request("ada", "/pay", fmt.Sprint(i), answering(status)).Code; got != status {
				return fmt.Errorf("a request got %d", got)
			}
			return nil
		})
	}
	require.NoError(f, clients.Wait())
	return float64(to-from) / time.Since(began).Seconds()
}

func (f *fixture) timeLists(records int) {
	median := func(name string, call func() error) {
		times := make([]time.Duration, 11)
		for i := range times {
			began := time.Now()
			require.NoError(f, call())
			times[i] = time.Since(began)
		}
		slices.Sort(times)
		f.Logf("%8d records: %-14s %v", records, name, times[len(times)/2].Round(10*time.Microsecond))
	}
	median("attention", func() error {
		_, err := f.Attention(f.ctx, admin.Filter{}, 50)
		return err
	})
	for name, filter := range map[string]admin.Filter{
		"newest": {}, "reason": {Reason: admin.Unknown}, "route, since": lastDayOfPay(),
	} {
		median(name, func() error {
			_, err := f.List(f.ctx, filter, "", 50)
			return err
		})
	}
}
