package idempaypal

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

var movesNoMoney = descriptor.Paths(
	"/v3/vault/...", "/v1/identity/...", "/v1/notifications/...", "/v1/catalogs/...", "/v1/billing/plans/...", "/v1/shipping/...",
	"/v2/customer/partner-referrals", "/v2/checkout/orders/*/track", "/v2/checkout/orders/*/trackers/*",
	// This is the PATCH that edits an order before it is captured.
	"/v2/checkout/orders/*",
)

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	url, err := provider.BaseURL(cmp.Or(a.Value("url"), liveURL))
	return descriptor.Proxy{
		URL: url, Profile: Profile(), KeyHeader: "Paypal-Request-Id", MovesNoMoney: movesNoMoney,
		ParameterHeaders: []string{"Paypal-Auth-Assertion"},
		CredentialHeader: "Authorization", TokenPath: "/v1/oauth2/token", ClientID: a.Value("client_id"), Refuse: errorBody,
	}, err
}

func errorBody(_ http.Header, r descriptor.Refusal) ([]byte, error) {
	type detail struct {
		Issue       string `json:"issue"`
		Description string `json:"description"`
	}
	code := strings.ToUpper(r.Code)
	return json.Marshal(struct {
		Name    string   `json:"name"`
		Message string   `json:"message"`
		DebugID string   `json:"debug_id"`
		Details []detail `json:"details"`
	}{code, r.Message, "idem", []detail{{code, r.Message}}})
}
