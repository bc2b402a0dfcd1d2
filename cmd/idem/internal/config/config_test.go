package config

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/idem/idem"
	"github.com/idem/idem/cmd/idem/internal/caller"
)

const (
	upstream = "upstream = 'http://localhost:3000'\n"
	// base takes two lines.
	base = upstream + "caller.single = true\n"
	day  = 24 * time.Hour
)

func write(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "idem.toml")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	return Load(&Flags{StoreFlags: StoreFlags{Config: write(t, text)}})
}

func TestEverySettingReachesTheGuard(t *testing.T) {
	config, err := load(t, base+`
prefix = "eu"
key_secret = "0123456789abcdef"
key_header = "x-key"
replay_header = "X-Again"
omit_headers = ["X-Trace"]
unmarked = "required"
methods = ["post", "DELETE"]
skip = ["/webhooks/"]
limits = { max_body = "1MiB", max_response = "2 kB", max_buffered = "64MiB", client_timeout = "3s" }
key_windows.ledger = "30d"
defaults = { claim_ttl = "5s", response_ttl = "45d", wait = "1s", release_on = [400] }
[[route]]
match = "POST /a"
[[route]]
match = "POST /b"
required = false
resumable = true
namespace = "b"
providers = ["ledger"]
timeout = "1h"
wait = "0s"
release_on = []
fingerprint = { include = ["a"], exclude = ["b"], include_query = ["c"], exclude_query = ["d"], headers = ["E"] }
`)
	require.NoError(t, err)
	got := config.Gateway.Guard
	assert.True(t, got.Skip(httptest.NewRequest(http.MethodPost, "/webhooks/stripe", nil)))
	assert.False(t, got.Skip(httptest.NewRequest(http.MethodPost, "/webhooks/../a", nil)))
	assert.Equal(t, 30*day, got.Downstream.Providers["ledger"].Window)
	got.Skip, got.Downstream.Providers = nil, nil

	assert.Equal(t, idem.Config{
		Prefix: "eu", KeySecret: []byte("0123456789abcdef"), KeyHeader: "X-Key", ReplayHeader: "X-Again",
		OmitHeaders: []string{"X-Trace"}, Unmarked: idem.RequireKey, Methods: []string{"POST", "DELETE"}, Timeout: 5 * time.Minute,
		Providers: []string{"paypal"}, ClaimTTL: 5 * time.Second, ResponseTTL: 45 * day, Wait: time.Second, ReleaseOn: []int{400},
		MaxBody: 1 << 20, MaxResponse: 2000, MaxBuffered: 64 << 20, ClientTimeout: 3 * time.Second,
		Routes: map[string]idem.Route{"POST /a": {}, "POST /b": {
			Optional: true, Resumable: true, Namespace: "b", Providers: []string{"ledger"},
			Wait: idem.NoWait, Timeout: time.Hour, ReleaseOn: []int{},
			Fingerprint: idem.Fingerprint{
				Include: []string{"a"}, Exclude: []string{"b"}, IncludeQuery: []string{"c"}, ExcludeQuery: []string{"d"}, Headers: []string{"E"},
			},
		}},
	}, got)
	assert.Equal(t, time.Hour, config.Gateway.LongestRun())
}

