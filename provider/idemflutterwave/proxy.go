package idemflutterwave

import (
	"cmp"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

var movesNoMoney = descriptor.Paths(
	"/v3/beneficiaries/...", "/v3/otps/...", "/v3/payment-plans/...", "/v3/subaccounts/...", "/v3/tokens/...",
	"/v3/virtual-account-numbers/...", "/v3/accounts/resolve", "/v3/bvn/...",
)

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	url, err := provider.BaseURL(cmp.Or(a.Value("url"), liveURL))
	return descriptor.Proxy{
		URL: url, Profile: Profile(), MovesNoMoney: movesNoMoney,
		CredentialHeader: "Authorization", Secret: a.Value("api_key"), ModeOf: modeOfKey, Refuse: errorBody,
	}, err
}

func errorBody(_ http.Header, r descriptor.Refusal) ([]byte, error) {
	return json.Marshal(struct {
		Status  string    `json:"status"`
		Code    string    `json:"code"`
		Message string    `json:"message"`
		Data    *struct{} `json:"data"`
	}{Status: "error", Code: r.Code, Message: r.Message})
}
