package admin_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/payment"
)

var (
	release = admin.Resolution{As: admin.Released, By: "on-call", Reason: "the upstream was down"}
	fixed   = admin.Action{By: "on-call", Reason: "fixed"}
	apply   = admin.Bulk{Apply: true}
)

func lastDayOfPay() admin.Filter {
	return admin.Filter{Route: "POST /pay", Since: time.Now().Add(-24 * time.Hour)}
}

func countsOf(tallies []admin.Tally) map[string]int64 {
	counts := map[string]int64{}
	for _, tally := range tallies {
		counts[tally.Text] = tally.Count
	}
	return counts
}

// operatorEntries counts the entries that operators have made in each record that matches a filter.
func (f *fixture) operatorEntries(filter admin.Filter) map[int]int {
	records := map[int]int{}
	for _, item := range f.list(filter) {
		entries := 0
		for _, entry := range f.only(item.ID).History {
			if entry.By != "" {
				entries++
			}
		}
		records[entries]++
	}
	return records
}

func TestBulkReleaseIsPreviewedAndSafeToInterruptAndRepeat(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.losePayments("1")
		f.failRequests("/pay", 600)
		f.failRequests("/other", 1)
		before := f.incidents()

		preview, err := f.ResolveAll(f.ctx, lastDayOfPay(), release, admin.Bulk{})
		require.NoError(t, err)
		assert.Equal(t, map[string]int64{"POST /pay: the handler answered 502": 600}, countsOf(preview.Causes))
		assert.Contains(t, preview.Warning, "cannot see an effect")
		assert.Equal(t, before, f.incidents())

		ctx, interrupt := context.WithCancel(f.ctx)
		first, err := f.ResolveAll(ctx, lastDayOfPay(), release, admin.Bulk{Apply: true, Progress: func(seen, total int64) {
			assert.EqualValues(t, 600, total)
			if seen == 10 {
				interrupt()
			}
		}})
		require.ErrorIs(t, err, context.Canceled)
		assert.Less(t, first.Done, int64(600))

		for _, want := range []int64{600 - first.Done, 0} {
			next, err := f.ResolveAll(f.ctx, lastDayOfPay(), release, apply)
			require.NoError(t, err)
			assert.Equal(t, want, next.Done)
		}
		assert.Equal(t, map[int]int{1: 600}, f.operatorEntries(admin.Filter{Route: "POST /pay"}))
		assert.Equal(t, []string{"1 payment unknown stripe", "1 request unknown POST /other"}, f.incidents())
		assert.Equal(t, http.StatusCreated, f.request("ada", "/pay", "/pay-7", answering(http.StatusCreated)).Code)
	})
}

func TestBulkReleaseSkipsWhatMayHaveHadAnEffect(t *testing.T) {
	withFixture(t, func(f *fixture) {
		failAfter := func(effect func(context.Context) error) http.HandlerFunc {
			return func(w http.ResponseWriter, r *http.Request) {
				assert.NoError(t, effect(r.Context()))
				w.WriteHeader(http.StatusBadGateway)
			}
		}
		send := func(handler http.Handler, key string) {
			r := httptest.NewRequest(http.MethodPost, "/pay", nil)
			r.Header = http.Header{"Caller": {"ada"}, "Idempotency-Key": {key}}
			handler.ServeHTTP(httptest.NewRecorder(), r)
		}
		f.request("ada", "/pay", "past PayPal's window", answering(http.StatusBadGateway))
		send(f.guard.Require(answering(http.StatusBadGateway), idem.Route{Providers: []string{"stripe"}}), "within Stripe's window")
		time.Sleep(7 * time.Hour)

		f.request("ada", "/pay", "derived a key", failAfter(func(ctx context.Context) error {
			_, err := idem.DownstreamKey(ctx, "stripe", "charge")
			return err
		}))
		f.request("ada", "/pay", "paid", failAfter(func(ctx context.Context) error {
			_, err := f.payments.Pay(ctx, attempt("1"), charge(stripesim.Pays))
			return err
		}))
		f.request("ada", "/pay", "paid from another process", answering(http.StatusBadGateway))
		found, err := f.guard.Find(f.ctx, "paid from another process")
		require.NoError(t, err)
		require.NoError(t, claim.Remote(f.db, found[0].Origin).Record(f.ctx, "order:shop:2"))
		other, err := idem.New(f.db, idem.Config{Caller: idem.SingleCaller, Prefix: "staging", Logger: quiet})
		require.NoError(t, err)
		send(other.Middleware(answering(http.StatusBadGateway)), "of another application")
		require.NoError(t, other.Shutdown(f.ctx))
		f.request("ada", "/pay", "clean", answering(http.StatusBadGateway))

		result, err := f.ResolveAll(f.ctx, lastDayOfPay(), release, apply)
		require.NoError(t, err)
		assert.Equal(t, map[string]int64{
			"it has recorded effects": 3, "it is past its providers' window": 1, `it belongs to the application with the prefix "staging"`: 1,
		}, countsOf(result.Skipped))
		assert.Len(t, result.Skipped[0].IDs, 3)
		assert.ElementsMatch(t, []string{f.only("clean").ID, f.only("within Stripe's window").ID}, idsOf(f.list(admin.Filter{Status: "released"})))
	})
}

