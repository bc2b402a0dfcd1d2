package inbox_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"
)

// The released example of package inbox takes these two from that package's other tests.

const paid = `{"id":"evt_1","type":"payment_intent.succeeded","created":11,` +
	`"data":{"object":{"id":"pi_1","object":"payment_intent","amount":500,"currency":"usd","status":"succeeded"}}}`

func signed(secret, body string, at time.Time) *http.Request {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprint(mac, at.Unix(), ".", body)
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	request.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil)))
	return request
}
