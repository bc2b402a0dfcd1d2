package flutterwavesim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/idemtest/sim"
	flw "github.com/idem/idem/idemtest/sim/flutterwavesim"
)

type account struct{ *flw.Flutterwave }

type answer struct{ *httptest.ResponseRecorder }

// run gives a test a new account, at midnight on 2000-01-01.
func run(t *testing.T, test func(*testing.T, account)) {
	synctest.Test(t, func(t *testing.T) { test(t, account{flw.New()}) })
}

func (a account) call(method, path, body string) answer {
	r, w := httptest.NewRequest(method, "https://flw.test/v3"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer any")
	a.ServeHTTP(w, r)
	return answer{w}
}

func (a account) get(path string) answer        { return a.call(http.MethodGet, path, "") }
func (a account) post(path, body string) answer { return a.call(http.MethodPost, path, body) }

func (a account) visit(link string) answer {
	w := httptest.NewRecorder()
	a.ServeHTTP(w, httptest.NewRequest(http.MethodGet, link, nil))
	return answer{w}
}

func chargeBody(token, more string) string {
	return `{"token":"` + token + `","email":"a@shop.test","amount":10.5,"currency":"USD","narration":"n","redirect_url":"https://shop.test/back","tx_ref":"ref"` + more + `}`
}

func (a account) charge(token, more string) answer {
	return a.post("/tokenized-charges", chargeBody(token, more))
}

func (a answer) at(path string) string { return at(a.Body.Bytes(), path) }

// at returns the JSON at a dotted path, a string unquoted, or "" if there is none.
func at(value json.RawMessage, path string) string {
	for name := range strings.SplitSeq(path, ".") {
		var members map[string]json.RawMessage
		var items []json.RawMessage
		if i, err := strconv.Atoi(name); err == nil && json.Unmarshal(value, &items) == nil && i < len(items) {
			value = items[i]
		} else if json.Unmarshal(value, &members) == nil {
			value = members[name]
		}
	}
	text := string(value)
	_ = json.Unmarshal(value, &text)
	return text
}

func (a account) moves() (moves []string) {
	for _, m := range a.Ledger.Movements() {
		moves = append(moves, fmt.Sprintf("%s %d %s", m.Kind, m.Amount, m.Reference))
	}
	return moves
}

func (a account) hooks(path string) (values []string) {
	for _, e := range a.Events() {
		_, body := e.Sign("")
		values = append(values, at(body, path))
	}
	return values
}

func TestRepeatedChargeMovesMoneyAgain(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		first, second := a.charge(flw.Pays, ""), a.charge(flw.Pays, "")
		assert.Equal(t, "10.5", first.at("data.amount"))
		assert.NotEqual(t, first.at("data.id"), second.at("data.id"))
		assert.Equal(t, []string{"charge 1050 ref", "charge 1050 ref"}, a.moves())
		assert.Equal(t, first.at("data"), a.get("/transactions/verify_by_reference?tx_ref=ref").at("data"))
		assert.Equal(t, "No transaction was found for this id", a.get("/transactions/verify_by_reference?tx_ref=other").at("message"))
	})
}

func TestTokens(t *testing.T) {
	for token, want := range map[string]struct {
		code            int
		status, settled string
		charges         int
	}{
		flw.Pays:            {200, "successful", "successful", 1},
		flw.Declines:        {200, "failed", "failed", 0},
		flw.DeclinesWith400: {400, "", "failed", 0},
		flw.NeedsAction:     {200, "pending", "pending", 0},
		flw.Pending:         {200, "pending", "successful", 1},
		"unheard-of":        {400, "", "", 0},
	} {
		run(t, func(t *testing.T, a account) {
			a.AutoSettle = true
			got := a.charge(token, "")
			assert.Equal(t, want.code, got.Code, token)
			assert.Equal(t, want.status, got.at("data.status"), token)
			a.Settle()
			assert.Equal(t, want.settled, a.get("/transactions/1001/verify").at("data.status"), token)
			assert.Len(t, a.Ledger.Charges(), want.charges, token)
		})
	}
}

