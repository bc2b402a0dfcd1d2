package idempaypal_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store/memstore"
)

// pay charges a saved wallet, or finds the earlier charge, and returns the capture's ID.
func (c client) pay(ctx context.Context) (string, provider.Outcome, error) {
	reference, err := idem.DownstreamReference(ctx, "paypal", "charge")
	if err != nil {
		return "", provider.Rejected, err
	}
	return provider.CreateOrFind(ctx, "charge",
		func(ctx context.Context) (string, error) {
			var order object
			if err := c.do(ctx, http.MethodPost, orders, orderOf("CAPTURE", "paypal", paypalsim.Pays, reference), &order); err != nil {
				return "", err
			}
			return order.payment("captures"), nil
		},
		func(ctx context.Context) (string, provider.Outcome, error) { return c.scanFor(ctx, reference) })
}

func (c client) scanFor(ctx context.Context, reference string) (string, provider.Outcome, error) {
	request, _ := idem.FromContext(ctx)
	query := url.Values{
		"start_date": {request.FirstSeen.Add(-time.Hour).Format(time.RFC3339)}, "end_date": {time.Now().Format(time.RFC3339)},
		"transaction_type": {"T0006"}, "transaction_status": {"S"},
	}
	var page struct {
		Details []struct {
			Info map[string]any `json:"transaction_info"`
		} `json:"transaction_details"`
	}
	err := c.do(ctx, http.MethodGet, "/v1/reporting/transactions?"+query.Encode(), "", &page)
	for _, found := range page.Details {
		if found.Info["invoice_id"] == reference {
			return found.Info["transaction_id"].(string), provider.Succeeded, nil
		}
	}
	return "", provider.Unknown, err
}

// checkout is a guarded, resumable route that pays through PayPal.
type checkout struct {
	client
	t       *testing.T
	guard   *idem.Guard
	lastErr error
}

func newCheckout(t *testing.T) *checkout {
	memory := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, memory.Close()) })
	guard, err := idem.New(memory, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	s := &checkout{client: newClient(), t: t, guard: guard}
	// So that only idem stands between a resend and a second charge.
	s.paypal.AllowDuplicateInvoices = true
	return s
}

func (s *checkout) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id, outcome, err := s.pay(r.Context())
	if s.lastErr = err; outcome != provider.Succeeded {
		w.WriteHeader(http.StatusBadGateway)
	}
	_, _ = io.WriteString(w, id)
}

func (s *checkout) post(key string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/payments", nil)
	r.Header.Set("Idempotency-Key", key)
	s.guard.Require(s, idem.Route{Resumable: true}).ServeHTTP(w, r)
	return w
}

// postUnheard posts while every write to PayPal meets a fault.
func (s *checkout) postUnheard(key string, fault sim.FaultKind) {
	require.NoError(s.t, s.paypal.Script(sim.Fault{Kind: fault, Operation: sim.OpCharge, Times: 1000}))
	require.Equal(s.t, http.StatusBadGateway, s.post(key).Code)
	require.Equal(s.t, 1, s.unknown())
	s.paypal.ClearFaults()
}

func (s *checkout) writes() int {
	return len(slices.DeleteFunc(s.paypal.Calls(), func(call sim.Call) bool { return call.Operation == sim.OpLookup }))
}

func (s *checkout) unknown() (n int) {
	for _, err := range s.guard.Unknown(s.t.Context()) {
		require.NoError(s.t, err)
		n++
	}
	return n
}

func TestPromise9_PastSixHoursAResumedRequestFindsItsPaymentAndSendsNoWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		require.Equal(t, http.StatusOK, s.post("another order").Code)
		s.postUnheard("K", sim.LoseReply)
		writes := s.writes()

		time.Sleep(6*time.Hour + time.Minute)
		resumed := s.post("K")
		assert.Equal(t, writes, s.writes())
		charges := s.paypal.Ledger.Charges()
		require.Len(t, charges, 2)
		assert.Equal(t, http.StatusOK, resumed.Code)
		assert.Equal(t, charges[1].ID, resumed.Body.String())
		assert.Zero(t, s.unknown())
		assert.Equal(t, "true", s.post("K").Header().Get("Idempotent-Replayed"))
	})
}

func TestPromise5_PastSixHoursAScanThatFindsNothingSettlesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		s.postUnheard("K", sim.LoseRequest)
		writes := s.writes()

		time.Sleep(6*time.Hour + time.Minute)
		assert.Equal(t, http.StatusBadGateway, s.post("K").Code)
		require.ErrorIs(t, s.lastErr, downstream.ErrWindowPassed)
		require.ErrorIs(t, s.lastErr, provider.ErrNotFound)
		assert.Equal(t, writes, s.writes())
		assert.Equal(t, 1, s.unknown())
	})
}

func TestWithinTheWindowAResumedRequestGetsAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCheckout(t)
		s.postUnheard("K", sim.LoseReply)
		writes := s.writes()

		time.Sleep(5 * time.Hour)
		assert.Equal(t, http.StatusOK, s.post("K").Code)
		assert.Equal(t, writes+1, s.writes())
		assert.Len(t, s.paypal.Ledger.Charges(), 1)
		assert.Zero(t, s.unknown())
	})
}
