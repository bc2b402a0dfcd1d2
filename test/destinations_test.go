package test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
)

func TestEventsWaitForTheirDestinationUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	rc := &receiver{taken: map[string]map[string]bool{}}
	api := httptest.NewServer(stripesim.New())
	t.Cleanup(api.Close)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { rc.serve(t, w, r) }))
	t.Cleanup(app.Close)

	dir := t.TempDir()
	bare := fmt.Sprintf(`store = "sqlite:idem.db"
		api_token = "token"
		provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test", webhook_secrets = ["whsec_test"] }
		`, api.URL)
	delivering := bare + fmt.Sprintf("inbox = { deliver_to = %q, secret = %q }", app.URL, deliverySecret)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bare.toml"), []byte(bare), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(delivering), 0o600))
	destinations := func(args ...string) idemproc.Result {
		return idemproc.Run(t, dir, append(append([]string{"destinations"}, args...), "--config", "bare.toml")...)
	}
	producer := idemproc.Serve(t, dir, "--config", "bare.toml")
	orders := 0
	pay := func(n int) {
		for range n {
			orders++
			body := `{"provider":"stripe","amount":900,"currency":"USD","instrument":"pm_card_visa"}`
			require.Equal(t, http.StatusOK, callAPI(producer, "PUT", fmt.Sprintf("O%d/1", orders), body).status)
		}
	}
	deliver := func(total int) {
		instance := serve(t, dir)
		pay(1)
		rc.await(t, rc.taken, map[string]int{"payment.succeeded": total})
		instance.Terminate()
		instance.Wait()
	}

	producer.AwaitLog("no destination is known")
	assert.Contains(t, destinations().Stderr, "the store knows no destination")
	first := serve(t, dir)
	require.Eventually(t, func() bool { return strings.Count(destinations().Stdout, "default") == 2 }, patience, 50*time.Millisecond)
	first.Kill()

	pay(20)
	assert.Contains(t, destinations("--json").Stdout, `{"name":"default","queue":"payment","queued":20,"oldest":"`)
	refused := destinations("remove", "default")
	assert.Equal(t, 5, refused.ExitCode)
	assert.Contains(t, refused.Stderr, "a backlog of 20: add --move-to NAME or --discard")
	assert.Equal(t, 5, destinations("remove", "default", "--move-to", "billing").ExitCode)
	assert.Equal(t, 3, destinations("remove", "billing").ExitCode)
	assert.Regexp(t, `default +inbox +0 +standard +all +all\ndefault +payment +20 `, destinations("list").Stdout)
	deliver(21)

	pay(3)
	require.Eventually(t, func() bool { return destinations("remove", "default", "--discard", "--queue", "payment").ExitCode == 0 }, patience, 50*time.Millisecond)
	assert.Regexp(t, `TYPES\ndefault +inbox +0 .*\n$`, destinations().Stdout)
	assert.Equal(t, 3, strings.Count(idemproc.Run(t, dir, "list", "--kind", "event", "--config", "bare.toml").Stdout, "discarded"))
}

func TestABacklogMovesToAnotherDestination(t *testing.T) {
	t.Parallel()
	rc := &receiver{taken: map[string]map[string]bool{}}
	api := httptest.NewServer(stripesim.New())
	t.Cleanup(api.Close)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { rc.serve(t, w, r) }))
	t.Cleanup(app.Close)

	dir := t.TempDir()
	for file, types := range map[string]string{"old": "payment.*", "idem": "refund.*"} {
		settings := fmt.Sprintf(`store = "sqlite:idem.db"
			api_token = "token"
			provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test" }
			destination = [{ name = %q, url = %q, secret = %q, types = [%q] }]`, api.URL, file, app.URL, deliverySecret, types)
		require.NoError(t, os.WriteFile(filepath.Join(dir, file+".toml"), []byte(settings), 0o600))
	}
	idemproc.Serve(t, dir, "--config", "old.toml").Kill()
	instance := serve(t, dir)
	for i := range 5 {
		body := `{"provider":"stripe","amount":900,"currency":"USD","instrument":"pm_card_visa"}`
		require.Equal(t, http.StatusOK, callAPI(instance, "PUT", fmt.Sprintf("O%d/1", i), body).status)
	}
	assert.Regexp(t, `old +payment +5 .* payment\.\*`, idemproc.Run(t, dir, "destinations", "--config", "idem.toml").Stdout)

	moved := idemproc.Run(t, dir, "destinations", "remove", "old", "--move-to", "idem", "--config", "idem.toml")
	require.Zero(t, moved.ExitCode, moved.Stderr)
	assert.NotContains(t, moved.Stdout, "old ")
	rc.await(t, rc.taken, map[string]int{"payment.succeeded": 5})
}
