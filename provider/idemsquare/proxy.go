package idemsquare

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

var movesNoMoney = descriptor.Paths(
	"/oauth2/...", "/v2/customers/...", "/v2/cards/...", "/v2/catalog/...", "/v2/inventory/...", "/v2/locations", "/v2/locations/*",
	"/v2/team-members/...", "/v2/labor/...", "/v2/devices/...", "/v2/vendors/...", "/v2/webhooks/...", "/v2/apple-pay/domains",
	// An order is only a basket until /pay, or a payment, names it.
	"/v2/orders", "/v2/orders/*",
)

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	url, err := provider.BaseURL(cmp.Or(a.Value("url"), liveURL))
	return descriptor.Proxy{
		URL: url, Profile: Profile(), KeyField: keyField, MovesNoMoney: movesNoMoney,
		CredentialHeader: "Authorization", Secret: a.Value("api_key"), Refuse: errorBody,
	}, err
}

func errorBody(_ http.Header, r descriptor.Refusal) ([]byte, error) {
	category := "API_ERROR"
	switch r.Status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		category = "INVALID_REQUEST_ERROR"
	case http.StatusUnauthorized, http.StatusForbidden:
		category = "AUTHENTICATION_ERROR"
	}
	return json.Marshal(map[string][]apiError{"errors": {{Category: category, Code: strings.ToUpper(r.Code), Detail: r.Message}}})
}
