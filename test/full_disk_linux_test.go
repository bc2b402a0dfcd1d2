package test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/testserver"
)

// Process.Wait fails long before a route's timeout, for which a stop once waited.
func TestFullDiskStopsPromptlyAndStartsAgain(t *testing.T) {
	t.Parallel()
	testserver.OnSmallDisk(t, 16<<20, func(disk testserver.Disk) {
		// This response is more than the log has room for, however little was written before.
		arrived, answer := make(chan struct{}), make(chan struct{})
		upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/slow" {
				close(arrived)
				<-answer
			}
			fmt.Fprint(w, r.Header.Get("Idempotency-Key"), strings.Repeat(".", 900<<10))
		}))
		defer upstream.Close()
		stripe := httptest.NewServer(stripesim.New())
		defer stripe.Close()
		receiver := startApp(t)
		dir := configure(t, "sqlite:"+filepath.Join(disk.Dir, "idem.db"), &app{url: upstream.URL}, fmt.Sprintf(`api_token = "token"
			provider.stripe = { kind = "stripe", url = %q, api_key = "sk_test", webhook_secrets = ["whsec_any"] }
			inbox = { deliver_to = %q, secret = %q }`, stripe.URL, receiver.url, deliverySecret))

		instance := serve(t, dir)
		done, paid := post(instance, "/orders", "done"), callAPI(instance, http.MethodPut, "paid/1", charge)
		require.Equal(t, http.StatusOK, paid.status, paid.body)
		unstored := make(chan reply)
		go func() { unstored <- post(instance, "/slow", "slow") }()
		<-arrived
		disk.Fill(t)
		close(answer)
		assert.Equal(t, http.StatusServiceUnavailable, (<-unstored).status)
		instance.Terminate()
		instance.Wait()

		disk.Fill(t)
		instance = serve(t, dir)
		assert.Equal(t, done, post(instance, "/orders", "done"))
		assert.Equal(t, paid, callAPI(instance, http.MethodPut, "paid/1", charge))
		assert.Equal(t, http.StatusConflict, post(instance, "/slow", "slow").status)

		disk.Free(t)
		retryUntil(t, instance, "/orders", "later", "later...")
	})
}
