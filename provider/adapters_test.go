package provider_test

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/catalog"
	"github.com/idem/idem/internal/ratelimit"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/subjects"
)

func TestAnAccountsModeComesFromItsKeyOrItsURL(t *testing.T) {
	for _, c := range []struct {
		kind, setting, value string
		want                 provider.Mode
	}{
		{"stripe", "api_key", "sk_live_1", provider.Live}, {"stripe", "api_key", "rk_test_1", provider.Test}, {"stripe", "api_key", "any", ""},
		{"flutterwave", "api_key", "FLWSECK-1-X", provider.Live}, {"flutterwave", "api_key", "FLWSECK_TEST-1-X", provider.Test},
		{"adyen", "url", "https://1-Shop-checkout-live.adyenpayments.com/checkout", provider.Live},
		{"adyen", "url", "https://checkout-test.adyen.com", provider.Test}, {"adyen", "url", "https://adyen.test", ""},
		{"paypal", "url", "", provider.Live}, {"paypal", "url", "https://api-m.sandbox.paypal.com/", provider.Test}, {"paypal", "url", "https://paypal.test", ""},
		{"square", "url", "", provider.Live}, {"square", "url", "https://connect.squareupsandbox.com", provider.Test},
	} {
		entry, _ := catalog.Find(c.kind)
		account := descriptor.Account{Values: entry.Simulator.Settings(""), Base: sim.Transport(http.NotFoundHandler())}
		account.Values[c.setting] = []string{c.value}
		adapter, err := entry.NewAdapter(account)
		require.NoError(t, err)
		assert.Equal(t, c.want, adapter.Describe().Mode, c)
		assert.Equal(t, c.kind, adapter.Describe().Kind)
	}
}

func TestOneListingFindsAllUnknownPaymentsWithinTheRateLimit(t *testing.T) {
	const payments, unknown = 3000, 200
	for kind, c := range map[string]struct {
		listPath string
		pageSize int
		lag      time.Duration
	}{
		"stripe": {"/v1/payment_intents", 100, time.Second}, "square": {"/v2/payments", 100, time.Minute},
		"paypal": {"/v1/reporting/transactions", 500, 4 * time.Hour},
	} {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				subject := subjects.Of(kind)
				base := sim.Transport(subject.Simulator())
				var mu sync.Mutex
				var reads []time.Time
				listCalls := 0
				adapter, _, err := subject.Connect(roundTripper(func(r *http.Request) (*http.Response, error) {
					if r.Method == http.MethodGet {
						mu.Lock()
						reads = append(reads, time.Now())
						if strings.TrimSuffix(r.URL.Path, "/search") == c.listPath {
							listCalls++
						}
						mu.Unlock()
					}
					return base.RoundTrip(r)
				}))
				require.NoError(t, err)
				var lost []*provider.Operation
				for i := range payments {
					op, result := charge(t, adapter, subject.Pays, i)
					require.Equal(t, provider.Succeeded, result.Outcome)
					if i%(payments/unknown) == 0 {
						lost = append(lost, op)
					}
					time.Sleep(20 * time.Millisecond)
				}
				time.Sleep(c.lag)

				var limiter ratelimit.Limiter
				var all sync.WaitGroup
				for _, op := range lost {
					all.Go(func() {
						news, err := adapter.Lookup(limiter.Background(t.Context()), op)
						for busy := new(ratelimit.BusyError); errors.As(err, &busy); {
							time.Sleep(busy.RetryAfter)
							news, err = adapter.Lookup(limiter.Background(t.Context()), op)
						}
						if assert.NoError(t, err) && assert.Len(t, news, 1) {
							assert.Equal(t, op.Reference, news[0].PaymentReference)
						}
					})
				}
				all.Wait()

				t.Log(listCalls, "list calls, and", len(reads), "in all, in", reads[len(reads)-1].Sub(reads[0]))
				assert.Less(t, listCalls, 2*payments/c.pageSize)
				for i := 20; i < len(reads); i++ {
					require.Greater(t, reads[i].Sub(reads[i-20]), time.Second)
				}
			})
		})
	}
}

// newKind is an adapter of a provider that package downstream does not know.
type newKind struct {
	provider.Adapter
	limits *downstream.Limits
}

func (k newKind) Describe() provider.Description {
	d := k.Adapter.Describe()
	d.Kind, d.Limits = "mybank", k.limits
	return d
}

func TestAnAdapterBringsItsOwnLimits(t *testing.T) {
	adapter, _, err := subjects.Stripe().Connect(sim.Transport(http.NotFoundHandler()))
	require.NoError(t, err)
	db := memstore.New(memstore.Config{})
	defer db.Close()
	start := func(limits *downstream.Limits) error {
		_, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"bank": newKind{adapter, limits}}})
		return err
	}
	assert.NoError(t, start(&downstream.Limits{Window: time.Hour}))
	assert.ErrorContains(t, start(nil), "whose window is not known")
	assert.ErrorContains(t, start(&downstream.Limits{KeyLength: 8}), "KeyLength is 8")
}

func TestTheResolverFindsABacklogOfUnknownPaymentsWithOneListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := adaptertest.NewFixture(t, new(subjects.Stripe()), nil)
		idOf := func(i int) payment.ID { return payment.ID{Merchant: "shop", Order: strconv.Itoa(i), Attempt: "1"} }
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge, Times: 200}))
		var all sync.WaitGroup
		for i := range 200 {
			all.Go(func() {
				p, err := s.A.Pay(t.Context(), idOf(i), adaptertest.Request(s.Subject.Pays))
				assert.NoError(t, err)
				assert.Equal(t, payment.Unknown, p.Status)
			})
		}
		synctest.Wait()
		adapter := s.Adapter()
		for i := range 2800 {
			charge(t, adapter, s.Subject.Pays, i)
		}
		all.Wait()
		before := len(s.Sim.State().Calls())
		time.Sleep(5 * time.Minute)

		calls := s.Sim.State().Calls()[before:]
		for i := 20; i < len(calls); i++ {
			require.Greater(t, calls[i].Time.Sub(calls[i-20].Time), time.Second)
		}
		listCalls := len(slices.DeleteFunc(calls, func(c sim.Call) bool { return c.Endpoint != "GET /v1/payment_intents" }))
		t.Log(listCalls, "list calls, and", len(calls), "in all")
		assert.Less(t, listCalls, 100)
		for i := range 200 {
			p, err := s.A.Get(t.Context(), idOf(i))
			require.NoError(t, err)
			require.Equal(t, payment.Succeeded, p.Status)
		}
	})
}
