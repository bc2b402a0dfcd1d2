package payment_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/subjects"
)

// What holds for every provider is in package adaptertest. These tests use Stripe's simulator.

var (
	ctx    = context.Background()
	stripe = subjects.Stripe()
	first  = adaptertest.Attempt("1")
	usd    = adaptertest.USD
	pays   = adaptertest.Request(stripe.Pays)

	testAccount = idemstripe.Config{APIKey: "sk_test"}
)

type fixture struct {
	*adaptertest.Fixture
	t *testing.T
}

func onStripe(t *testing.T, test func(fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(fixture{adaptertest.NewFixture(t, &stripe, nil), t}) })
}

func (s fixture) script(faults ...sim.Fault) { require.NoError(s.t, s.Sim.State().Script(faults...)) }

// silence makes the next write run with its reply lost, and refuses every call after it.
func (s fixture) silence() {
	s.script(sim.Fault{Kind: sim.LoseReply}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized, Times: 1 << 20})
}

func (s fixture) charges() int { return len(s.Sim.State().Ledger.Charges()) }

func (s fixture) apply(updates ...provider.News) {
	ours, err := s.A.Apply(ctx, "it", payment.FromWebhook, updates...)
	require.NoError(s.t, err)
	require.True(s.t, ours)
	synctest.Wait()
}

func (s fixture) attention() (reasons []payment.Reason) {
	for detail, err := range s.B.Attention(ctx) {
		require.NoError(s.t, err)
		reasons = append(reasons, detail.Common().Attention)
	}
	return reasons
}

func (s fixture) service(config payment.Config, stripeConfig idemstripe.Config) *payment.Service {
	stripeConfig.URL, stripeConfig.Base = "https://stripe.test", sim.Transport(s.Sim)
	adapter, err := idemstripe.New(stripeConfig)
	require.NoError(s.t, err)
	config.Providers, config.Logger = map[string]provider.Adapter{"it": adapter}, slog.New(slog.DiscardHandler)
	service, err := payment.New(s.DB, config)
	require.NoError(s.t, err)
	return service
}

func TestKeysDeriveFromTheRecordsIdentity(t *testing.T) {
	onStripe(t, func(s fixture) {
		request := pays
		request.Manual = true
		_, err := s.A.Pay(ctx, first, request)
		require.NoError(t, err)
		_, err = s.A.Capture(ctx, first, "C", usd(1000))
		require.NoError(t, err)
		_, err = s.Refund("R", 100)
		require.NoError(t, err)

		key := func(operation string, fields ...string) string {
			return downstream.SHA256(downstream.Origin(nil, fields...), "stripe", operation)
		}
		var keys []string
		for _, call := range s.Sim.State().Calls() {
			keys = append(keys, call.Key)
		}
		assert.Equal(t, []string{
			key("charge", "payment", "", "shop", "O1", "1"),
			key("capture", "capture", "", "shop", "O1", "1", "C"),
			key("refund", "refund", "", "shop", "O1", "1", "R"),
		}, keys)
		assert.Equal(t, keys[0][:32], s.Payment().Reference)
	})
}

func TestBadInputNamesItsFieldAndReachesNoProvider(t *testing.T) {
	onStripe(t, func(s fixture) {
		field := func(err error) string {
			var wrong *provider.InputError
			require.ErrorAs(t, err, &wrong)
			return wrong.Field
		}
		for _, row := range []struct {
			field string
			edit  func(*payment.ID, *payment.Request)
		}{
			{"amount", func(_ *payment.ID, r *payment.Request) { r.Amount = 0 }},
			{"amount", func(_ *payment.ID, r *payment.Request) { r.Amount = -1 }},
			{"amount", func(_ *payment.ID, r *payment.Request) { r.Amount = 1 << 53 }},
			{"currency", func(_ *payment.ID, r *payment.Request) { r.Currency = "XYZ" }},
			{"currency", func(_ *payment.ID, r *payment.Request) { r.Currency = "" }},
			{"provider", func(_ *payment.ID, r *payment.Request) { r.Provider = "nobody" }},
			{"return_url", func(_ *payment.ID, r *payment.Request) { r.ReturnURL = "/thanks" }},
			{"expires_in", func(_ *payment.ID, r *payment.Request) { r.ExpiresIn = 60 }},
			{"options", func(_ *payment.ID, r *payment.Request) { r.Options = json.RawMessage(`[1]`) }},
			{"options", func(_ *payment.ID, r *payment.Request) { r.Options = json.RawMessage(`{"a":1,"a":2}`) }},
			{"options", func(_ *payment.ID, r *payment.Request) {
				r.Options = json.RawMessage(strings.Repeat(`{"a":`, 600) + "1" + strings.Repeat("}", 600))
			}},
			{"options.capture_method", func(_ *payment.ID, r *payment.Request) { r.Options = json.RawMessage(`{"capture_method":"manual"}`) }},
			{"options.metadata", func(_ *payment.ID, r *payment.Request) { r.Options = json.RawMessage(`{"metadata":""}`) }},
			{"provider_id", func(_ *payment.ID, r *payment.Request) { r.ProviderID = "\x00" }},
			{"merchant", func(id *payment.ID, _ *payment.Request) { id.Merchant = "" }},
			{"order", func(id *payment.ID, _ *payment.Request) { id.Order = strings.Repeat("é", 128) }},
			{"attempt", func(id *payment.ID, _ *payment.Request) { id.Attempt = "\xff" }},
		} {
			id, request := first, pays
			row.edit(&id, &request)
			_, err := s.A.Pay(ctx, id, request)
			assert.Equal(t, row.field, field(err))
		}
		assert.Empty(t, s.Sim.State().Calls())

		s.Pay(stripe.Pays)
		_, err := s.A.Refund(ctx, first, "R", payment.RefundRequest{Money: provider.Money{Amount: 1, Currency: "EUR"}})
		assert.Equal(t, "currency", field(err))
		_, err = s.Refund("", 1)
		assert.Equal(t, "case", field(err))
		assert.Len(t, s.Sim.State().Calls(), 1)
	})
}

