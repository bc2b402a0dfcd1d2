package idempaypal_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

var (
	background = context.Background()
	first      = adaptertest.Attempt("1")
	wallet     = provider.Terms{Instrument: paypalsim.Pays}
)

// front is the simulator, with routes that a test adds before it.
type front struct {
	*paypalsim.PayPal
	*http.ServeMux
}

func (f front) ServeHTTP(w http.ResponseWriter, r *http.Request) { f.ServeMux.ServeHTTP(w, r) }

func withFixture(t *testing.T, name string, test func(*testing.T, *adaptertest.Fixture, front)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			subject := subjects.PayPal()
			subject.Simulator = func() sim.Simulator {
				f := front{paypalsim.New(), http.NewServeMux()}
				f.Handle("/", f.PayPal)
				return f
			}
			s := adaptertest.NewFixture(t, &subject, nil)
			test(t, s, s.Sim.(front))
		})
	})
}

func (f front) count(operation string) (n int) {
	for _, call := range f.Calls() {
		if call.Operation == operation {
			n++
		}
	}
	return n
}

func TestTokens(t *testing.T) {
	withFixture(t, "one serves all calls until it is nearly spent", func(t *testing.T, s *adaptertest.Fixture, f front) {
		var all sync.WaitGroup
		for order := range strings.FieldsSeq("a b c d e f g h") {
			all.Go(func() {
				_, err := s.A.Pay(background, payment.ID{Merchant: "m", Order: order, Attempt: "1"}, adaptertest.Request(wallet))
				assert.NoError(t, err)
			})
		}
		all.Wait()
		assert.Equal(t, 1, f.count(sim.OpToken))
		time.Sleep(paypalsim.TokenLife - time.Minute)
		s.Pay(wallet)
		assert.Equal(t, []int{2, 9}, []int{f.count(sim.OpToken), f.count(sim.OpCharge)})
	})
	withFixture(t, "a write and a read refresh it on 401", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Pay(wallet)
		s.Webhooks()
		f.Clock.Advance(paypalsim.TokenLife)
		r, err := s.Refund("R1", 100)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, r.Status)
		_, err = f.Refund(s.Payment().ProviderID, 200)
		require.NoError(t, err)
		s.ApplyWebhook("it", f.Events()[2])
		assert.EqualValues(t, 300, s.Payment().Refunded)
	})
	withFixture(t, "only once", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpCharge, Status: 401, Times: 9}))
		assert.Equal(t, payment.Failed, s.Pay(wallet).Status)
		assert.Equal(t, []int{2, 2}, []int{f.count(sim.OpToken), f.count(sim.OpCharge)})
	})
	withFixture(t, "a 401 after a lost reply settles nothing", func(t *testing.T, s *adaptertest.Fixture, f front) {
		require.NoError(t, f.Script(
			sim.Fault{Kind: sim.LoseReply, Operation: sim.OpCharge}, sim.Fault{Kind: sim.Refuse, Operation: sim.OpCharge, Status: 401, Times: 2}))
		assert.Equal(t, payment.Unknown, s.Pay(wallet).Status)
	})
	for name, c := range map[string]struct {
		fault sim.Fault
		code  string
	}{
		"lost": {sim.Fault{Kind: sim.LoseReply}, "unreachable"}, "hung": {sim.Fault{Kind: sim.Hang, For: time.Minute}, "unreachable"},
		"500": {sim.Fault{Kind: sim.Refuse, Status: 500}, "unreachable"}, "401": {sim.Fault{Kind: sim.Refuse, Status: 401}, "AUTHENTICATION_FAILURE"},
	} {
		withFixture(t, "with none, nothing was sent: "+name, func(t *testing.T, s *adaptertest.Fixture, f front) {
			c.fault.Operation, c.fault.Times = sim.OpToken, 99
			require.NoError(t, f.Script(c.fault))
			p := s.Pay(wallet)
			require.Equal(t, payment.Failed, p.Status)
			assert.Equal(t, c.code, p.Failure.Code)
			assert.Zero(t, f.count(sim.OpCharge))
		})
	}
}

func TestAlreadyCompletedIsLookedUp(t *testing.T) {
	// The capture happens, and is answered as a repeat would be.
	repeat := func(f front, pattern, name string) {
		f.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if response, err := sim.Transport(f.PayPal).RoundTrip(r); err == nil {
				_ = response.Body.Close()
			}
			w.WriteHeader(http.StatusUnprocessableEntity)
			_, _ = io.WriteString(w, issue(name))
		})
	}
	for _, name := range []string{"ORDER_ALREADY_COMPLETED", "ORDER_ALREADY_CAPTURED"} {
		withFixture(t, name, func(t *testing.T, s *adaptertest.Fixture, f front) {
			repeat(f, "POST /v2/checkout/orders/{id}/capture", name)
			s.Visit(s.Pay(provider.Terms{}).Action.URL, false)
			p, err := s.A.Continue(background, first, nil)
			require.NoError(t, err)
			assert.Equal(t, payment.Succeeded, p.Status)
			assert.Len(t, f.Ledger.Charges(), 1)
		})
	}
	withFixture(t, "an authorization", func(t *testing.T, s *adaptertest.Fixture, f front) {
		repeat(f, "POST /v2/payments/authorizations/{id}/capture", "AUTHORIZATION_ALREADY_CAPTURED")
		s.Pay(provider.Terms{Instrument: paypalsim.Pays, Manual: true})
		_, err := s.A.Capture(background, first, "c", adaptertest.USD(600))
		require.NoError(t, err)
		time.Sleep(time.Minute)
		p := s.Payment()
		assert.EqualValues(t, 600, p.Captured)
		assert.Equal(t, []string{"payment.authorized", "payment.succeeded"}, s.Events(p.ID))
	})
}

