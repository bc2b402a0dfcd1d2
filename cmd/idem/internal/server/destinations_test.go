package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/idemstripe"
)

// receivers is an application that notes the type of each event by the path that it came to.
type receivers struct {
	*httptest.Server
	mu  sync.Mutex
	got map[string][]string
}

func newReceivers(t *testing.T) *receivers {
	rc := &receivers{got: map[string][]string{}}
	rc.Server = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var e event.Event
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&e))
		rc.mu.Lock()
		defer rc.mu.Unlock()
		rc.got[r.URL.Path[1:]] = append(rc.got[r.URL.Path[1:]], e.Type)
	}))
	t.Cleanup(rc.Close)
	return rc
}

// table returns a standard destination that posts to a path.
func (rc *receivers) table(name, path, more string) string {
	return fmt.Sprintf("[[destination]]\nname = %q\nurl = '%s/%s'\nsecret = 'whsec_c2VjcmV0c2VjcmV0c2VjcmV0'\n%s\n", name, rc.URL, path, more)
}

func (rc *receivers) await(t *testing.T, want map[string][]string) {
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		rc.mu.Lock()
		defer rc.mu.Unlock()
		assert.Equal(t, want, rc.got)
	}, patience, poll)
}

func TestDestinationsGetTheirOwnEventsAndChangeWhileTheServerRuns(t *testing.T) {
	rc := newReceivers(t)
	const psp = "[provider.psp]\nkind = 'stripe'\napi_key = 'sk_test'\nwebhook_secrets = ['" + stripesim.DefaultWebhookSecret + "']\nurl = '%s'\n"
	old := "[[destination]]\nname = 'old'\nformat = 'provider'\nfrom = 'psp'\ntypes = ['stripe.payment_intent.succeeded']\nurl = '" + rc.URL + "/old'\n"
	s := openShopOn(t, stripesim.New(), tokens+psp+old+rc.table("all", "all", "")+rc.table("refunds", "refunds", "types = ['refund.*']"))

	s.record("PUT "+first, charge(stripesim.Pays), 200, payment.Succeeded)
	for _, e := range s.psp.Events() {
		request, err := e.Request(t.Context(), s.URL()+"/webhooks/psp")
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, s.do(request).StatusCode)
	}
	s.record("PUT "+first+"/refunds/a", usd(100), 200, payment.Succeeded)
	want := map[string][]string{"old": {"payment_intent.succeeded"}, "all": {"payment.succeeded", "refund.succeeded"}, "refunds": {"refund.succeeded"}}
	rc.await(t, want)

	// An incident is open before any destination asks for incidents.
	changed := tokens + fmt.Sprintf(psp, s.pspURL) + rc.table("all", "all", "types = ['*.succeeded']") + rc.table("refunds", "moved", "types = ['refund.*']") +
		rc.table("pager", "pager", "types = ['attention.opened']")
	for _, status := range []string{"processing", "canceled"} {
		body := fmt.Sprintf(`{"id":"evt_x","type":"payment_intent.created","data":{"object":{"id":"pi_x","status":%q}}}`, status)
		require.Equal(t, http.StatusOK, s.do(signedWebhook(t, s.URL()+"/webhooks/psp", body)).StatusCode)
	}
	require.Eventually(t, func() bool {
		incidents, err := s.records.Incidents(t.Context(), admin.Filter{})
		return err == nil && len(incidents) == 1
	}, patience, poll)
	want["all"] = append(want["all"], "stripe.payment_intent.created")
	rc.await(t, want)

	require.NoError(t, s.reload(changed))
	s.record("PUT "+first+"/refunds/b", usd(100), 200, payment.Succeeded)
	want["all"] = append(want["all"], "refund.succeeded")
	want["moved"] = []string{"refund.succeeded"}
	want["pager"] = []string{event.AttentionOpened}
	rc.await(t, want)
	assert.Contains(t, s.callAs("admin", "GET /v1/records?type=attention.opened", "").body, `"destination":"pager"`)
}

func TestAGatewayWithNoProviderAnnouncesAnIncident(t *testing.T) {
	rc := newReceivers(t)
	r := start(t, "caller.single = true\n"+rc.table("pager", "pager", "types = ['attention.opened']"), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Idem-Unknown", "the bank did not answer")
		w.WriteHeader(http.StatusBadGateway)
	})
	request, err := http.NewRequest(http.MethodPost, r.URL()+"/pay", nil)
	require.NoError(t, err)
	request.Header.Set(key, "k")
	r.do(request)
	// A reload starts the watch again, which saves waiting for its next look.
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		require.NoError(t, r.setDestinations(context.Background(), r.config))
		rc.mu.Lock()
		defer rc.mu.Unlock()
		assert.Equal(t, []string{event.AttentionOpened}, rc.got["pager"])
	}, patience, poll)
}

func TestAnHMACSendersWebhookIsDeliveredOnceAndForwardedAsItCame(t *testing.T) {
	const body, signature = "Hello, World!", "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
	rc := newReceivers(t)
	r := newRig(t, func(_ http.ResponseWriter, r *http.Request) {
		got, _ := io.ReadAll(r.Body)
		assert.Equal(t, body, string(got))
	})
	r.upstream.Start()
	r.serve(`[provider.github]
		kind            = "hmac"
		webhook_secrets = ["It's a Secret to Everybody"]
		signature       = { header = "X-Hub-Signature-256", prefix = "sha256=", hash = "sha256", encoding = "hex" }
		event_id        = { header = "X-GitHub-Delivery" }
		event_type      = { header = "X-GitHub-Event" }
		forward_headers = ["X-GitHub-Hook-ID"]
		[[destination]]
		name   = "old"
		format = "provider"
		from   = "github"
		url    = "` + r.upstream.URL + `"
		[caller]
		single = true
		` + rc.table("all", "all", ""))

	header := http.Header{"X-Hub-Signature-256": {signature}, "X-Github-Delivery": {"d1"}, "X-Github-Event": {"push"}, "X-Github-Hook-Id": {"7"}}
	for _, try := range []struct {
		body   string
		status int
	}{{body, http.StatusOK}, {body, http.StatusOK}, {body + "!", http.StatusUnauthorized}} {
		request, err := http.NewRequest(http.MethodPost, r.URL()+"/webhooks/github", strings.NewReader(try.body))
		require.NoError(t, err)
		request.Header = header.Clone()
		request.Header.Set("Authorization", "Basic secret")
		require.Equal(t, try.status, r.do(request).StatusCode)
	}
	rc.await(t, map[string][]string{"all": {"hmac.push"}})
	require.Eventually(t, func() bool { return r.runs() == 1 }, patience, poll)
	assert.Subset(t, r.seen[0].Header, header)
	assert.Empty(t, r.seen[0].Header.Get("Authorization"))
}

func signedWebhook(t *testing.T, url, body string) *http.Request {
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	require.NoError(t, err)
	signer, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{stripesim.DefaultWebhookSecret}})
	require.NoError(t, err)
	require.NoError(t, signer.Sign(request.Header, []byte(body)))
	return request
}