func TestEveryFieldWithAFinancialEffectIsInTheFingerprint(t *testing.T) {
	onStripe(t, func(s fixture) {
		request := pays
		request.Options = json.RawMessage(`{"description":"a","metadata":{"n":1}}`)
		_, err := s.A.Pay(ctx, first, request)
		require.NoError(t, err)

		for _, edit := range []func(*payment.Request){
			func(r *payment.Request) { r.Amount++ }, func(r *payment.Request) { r.Currency = "EUR" },
			func(r *payment.Request) { r.Provider = "other" }, func(r *payment.Request) { r.Instrument += "x" },
			func(r *payment.Request) { r.Beneficiary = "acct_1" }, func(r *payment.Request) { r.Manual = true },
			func(r *payment.Request) { r.Customer = "cus_1" }, func(r *payment.Request) { r.Options = nil },
		} {
			changed := request
			edit(&changed)
			_, err := s.B.Pay(ctx, first, changed)
			assert.ErrorIs(t, err, payment.ErrMismatch)
		}
		request.Currency, request.ExpiresIn, request.Options = "usd", time.Minute, json.RawMessage(`{"metadata": {"n": 1}, "description": "a"}`)
		_, err = s.B.Pay(ctx, first, request)
		assert.NoError(t, err)
		assert.Equal(t, 1, s.charges())
	})
}

func TestNoTwoTuplesMeet(t *testing.T) {
	onStripe(t, func(s fixture) {
		long := strings.Repeat(":", 255)
		ids := []payment.ID{id("a:b", "c", "d"), id("a", "b:c", "d"), id("a", "b", "c:d"), id("a%3Ab", "c", "d"), id("a/", "é ", "."), id(long, long, long)}
		for _, one := range ids {
			p, err := s.A.Pay(ctx, one, pays)
			require.NoError(t, err)
			r, err := s.A.Refund(ctx, one, long, payment.RefundRequest{Money: usd(1)})
			require.NoError(t, err)
			for _, text := range []string{p.ID, r.ID, p.Reference, r.ProviderID} {
				found, err := s.B.Find(ctx, text)
				require.NoError(t, err)
				require.Len(t, found, 1)
				assert.Equal(t, one, id(found[0].Common().Merchant, found[0].Common().Order, found[0].Common().Attempt))
			}
		}
		assert.Equal(t, len(ids), s.charges())
		assert.Equal(t, "pay:a%3Ab:c:d", ids[0].String())
		byOrder, err := s.B.Find(ctx, "c")
		require.NoError(t, err)
		assert.Len(t, byOrder, 2)
	})
}

func TestCheckoutAndWebhookHandlerChargeOneAttemptOnce(t *testing.T) {
	onStripe(t, func(s fixture) {
		var both sync.WaitGroup
		for _, instance := range []*payment.Service{s.A, s.B} {
			both.Go(func() {
				_, err := instance.Pay(ctx, first, pays)
				assert.NoError(t, err)
			})
		}
		both.Wait()
		assert.Len(t, s.Sim.State().Calls(), 1)
	})
}

func TestPromises5And6_AnUnknownHoldsItsOrderUntilThereIsAVerdict(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.silence()
		assert.Equal(t, payment.Unknown, s.Pay(stripe.Pays).Status)
		time.Sleep(3 * time.Second)
		assert.Equal(t, []payment.Reason{payment.ReasonUnknown}, s.attention())

		time.Sleep(time.Hour)
		reroute := pays
		reroute.Provider = "other"
		_, err := s.B.Pay(ctx, adaptertest.Attempt("2"), reroute)
		var held *payment.HeldError
		require.ErrorAs(t, err, &held)
		assert.Equal(t, first, held.By)
		assert.Less(t, len(s.Sim.State().Calls()), 60, "it backs off")

		s.Sim.State().ClearFaults()
		time.Sleep(time.Hour)
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
		assert.Empty(t, s.attention())
		assert.Equal(t, []string{"payment.unknown", "payment.succeeded"}, s.Events(first.String()))
		assert.Equal(t, 1, s.charges())
	})
}