func TestBadChargesMoveNothing(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		for _, c := range [][3]string{
			{"10.5", "0", "amount must"}, {"10.5", "-1", "amount must"}, {"10.5", "10.505", "2 decimals"},
			{"10.5", "1e30", "amount must"}, {"10.5", "null", "amount must"}, {"USD", "UGX", "0 decimals"},
			{"USD", "usd", "currency must"}, {`"ref"`, `""`, "tx_ref is required"},
			{`"ref"`, `"` + strings.Repeat("r", 101) + `"`, "at most 100"}, {"}", "", "cannot be read"},
		} {
			got := a.post("/tokenized-charges", strings.Replace(chargeBody(flw.Pays, ""), c[0], c[1], 1))
			assert.Equal(t, http.StatusBadRequest, got.Code, c)
			assert.Contains(t, got.at("message"), c[2])
		}
		assert.Equal(t, http.StatusUnauthorized, a.visit("/v3/transactions").Code)
		assert.Empty(t, a.Events())
		assert.Empty(t, a.moves())
	})
}

func TestAmountsAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, minor := account{flw.New()}, rapid.Int64Range(1, 1e12-1).Draw(t, "minor")
		currency, quote := rapid.SampledFrom([]string{"NGN", "UGX", "TND"}).Draw(t, "currency"), rapid.SampledFrom([]string{"", `"`}).Draw(t, "quote")
		amount := quote + sim.Major(minor, sim.Decimals(currency)) + quote
		for range 2 { // the second time with the amount as the simulator wrote it
			amount = a.post("/tokenized-charges", strings.NewReplacer("10.5", amount, "USD", currency).Replace(chargeBody(flw.Pays, ""))).at("data.amount")
		}
		want := fmt.Sprintf("charge %d ref", minor)
		require.Equal(t, []string{want, want}, a.moves())
	})
}

func TestChallengeCountsOnce(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		link := a.charge(flw.NeedsAction, "").at("meta.authorization.redirect")
		for range 2 {
			assert.Equal(t, "https://shop.test/back?status=successful&transaction_id=1001&tx_ref=ref", a.visit(link).Header().Get("Location"))
		}
		link = a.charge(flw.NeedsAction, "").at("meta.authorization.redirect")
		a.visit(link + "?result=fail")
		assert.Contains(t, a.visit(link).Header().Get("Location"), "status=failed")
		assert.Equal(t, []string{"charge 1050 ref"}, a.moves())
	})
}

func TestLinkTakesMoneyUntilDisabled(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		link := a.post("/payments", `{"tx_ref":"ref","amount":"500","currency":"NGN","redirect_url":"https://shop.test/?o=1","customer":{"email":"a@shop.test"}}`).at("data.link")
		require.Equal(t, "https://flw.test/v3/hosted/pay/flwlnk-1", link)
		const byReference = "/transactions/verify_by_reference?tx_ref=ref"
		assert.Equal(t, "error", a.get(byReference).at("status"))

		assert.Equal(t, "https://shop.test/?o=1&status=failed&transaction_id=1001&tx_ref=ref", a.visit(link+"?result=fail").Header().Get("Location"))
		assert.Equal(t, http.StatusBadRequest, a.visit(link+"?result=failed").Code)
		a.visit(link)
		a.visit(link)
		a.visit(link + "?result=pending")
		assert.Equal(t, "failed", a.get(byReference).at("data.status"))
		assert.Equal(t, "2", a.get("/transactions?tx_ref=ref&status=successful").at("meta.page_info.total"))

		disable := `{"link":"` + link + `"}`
		assert.Equal(t, "true", a.post("/payments/link/disable", disable).at("data"))
		assert.Equal(t, http.StatusBadRequest, a.post("/payments/link/disable", disable).Code)
		assert.Equal(t, http.StatusGone, a.visit(link).Code)
		assert.Len(t, a.Ledger.Charges(), 2)
		a.Settle()
		assert.Equal(t, []string{"failed", "successful", "successful", "successful"}, a.hooks("data.status"))

		require.NoError(t, a.Reverse(link))
		assert.Equal(t, "1002", a.Ledger.Movements()[3].Payment)
	})
}

