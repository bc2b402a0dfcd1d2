package inbox_test

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/store/memstore"
)

func TestTenDeliveriesAtOnceHaveOneEffect(t *testing.T) {
	withFixture(t, func(f *fixture) {
		var all sync.WaitGroup
		for i := range 10 {
			all.Go(func() { f.post(strings.Replace(paid, "{", fmt.Sprintf(`{"pending_webhooks":%d,`, i), 1)) })
		}
		all.Wait()
		assert.Equal(t, []string{"a payment_intent.succeeded succeeded"}, f.work(time.Second))
		f.post(paid)
		assert.Len(t, f.work(time.Second), 1)

		receipts := f.receipts(f.inbox.All)
		require.Len(t, receipts, 1)
		assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256(f.handled[0].Data)), receipts[0].Hash)
		assert.Equal(t, "evt_1, for the handler, new to succeeded", fmt.Sprint(receipts[0].Identity, ", ", receipts[0].Effect, ", ", receipts[0].Transition))
	})
}

func TestAccountsShareNothing(t *testing.T) {
	withFixture(t, func(f *fixture) {
		var keys []string
		f.fail = func(ctx context.Context, _ event.Event) error {
			key, err := idem.DownstreamKey(ctx, "stripe", "refund")
			f.mu.Lock()
			defer f.mu.Unlock()
			keys = append(keys, key)
			return err
		}
		assert.Equal(t, http.StatusUnauthorized, f.send("b", signed("a", paid, time.Now())))
		assert.Equal(t, http.StatusOK, f.send("b", signed("b", paid, time.Now())))
		assert.Equal(t, http.StatusOK, f.send("a", signed("retired", paid, time.Now())))
		assert.Len(t, f.work(time.Second), 2)
		assert.Contains(t, keys, downstream.SHA256(downstream.Origin(nil, "event", "", "stripe", "b", "evt_1"), "stripe", "refund"))
	})
}

func TestBadDeliveriesStoreNothing(t *testing.T) {
	withFixture(t, func(f *fixture) {
		now, huge := time.Now(), strings.Repeat(" ", 1<<20)+paid
		chunked, get := signed("a", huge, now), signed("a", paid, now)
		chunked.ContentLength, get.Method = -1, http.MethodGet
		for request, want := range map[*http.Request]int{
			signed("wrong", paid, now): 401, signed("a", paid, now.Add(-6*time.Minute)): 401, signed("a", "", now): 400,
			httptest.NewRequest(http.MethodPost, "/", strings.NewReader(paid)): 401, signed("a", huge, now): 413, chunked: 413, get: 405,
		} {
			assert.Equal(t, want, f.send("a", request))
		}
		assert.Zero(t, f.db.(*memstore.Store).Bytes())

		require.NoError(t, f.db.(*memstore.Store).Close())
		assert.Equal(t, http.StatusServiceUnavailable, f.send("a", signed("a", paid, now)))
	})
}

func TestWhateverIsSignedReachesTheHandlerWhole(t *testing.T) {
	for body, want := range map[string]string{
		"{ \"id\": \"evt_9\",\n \"type\": \"é&<.new\", \"data\": [1.0, {}] }": "", `[1]`: "", `{"id":5,"data":{"object":"moved"}}`: "", "not JSON": `"not JSON"`,
	} {
		withFixture(t, func(f *fixture) {
			f.post(body, body)
			require.Len(t, f.work(time.Second), 1)
			assert.Equal(t, cmp.Or(want, body), string(f.handled[0].Data))
		})
	}
}

func TestUnfinishedWorkNeverExpires(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.post(paid)
		time.Sleep(time.Hour)
		assert.Len(t, f.work(time.Second), 1)
		time.Sleep(2 * time.Minute)
		assert.Empty(t, f.receipts(f.inbox.All))
	}, shortRetention)
}

func TestUnfinishedUploadsLeaveRoomForWebhooks(t *testing.T) {
	withFixture(t, func(f *fixture) {
		almostWhole := make([]byte, 1<<20-1)
		for range 64 {
			body, upload := io.Pipe()
			defer upload.Close()
			go upload.Write(almostWhole) //nolint:errcheck // the inbox may refuse it
			go f.send("a", httptest.NewRequest(http.MethodPost, "/", body))
			synctest.Wait()
		}
		f.post(paid)
		assert.Len(t, f.work(time.Second), 1)
	})
}

func TestEventKeepsItsIDAfterARestore(t *testing.T) {
	var ids []string
	// Each store has seen something else first, as one that was restored from a backup has.
	for _, earlier := range []string{intentEvent("evt_0", "pi_1", "processing", 10), intentEvent("evt_9", "pi_9", "canceled", 10)} {
		withFixture(t, func(f *fixture) {
			f.start()
			f.postInTurn(earlier, paid)
			ids = append(ids, f.handled[0].ID, f.handled[1].ID)
		})
	}
	assert.Equal(t, ids[1], ids[3])
	assert.NotEqual(t, ids[0], ids[2])
}
