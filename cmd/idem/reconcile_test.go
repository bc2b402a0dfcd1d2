//go:build unix

package main

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/idemproc"
)

func TestReconcile(t *testing.T) {
	dir, stripe := t.TempDir(), stripesim.New()
	api := httptest.NewServer(stripe)
	defer api.Close()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	run := func(code int, args ...string) idemproc.Result {
		result := idemproc.Run(t, dir, append([]string{"reconcile", "--config", "idem.toml", "--provider", "cards"}, args...)...)
		require.Equal(t, code, result.ExitCode, "%v: %+v", args, result)
		return result
	}
	write("idem.toml", "store = 'sqlite:idem.db'\n[provider.cards]\nkind = 'stripe'\napi_key = '${IDEM_TEST_KEY_THAT_IS_NOT_SET}'")
	write("empty.csv", "")
	run(exitUnfinished, "empty.csv") // there is no store yet

	db, err := sqlitestore.Open(t.Context(), filepath.Join(dir, "idem.db"))
	require.NoError(t, err)
	defer db.Close()
	adapter, err := idemstripe.New(idemstripe.Config{URL: api.URL, APIKey: "sk_test"})
	require.NoError(t, err)
	payments, err := payment.New(db, payment.Config{Providers: map[string]provider.Adapter{"cards": adapter}})
	require.NoError(t, err)
	paid, err := payments.Pay(t.Context(), payment.ID{Merchant: "shop", Order: "=1+1\x1b[2J", Attempt: "1"},
		payment.Request{Provider: "cards", Terms: provider.Terms{Instrument: stripesim.Pays, Money: provider.Money{Amount: 1250, Currency: "USD"}}})
	require.NoError(t, err)

	write("march.csv", string(stripe.Export()))
	assert.Contains(t, run(0, "march.csv").Stdout, "payouts")
	assert.Contains(t, run(exitUnreadable, "empty.csv").Stderr, "empty.csv: the file is empty")
	run(exitUnreadable, "absent.csv")
	assert.Contains(t, run(exitUnreadable, "-").Stderr, "standard input: the file is empty")
	assert.Contains(t, run(exitUnfinished, "--since", "7d").Stderr, "no credentials")
	run(exitUnfinished, "march.csv", "--provider", "other")
	run(exitUnfinished, "march.csv", "--csv", "march.csv")

	require.NoError(t, stripe.Reverse(paid.ProviderID))
	write("march.csv", string(stripe.Export()))
	table := run(exitDifferences, "march.csv", "--csv", "out.csv").Stdout
	assert.Regexp(t, `reversed +3 +chargeback +"=1\+1\\x1b\[2J" +succeeded +12.50 USD`, table)
	written, err := os.ReadFile(filepath.Join(dir, "out.csv"))
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(written), ",shop,'=1+1"))

	var result struct {
		Findings []reconcile.Finding
		Summary  reconcile.Summary
	}
	require.NoError(t, json.Unmarshal([]byte(run(exitDifferences, "march.csv", "--apply", "--json").Stdout), &result))
	assert.Equal(t, [2]int{2, 1}, [2]int{len(result.Findings), result.Summary.Applied})
	run(0, "march.csv", "--apply")
}