func TestAuthorizations(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		authorize := func() string {
			return "/charges/" + url.PathEscape(a.charge(flw.Pays, `,"preauthorize":true`).at("data.flw_ref"))
		}
		captured, voided := authorize(), authorize()
		assert.Equal(t, http.StatusNotFound, a.post("/charges/SIM/FLW1001/void", "").Code)
		assert.Equal(t, http.StatusBadRequest, a.post("/charges/1001/void", "").Code)
		assert.Equal(t, http.StatusBadRequest, a.post(captured+"/capture", `{"amount":11}`).Code)
		assert.Equal(t, http.StatusBadRequest, a.post(captured+"/refund", "").Code)
		assert.Empty(t, a.moves())

		assert.Equal(t, "4", a.post(captured+"/capture", `{"amount":"4"}`).at("data.amount"))
		assert.Equal(t, "voided", a.post(voided+"/void", "").at("data.status"))
		for _, path := range []string{captured + "/capture", captured + "/void", voided + "/capture", voided + "/void"} {
			assert.Equal(t, http.StatusBadRequest, a.post(path, `{"amount":1}`).Code, path)
		}
		assert.Equal(t, "1001", a.post(captured+"/refund", "").at("data.id"))
		a.Settle()
		assert.Equal(t, "completed-preauth", a.get("/refunds?id=1001").at("data.0.status"))
		assert.Equal(t, []string{"charge 400 ref", "refund 400 ref"}, a.moves())
	})
}

func TestRepeatedRefundsStopOnlyAtTheCap(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		a.charge(flw.Pays, "")
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() { a.post("/transactions/1001/refund", `{"amount":3,"comments":"case"}`) })
		}
		callers.Wait()
		assert.Equal(t, "completed", a.get("/refunds/1002").at("status"))
		assert.Len(t, a.moves(), 1)
		a.Settle()
		assert.Equal(t, []string{"charge 1050 ref", "refund 300 case", "refund 300 case", "refund 300 case"}, a.moves())

		assert.Equal(t, "null", a.get("/refunds/1002").at("comment"))
		a.EchoComments = true
		assert.Equal(t, "case", a.get("/refunds/1002").at("comment"))

		require.NoError(t, a.FailRefund("1002"))
		require.ErrorIs(t, a.FailRefund("1002"), sim.ErrWrongState)
		a.AutoSettle = true
		assert.Equal(t, "completed", a.post("/transactions/1001/refund", "").at("data.status"))
		assert.Equal(t, []string{"refund_failure 300 case", "refund 450 ref"}, a.moves()[4:])
	})
}

func TestLeastRefund(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		a.post("/tokenized-charges", strings.NewReplacer("10.5", "500", "USD", "NGN").Replace(chargeBody(flw.Pays, "")))
		assert.Equal(t, "Amount should be above NGN100", a.post("/transactions/1001/refund", `{"amount":99.99}`).at("message"))
		assert.Equal(t, "1001", a.post("/transactions/1001/refund", `{"amount":100}`).at("data.tx_id"))
	})
}

