package proxy_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/provider/idemcustom"
)

// arrival is a call as the provider got it.
type arrival struct {
	*http.Request
	body string
}

// echo replaces the provider with one that answers *status, and notes what it gets.
func (r *rig) echo(status *int) *[]arrival {
	var seen []arrival
	r.account.Base = sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		assert.NoError(r, err)
		seen = append(seen, arrival{request, string(body)})
		w.Header().Set("Set-Cookie", "session=1")
		w.Header().Set("Request-Id", "req_1")
		w.WriteHeader(*status)
		fmt.Fprint(w, `{"object":"customer"}`)
	}))
	r.start(proxy.Config{})
	return &seen
}

func TestWhichWritesNeedAName(t *testing.T) {
	for kind, paths := range map[string]struct{ pass, named []string }{
		"stripe": {
			[]string{"/v1/customers", "/v1/customers/cus_1", "/v1/payment_methods/pm_1/attach", "/v1/payment_intents/pi_1"},
			[]string{
				"/v1/payment_intents/", "/v1/payment_intents/pi_1/capture", "/v1/refunds", "/v1/subscriptions/sub_1", "/v1/invoices/in_1/pay",
				"/v1/customers/cus_1/balance_transactions", "/v1/products/../charges", "/v1/charges/ch_1%2Frefunds", "/v1/novelties", "/",
			},
		},
		"adyen":       {[]string{"/v72/paymentMethods", "/v72/storedPaymentMethods"}, []string{"/v72/payments/details", "/v72/payments/1/refunds"}},
		"paypal":      {[]string{"/v3/vault/setup-tokens"}, []string{"/v2/checkout/orders/1/capture", "/v1/payments/payouts", "/v1/billing/subscriptions"}},
		"square":      {[]string{"/v2/customers", "/v2/orders", "/v2/orders/search"}, []string{"/v2/orders/1/pay", "/v2/payments/1/complete", "/v2/refunds"}},
		"flutterwave": {[]string{"/v3/subaccounts"}, []string{"/v3/transfers", "/v3/transactions/1/refund", "/v3/payments"}},
	} {
		onFakeClock(t, kind, func(r *rig) {
			seen := r.echo(new(http.StatusOK))
			for _, path := range paths.pass {
				assert.Equal(r, "200 passed_through", r.do(r.write("made-up", path, `{"a":1}`)).String(), path)
			}
			for _, path := range paths.named {
				assert.Equal(r, "400 rejected", r.do(r.write("made-up", path, `{"a":1}`)).String(), path)
				assert.Equal(r, "200 passed_through", r.do(httptest.NewRequest(http.MethodGet, path, nil)).String(), path)
			}
			assert.Len(r, *seen, len(paths.pass)+len(paths.named))
			assert.Empty(r, r.list(admin.Filter{}))
		})
	}
}

func TestCallsGoOnlyToTheAccountsURL(t *testing.T) {
	onFakeClock(t, "adyen", func(r *rig) {
		r.account.URL = "https://live.adyen.test/checkout"
		seen := r.echo(new(http.StatusOK))
		for target, want := range map[string]string{
			"/v72/sessions/a%2Fb?x=1;y=%zz": "https://live.adyen.test/checkout/v72/sessions/a%2Fb?x=1;y=%zz",
			"/checkout/v72/sessions":        "https://live.adyen.test/checkout/v72/sessions",
			"http://other.test/v72":         "https://live.adyen.test/checkout/v72",
			"//other.test/v72":              "https://live.adyen.test/checkout//other.test/v72",
		} {
			request := httptest.NewRequest(http.MethodGet, target, nil)
			request.Header = http.Header{"Idem-Origin": {origin}, "Connection": {"X-Hop"}, "X-Hop": {"1"}, "X-Kept": {"1"}}
			r.do(request)
			last := (*seen)[len(*seen)-1]
			assert.Equal(r, want, last.URL.String())
			assert.Equal(r, "live.adyen.test", last.Host)
			assert.Equal(r, http.Header{"X-Kept": {"1"}, "User-Agent": {""}}, last.Header, "the proxy adds no credential")
		}
		assert.Equal(r, "400 rejected", r.do(httptest.NewRequest(http.MethodConnect, "other.test:443", nil)).String())
	})
}

