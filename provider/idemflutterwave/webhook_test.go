package idemflutterwave_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemflutterwave"
)

var replies = map[string]string{
	"/v3/transactions/1/verify": `{"status":"success","data":{"id":1,"tx_ref":"A","flw_ref":"F1","amount":100.5,"currency":"NGN","status":"successful","meta":null}}`,
	"/v3/transactions/2/verify": `{"status":"success","data":{"id":2,"tx_ref":"A","amount":100.5,"currency":"NGN","status":"failed","meta":[]}}`,
	"/v3/transactions/3/verify": `{"status":"success","data":{"id":3,"tx_ref":"B","amount":100.5,"currency":"NGN","status":"pending"}}`,
	"/v3/transactions/4/verify": `{"status":"success","data":{"id":4,"tx_ref":"C","amount":100.5,"currency":"UGX","status":"successful"}}`,
	"/v3/refunds/5":             `{"id":5,"transaction_id":1,"amount_refunded":"20.00","status":"completed-mpgs"}`,
	"/v3/refunds/6":             `{"status":"success","data":{"id":6,"transaction_id":1,"amount_refunded":20,"status":"completed","meta":"{\"disburse_status\":\"failed\"}"}}`,
	"/v3/chargebacks":           `{"status":"success","data":[{"id":7,"flw_ref":"F1","transaction_id":1,"amount":50,"status":"won"}]}`,
}

func newReceiver(tb testing.TB) *idemflutterwave.Receiver {
	tb.Helper()
	receiver, err := idemflutterwave.NewReceiver(idemflutterwave.Config{
		URL: api, APIKey: "k", WebhookSecrets: []string{"new", "old"},
		Base: sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/v3/transactions/503/verify" {
				w.WriteHeader(http.StatusServiceUnavailable)
			} else if replies[r.URL.Path] == "" {
				w.WriteHeader(http.StatusBadRequest)
			}
			_, _ = io.WriteString(w, cmp.Or(replies[r.URL.Path], `{"status":"error"}`))
		})),
	})
	require.NoError(tb, err)
	return receiver
}

func verified(t *testing.T, body string) provider.Notice {
	t.Helper()
	notices, err := newReceiver(t).Verify(context.Background(), http.Header{"Verif-Hash": {"new"}}, []byte(body))
	require.NoError(t, err)
	require.Len(t, notices, 1)
	return notices[0]
}

func charged(data string) string { return `{"event":"charge.completed","data":{` + data + `}}` }

func TestSecrets(t *testing.T) {
	receiver := newReceiver(t)
	for secret, want := range map[string]error{"new": nil, "old": nil, "": provider.ErrSignature, "NEW": provider.ErrSignature, "newer": provider.ErrSignature} {
		_, err := receiver.Verify(context.Background(), http.Header{"Verif-Hash": {secret}}, []byte(`{}`))
		require.ErrorIs(t, err, want, secret)
	}
	_, err := receiver.Verify(context.Background(), http.Header{"Verif-Hash": {"new"}}, nil)
	require.ErrorIs(t, err, provider.ErrSignature)
}

func TestIdentity(t *testing.T) {
	first := verified(t, charged(`"id":1,"status":"successful","amount":10.5`))
	again := verified(t, charged(`"amount":"10.50","id":"1","status":"SUCCESSFUL","ip":"x"`))
	assert.Equal(t, []string{first.Identity, first.Stable}, []string{again.Identity, again.Stable})
	altered := verified(t, charged(`"id":1,"status":"successful","amount":105`))
	assert.Equal(t, first.Identity, altered.Identity)
	assert.NotEqual(t, first.Stable, altered.Stable)

	seen := map[string]bool{first.Identity: true}
	for body, eventType := range map[string]string{
		charged(`"id":1,"status":"failed"`):                                                          "charge.completed",
		`{"id":2,"txRef":"A","status":"successful"}`:                                                 "charge.completed",
		`{"event":"transfer.completed","data":{"id":1,"status":"successful"}}`:                       "transfer.completed",
		`{"id":1,"AmountRefunded":5,"status":"completed"}`:                                           "refund",
		`{"id":2,"AmountRefunded":5,"status":"completed"}`:                                           "refund",
		`{"id":1,"AmountRefunded":5,"status":"completed","meta":"{\"disburse_status\":\"failed\"}"}`: "refund",
		`{"id":1}`: "unknown",
		`[1]`:      "unknown",
	} {
		notice := verified(t, body)
		assert.Equal(t, []string{eventType, body}, []string{notice.Type, string(notice.Data)})
		assert.False(t, seen[notice.Identity], body)
		seen[notice.Identity] = true
	}
}

