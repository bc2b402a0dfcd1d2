package reconcile_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/reconcile"
)

// announced is an Adyen account whose reports are announced to an inbox.
type announced struct {
	fixture
	box *inbox.Inbox
}

// withLostRefund runs a test on a payment that has had a refund of 200, whose webhook never came.
func withLostRefund(t *testing.T, test func(*testing.T, announced)) {
	at(t, "adyen", func(t *testing.T, s fixture) {
		_, receiver, err := s.Subject.Connect(sim.Transport(s.Sim))
		require.NoError(t, err)
		box, err := inbox.New(s.DB, inbox.Config{Accounts: map[string]inbox.Account{"it": {Receiver: receiver}}, Payments: s.A})
		require.NoError(t, err)
		_, err = s.Sim.Refund(s.paid().ProviderID, 200)
		require.NoError(t, err)
		test(t, announced{s, box})
	})
}

func (s announced) announceReport(t *testing.T) {
	announcer, ok := s.Sim.(sim.Announcer)
	require.True(t, ok)
	require.NoError(t, announcer.AnnounceReport())
	events := s.Sim.State().Events()
	_, body := events[len(events)-1].Sign("")
	answer := httptest.NewRecorder()
	s.box.Handler("it").ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)))
	require.Equal(t, http.StatusOK, answer.Code)
}

func (s announced) fetch(payments *payment.Service) (reconcile.Summary, error) {
	service := reconcile.New(s.DB, payments, reconcile.Config{Inbox: s.box})
	return service.Fetch(ctx, "it", time.Now().Add(-time.Hour), time.Now().Add(time.Minute), reconcile.Options{Apply: true})
}

func TestAnAnnouncedReportBringsALostWebhooksNews(t *testing.T) {
	withLostRefund(t, func(t *testing.T, s announced) {
		_, err := s.fetch(s.A)
		require.ErrorIs(t, err, reconcile.ErrNoReport)

		s.announceReport(t)
		summary, err := s.fetch(s.A)
		require.NoError(t, err)
		assert.Equal(t, [2]int{1, 1}, [2]int{summary.Counts[reconcile.Matched], summary.Applied})
		assert.EqualValues(t, 800, s.Payment().Refundable)
	})
}

// firstReportIsGone is a provider that no longer has its first report.
type firstReportIsGone struct{ http.RoundTripper }

func (f firstReportIsGone) RoundTrip(r *http.Request) (*http.Response, error) {
	if strings.HasSuffix(r.URL.Path, "batch_1.csv") {
		return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
	}
	return f.RoundTripper.RoundTrip(r)
}

func TestAReportThatCannotBeHadDoesNotHoldUpLaterOnes(t *testing.T) {
	withLostRefund(t, func(t *testing.T, s announced) {
		s.announceReport(t)
		time.Sleep(time.Second) // on the fake clock
		s.announceReport(t)
		_, err := s.fetch(s.Start(s.DB, func(base http.RoundTripper) http.RoundTripper { return firstReportIsGone{base} }))
		require.ErrorContains(t, err, "could not download")
		assert.EqualValues(t, 800, s.Payment().Refundable)
	})
}