func TestOnlyTrustedAddressesAreServed(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.account.Trusted = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
		r.start(proxy.Config{})
		for address, status := range map[string]int{"10.1.2.3:5": 200, "[::ffff:10.1.2.3]:5": 200, "[::1]:5": 200, "11.1.2.3:5": 403, "": 403} {
			request := r.charge(order)
			request.RemoteAddr = address
			assert.Equal(r, status, r.do(request).Code, address)
		}
	})
}

func TestBodiesAreBounded(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		for _, length := range []int64{-1, 8<<20 + 1} {
			request := r.write(order, "/v1/charges", strings.Repeat("a", 8<<20+1))
			request.ContentLength = length
			assert.Equal(r, "413 rejected", r.do(request).String())
		}
		short := r.charge(order)
		short.ContentLength++
		assert.Equal(r, "400 unknown", r.do(short).String())
		r.start(proxy.Config{MaxBuffered: 64 << 10})
		assert.Equal(r, "503 unknown", r.do(r.write(order, "/v1/charges", strings.Repeat("a", 64<<10))).String())
		assert.Empty(r, r.sends())
	})
}

func TestReplayKeepsTheProvidersHeadersButNoCookie(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.echo(new(http.StatusOK))
		r.do(r.write(order, "/v1/customers", ""))
		again := r.do(r.write(order, "/v1/customers", ""))
		assert.Equal(r, "200 succeeded replay", again.String())
		assert.Equal(r, "req_1", again.Header().Get("Request-Id"))
		assert.Empty(r, again.Header().Get("Set-Cookie"))
	})
}

func TestDescribedProvider(t *testing.T) {
	key, err := downstream.Key("id:order-1", "acme", "charge")
	require.NoError(t, err)
	for place, want := range map[string]string{"key_header": key[:40] + `{"a":1}`, "key_field": `{"Acme-Key":"` + key[:40] + `","a":1}`, "": `{"a":1}`} {
		onFakeClock(t, "square", func(r *rig) {
			settings := map[string][]string{
				"url": {"https://acme.test"}, "key_length": {"40"}, "credential_header": {"X-Token"}, "moves_no_money": {"/customers/..."},
			}
			if place != "" {
				settings[place], settings["key_window"] = []string{"Acme-Key"}, []string{"10m"}
			}
			described, err := idemcustom.Descriptor().NewProxy(descriptor.Account{Values: settings})
			require.NoError(r, err)
			described.Profile.Name = "acme"
			r.account = proxy.Account{Name: "acme", Proxy: described}
			r.account.Downstream.Providers = map[string]downstream.Limits{"acme": *described.Limits}
			status := http.StatusInternalServerError
			seen := r.echo(&status)
			charge := func(name string) string { return r.do(r.write(name, "/charges", `{"a":1}`)).String() }

			assert.Equal(r, "400 rejected", charge(""))
			assert.Equal(r, "500 unknown", charge(order))
			assert.Equal(r, want, (*seen)[0].Header.Get("Acme-Key")+(*seen)[0].body)
			assert.Equal(r, "500 unknown", charge("id:order-2:charge"))
			status = http.StatusCreated
			assert.Equal(r, "201 passed_through", r.do(r.write("", "/customers/1/cards", "{}")).String())
			if place != "" {
				assert.Equal(r, "201 succeeded", charge(order))
				assert.Equal(r, "201 succeeded replay", charge(order))
				r.outlastKeys()
			}
			assert.Equal(r, "409 unknown", charge("id:order-2:charge"))
		})
	}
}
