package chaos

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim/stripesim"
)

// endpoint is a way into idem.
type endpoint struct {
	// title names it in a table.
	name, title string
	// limit is the largest body that it takes by default.
	limit int
	// build returns the nth piece of work, with a body of size bytes.
	build func(n int64, size int) call
}

const ordinarySize = 300

var (
	endpoints = []endpoint{
		{"gateway", "Gateway", largest, newRequest},
		{"webhooks", "Webhooks", 1 << 20, newWebhook},
		{"api", "`/v1`", 128 << 10, newPayment},
		{"proxy", "Proxy", largest, newProxiedCall},
	}
	callSerial atomic.Int64
)

// call returns work that idem has not seen before.
func (d endpoint) call(size int) call { return d.build(callSerial.Add(1), size) }

// padded puts letters between head and tail.
func padded(head, tail string, size int) string {
	return head + strings.Repeat("x", size-len(head)-len(tail)) + tail
}

var largestRequest = sync.OnceValue(func() string { return padded(`{"note":"`, `"}`, largest) })

func newRequest(n int64, size int) call {
	if size == largest {
		return guardedCall("/once", fmt.Sprint("once-", n), largestRequest())
	}
	return guardedCall("/once", fmt.Sprint("once-", n), padded(`{"note":"`, `"}`, size))
}

var largestForm = sync.OnceValue(func() string { return padded("description=", "", largest) })

func newProxiedCall(n int64, size int) call {
	if size == largest {
		return proxiedCall(sinkPath, fmt.Sprint(n), largestForm())
	}
	return proxiedCall(sinkPath, fmt.Sprint(n), padded("description=", "", size))
}

func newWebhook(n int64, size int) call {
	now := time.Now().Unix()
	head := fmt.Sprintf(`{"id":"evt_%d","type":"customer.updated","created":%d,"data":{"object":{"id":"cus_%[1]d","description":"`, n, now)
	body := padded(head, `"}}}`, size)
	mac := hmac.New(sha256.New, []byte(stripesim.DefaultWebhookSecret))
	fmt.Fprintf(mac, "%d.%s", now, body)
	return call{http.MethodPost, "/webhooks/stripe", body, http.Header{"Stripe-Signature": {fmt.Sprintf("t=%d,v1=%x", now, mac.Sum(nil))}}}
}

// newPayment gives half of the body to options, which is their limit, and the rest to white space.
func newPayment(n int64, size int) call {
	body := fmt.Sprintf(`{"provider":"stripe","instrument":%q,"amount":1000,"currency":"USD","options":%s}`,
		stripesim.Pays, padded(`{"description":"`, `"}`, size/2))
	return apiCall(http.MethodPut, fmt.Sprint("payments/shop/", n, "/1"), body+strings.Repeat(" ", size-len(body)))
}
