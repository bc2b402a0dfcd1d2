package reconcile_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/reconcile"
)

func TestAnAnnouncedReportBringsALostWebhooksNews(t *testing.T) {
	at(t, "adyen", func(t *testing.T, s fixture) {
		_, receiver, err := s.Subject.Connect(sim.Transport(s.Sim))
		require.NoError(t, err)
		box, err := inbox.New(s.DB, inbox.Config{Accounts: map[string]inbox.Account{"it": {Receiver: receiver}}, Payments: s.A})
		require.NoError(t, err)
		service := reconcile.New(s.DB, s.A, reconcile.Config{Inbox: box})
		fetch := func() (reconcile.Summary, error) {
			return service.Fetch(ctx, "it", time.Now().Add(-time.Hour), time.Now().Add(time.Minute), reconcile.Options{Apply: true})
		}
		_, err = s.Sim.Refund(s.paid().ProviderID, 200)
		require.NoError(t, err)
		_, err = fetch()
		require.ErrorIs(t, err, reconcile.ErrNoReport)

		announcer, ok := s.Sim.(sim.Announcer)
		require.True(t, ok)
		require.NoError(t, announcer.AnnounceReport())
		events := s.Sim.State().Events()
		_, body := events[len(events)-1].Sign("")
		answer := httptest.NewRecorder()
		box.Handler("it").ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)))
		require.Equal(t, http.StatusOK, answer.Code)

		summary, err := fetch()
		require.NoError(t, err)
		assert.Equal(t, [2]int{1, 1}, [2]int{summary.Counts[reconcile.Matched], summary.Applied})
		assert.EqualValues(t, 800, s.Payment().Refundable)
	})
}
