// Package instant is a Stripe that grants every payment and refund at once, in this process.
package instant

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/idem/idem/event"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
)

// Amount is that of every payment, in US cents. It leaves room for a million refunds, each of one cent.
const Amount = 1_000_000

// Stripe is the [http.RoundTripper] that answers.
type Stripe struct {
	// Echo is more members for each reply, each with its comma.
	Echo string
}

// RoundTrip implements [http.RoundTripper].
func (s Stripe) RoundTrip(r *http.Request) (*http.Response, error) {
	id := fmt.Sprintf("%016x%08x", rand.Uint64(), rand.Uint32())
	body := fmt.Sprintf(`{"id":"pi_%s","object":"payment_intent",%s"status":"succeeded","currency":"usd","amount":%d,"amount_received":%[3]d}`, id, s.Echo, Amount)
	if strings.HasSuffix(r.URL.Path, "/refunds") {
		body = fmt.Sprintf(`{"id":"re_%s","object":"refund",%s"status":"succeeded","currency":"usd","amount":1}`, id, s.Echo)
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, r.Body.Close()
}

// Payments returns a service whose one provider is s. The handler may be nil.
func (s Stripe) Payments(db store.Database, handler event.Handler) (*payment.Service, error) {
	stripe, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk", Base: s})
	if err != nil {
		return nil, err
	}
	return payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"stripe": stripe}, Handler: handler})
}

// Request asks that service for a payment of [Amount].
func Request() payment.Request {
	return payment.Request{Provider: "stripe", Terms: provider.Terms{Money: provider.Money{Amount: Amount, Currency: "USD"}, Instrument: "pm_card_visa"}}
}
