package config

import (
	"reflect"
	"slices"
	"strings"
)

// file is the TOML file. Durations and sizes stay text until ${NAME} is expanded.
type file struct {
	Listen        string    `toml:"listen"`
	AdminListen   string    `toml:"admin_listen"`
	AdminToken    string    `toml:"admin_token"`
	APIToken      string    `toml:"api_token"`
	PayoutToken   string    `toml:"payout_token"`
	TLS           *tlsTable `toml:"tls"`
	Store         string    `toml:"store"`
	StoreKeys     []string  `toml:"store_keys"`
	LogFormat     string    `toml:"log_format"`
	LogLevel      string    `toml:"log_level"`
	ShutdownGrace string    `toml:"shutdown_grace"`

	MaxConnections *int   `toml:"max_connections"`
	MaxHeader      string `toml:"max_header"`

	Inbox        inboxTable         `toml:"inbox"`
	Destinations []destinationTable `toml:"destination"`

	Upstream     string      `toml:"upstream"`
	UpstreamCA   string      `toml:"upstream_ca"`
	UpstreamIdle string      `toml:"upstream_idle"`
	Caller       callerTable `toml:"caller"`

	Prefix     string            `toml:"prefix"`
	KeySecret  string            `toml:"key_secret"`
	KeyWindows map[string]string `toml:"key_windows"`

	KeyHeader    textOrList  `toml:"key_header"`
	CORS         *bool       `toml:"cors"`
	ReplayHeader string      `toml:"replay_header"`
	OmitHeaders  []string    `toml:"omit_headers"`
	Limits       limitsTable `toml:"limits"`

	Mode     string       `toml:"mode"`
	Unmarked string       `toml:"unmarked"`
	Methods  []string     `toml:"methods"`
	Skip     []string     `toml:"skip"`
	Defaults policyTable  `toml:"defaults"`
	Routes   []routeTable `toml:"route"`

	SendTimeout string                   `toml:"send_timeout"`
	Providers   map[string]providerTable `toml:"provider"`
}

type inboxTable struct {
	DeliverTo string `toml:"deliver_to"`
	Secret    string `toml:"secret"`
	Timeout   string `toml:"timeout"`
	Retention string `toml:"retention"`
	MaxBody   string `toml:"max_body"`
}

type tlsTable struct {
	Cert string `toml:"cert"`
	Key  string `toml:"key"`
}

type callerTable struct {
	Header         string            `toml:"header"`
	APIKey         string            `toml:"api_key"`
	JWT            *jwtTable         `toml:"jwt"`
	ForwardAuth    *forwardAuthTable `toml:"forward_auth"`
	Single         bool              `toml:"single"`
	TrustedProxies []string          `toml:"trusted_proxies"`
}

type jwtTable struct {
	JWKSURL  string `toml:"jwks_url"`
	Issuer   string `toml:"issuer"`
	Audience string `toml:"audience"`
	Claim    string `toml:"claim"`
}

type forwardAuthTable struct {
	URL     string `toml:"url"`
	Header  string `toml:"header"`
	Timeout string `toml:"timeout"`
}

type limitsTable struct {
	MaxBody       string `toml:"max_body"`
	MaxResponse   string `toml:"max_response"`
	MaxBuffered   string `toml:"max_buffered"`
	ClientTimeout string `toml:"client_timeout"`
	Quota         string `toml:"quota"`
	QuotaPer      string `toml:"quota_per"`
}

// policyTable is what a route takes from [defaults] unless it has its own.
type policyTable struct {
	Providers   []string `toml:"providers"`
	ClaimTTL    string   `toml:"claim_ttl"`
	ResponseTTL string   `toml:"response_ttl"`
	Timeout     string   `toml:"timeout"`
	Wait        string   `toml:"wait"`
	ReleaseOn   []int    `toml:"release_on"`
}

type routeTable struct {
	policyTable
	Match       string           `toml:"match"`
	Required    *bool            `toml:"required"`
	Mode        string           `toml:"mode"`
	KeyField    string           `toml:"key_field"`
	Anonymous   bool             `toml:"anonymous"`
	Resumable   bool             `toml:"resumable"`
	Namespace   string           `toml:"namespace"`
	Fingerprint fingerprintTable `toml:"fingerprint"`
}

// textOrList is a list that may also be written as one text.
type textOrList []string

// UnmarshalText reads the short form.
func (l *textOrList) UnmarshalText(text []byte) error {
	*l = textOrList{string(text)}
	return nil
}

type fingerprintTable struct {
	Include      []string `toml:"include"`
	Exclude      []string `toml:"exclude"`
	IncludeQuery []string `toml:"include_query"`
	ExcludeQuery []string `toml:"exclude_query"`
	Headers      []string `toml:"headers"`
}

// homeOf says where a setting belongs, if it is only in the wrong table.
func homeOf(misplaced string) string {
	name := misplaced[strings.LastIndexByte(misplaced, '.')+1:]
	has := func(table reflect.Type) bool {
		return table.Kind() == reflect.Struct &&
			slices.ContainsFunc(reflect.VisibleFields(table), func(f reflect.StructField) bool { return f.Tag.Get("toml") == name })
	}
	if has(reflect.TypeFor[file]()) {
		return " there: move it above the first table"
	}
	var homes []string
	for field := range reflect.TypeFor[file]().Fields() {
		if has(field.Type) {
			homes = append(homes, "["+field.Tag.Get("toml")+"]")
		}
	}
	if has(reflect.TypeFor[destinationTable]()) {
		homes = append(homes, "[[destination]]")
	}
	if isProviderSetting(name) {
		homes = append(homes, "[provider.NAME]")
	}
	if homes == nil {
		return ""
	}
	return " there: it belongs under " + strings.Join(homes, " or ")
}