func TestRead(t *testing.T) {
	const paid = " | payment succeeded 10050"
	for body, want := range map[string]string{
		charged(`"id":1,"tx_ref":"A","status":"successful","amount":"100.50","currency":"NGN"`): "charge/1 successful 3 about 1 A" + paid,
		`{"id":1,"txRef":"A","status":"successful","customer":7}`:                               "charge/1 successful 3 about 1 A" + paid,
		charged(`"id":1,"status":{"v":2}`):                                                      "charge/1 successful 3 about 1 A" + paid,
		charged(`"id":1,"status":"pending-capture","amount":200`):                               "charge/1 pending-capture 2 about 1 A" + paid,
		charged(`"id":2,"status":"failed"`):                                                     "charge/2 failed 3 about 2 A | payment failed 10050",
		charged(`"id":3,"status":"pending"`):                                                    "charge/3 pending 1 about 3 B",
		charged(`"id":4,"status":"successful"`):                                                 "charge/4 successful 3",
		`{"id":5,"TransactionId":1,"AmountRefunded":20,"status":"completed"}`:                   "refund/5 completed 1 about 1 A" + paid + " | refund succeeded 2000",
		`{"event":"refund.completed","data":{"id":6,"status":"completed"}}`:                     "refund/6 completed 1 about 1 A" + paid + " | refund pending 2000",
		`{"event":"chargeback.initiated","data":{"id":7,"flw_ref":"F1","status":"initiated"}}`:  "chargeback/7 initiated 1 about 1 A" + paid + " | dispute failed 5000",
		`{"event":"transfer.completed","data":{"id":1,"status":"FAILED"}}`:                      "transfer/1 failed 4",
		`{"event":"subscription.cancelled","data":{"id":1}}`:                                    "  0",
		`not JSON`: "  0",
	} {
		reading, err := newReceiver(t).Read(context.Background(), verified(t, body))
		require.NoError(t, err, body)
		var got strings.Builder
		fmt.Fprint(&got, reading.Resource, " ", reading.State, " ", reading.Rank)
		if reading.About != nil {
			got.WriteString(" about " + reading.About.PaymentID + " " + reading.About.PaymentReference)
		}
		for _, n := range reading.News {
			fmt.Fprint(&got, " | ", n.Subject, " ", n.State, " ", n.Money.Amount)
		}
		assert.Equal(t, want, got.String(), body)
	}
}

func TestEventsAreOnlyHints(t *testing.T) {
	for _, body := range []string{
		charged(`"id":9,"status":"successful"`), charged(`"id":2,"status":"successful"`), charged(`"id":3,"status":"successful"`),
		charged(`"id":2,"status":"paid"`), charged(`"id":1,"status":"failed"`), charged(`"id":1,"status":"successful","amount":1005`),
		charged(`"id":1,"status":"successful","currency":"USD"`), charged(`"id":1,"status":"successful","tx_ref":"B"`),
		`{"id":6,"AmountRefunded":20,"status":"completed-mpgs"}`, `{"id":5,"AmountRefunded":21,"status":"completed"}`,
		`{"id":5,"AmountRefunded":20,"TransactionId":2}`, `{"event":"chargeback.lost","data":{"id":7,"flw_ref":"F1","status":"lost"}}`,
		`{"event":"chargeback.won","data":{"id":7,"flw_ref":"F2","status":"won"}}`,
	} {
		_, err := newReceiver(t).Read(context.Background(), verified(t, body))
		require.ErrorIs(t, err, provider.ErrUnconfirmed, body)
	}
	_, err := newReceiver(t).Read(context.Background(), verified(t, charged(`"id":503`)))
	assert.True(t, provider.IsStatus(err, http.StatusServiceUnavailable), err)
}

func FuzzWebhook(f *testing.F) {
	for _, seed := range []string{
		charged(`"id":1,"status":"successful","amount":100.5`), `{"id":5,"AmountRefunded":20,"meta":"{}"}`,
		`{"event":"chargeback.won","data":{"id":7,"flw_ref":"F1"}}`, "\xff", `null`,
	} {
		f.Add([]byte(seed))
	}
	receiver := newReceiver(f)
	f.Fuzz(func(t *testing.T, body []byte) {
		notices, err := receiver.Verify(context.Background(), http.Header{"Verif-Hash": {"old"}}, body)
		if len(body) == 0 {
			require.ErrorIs(t, err, provider.ErrSignature)
			return
		}
		require.NoError(t, err)
		require.True(t, json.Valid(notices[0].Data))
		require.NotEmpty(t, notices[0].Type)
		reading, _ := receiver.Read(context.Background(), notices[0])
		for _, n := range reading.News {
			require.True(t, n.State != provider.StateSucceeded || n.PaymentID == "1", "only the first transaction was paid: %+v", n)
		}
	})
}
