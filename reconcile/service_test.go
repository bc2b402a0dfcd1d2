package reconcile_test

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/subjects"
)

// listing is an adapter whose API lists what the test says.
type listing struct {
	provider.Adapter
	mu    sync.Mutex
	items []provider.News
	calls int
	// afterCall may be nil.
	afterCall func()
}

func (l *listing) List(context.Context, time.Time, time.Time) iter.Seq2[provider.News, error] {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls++
	if l.afterCall != nil {
		l.afterCall()
	}
	return func(yield func(provider.News, error) bool) {
		for _, item := range l.items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

func charge(id, reference string) provider.News {
	return provider.News{Subject: provider.OfPayment, State: provider.StateSucceeded, PaymentID: id, PaymentReference: reference, Money: adaptertest.USD(1000)}
}

func withListing(t *testing.T, test func(*testing.T, *listing, *payment.Service, func(reconcile.Config) *reconcile.Service)) {
	synctest.Test(t, func(t *testing.T) {
		stripe := subjects.Stripe()
		adapter, _, err := stripe.Connect(sim.Transport(stripe.Simulator()))
		require.NoError(t, err)
		api, db := &listing{Adapter: adapter}, memstore.New(memstore.Config{})
		defer db.Close()
		payments, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"it": api}})
		require.NoError(t, err)
		test(t, api, payments, func(config reconcile.Config) *reconcile.Service {
			config.Logger = slog.New(slog.DiscardHandler)
			return reconcile.New(db, payments, config)
		})
	})
}

func TestDifferencesNeedAttentionUntilTheyAreAcceptedOrMatch(t *testing.T) {
	withListing(t, func(t *testing.T, api *listing, payments *payment.Service, open func(reconcile.Config) *reconcile.Service) {
		since := time.Now()
		time.Sleep(time.Hour) // on the fake clock
		paid, err := payments.Pay(ctx, adaptertest.Attempt("1"), adaptertest.Request(subjects.Stripe().Pays))
		require.NoError(t, err)
		service := open(reconcile.Config{})
		records := admin.New(service)
		fetch := func(options reconcile.Options) (listed []string) {
			_, err := service.Fetch(ctx, "it", since, time.Now(), options)
			require.NoError(t, err)
			page, err := records.List(ctx, admin.Filter{Reason: admin.Unreconciled}, "", 0)
			require.NoError(t, err)
			for _, item := range page.Items {
				listed = append(listed, item.ProviderID)
			}
			return listed
		}
		apply := reconcile.Options{Apply: true}

		time.Sleep(time.Hour)
		assert.Empty(t, fetch(apply), "a listing may lag")
		time.Sleep(3 * time.Hour)
		api.items = []provider.News{charge("pi_lost", strings.Repeat("a", 32)), charge("pi_foreign", "")}
		assert.Empty(t, fetch(reconcile.Options{}), "a look stores nothing")
		assert.ElementsMatch(t, []string{"pi_lost", paid.ProviderID}, fetch(reconcile.Options{Apply: true, OnlyOwn: true}))

		api.items = append(api.items, charge(paid.ProviderID, paid.Reference))
		require.ElementsMatch(t, []string{"pi_lost", "pi_foreign"}, fetch(apply))
		page, err := records.List(ctx, admin.Filter{Attention: true}, "", 0)
		require.NoError(t, err)
		for _, item := range page.Items {
			_, err := records.Resolve(ctx, item.ID, admin.Resolution{As: admin.Accepted, By: "on-call", Reason: "another system's"})
			require.NoError(t, err)
		}
		assert.Empty(t, fetch(apply))
	})
}

func TestOneInstanceMakesEachScheduledRun(t *testing.T) {
	withListing(t, func(t *testing.T, api *listing, _ *payment.Service, open func(reconcile.Config) *reconcile.Service) {
		running, stop := context.WithTimeout(ctx, 60*time.Hour)
		defer stop()
		var instances sync.WaitGroup
		for range 3 {
			service := open(reconcile.Config{Schedules: map[string]reconcile.Schedule{"it": {Every: 24 * time.Hour}}})
			instances.Go(func() { service.Run(running) })
		}
		instances.Wait()
		assert.Equal(t, 3, api.calls, "at the start, and after each day")
	})
}

func TestTheProvidersAPIBringsALostWebhooksNews(t *testing.T) {
	everywhere(t, func(t *testing.T, s fixture) {
		if _, lists := s.A.Adapter(ctx, "it").(report.Lister); !lists {
			return
		}
		since := time.Now().Add(-time.Hour)
		p := s.paid()
		_, err := s.Refund("torn", 300)
		require.NoError(t, err)
		s.Finish()
		time.Sleep(4 * time.Hour) // on the fake clock
		service := reconcile.New(s.DB, s.A, reconcile.Config{})
		fetch := func() reconcile.Summary {
			summary, err := service.Fetch(ctx, "it", since, time.Now().Add(time.Minute), reconcile.Options{Apply: true})
			require.NoError(t, err)
			return summary
		}
		summary := fetch()
		assert.Equal(t, [2]int{2, 0}, [2]int{summary.Counts[reconcile.Matched], summary.Differences})

		_, err = s.Sim.Refund(p.ProviderID, 200)
		require.NoError(t, err)
		s.Sim.Settle()
		time.Sleep(4 * time.Hour) // for the provider to list it
		assert.Equal(t, 1, fetch().Applied)
		assert.EqualValues(t, 500, s.Payment().Refundable)
	})
}

