package proxy_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
)

func TestWriteThatCanMoveMoneyNeedsAName(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		for _, key := range []string{"", "stripe-node-retry-0b1f6c1e"} {
			refused := r.pay(key)
			assert.Equal(r, "400 rejected", refused.String())
			asSDKsReadIt := provider.Result{Body: refused.Body.Bytes()}
			assert.Contains(r, asSDKsReadIt.Message(), "needs a name")
		}
		assert.Empty(r, r.sends())
	})
}

func TestForms(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		good := []string{
			origin + ":charge", "id:7:charge", "id:shop:7:refund/line-2", "id:null-island:charge",
			"hook:" + origin[:40] + ":charge", "relayabcdefghij:" + origin[:32] + "-00000001:charge",
		}
		for _, name := range good {
			assert.Equal(r, "200 succeeded", r.pay(name).String(), name)
		}
		for _, name := range []string{
			"undefined:charge", "null:charge", ":charge", "order-7:charge", "id:charge", "id::charge", "id: :charge", "id:7:", "id:7:undefined",
			"id:undefined:charge", "id:order-undefined:charge", "id:None:charge", "id:[object Object]:charge", "undefined:" + origin + ":charge",
			origin[1:] + ":charge", strings.ToUpper(origin) + ":charge", "id:\xff:charge", "id:a\tb:charge", "id:" + strings.Repeat("7", 250) + ":charge",
		} {
			refused := r.pay(name)
			assert.Equal(r, "400 rejected", refused.String(), name)
			assert.Contains(r, refused.Body.String(), "idem_name_invalid", name)
		}
		assert.Len(r, r.sends(), len(good))
	})
}

func TestHeadersNameTheSameCallWhateverKeyTheSDKMadeUp(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		named := func(key, operation string) *http.Request {
			request := r.charge(key)
			request.Header.Set("Idem-Origin", "id:order-1")
			request.Header.Set("Idem-Operation", operation)
			return request
		}
		first := r.do(named("random-1", "charge"))
		require.Equal(r, "succeeded", first.outcome())
		assert.Equal(r, first.String()+" replay", r.do(named("random-2", "charge")).String())
		assert.Equal(r, first.String()+" replay", r.pay(order).String())
		assert.Equal(r, "400 rejected", r.do(named("", "a:b")).String())
		if r.kind != "flutterwave" {
			assert.Equal(r, "400 rejected", r.do(named(order, "refund")).String())
		}
		assert.Len(r, r.sends(), 1)
	})
}

func FuzzName(f *testing.F) {
	f.Add(`{"idempotency_key":"id:7:charge","source_id":"cnon:card-nonce-ok"}`, "", "")
	f.Add(`{"a":{"idempotency_key":"id:7:charge"},"idempotency_key":7}`, "id:7", "charge")
	f.Add(`{"idempotency_key":"a:b","idempotency_key":"c"`, origin, "")
	f.Fuzz(func(t *testing.T, body, origin, operation string) {
		onFakeClock(t, "square", func(r *rig) {
			request := r.write("", "/v2/payments", "")
			request.Body = io.NopCloser(strings.NewReader(body))
			request.ContentLength = int64(len(body))
			if operation != "" {
				request.Header["Idem-Origin"], request.Header["Idem-Operation"] = []string{origin}, []string{operation}
			}
			assert.NotEmpty(r, r.do(request).outcome())
			for _, call := range r.sends() {
				assert.Regexp(r, "^([0-9a-f]{32})?$", call.Key)
			}
		})
	})
}
