package proxy_test

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/catalog"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

const (
	// window is how long the rig's provider is said to remember a key.
	window = 20 * time.Minute

	order  = "id:order-1:charge"
	origin = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
)

// charges say how each provider's SDK asks for a charge of AMOUNT on INSTRUMENT.
var charges = map[string]struct{ path, contentType, body string }{
	"stripe": {
		"/v1/payment_intents", "application/x-www-form-urlencoded",
		"amount=AMOUNT&currency=usd&confirm=true&payment_method=INSTRUMENT&return_url=https://shop.test",
	},
	"adyen": {"/v72/payments", "application/json", `{"merchantAccount":"Shop","reference":"r","amount":{"currency":"EUR","value":AMOUNT},
		"returnUrl":"https://shop.test","paymentMethod":{"type":"scheme","storedPaymentMethodId":"INSTRUMENT"},
		"shopperReference":"u1","shopperInteraction":"ContAuth","recurringProcessingModel":"UnscheduledCardOnFile"}`},
	"paypal": {"/v2/checkout/orders", "application/json", `{"intent":"CAPTURE",
		"purchase_units":[{"amount":{"currency_code":"USD","value":"AMOUNT.00"}}],"payment_source":{"card":{"vault_id":"INSTRUMENT"}}}`},
	"square": {"/v2/payments", "application/json", `{"source_id":"INSTRUMENT","amount_money":{"amount":AMOUNT,"currency":"USD"}}`},
	"flutterwave": {
		"/v3/tokenized-charges", "application/json",
		`{"token":"INSTRUMENT","email":"a@shop.test","amount":AMOUNT,"currency":"NGN","country":"NG","narration":"n",
		"redirect_url":"https://shop.test","tx_ref":"r"}`,
	},
}

// rig is one account's proxy in front of its provider's simulator.
type rig struct {
	*testing.T
	*sim.Core
	kind    string
	entry   catalog.Entry
	account proxy.Account
	store   store.Store
	handler http.Handler
	records *admin.Service
	// secret is what the application gives as its credential.
	secret string
}

// onFakeClock runs a test in which sleeping takes no time.
func onFakeClock(t *testing.T, kind string, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		st := memstore.New(memstore.Config{})
		defer st.Close()
		test(newRig(t, kind, st))
	})
}

func onEachProvider(t *testing.T, test func(*rig)) {
	for _, kind := range catalog.Simulated() {
		t.Run(kind, func(t *testing.T) { onFakeClock(t, kind, test) })
	}
}

func newRig(t *testing.T, kind string, st store.Store) *rig {
	entry, _ := catalog.Find(kind)
	simulator, err := entry.Simulator.New(sim.Options{})
	require.NoError(t, err)
	settings := descriptor.Account{Values: entry.Simulator.Settings("")}
	settings.Values["url"] = []string{"https://" + kind + ".test" + entry.Simulator.Path}
	described, err := entry.NewProxy(settings)
	require.NoError(t, err)
	r := &rig{
		T: t, Core: simulator.State(), kind: kind, entry: entry, store: st, records: admin.New(claim.Calls{Store: st}), secret: "sk_test_app",
		account: proxy.Account{Name: "main", Proxy: described, Base: sim.Transport(simulator)},
	}
	r.account.Downstream.Providers = map[string]downstream.Limits{kind: {Window: window}}
	r.start(proxy.Config{})
	r.signIn("app")
	return r
}

// start replaces the proxy with a new instance on the same store.
func (r *rig) start(config proxy.Config) {
	var err error
	r.handler, err = proxy.New(r.store, config, slog.New(slog.NewTextHandler(r.Output(), nil))).Handler(r.account)
	require.NoError(r, err)
}