func TestAConnectedAccountsPaymentIsNotMissingFromThePlatforms(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		since := time.Now().Add(-time.Hour)
		terms := s.Subject.Pays
		terms.ConnectedAccount = s.Subject.Sellers.First
		s.Pay(terms)
		s.order("the platform's own", provider.Money{Amount: 500, Currency: "USD"})
		s.Skip(4 * time.Hour)
		summary, err := reconcile.New(s.DB, s.A, reconcile.Config{}).Fetch(ctx, "it", since, time.Now(), reconcile.Options{})
		require.NoError(t, err)
		assert.Equal(t, [2]int{1, 0}, [2]int{summary.Counts[reconcile.Matched], summary.Differences})
	})
}

func TestAStreamReadsAsAFile(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		s.paid()
		summary, err := reconcile.RunStream(ctx, s.A, "it", bytes.NewBuffer(s.Sim.Export()), reconcile.Options{})
		require.NoError(t, err)
		assert.Equal(t, 1, summary.Counts[reconcile.Matched])
	})
}

func TestAListedDisputeThatIsOpenIsNotTakenForLost(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		since := time.Now().Add(-time.Hour)
		simulator, ok := s.Sim.(*stripesim.Stripe)
		require.True(t, ok)
		require.NoError(t, simulator.OpenDispute(s.paid().ProviderID))
		service := reconcile.New(s.DB, s.A, reconcile.Config{})
		for _, want := range []int{1, 0} {
			summary, err := service.Fetch(ctx, "it", since, time.Now().Add(time.Minute), reconcile.Options{Apply: true})
			require.NoError(t, err)
			assert.Equal(t, [2]int{want, want}, [2]int{summary.Differences, summary.Applied})
		}
		disputes := s.Payment().Disputes
		require.Len(t, disputes, 1)
		assert.Equal(t, payment.DisputeOpen, disputes[0].Status)
		assert.NotZero(t, disputes[0].DueBy)
		assert.Zero(t, s.Payment().Refundable)
	})
}

func TestARowThatMatchesDoesNotCloseAnothersDifference(t *testing.T) {
	withListing(t, func(t *testing.T, api *listing, payments *payment.Service, open func(reconcile.Config) *reconcile.Service) {
		since := time.Now().Add(-time.Hour)
		request := adaptertest.Request(subjects.Stripe().Pays)
		request.MultipleCaptures = true
		_, err := payments.Pay(ctx, adaptertest.Attempt("1"), request)
		require.NoError(t, err)
		var p payment.Payment
		for _, amount := range []int64{300, 100} {
			p, err = payments.CapturePart(ctx, adaptertest.Attempt("1"), fmt.Sprint(amount), adaptertest.USD(amount))
			require.NoError(t, err)
		}
		service := open(reconcile.Config{})
		records := admin.New(service)
		listWith := func(amount int64) []admin.Item {
			capture := charge(p.ProviderID, p.Reference)
			capture.Subject, capture.ID, capture.Money = provider.OfCapture, fmt.Sprint(len(api.items)), adaptertest.USD(amount)
			api.items = append(api.items, capture)
			_, err := service.Fetch(ctx, "it", since, time.Now(), reconcile.Options{Apply: true})
			require.NoError(t, err)
			page, err := records.List(ctx, admin.Filter{Attention: true}, "", 0)
			require.NoError(t, err)
			return page.Items
		}

		require.Empty(t, listWith(300))
		require.Len(t, listWith(300), 1, "a second capture of this amount is not idem's")
		differences := listWith(100)
		require.Len(t, differences, 1)
		_, err = records.Resolve(ctx, differences[0].ID, admin.Resolution{As: admin.Accepted, By: "on-call", Reason: "made by hand"})
		require.NoError(t, err)
		assert.Len(t, listWith(250), 1, "only the first was accepted")
	})
}

func TestAScheduleWithNoPeriodIsDaily(t *testing.T) {
	withListing(t, func(t *testing.T, api *listing, _ *payment.Service, open func(reconcile.Config) *reconcile.Service) {
		running, stop := context.WithTimeout(ctx, 30*time.Hour)
		defer stop()
		api.afterCall = func() {
			if api.calls > 2 {
				stop()
			}
		}
		open(reconcile.Config{Schedules: map[string]reconcile.Schedule{"it": {}}}).Run(running)
		assert.Equal(t, 2, api.calls)
	})
}
