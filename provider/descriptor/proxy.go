package descriptor

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
)

// Proxy is what the outbound proxy must know of one account.
type Proxy struct {
	// URL is where calls go. A call's path follows it, unless that starts with the URL's own path.
	URL string
	// Profile has no Name if the account's name stands for the provider in derived keys.
	Profile provider.Profile
	// Limits, if set, take the place of the kind's.
	Limits *downstream.Limits

	// KeyHeader or KeyField says where an SDK puts an idempotency key: in a header, or in a member of
	// the body's JSON object.
	KeyHeader, KeyField string
	// MovesNoMoney reports whether a write may go without a name. It says no to one that it does not know.
	MovesNoMoney func(*http.Request) bool
	// AccountHeaders name another account for which a call is made, and which has keys of its own.
	AccountHeaders []string
	// ParameterHeaders change what a call does, so a repeat must have the same.
	ParameterHeaders []string

	// CredentialHeader carries a call's credential.
	CredentialHeader string
	// Secret is the account's own credential, if the settings give it.
	Secret string
	// ModeOf is set for a provider that takes test and live credentials at one URL.
	ModeOf func(credential string) provider.Mode
	// TokenPath, if set, ends the path at which a client trades its credentials for an OAuth access
	// token. ClientID is the account's own client, if the settings give it.
	TokenPath, ClientID string

	// Refuse returns the proxy's own answer in the shape of the provider's errors, so that the SDK
	// shows its message. It may set headers.
	Refuse func(http.Header, Refusal) ([]byte, error)
}

// Refusal is an answer that the proxy gives in the provider's place.
type Refusal struct {
	Status int
	// Code is in lower case with underscores, and starts with "idem_".
	Code    string
	Message string
	// Retry says that the same call may get another answer soon.
	Retry bool
}

// Paths returns a [Proxy.MovesNoMoney] for the writes whose path matches one of the patterns of
// [path.Match]. A pattern that ends in "/..." also matches every path below it.
func Paths(patterns ...string) func(*http.Request) bool {
	return func(r *http.Request) bool {
		// A server may read an escaped or unclean path as another one.
		if r.URL.RawPath != "" || path.Clean(r.URL.Path) != strings.TrimSuffix(r.URL.Path, "/") {
			return false
		}
		return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, path.Clean(r.URL.Path)) })
	}
}

func matches(pattern, name string) bool {
	pattern, isTree := strings.CutSuffix(pattern, "/...")
	for isTree && strings.Count(name, "/") > strings.Count(pattern, "/") && name != "/" {
		name = path.Dir(name)
	}
	matched, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
	return matched
}