func TestPayments(t *testing.T) {
	for want, manual := range map[payment.Status]bool{payment.Succeeded: false, payment.Authorized: true} {
		withFixture(t, "with no reply or webhook, the scan finds it "+string(want), func(t *testing.T, s *adaptertest.Fixture, f front) {
			require.NoError(t, f.Script(sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge}))
			s.Pay(provider.Terms{Instrument: paypalsim.Pays, Manual: manual})
			time.Sleep(paypalsim.ScanLag - time.Minute)
			assert.Equal(t, payment.Unknown, s.Payment().Status)
			time.Sleep(2 * time.Hour)
			assert.Equal(t, want, s.Payment().Status)
			assert.Equal(t, "ORD00000000000001", s.Payment().ProviderID)
		})
	}
	withFixture(t, "a wallet is declined", func(t *testing.T, s *adaptertest.Fixture, _ front) {
		assert.Equal(t, "INSTRUMENT_DECLINED", s.Pay(provider.Terms{Instrument: paypalsim.Declines}).Failure.Code)
	})
	withFixture(t, "a pending capture cannot be cancelled, and may bounce", func(t *testing.T, s *adaptertest.Fixture, f front) {
		p := s.Pay(provider.Terms{Instrument: paypalsim.Pending})
		_, err := s.A.Cancel(background, first)
		assert.Equal(t, "status", fieldOf(err))
		assert.Equal(t, payment.Pending, s.Payment().Status)
		require.NoError(t, f.Deny(p.ProviderID))
		s.Webhooks()
		assert.Equal(t, payment.Failed, s.Payment().Status)
	})
	withFixture(t, "a void after a capture made elsewhere frees no order", func(t *testing.T, s *adaptertest.Fixture, f front) {
		s.Pay(provider.Terms{Instrument: paypalsim.Pays, Manual: true})
		r, err := http.NewRequest(http.MethodPost, "https://paypal.test/v2/payments/authorizations/AUT00000000000001/capture",
			strings.NewReader(`{"amount":{"currency_code":"USD","value":"3.00"}}`))
		require.NoError(t, err)
		r.Header = http.Header{"Authorization": {"Bearer " + f.AccessToken()}, "Content-Type": {"application/json"}}
		response, err := sim.Transport(f).RoundTrip(r)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())

		p, err := s.A.Cancel(background, first)
		require.NoError(t, err)
		assert.Equal(t, payment.Succeeded, p.Status)
		assert.EqualValues(t, 300, p.Captured)
	})
	withFixture(t, "adopted by its capture, with a reversal that counts once", func(t *testing.T, s *adaptertest.Fixture, f front) {
		made, err := s.Start(adaptertest.NewFixture(t, s.Subject, nil).DB, nil).Pay(background, adaptertest.Attempt("old"), adaptertest.Request(wallet))
		require.NoError(t, err)
		_, err = f.Refund(made.ProviderID, 400)
		require.NoError(t, err)
		require.NoError(t, f.Reverse(made.ProviderID))

		request := adaptertest.Request(provider.Terms{})
		request.ProviderID = "CAP00000000000001"
		adopted, err := s.A.Pay(background, first, request)
		require.NoError(t, err)
		s.Finish()
		for _, p := range []payment.Payment{adopted, s.Payment()} {
			assert.Equal(t, made.ProviderID, p.ProviderID)
			assert.Equal(t, []int64{400, 600, 0}, []int64{p.Refunded, p.Disputed, p.Refundable})
		}
	})
}

// The simulator has no Disputes API, so this test answers for it.
func TestDisputes(t *testing.T) {
	for outcome, want := range map[string]int64{"RESOLVED_SELLER_FAVOUR": 0, "CANCELED_BY_BUYER": 0, "RESOLVED_BUYER_FAVOUR": 1000, "NEW": 1000} {
		withFixture(t, outcome, func(t *testing.T, s *adaptertest.Fixture, f front) {
			const start = `{"dispute_id":"PP-D-1","dispute_amount":{"currency_code":"USD","value":"10.00"},
				"disputed_transactions":[{"seller_transaction_id":"CAP00000000000001"}],`
			dispute := start + `"status":"OPEN"}`
			f.HandleFunc("GET /v1/customer/disputes/PP-D-1", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, dispute) })
			f.HandleFunc("GET /v1/customer/disputes", func(w http.ResponseWriter, r *http.Request) {
				assert.Equal(t, "CAP00000000000001", r.FormValue("disputed_transaction_id"))
				_, _ = io.WriteString(w, `{"items":[{"dispute_id":"PP-D-1"}]}`)
			})
			_, receiver, err := s.Subject.Connect(sim.Transport(f))
			require.NoError(t, err)
			hear := func(verb string) error {
				reading, err := receiver.Read(background, provider.Notice{Data: []byte(`{"event_type":"CUSTOMER.DISPUTE.` + verb + `","resource":` + dispute + `}`)})
				if err == nil {
					_, err = s.B.Apply(background, "it", payment.FromWebhook, reading.News...)
				}
				return err
			}

			p := s.Pay(wallet)
			require.NoError(t, hear("CREATED"))
			assert.EqualValues(t, 1000, s.Payment().Disputed)
			require.ErrorIs(t, hear("RESOLVED"), provider.ErrUnconfirmed)
			dispute = start + `"status":"RESOLVED","dispute_outcome":{"outcome_code":"` + outcome + `"}}`
			require.NoError(t, hear("RESOLVED"))
			if want > 0 {
				require.NoError(t, f.Reverse(p.ProviderID))
			}
			s.Finish()
			assert.Equal(t, want, s.Payment().Disputed)
		})
	}
}
