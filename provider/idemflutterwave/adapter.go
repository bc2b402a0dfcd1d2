package idemflutterwave

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/idem/idem/provider"
)

// Adapter is a [provider.Adapter] for one account.
type Adapter struct {
	api          *provider.API
	url, account string
}

// New checks the URL and the key, and calls nothing.
func New(config Config) (*Adapter, error) {
	base, err := provider.BaseURL(cmp.Or(config.URL, "https://api.flutterwave.com/v3"))
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(base, "/v3") {
		return nil, &provider.InputError{Field: "url", Reason: "must end in /v3"}
	}
	if err := provider.CheckSecret("api_key", config.APIKey); err != nil {
		return nil, err
	}
	header := http.Header{"Authorization": {"Bearer " + config.APIKey}, "Content-Type": {"application/json"}}
	return &Adapter{api: provider.NewAPI(Profile(), config.Base, header), url: base, account: provider.AccountOf(base, config.Account, config.APIKey)}, nil
}
