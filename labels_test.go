package idem_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

func (s *shop) newest() []store.Record {
	s.t.Helper()
	records, err := s.memory.List(context.Background(), store.Query{Kind: claim.Kind, Newest: true, Limit: 100})
	require.NoError(s.t, err)
	return records
}

func TestRequestsAreListedByTimeWithTheirLabels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{Routes: map[string]idem.Route{"POST /orders/{id}/pay": {Resumable: true}}}, idem.Route{})
		mux := http.NewServeMux()
		mux.Handle("/required/{id}", s.handler)
		mux.Handle("POST /mounted/{id}", s.app())
		mux.Handle("/orders/", s.app())
		s.handler = s.guard.Middleware(mux)
		oddCaller := "\x00\xff" + strings.Repeat("u", 2000)

		var want []store.Labels
		expect := func(labels store.Labels) {
			want = append([]store.Labels{labels}, want...)
			time.Sleep(time.Second)
		}
		s.answer(500)
		s.post("A", path("/orders/7/pay"))
		expect(store.Labels{Status: "released", Route: "POST /orders/{id}/pay", Caller: "u1"})
		s.post("B", path("/required/7"))
		expect(store.Labels{Status: "unknown", State: "unknown", Route: "POST /required/{id}", Caller: "u1"})
		s.answer(201)
		s.post("C", path("/mounted/7"), header("X-User", oddCaller))
		expect(store.Labels{Status: "done", Route: "POST /mounted/{id}", Caller: claim.Label(oddCaller)})
		s.post("D", path("/nowhere"))
		expect(store.Labels{Status: "done", Route: "POST /nowhere", Caller: "u1"})
		_, err := idem.Do(t.Context(), s.guard, idem.Job{Key: "E", Route: idem.Route{Namespace: "billing"}}, 1, ship)
		require.NoError(t, err)
		expect(store.Labels{Status: "done", Route: "job billing"})
		s.answer(500)
		s.post("A", path("/orders/7/pay")) // A later run keeps the first one's position.

		var got []store.Labels
		for _, record := range s.newest() {
			got = append(got, record.Labels)
		}
		assert.Equal(t, want, got)
	})
}

func TestARunningGuardListsRequestsThatHaveNoLabels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.link.disturb(func(st store.Store, w store.Write) (store.Result, error) {
			w.Labels, w.Created = store.Labels{}, time.Time{}
			return st.Put(t.Context(), w)
		})
		s.post("K")
		s.link.restore()
		require.Empty(t, s.newest())

		time.Sleep(time.Minute)
		require.Len(t, s.newest(), 1)
		assert.Equal(t, store.Labels{Status: "done", Route: "POST /payments", Caller: "u1"}, s.newest()[0].Labels)
		assert.WithinDuration(t, s.find("K").FirstSeen, s.newest()[0].Created, 0)
		s.post("K").isReplay(201, "run 1")
	})
}
