//go:build unix

package proxy

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/nodetest"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

// writeCertificate gives dir one for 127.0.0.1, and has Node.js trust it.
func writeCertificate(t *testing.T, dir string) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"proxy.pem": {Type: "CERTIFICATE", Bytes: server.Certificate().Raw}, "proxy.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	t.Setenv("NODE_EXTRA_CA_CERTS", filepath.Join(dir, "proxy.pem"))
}

func TestEachSDKChargesAndRefundsOnce(t *testing.T) {
	for kind, simulated := range map[string]sim.Descriptor{
		"adyen": adyensim.Descriptor(), "paypal": paypalsim.Descriptor(), "square": squaresim.Descriptor(), "flutterwave": flutterwavesim.Descriptor(),
	} {
		t.Run(kind, func(t *testing.T) {
			nodetest.Install(t, "../"+kind) // before writeCertificate changes what npm trusts
			simulator, err := simulated.New(sim.Options{})
			require.NoError(t, err)
			api := httptest.NewServer(simulator)
			defer api.Close()
			dir := t.TempDir()
			settings := fmt.Sprintf("[provider.main]\nkind = %q\nurl = %q\nproxy_listen = '127.0.0.1:0'\n", kind, api.URL+simulated.Path)
			if kind == "adyen" {
				writeCertificate(t, dir)
				settings += "proxy_tls = { cert = 'proxy.pem', key = 'proxy.key' }\n"
			}
			require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(settings), 0o600))
			idem := idemproc.Serve(t, dir, "--config", "idem.toml")

			nodetest.Run(t, "../"+kind+"/proxied.mjs", idem.ProxyURL("main"), simulated.Pays.Instrument)

			var writes, want []string
			for _, call := range simulator.State().Calls() {
				if call.Operation != sim.OpToken && call.Operation != sim.OpLookup {
					writes = append(writes, call.Operation+" "+call.Key)
				}
			}
			for _, operation := range []string{sim.OpCharge, sim.OpRefund} {
				key, err := downstream.Key("id:order-1", kind, operation)
				require.NoError(t, err)
				if kind == "flutterwave" {
					key = ""
				}
				want = append(want, operation+" "+key)
			}
			assert.Equal(t, want, writes)
			assert.Len(t, simulator.State().Ledger.Charges(), 1)
			assert.NotContains(t, idemproc.Run(t, dir, "list", "--attention", "--config", "idem.toml").Stdout, "order-1")
		})
	}
}

func TestEveryLineOfTheRecipesIsTested(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	var tested strings.Builder
	for _, pattern := range []string{"../*/proxied.mjs", "../../examples/node/*.mjs"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			tested.WriteString(read(path))
		}
	}
	recipes := regexp.MustCompile("(?s)```js\n(.*?)```").FindAllStringSubmatch(read("../../docs/proxy.md"), -1)
	require.NotEmpty(t, recipes)
	for _, recipe := range recipes {
		for line := range strings.Lines(recipe[1]) {
			assert.True(t, strings.Contains(tested.String(), strings.TrimSpace(line)), "no script has the line %s", line)
		}
	}
}
