package idemadyen

import (
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider/descriptor"
)

// movesNoMoney has each path twice, because it starts with /checkout on live hosts.
var movesNoMoney = descriptor.Paths("/v*/storedPaymentMethods/...", "/checkout/v*/storedPaymentMethods/...")

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	url, err := apiURL(a.Value("url"))
	return descriptor.Proxy{
		// The SDK chooses the version.
		URL: strings.TrimSuffix(url, apiVersion), Profile: Profile(), KeyHeader: "Idempotency-Key", MovesNoMoney: movesNoMoney,
		CredentialHeader: "X-Api-Key", Secret: a.Value("api_key"), Refuse: errorBody,
	}, err
}

func errorBody(header http.Header, r descriptor.Refusal) ([]byte, error) {
	kind := "internal"
	switch r.Status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		kind = "validation"
	case http.StatusUnauthorized, http.StatusForbidden:
		kind = "security"
	}
	if r.Retry {
		header.Set("Transient-Error", "true")
	}
	return json.Marshal(struct {
		Status    int    `json:"status"`
		ErrorCode string `json:"errorCode"`
		Message   string `json:"message"`
		ErrorType string `json:"errorType"`
	}{r.Status, r.Code, r.Message, kind})
}