func TestErrorsNameTheSettingAndKeepSecrets(t *testing.T) {
	t.Setenv("IDEM_TEST_EMPTY", "")
	const route = base + "[[route]]\nmatch = 'POST /a'\n[[route]]\n" // five lines
	for text, want := range map[string]string{
		base + "key_secert = 'hunter2'":                                    ":3: key_secert is not a setting",
		base + "[provider.stripe]\napi_key = 'hunter2'":                    "toml: provider.stripe.kind must be one of: adyen, custom, flutterwave, hmac, paypal, square, standard, stripe",
		route + "fingerprint = { include = [], exlude = [] }":              ":6: route.exlude is not a setting",
		base + "key_secret = 'hunter2":                                     ":3: this is not valid TOML",
		base + "prefix = 'a'\nPrefix = 'b'":                                "toml: prefix is set twice, also as Prefix",
		route + "match = 'POST /b'\n[[Route]]\nmatch = 'POST /c'":          "toml: route is set twice, also as Route",
		route + "claim_ttl = 30":                                           ":6: route.claim_ttl takes text in quotes, not a TOML integer",
		route + "resumable = 'yes'":                                        ":6: route.resumable takes true or false, not a TOML string",
		route + "providers = 'stripe'":                                     ":6: route.providers takes a list in [brackets], not a TOML string",
		route + "release_on = [\n400,\n'401']":                             ":8: route.release_on takes a whole number, not a TOML string",
		base + "tls = true":                                                ":3: tls takes a table, not a TOML boolean",
		base + "[listen]":                                                  ":3: listen takes text in quotes, not a TOML table",
		base + "[route]\nresumable = true":                                 "toml: in the 1st [[route]], match is required",
		route + "resumable = true":                                         "toml: in the 2nd [[route]], match is required",
		route + "match = 'POST /a'":                                        "toml: in the 2nd [[route]], match is the same as an earlier route's",
		route + "match = 'GET /b'":                                         "toml: in the 2nd [[route]], match names GET",
		route + "match = 'POST b'":                                         "toml: in the 2nd [[route]], match is wrong",
		route + "match = 'POST /b'\nClaim_TTL = '1ms'":                     "toml: in the 2nd [[route]], claim_ttl is 1ms, and must be at least 100ms",
		route + "match = 'POST /b'\nresponse_ttl = '0s'":                   "toml: in the 2nd [[route]], response_ttl must be more than zero",
		route + "match = 'POST /b'\ntimeout = '30'":                        "toml: in the 2nd [[route]], timeout must be a duration",
		route + "match = 'POST /b'\nproviders = ['mollie']":                `toml: in the 2nd [[route]], providers names "mollie", whose window is not known; add it to [key_windows]`,
		route + "match = 'POST /b'\nfingerprint.headers = ['a b']":         "toml: in the 2nd [[route]], fingerprint is wrong",
		base + "route = [\n{match = '/a', release_on = [200]}]":            "toml: in the 1st [[route]], release_on must list statuses",
		base + "[defaults]\nclaim_ttl = '1ms'":                             "toml: defaults.claim_ttl is 1ms",
		base + "[defaults]\nwait = '-1s'":                                  "toml: defaults.wait must be a duration",
		base + "[key_windows]\nMollie = '999999999d'":                      "toml: key_windows.Mollie must be a duration",
		base + "[key_windows]\n'a:b' = '1h'":                               "toml: key_windows is wrong",
		base + "[limits]\nmax_body = '1GiB'":                               "toml: limits.max_body must be between",
		base + "[limits]\nmax_body = '1,5MiB'":                             "toml: limits.max_body must be a size",
		base + "key_secret = 'hunter2'":                                    "toml: key_secret is shorter than 16 bytes",
		base + "key_secret = '${IDEM_TEST_EMPTY}'":                         "toml: key_secret needs the environment variable IDEM_TEST_EMPTY",
		base + "key_secret = '${hunter2!'":                                 "toml: key_secret has a ${ that is not",
		base + "store = 'mysql://u:hunter2@db/x'":                          "toml: store must be",
		base + "store = 'sqlite::memory:'":                                 "toml: store must have a file's path",
		base + "key_header = 'Idem_Key'":                                   "toml: key_header cannot start with Idem-",
		base + "omit_headers = ['a b']":                                    "toml: omit_headers has an entry",
		base + "methods = ['GET']":                                         "toml: methods must list methods that write",
		base + "timeout = '1m'":                                            "it belongs under [inbox] or [defaults]",
		"upstream = 'http://localhost:'\ncaller.single = true":             "toml: upstream has a colon and no port",
		"upstream = 'http://localhost:1'\ncaller.header = 'Authorization'": "toml: caller.header looks like a credential",
		upstream + "caller.api_key = 'cookie'":                             "caller.api_key cannot be Cookie",
		base + "skip = ['post /a']":                                        `toml: skip has "post /a"`,
		base + "unmarked = 'never'":                                        "toml: unmarked must be one of: optional, required, unguarded",
		base + "max_connections = 0":                                       "toml: max_connections must be from 1 to",
		base + "max_connections = '9'":                                     ":3: max_connections takes a whole number",
		base + "max_header = '32'":                                         "toml: max_header must be from 1KiB (1,024 bytes) to 1MiB",
		base + "[limits]\nmax_connections = 9":                             ":4: limits.max_connections is not a setting there: move it above",
		base + "listen = '8080'":                                           "toml: listen must be a host and a port",
		base + "[tls]\ncert = 'hunter2'":                                   "toml: tls.cert names a file that cannot be read",
		base + "upstream_ca = 'ca.pem'":                                    "toml: upstream_ca needs an https:// upstream",
		base + "caller.api_key = 'X-Key'":                                  "toml: caller.single is a second way",
		base + "caller.trusted_proxies = ['10.0.0/8']":                     "toml: caller.trusted_proxies must list",
		upstream: "toml: upstream needs a way to name the caller",
		upstream + "listen = ':80'\ncaller.header = 'X-User'":    "toml: caller.header could be sent by anyone",
		upstream + "[caller]\njwt = {jwks_url = 'https://a/b'}":  "toml: caller.jwt.issuer is required",
		"caller.single = true\nupstream = 'localhost:3000'":      "toml: upstream must be a URL",
		"caller.single = true\nupstream = 'http://u:hunter2@h'":  "toml: upstream cannot have a user",
		"caller.single = true\nupstream = 'http://u:hunter2%@h'": "toml: upstream must be a URL",
		"caller.single = true":                                   "upstream is required",
	} {
		_, err := load(t, text)
		if assert.ErrorContains(t, err, want, text) {
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}

func TestVariables(t *testing.T) {
	t.Setenv("IDEM_TEST_A", `"${B}`)
	t.Setenv("IDEM_TEST_TTL", "2d")
	config, err := load(t, base+`prefix = 'pa$$ $B $${B} ${IDEM_TEST_A}$'
key_windows.ledger = "${IDEM_TEST_TTL}"
route = [{ match = "POST /{$}", response_ttl = "${IDEM_TEST_TTL}", fingerprint.exclude = ["${IDEM_TEST_TTL}"] }]`)
	require.NoError(t, err)
	guard := config.Gateway.Guard
	assert.Equal(t, `pa$$ $B ${B} "${B}$`, guard.Prefix)
	assert.Equal(t, 2*day, guard.Downstream.Providers["ledger"].Window)
	assert.Equal(t, 2*day, guard.Routes["POST /{$}"].ResponseTTL)
	assert.Equal(t, []string{"2d"}, guard.Routes["POST /{$}"].Fingerprint.Exclude)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const text = "prefix = 'café'\n" + base
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), wide} {
		config, err := load(t, saved)
		require.NoError(t, err)
		assert.Equal(t, "café", config.Gateway.Guard.Prefix)
	}
	_, err = load(t, "prefix = 'caf\xe9'\n"+base)
	assert.ErrorContains(t, err, "UTF-8")
}

