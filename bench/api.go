package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
)

// binaryBenchmarks time payments, refunds and webhooks through idem serve, on real sockets.
func binaryBenchmarks(storeName string, url storeURL, open storeOpener) []benchmark {
	const library = "idem's library, with no sockets"
	// Neither side has a destination for its events.
	inProcess := func(s *fixture) (checkout, error) { return idemCheckout(open)(s, nil) }
	return []benchmark{
		{name: "payment_api", store: storeName, clients: 64, large: storeName != "sqlite", peerName: library, ours: payments(apiCheckoutOn(url)), peer: payments(inProcess)},
		{name: "refund_api", store: storeName, clients: 64, large: true, peerName: library, ours: refunds(apiCheckoutOn(url)), peer: refunds(inProcess)},
		{name: "webhook_http", store: storeName, clients: 64, large: true, peerName: library + " and no workers", ours: webhooksOverHTTP(url), peer: inboxOn(open)},
	}
}

// serveStripe runs idem serve with one Stripe account, which is on loopback.
func serveStripe(s *fixture, url storeURL, token string) (*server.Server, error) {
	provider := instant.Stripe{Echo: s.notes.member("metadata")}
	stripe := listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if response, err := provider.RoundTrip(r); err == nil {
			_, _ = io.Copy(w, response.Body)
			_ = response.Body.Close()
		}
	}))
	flags := config.StoreFlags{Config: filepath.Join(s.dir, "idem.toml")}
	const settings = "api_token = %q\n[provider.stripe]\nkind = 'stripe'\napi_key = 'sk'\nurl = %q\nwebhook_secrets = [%q]\n"
	err := os.WriteFile(flags.Config, fmt.Appendf(nil, settings, token, stripe, webhookSecret), 0o600)
	if err != nil {
		return nil, err
	}
	flags.Store, err = url(s)
	if err != nil {
		return nil, err
	}
	return serve(s, &config.Flags{StoreFlags: flags})
}

type apiCheckout struct {
	transport               *http.Transport
	url, token              string
	paymentBody, refundBody []byte
}

func apiCheckoutOn(url storeURL) func(*fixture) (checkout, error) {
	return func(s *fixture) (checkout, error) {
		token, options := randomKey(), s.notes.options()
		idem, err := serveStripe(s, url, token)
		if err != nil {
			return nil, err
		}
		return apiCheckout{
			transport: pooled(s), url: idem.AdminURL() + "/v1/payments/shop/", token: token,
			paymentBody: fmt.Appendf(nil, `{"provider":"stripe","amount":%d,"currency":"USD","instrument":"pm_card_visa","options":%s}`, instant.Amount, options),
			refundBody:  fmt.Appendf(nil, `{"amount":1,"currency":"USD","options":%s}`, options),
		}, nil
	}
}

func (t apiCheckout) pay(order string) error { return t.put(order+"/1", t.paymentBody) }

func (t apiCheckout) refund(order, refundCase string) error {
	return t.put(order+"/1/refunds/"+refundCase, t.refundBody)
}

func (t apiCheckout) put(path string, body []byte) error {
	header := http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + t.token}}
	return wantOK(exchange(t.transport, http.MethodPut, t.url+path, header, body))
}

func webhooksOverHTTP(url storeURL) setup {
	return func(s *fixture) (func() operation, error) {
		idem, err := serveStripe(s, url, randomKey())
		transport := pooled(s)
		return func() operation {
			return stripeDeliveries(s, func(header http.Header, body []byte) error {
				return wantOK(exchange(transport, http.MethodPost, idem.URL()+"/webhooks/stripe", header, body))
			})
		}, err
	}
}

func wantOK(status int, body []byte, err error) error {
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("got %d %s", status, body)
	}
	return err
}