func TestRefundWebhooksAreBare(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		a.charge(flw.Pays, "")
		a.post("/transactions/1001/refund", `{"amount":3,"comments":"a&b"}`)
		require.NoError(t, a.FailRefund("1002"))
		a.Settle()
		assert.Len(t, a.moves(), 1)
		assert.Equal(t, []string{"", "completed", "completed", "failed"}, a.hooks("status"))

		header, body := a.Events()[2].Sign("")
		assert.Equal(t, flw.DefaultWebhookSecret, header.Get("verif-hash"))
		assert.JSONEq(t, `{"id":1002,"AmountRefunded":3,"status":"completed","FlwRef":"SIM/FLW1001","comments":"a&amp;b",
			"meta":"{\"source\":\"availablebalance\",\"disburse_status\":\"failed\"}","TransactionId":1001,
			"createdAt":"2000-01-01T00:00:00.000Z","updatedAt":"2000-01-01T00:00:00.000Z"}`, string(body))
	})
}

func TestListsHavePagesAndDates(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		a.charge(flw.Pays, "")
		a.charge(flw.Pays, "")
		for range 12 {
			a.post("/transactions/1001/refund", `{"amount":0.5}`)
		}
		a.post("/transactions/1002/refund", "")
		a.Clock.Advance(24 * time.Hour)
		assert.Equal(t, "[]", a.get("/refunds?id=1001").at("data"))

		const all = "/refunds?id=1001&from=2000-01-01&to=2000-01-01"
		assert.JSONEq(t, `{"total":12,"current_page":1,"total_pages":2}`, a.get(all).at("meta.page_info"))
		assert.Equal(t, "1014", a.get(all).at("data.0.id"))
		assert.Equal(t, "1003", a.get(all+"&page=2").at("data.1.id"))
		assert.Equal(t, "[]", a.get(all+"&page=3").at("data"))
		assert.Equal(t, http.StatusBadRequest, a.get(all+"&page=0").Code)
		assert.Equal(t, http.StatusBadRequest, a.get("/refunds?from=yesterday").Code)
		assert.Contains(t, a.get("/transactions?from=2000-01-01").at("data.0"), `"id":"1002"`)
	})
}

func TestLateReversalShowsInReportsButNotInTheTransaction(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		require.NoError(t, a.Script(sim.Fault{Kind: sim.LateReversal}))
		a.charge(flw.Pays, "")
		_, err := a.Refund("SIM/FLW1001", 50)
		require.NoError(t, err)
		_, err = a.Refund("1001", 0)
		require.ErrorIs(t, err, sim.ErrWrongState)
		a.Resume()
		require.ErrorIs(t, a.Reverse("1001"), sim.ErrWrongState)
		require.ErrorIs(t, a.Reverse("9"), sim.ErrNotFound)

		assert.Equal(t, []string{"charge.completed", "", "", "chargeback.initiated", "chargeback.lost"}, a.hooks("event"))
		assert.Equal(t, "successful", a.get("/transactions/1001/verify").at("data.status"))
		assert.Equal(t, "lost", a.get("/chargebacks?flw_ref=SIM/FLW1001").at("data.0.status"))
		assert.Equal(t, "-0.64", a.get("/settlements").at("data.0.net_amount"))
		assert.Equal(t, "10.36", a.get("/settlements/1001").at("data.transactions.0.settlement_amount"))
		assert.Equal(t, `provider_id,reference,type,amount,currency,date
1001,ref,payment,10.50,USD,2000-01-01T00:00:00Z
1002,ref,refund,0.50,USD,2000-01-01T00:00:00Z
1001,ref,chargeback,10.50,USD,2000-01-01T00:00:00Z
`, string(a.Export()))
	})
}

func TestSavedCardNeedsARedirectURLOnlyWhereTheAccountDoes(t *testing.T) {
	run(t, func(t *testing.T, a account) {
		body := strings.Replace(chargeBody(flw.Pays, ""), `"redirect_url":"https://shop.test/back",`, "", 1)
		assert.Equal(t, http.StatusOK, a.post("/tokenized-charges", body).Code)
		a.RequireRedirectURL = true
		assert.Equal(t, "redirect_url is required", a.post("/tokenized-charges", body).at("message"))
	})
}