func TestFlagsOverrideTheFile(t *testing.T) {
	flags := &Flags{
		StoreFlags: StoreFlags{Config: write(t, base+"listen = '${IDEM_TEST_UNSET}'\nstore = 'memory:'"), Store: "sqlite:/a/${b}.db"},
		Listen:     ":9000", Upstream: "https://app", CallerHeader: "x-user", TrustedProxies: []string{"10.0.0.1"},
	}
	config, err := Load(flags)
	require.NoError(t, err)
	assert.Equal(t, ":9000", config.Listen)
	assert.Equal(t, "sqlite:/a/${b}.db", config.Store.String())
	assert.Equal(t, "https://app", config.Gateway.Upstream.String())
	assert.Equal(t, caller.TrustedProxy, config.Gateway.Caller.SetBy)
	assert.Equal(t, []netip.Prefix{netip.MustParsePrefix("10.0.0.1/32")}, config.Gateway.TrustedProxies)

	flags.TrustedProxies = nil
	_, err = Load(flags)
	assert.ErrorContains(t, err, "--caller-header could be sent by anyone")
}

func TestTheStoreIsBesideTheFileAndNeedsNoOtherSecret(t *testing.T) {
	name := write(t, "key_secret = '${IDEM_TEST_UNSET}'")
	location, err := LoadStore(StoreFlags{Config: name})
	require.NoError(t, err)
	assert.Equal(t, "sqlite:"+filepath.Join(filepath.Dir(name), "idem.db"), location.String())
}

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../../../docs", name))
	require.NoError(t, err)
	return string(text)
}

var tomlExample = regexp.MustCompile("(?s)```toml\n(.*?)```")

func TestTheDocsExamplesLoad(t *testing.T) {
	for _, name := range []string{"IDEM_KEY_SECRET", "IDEM_API_TOKEN", "STRIPE_KEY", "STRIPE_WEBHOOK_SECRET"} {
		t.Setenv(name, "0123456789abcdef")
	}
	for _, name := range []string{"gateway.md", "configuration.md", "recipes.md"} {
		examples := tomlExample.FindAllStringSubmatch(readDoc(t, name), -1)
		require.NotEmpty(t, examples, name)
		for _, example := range examples {
			_, err := load(t, example[1])
			assert.NoError(t, err, name)
		}
	}
}

// The page's later examples add tables to its first, so they are loaded as one file.
func TestTheWebhookExamplesLoad(t *testing.T) {
	for _, name := range []string{"STRIPE_WEBHOOK_SECRET", "IDEM_DELIVERY_SECRET", "SHIPPING_SECRET", "GITHUB_SECRET"} {
		t.Setenv(name, "whsec_MDEyMzQ1Njc4OWFiY2RlZg==")
	}
	var text strings.Builder
	for _, example := range tomlExample.FindAllStringSubmatch(readDoc(t, "webhooks.md"), -1) {
		text.WriteString(example[1])
	}
	_, err := load(t, text.String())
	assert.NoError(t, err)
}

func TestTheDocsNameEverySetting(t *testing.T) {
	doc := readDoc(t, "configuration.md")
	var walk func(reflect.Type)
	walk = func(table reflect.Type) {
		switch table.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			walk(table.Elem())
		case reflect.Struct:
			for field := range table.Fields() {
				if !field.Anonymous {
					assert.Regexp(t, "[`[ ]"+field.Tag.Get("toml")+"(`|]| =|.NAME])", doc)
				}
				walk(field.Type)
			}
		default:
		}
	}
	walk(reflect.TypeFor[file]())
}

func FuzzLoad(f *testing.F) {
	f.Add(base + "[[route]]\nmatch = 'POST /a'\nfingerprint = {include = ['a']}\n[route.x]\n[key_windows]\n\"\" = '$${a}'")
	f.Add("route = [{match = '/', wait = '1d'}]\n[[a.b]]\n[[a.b]]\nc.d = [[1], {e = 2}]")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "tls") || strings.Contains(text, "_ca") {
			t.Skip("it would read other files")
		}
		config, err := load(t, text)
		assert.NotEqual(t, config == nil, err == nil)
	})
}