// signIn gets a new access token through the proxy, if the provider has tokens.
func (r *rig) signIn(client string) {
	if r.account.TokenPath == "" {
		return
	}
	request := httptest.NewRequest(http.MethodPost, r.account.TokenPath, strings.NewReader("grant_type=client_credentials"))
	request.SetBasicAuth(client, "secret")
	reply := r.do(request)
	require.Equal(r, "200 passed_through", reply.String())
	_, token, _ := strings.Cut(reply.Body.String(), `"access_token":"`)
	r.secret, _, _ = strings.Cut(token, `"`)
}

type reply struct{ *httptest.ResponseRecorder }

// String is the status, the outcome, and "replay" for one.
func (r reply) String() string {
	text := r.Result().Status[:3] + " " + r.Header().Get("Idem-Outcome")
	if r.Header().Get("Idempotent-Replayed") == "true" {
		text += " replay"
	}
	return text
}

func (r reply) outcome() string { return r.Header().Get("Idem-Outcome") }

func (r *rig) do(request *http.Request) reply {
	if request.RemoteAddr == "192.0.2.1:1234" {
		request.RemoteAddr = "127.0.0.1:1234"
	}
	recorder := httptest.NewRecorder()
	r.handler.ServeHTTP(recorder, request)
	return reply{recorder}
}

// write returns a request whose name, if it has one, is where the provider's SDK would put it.
func (r *rig) write(name, path, body string) *http.Request {
	header := http.Header{"Content-Type": {cmp.Or(charges[r.kind].contentType, "application/json")}}
	header.Set(r.account.CredentialHeader, r.secret)
	if r.account.CredentialHeader == "Authorization" {
		header.Set("Authorization", "Bearer "+r.secret)
	}
	switch at := strings.LastIndexByte(name, ':'); {
	case name == "":
	case r.account.KeyHeader != "":
		header.Set(r.account.KeyHeader, name)
	case r.account.KeyField != "":
		body = `{"` + r.account.KeyField + `":"` + name + `",` + body[1:]
	case at >= 0:
		header.Set("Idem-Origin", name[:at])
		header.Set("Idem-Operation", name[at+1:])
	}
	request := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
	request.Header = header
	return request
}

func (r *rig) chargeOf(name, amount string, payment sim.Payment) *http.Request {
	instrument := strings.TrimPrefix(payment.Instrument, "card:")
	call := charges[r.kind]
	return r.write(name, call.path, strings.NewReplacer("AMOUNT", amount, "INSTRUMENT", instrument).Replace(call.body))
}

func (r *rig) charge(name string) *http.Request {
	return r.chargeOf(name, "1200", r.entry.Simulator.Pays)
}

func (r *rig) pay(name string) reply { return r.do(r.charge(name)) }

func (r *rig) script(faults ...sim.Fault) {
	for _, fault := range faults {
		fault.Operation = sim.OpCharge
		require.NoError(r, r.Script(fault))
	}
}

// loseEveryReply makes a charge under this name whose outcome the proxy never learns.
func (r *rig) loseEveryReply(name string) {
	r.script(sim.Fault{Kind: sim.LoseReply, Times: 100})
	require.Equal(r, "502 unknown", r.pay(name).String())
	r.ClearFaults()
}

// sends are the calls that reached the provider, apart from those for tokens.
func (r *rig) sends() (calls []sim.Call) {
	for _, call := range r.Calls() {
		if call.Operation != sim.OpToken {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *rig) list(filter admin.Filter) []admin.Item {
	page, err := r.records.List(r.Context(), filter, "", 100)
	require.NoError(r, err)
	return page.Items
}

func (r *rig) unknown() []admin.Item { return r.list(admin.Filter{Kind: admin.Call, Attention: true}) }

func (r *rig) resolve(resolution admin.Resolution) admin.Record {
	calls := r.list(admin.Filter{Kind: admin.Call})
	require.Len(r, calls, 1)
	resolution.By, resolution.Reason = "ada", "seen in the dashboard"
	record, err := r.records.Resolve(r.Context(), calls[0].ID, resolution)
	require.NoError(r, err)
	return record
}
