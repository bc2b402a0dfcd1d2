package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/idem/idem/internal/server/config"
)

// apiContests time a payment through the binary's API, with the provider on loopback.
func apiContests() []contest {
	return []contest{{
		name: "payment_api", store: "sqlite", clients: 64, peerName: "idem's library, with the provider in its process",
		ours: paymentsOverHTTP, peer: payments(idemTill(openSQLite)),
	}}
}

func paymentsOverHTTP(s *scene) (func() operation, error) {
	stripe := listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if response, err := (instantStripe{}).RoundTrip(r); err == nil {
			_, _ = io.Copy(w, response.Body)
			_ = response.Body.Close()
		}
	}))
	token, file := randomKey(), filepath.Join(s.dir, "idem.toml")
	settings := fmt.Appendf(nil, "api_token = %q\n[provider.stripe]\nkind = \"stripe\"\napi_key = \"sk\"\nurl = %q\n", token, stripe)
	if err := os.WriteFile(file, settings, 0o600); err != nil {
		return nil, err
	}
	idem, err := serve(s, &config.Flags{StoreFlags: config.StoreFlags{Config: file}})
	if err != nil {
		return nil, err
	}

	transport := pooled(s)
	s.cleanup(transport.CloseIdleConnections)
	request := fmt.Appendf(nil, `{"provider":"stripe","amount":%d,"currency":"USD","instrument":"pm_card_visa"}`, paidAmount)
	pay := func() error {
		header := http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + token}}
		status, body, err := exchange(transport, http.MethodPut, idem.AdminURL()+"/v1/payments/shop/"+randomKey()+"/1", header, request)
		if err == nil && status != http.StatusOK {
			return fmt.Errorf("got %d %s", status, body)
		}
		return err
	}
	return func() operation { return pay }, nil
}
