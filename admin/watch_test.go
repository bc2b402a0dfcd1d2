package admin_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
)

func TestEachIncidentIsAnnouncedOnce(t *testing.T) {
	withFixture(t, func(f *fixture) {
		// watch runs three instances for a while, of which one sees only requests.
		watch := func() (announced map[string]string) {
			f.delivered = nil
			ctx, stop := context.WithTimeout(f.ctx, 100*time.Second)
			defer stop()
			var instances sync.WaitGroup
			for _, records := range []*admin.Service{f.Service, f.Service, admin.New(f.guard)} {
				instances.Go(func() { records.Watch(ctx, admin.WatchConfig{Handler: f.handle, Logger: quiet}) })
			}
			instances.Wait()
			announced = map[string]string{}
			for _, e := range f.delivered {
				var incident admin.Incident
				require.NoError(t, json.Unmarshal(e.Data, &incident))
				assert.Equal(t, "attention.opened", e.Type)
				announced[e.ID] = fmt.Sprint(incident.Count, " ", incident.Kind)
			}
			return announced
		}
		assert.Empty(t, watch())

		f.losePayments("1")
		f.failRequests("/pay", 3)
		f.receiverDown.Store(true)
		assert.Empty(t, watch())
		f.receiverDown.Store(false)
		first := watch()
		assert.ElementsMatch(t, []string{"1 payment", "3 request"}, slices.Collect(maps.Values(first)))

		f.failRequests("/pay", 5)
		assert.Empty(t, watch(), "an incident that grows is not a new one")

		_, err := f.ResolveAll(f.ctx, lastDayOfPay(), release, apply)
		require.NoError(t, err)
		assert.Empty(t, watch())
		f.failRequests("/pay", 1)
		second := watch()
		require.Len(t, second, 1)
		for id := range second {
			assert.NotContains(t, first, id)
		}
	})
}
