// Package idemcustom lets the outbound proxy serve a provider that idem does not know, from a
// description in the configuration file.
package idemcustom

import (
	"cmp"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/xhit/go-str2duration/v2"
	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

// Descriptor describes the settings with which a user describes a provider.
func Descriptor() descriptor.Provider {
	return descriptor.Provider{
		Kind: "custom",
		Settings: []descriptor.Setting{
			{Name: "url"},
			{Name: "key_header"},
			{Name: "key_field"},
			{Name: "key_window"},
			{Name: "key_length", Type: descriptor.Number},
			{Name: "credential_header"},
			{Name: "api_key"},
			{Name: "token_path"},
			{Name: "moves_no_money", Type: descriptor.List},
		},
		NewProxy: newProxy,
	}
}

func newProxy(a descriptor.Account) (descriptor.Proxy, error) {
	p := descriptor.Proxy{
		KeyHeader: a.Value("key_header"), KeyField: a.Value("key_field"), MovesNoMoney: descriptor.Paths(a.Values["moves_no_money"]...),
		CredentialHeader: cmp.Or(a.Value("credential_header"), "Authorization"), Secret: a.Value("api_key"), TokenPath: a.Value("token_path"),
		Refuse: errorBody,
	}
	if p.KeyHeader != "" {
		p.Profile.SetKey = provider.KeyInHeader(p.KeyHeader)
	} else if p.KeyField != "" {
		p.Profile.SetKey = provider.KeyInJSON(p.KeyField)
	}
	p.Profile.Classify = classifier(p.Profile.SetKey != nil)
	url, urlErr := provider.BaseURL(a.Value("url"))
	limits, limitsErr := limitsOf(a, p.Profile.SetKey != nil)
	p.URL = url
	p.Limits = &limits
	return p, cmp.Or(urlErr, check(a), limitsErr)
}

// classifier trusts a key only on a POST, since many providers ignore it on other methods.
func classifier(hasKeys bool) func(*http.Request) provider.CallKind {
	return func(r *http.Request) provider.CallKind {
		if hasKeys && r.Method == http.MethodPost {
			return provider.Keyed
		}
		return provider.Keyless
	}
}

func check(a descriptor.Account) error {
	if a.Value("key_header") != "" && a.Value("key_field") != "" {
		return bad("key_field", "is a second place for the key: keep it or key_header")
	}
	for _, setting := range []string{"key_header", "credential_header"} {
		if name := a.Value(setting); name != "" && !httpguts.ValidHeaderFieldName(name) {
			return bad(setting, "must be the name of a header")
		}
	}
	for _, setting := range []string{"token_path", "moves_no_money"} {
		for _, pattern := range a.Values[setting] {
			if _, err := path.Match(pattern, ""); err != nil || !strings.HasPrefix(pattern, "/") {
				return bad(setting, "has "+strconv.Quote(pattern)+", which is not a path that starts with a slash")
			}
		}
	}
	return nil
}

func limitsOf(a descriptor.Account, hasKeys bool) (downstream.Limits, error) {
	length, _ := strconv.Atoi(cmp.Or(a.Value("key_length"), "64")) // A Number is checked before it comes here.
	window, err := str2duration.ParseDuration(a.Value("key_window"))
	switch {
	case length < 32:
		return downstream.Limits{}, bad("key_length", "must be at least 32")
	case !hasKeys && a.Value("key_window") != "":
		return downstream.Limits{}, bad("key_window", "needs key_header or key_field")
	case hasKeys && (err != nil || window <= 0):
		return downstream.Limits{}, bad("key_window", `must say how long the provider is sure to remember a key, such as "24h"`)
	}
	return downstream.Limits{KeyLength: min(length, 64), Window: window}, nil
}

func bad(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }

// errorBody has the message in both of the places where SDKs usually look for one.
func errorBody(_ http.Header, r descriptor.Refusal) ([]byte, error) {
	type detail struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	return json.Marshal(struct {
		Code    string `json:"code"`
		Message string `json:"message"`
		Error   detail `json:"error"`
	}{r.Code, r.Message, detail{r.Code, r.Message}})
}
