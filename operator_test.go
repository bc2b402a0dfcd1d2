package idem_test

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

func TestResolve(t *testing.T) {
	gone := func(r reply) { assert.Equal(t, idem.Succeeded, r.isProblem(410, idem.ErrGone).Resolved) }
	for name, row := range map[string]struct {
		resolution idem.Resolution
		retry      func(reply)
	}{
		"released":  {idem.Resolution{As: idem.Released}, func(r reply) { r.isFresh(201, "run 2") }},
		"succeeded": {idem.Resolution{As: idem.Succeeded}, gone},
		"failed":    {idem.Resolution{As: idem.Failed}, func(r reply) { r.isReplay(500, "") }},
		"with a response": {
			idem.Resolution{As: idem.Succeeded, Status: 201, Header: http.Header{"Location": {"/payments/1"}}, Body: []byte("paid")},
			func(r reply) { r.isReplay(201, "paid"); assert.Equal(t, "/payments/1", r.Header().Get("Location")) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{Providers: []string{"flutterwave"}})
			s.answer(500)
			s.post("K")
			s.handle = nil
			listed := s.unknown()[0]
			assert.Equal(t, []string{"unknown", "the handler answered 500", "u1", "K", "POST /payments"},
				[]string{listed.State, listed.Doubt, listed.Caller, listed.Key, listed.Target})

			row.resolution.By, row.resolution.Reason, row.resolution.Version = "on-call", "checked the provider", listed.Version
			_, err := s.guard.Resolve(t.Context(), listed.ID, row.resolution)
			require.NoError(t, err)
			assert.Empty(t, s.unknown())
			row.retry(s.post("K"))

			found, err := s.guard.Find(t.Context(), listed.ID)
			require.NoError(t, err)
			assert.Equal(t, "checked the provider", found[0].Actions[0].Reason)
			_, err = s.guard.Resolve(t.Context(), listed.ID, row.resolution)
			assert.ErrorIs(t, err, idem.ErrChanged)
		})
	}
}

func TestResolveLeavesALiveRequestAloneAndFencesALapsedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		operator := s.secondInstance().guard
		release := s.hold()
		first := s.start("K")
		found, err := operator.Find(t.Context(), "K")
		require.NoError(t, err)
		failed := idem.Resolution{As: idem.Failed, By: "on-call", Reason: "no charge"}

		_, err = operator.Resolve(t.Context(), found[0].ID, failed)
		require.ErrorIs(t, err, idem.ErrRunning)
		_, err = operator.Resolve(t.Context(), "req:0", failed)
		require.ErrorIs(t, err, idem.ErrNotFound)

		s.link.fail(store.ErrUnreachable)
		time.Sleep(time.Minute)
		_, err = operator.Resolve(t.Context(), found[0].ID, idem.Resolution{As: idem.Failed})
		require.ErrorContains(t, err, "why")
		_, err = operator.Resolve(t.Context(), found[0].ID, failed)
		require.NoError(t, err)

		s.link.restore()
		release()
		(<-first).isProblem(409, idem.ErrTakenOver)
	})
}

func TestFindAndListAcrossCallersAndPages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShop(t, idem.Config{}, idem.Route{})
		s.answer(500)
		for i := range 250 {
			s.post(fmt.Sprint("K", i%2), header("X-User", fmt.Sprint(i)))
			time.Sleep(time.Second)
		}
		listed := s.unknown()
		require.Len(t, listed, 250)
		assert.Equal(t, []string{"0", "249"}, []string{listed[0].Caller, listed[249].Caller})
		found, err := s.guard.Find(t.Context(), "K1")
		require.NoError(t, err)
		assert.Len(t, found, 125)
	})
}

func TestEveryRefusalOfResolveCanBeMatched(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.answer(500)
	s.post("K")
	s.answer(201)
	s.post("done")
	for _, wrong := range []idem.Resolution{
		{As: "accepted", By: "me", Reason: "seen"},
		{As: idem.Failed},
		{As: idem.Failed, By: "me", Reason: "seen", Body: []byte("no status")},
		{As: idem.Failed, By: "me", Reason: "seen", ProviderID: "pi_1"},
		{As: idem.Released, By: "me", Reason: "seen", Status: 200},
	} {
		_, err := s.guard.Resolve(t.Context(), s.find("K").ID, wrong)
		require.ErrorIs(t, err, idem.ErrRefused, wrong)
	}
	_, err := s.guard.Resolve(t.Context(), s.find("done").ID, idem.Resolution{As: idem.Failed, By: "me", Reason: "seen"})
	require.ErrorIs(t, err, idem.ErrRefused)
}