func TestPromise9_NoResendPastTheWindowOrToAnotherAccount(t *testing.T) {
	writesSince := func(s fixture, since time.Time) (n int) {
		for _, call := range s.Sim.State().Calls() {
			if call.Key != "" && call.Time.After(since) {
				n++
			}
		}
		return n
	}
	onStripe(t, func(s fixture) {
		began := time.Now()
		s.script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 20})
		s.Pay(stripe.Pays)
		time.Sleep(26 * time.Hour)
		s.Sim.State().ClearFaults()
		time.Sleep(2 * time.Hour)
		assert.NotZero(t, writesSince(s, began.Add(19*time.Hour)))
		assert.Zero(t, writesSince(s, began.Add(24*time.Hour*9/10)))
		assert.Equal(t, payment.Unknown, s.Payment().Status, `"not found" does not prove "not charged"`)
	})
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.LoseRequest, Times: 1 << 20})
		_, err := s.service(payment.Config{}, idemstripe.Config{APIKey: "sk_of_another_account"}).Pay(ctx, first, pays)
		require.NoError(t, err)
		s.Sim.State().ClearFaults()
		time.Sleep(time.Hour)
		assert.Zero(t, s.charges())
	})
}

func TestEventThatBeatsTheReplyWins(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.Hang, For: 10 * time.Second})
		replies := make(chan payment.Payment)
		go func() { replies <- s.Pay(stripe.Pending) }()
		synctest.Wait()
		assert.Equal(t, payment.InProgress, s.Pay(stripe.Pending).Status)
		s.Sim.Settle()
		s.Webhooks()

		assert.Equal(t, payment.Succeeded, (<-replies).Status, "although the reply says pending")
		time.Sleep(time.Minute)
		assert.Equal(t, []string{"payment.pending", "payment.succeeded"}, s.Events(first.String()))
	})
}

func TestFailureThatALookupFindsIsEmittedOnce(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.Pay(provider.Terms{Instrument: stripesim.PendingFails})
		s.Sim.Settle()
		time.Sleep(time.Minute)
		assert.Equal(t, payment.Failed, s.Payment().Status)
		s.Finish()
		assert.Equal(t, []string{"payment.pending", "payment.failed"}, s.Events(first.String()))
	})
}

func TestSlowProviderDelaysNoOtherCall(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.Pay(stripe.Pays)
		s.script(sim.Fault{Kind: sim.Hang})
		go func() { _, _ = s.Refund("slow", 100) }()
		synctest.Wait()
		began := time.Now()
		r, err := s.Refund("quick", 100)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)
		assert.Zero(t, time.Since(began))
	})
}

func TestResolverKeepsItsPace(t *testing.T) {
	onStripe(t, func(s fixture) {
		for i := range 500 {
			_, err := s.A.Pay(ctx, id("shop", fmt.Sprint(i), "1"), adaptertest.Request(stripe.Pending))
			require.NoError(t, err)
		}
		time.Sleep(5 * time.Second)
		assert.InDelta(t, 75, len(s.Sim.State().Calls())-500, 25, "at most 20 lookups a second")
		s.Sim.Settle()
		time.Sleep(2 * time.Minute)
		for detail, err := range s.B.All(ctx) {
			require.NoError(t, err)
			require.Equal(t, payment.Succeeded, detail.Payment.Status)
		}
	})
}

func TestPrefixesShareNothing(t *testing.T) {
	onStripe(t, func(s fixture) {
		staging := s.service(payment.Config{Prefix: "staging"}, testAccount)
		_, err := staging.Pay(ctx, first, pays)
		require.NoError(t, err)
		s.Pay(stripe.Pays)
		time.Sleep(time.Minute)
		assert.Equal(t, 2, s.charges())
		assert.Len(t, s.Events(first.String()), 1)
	})
}

func TestRecordDoesNotGrowWithItsRefunds(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.Pay(stripe.Pays)
		for i := range 1000 {
			_, err := s.Refund(fmt.Sprint(i), 1)
			require.NoError(t, err)
		}
		assert.Equal(t, []int64{1000, 0}, []int64{s.Payment().Refunded, s.Payment().Refundable})
		for _, kind := range []store.Kind{"pay", "order"} {
			records, err := s.DB.List(ctx, store.Query{Kind: kind, Limit: 1})
			require.NoError(t, err)
			assert.Less(t, len(records[0].Body), 3000)
		}
	})
}

func id(merchant, order, attempt string) payment.ID {
	return payment.ID{Merchant: merchant, Order: order, Attempt: attempt}
}

func TestRefusalsSayWhy(t *testing.T) {
	onStripe(t, func(s fixture) {
		for _, number := range []string{"4242424242424242", "3782 822463 10005"} {
			_, err := s.A.Pay(ctx, first, adaptertest.Request(provider.Terms{Instrument: number}))
			require.ErrorContains(t, err, "instrument looks like a card number")
			assert.NotContains(t, err.Error(), number)
		}
		assert.Contains(t, s.Pay(provider.Terms{Instrument: "pm_mistyped"}).Failure.Message, "pm_mistyped")
		_, err := s.A.Pay(ctx, first, pays)
		assert.ErrorContains(t, err, "differs in its instrument")
	})
}