func TestBulkResolveRefuses(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.losePayments("1")
		for _, c := range []struct {
			filter admin.Filter
			as     admin.Finding
			cause  string
		}{
			{admin.Filter{Kind: admin.Payment}, admin.Failed, "never gives a verdict on money"},
			{admin.Filter{Kind: admin.Refund}, admin.Accepted, "never gives a verdict on money"},
			{admin.Filter{Kind: admin.Payout}, admin.Succeeded, "never gives a verdict on money"},
			{admin.Filter{Provider: "stripe"}, admin.Failed, "never gives a verdict on money"},
			{admin.Filter{Route: "POST /pay"}, admin.Released, "needs a route and a time"},
			{admin.Filter{Since: time.Now()}, admin.Released, "needs a route and a time"},
			{admin.Filter{Kind: admin.Event}, admin.Released, "no event can be resolved"},
			{admin.Filter{}, "forgotten", "the finding is"},
		} {
			_, err := f.ResolveAll(f.ctx, c.filter, admin.Resolution{As: c.as, By: "on-call", Reason: "a guess"}, apply)
			assert.ErrorIs(t, err, admin.ErrRefused)
			assert.ErrorContains(t, err, c.cause)
		}
		for _, as := range []admin.Finding{admin.Succeeded, admin.Failed, admin.Accepted, admin.Discarded} {
			result, err := f.ResolveAll(f.ctx, admin.Filter{}, admin.Resolution{As: as, By: "on-call", Reason: "a guess"}, apply)
			require.NoError(t, err)
			assert.Zero(t, result.Done)
		}
		assert.Equal(t, []string{"1 payment unknown stripe"}, f.incidents())
	})
}

func TestBulkRetryDeliversEachDeadLetterOnce(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.receiverDown.Store(true)
		for i := range 3 {
			f.pay(fmt.Sprint(i), stripesim.Pays)
			f.postInvoiceEvent(fmt.Sprint("evt_", i), "paid")
		}
		f.exhaustTries()
		require.Equal(t, []string{"6 event dead_letter stripe"}, f.incidents())
		discarded, err := f.ResolveAll(f.ctx, admin.Filter{Type: "payment.*"}, admin.Resolution{As: admin.Discarded, By: "on-call", Reason: "shipped by hand"}, apply)
		require.NoError(t, err)
		assert.EqualValues(t, 3, discarded.Done)

		f.receiverDown.Store(false)
		for _, want := range []int64{3, 0} {
			result, err := f.RetryAll(f.ctx, admin.Filter{}, fixed, apply)
			require.NoError(t, err)
			assert.Equal(t, want, result.Done)
			f.work(time.Minute)
		}
		assert.Len(t, f.delivered, 3)
		assert.Empty(t, f.incidents())

		result, err := f.RetryAll(f.ctx, admin.Filter{Type: "payment.*", Since: time.Unix(1, 0)}, fixed, apply)
		require.NoError(t, err)
		assert.Zero(t, result.Done)
		assert.Contains(t, result.Skipped[0].Text, "discarded")
	})
}

func TestBulkReplayIsSafeToRepeat(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.postInvoiceEvent("evt_1", "paid")
		f.postInvoiceEvent("evt_2", "sent")
		f.pay("1", stripesim.Pays)
		f.work(time.Minute)
		invoices := admin.Filter{Kind: admin.Event, Type: "stripe.invoice.*", Since: time.Now().Add(-time.Hour)}
		for _, want := range []admin.BulkResult{{Done: 2}, {Unchanged: 2}} {
			result, err := f.RetryAll(f.ctx, invoices, fixed, apply)
			require.NoError(t, err)
			assert.Equal(t, want, admin.BulkResult{Done: result.Done, Unchanged: result.Unchanged})
			f.work(time.Minute)
		}
		require.Len(t, f.delivered, 5)
		assert.True(t, strings.HasPrefix(f.delivered[3].Type, "stripe.invoice.") && strings.HasPrefix(f.delivered[4].Type, "stripe.invoice."))
		assert.Equal(t, map[int]int{1: 2}, f.operatorEntries(invoices))
	})
}

func TestBulkRetryLeavesLookupsToTheResolver(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.pay("settled", stripesim.Pays)
		f.losePayments("1", "2")
		f.work(3 * time.Hour)
		f.stripe.ClearFaults()
		calls := len(f.stripe.Calls())

		result, err := f.RetryAll(f.ctx, admin.Filter{Kind: admin.Payment, Since: time.Unix(1, 0)}, fixed, apply)
		require.NoError(t, err)
		assert.EqualValues(t, 2, result.Done)
		assert.Equal(t, map[string]int64{"it is succeeded, so there is nothing to wait for": 1}, countsOf(result.Skipped))
		assert.Len(t, f.stripe.Calls(), calls)

		f.work(10 * time.Second)
		assert.Len(t, f.list(admin.Filter{Kind: admin.Payment, Status: string(payment.Succeeded)}), 3)
		assert.Len(t, f.stripe.Ledger.Charges(), 3)
	})
}
