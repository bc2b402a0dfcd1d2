package test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/idemproc"
)

var oldKey, newKey = `"` + strings.Repeat("A", 43) + `="`, `"` + strings.Repeat("B", 42) + `A="`

// shift is an operator's, at a server with a gateway, a simulated Stripe, a second sender of
// webhooks, a prefix and an encrypted store.
type shift struct {
	*testing.T
	*idemproc.Process
	dir, storeURL, settings string
	stripe                  *sim.Core
	// deaf makes the application refuse events.
	deaf      atomic.Bool
	delivered atomic.Int64
}

func onEachShift(t *testing.T, test func(*shift)) {
	for name, start := range map[string]func(*testing.T) string{
		"sqlite":   func(*testing.T) string { return "sqlite:idem.db" },
		"postgres": sharedStores["postgres"],
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stripe := stripesim.New()
			s := &shift{T: t, dir: t.TempDir(), storeURL: start(t), stripe: stripe.Core}
			api, app := httptest.NewServer(stripe), httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/events" || s.deaf.Load() {
					http.Error(w, "it broke\x1b[2J", http.StatusInternalServerError)
				} else {
					s.delivered.Add(1)
				}
			}))
			t.Cleanup(api.Close)
			t.Cleanup(app.Close)
			s.settings = fmt.Sprintf(`store = %q
				prefix = "shop"
				admin_token = "token"
				api_token = "api"
				send_timeout = "1s"
				upstream = %[2]q
				caller.single = true
				provider.stripe = { kind = "stripe", url = %[3]q, api_key = "sk_test" }
				provider.other = { kind = "standard", webhook_secrets = [%[4]q] }
				inbox = { deliver_to = "%[2]s/events", secret = %[4]q }
				`, s.storeURL, app.URL, api.URL, deliverySecret)
			s.useKeys(oldKey)
			s.Process = serve(t, s.dir)
			test(s)
		})
	}
}

func (s *shift) useKeys(keys string) {
	require.NoError(s, os.WriteFile(filepath.Join(s.dir, "idem.toml"), []byte(s.settings+"store_keys = ["+keys+"]"), 0o600))
}

// openStore opens the server's store, with the key that the server starts with.
func (s *shift) openStore() store.Store {
	var db store.Database
	var err error
	if file, isSQLite := strings.CutPrefix(s.storeURL, "sqlite:"); isSQLite {
		db, err = sqlitestore.Open(s.Context(), filepath.Join(s.dir, file))
	} else {
		db, err = pgstore.Open(s.Context(), s.storeURL, pgstore.Config{})
	}
	require.NoError(s, err)
	s.Cleanup(func() { assert.NoError(s, db.(io.Closer).Close()) })
	keys, err := sealed.NewKeys(strings.Trim(oldKey, `"`))
	require.NoError(s, err)
	return sealed.Store(db, keys)
}

func (s *shift) run(exitCode int, args ...string) idemproc.Result {
	s.Helper()
	result := idemproc.Run(s.T, s.dir, append(args, "--config", "idem.toml")...)
	require.Equal(s, exitCode, result.ExitCode, "%v: %s", args, result.Stderr)
	return result
}

func printed[T any](s *shift, args ...string) (value T) {
	s.Helper()
	require.NoError(s, json.Unmarshal([]byte(s.run(0, append(args, "--json")...).Stdout), &value))
	return value
}

func (s *shift) call(token, method, path, body string) reply {
	r, _ := http.NewRequest(method, s.AdminURL+"/v1/"+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(r)
	require.NoError(s, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s, err)
	return reply{response.StatusCode, string(text)}
}

func fetched[T any](s *shift, path string) (value T) {
	s.Helper()
	got := s.call("token", http.MethodGet, path, "")
	require.Equal(s, http.StatusOK, got.status, got.body)
	require.NoError(s, json.Unmarshal([]byte(got.body), &value))
	return value
}

// until waits for a condition, on the test's own goroutine.
func (s *shift) until(holds func() bool) {
	s.Helper()
	poll, deadline := time.Tick(20*time.Millisecond), time.Now().Add(patience)
	for !holds() {
		require.True(s, (<-poll).Before(deadline), "it never happened")
	}
}

func (s *shift) awaitAttention(n int) (items []admin.Item) {
	s.Helper()
	s.until(func() bool {
		items = fetched[admin.Attention](s, "attention").Items
		return len(items) == n
	})
	return items
}

func (s *shift) sendWebhook(id, body string) {
	signer, _ := standardwebhooks.NewWebhook(deliverySecret)
	now := time.Now()
	signature, _ := signer.Sign(id, now, []byte(body))
	r, _ := http.NewRequest(http.MethodPost, s.URL+"/webhooks/other", strings.NewReader(body))
	r.Header = http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {fmt.Sprint(now.Unix())}, "Webhook-Signature": {signature}}
	response, err := client.Do(r)
	require.NoError(s, err)
	response.Body.Close()
	require.Equal(s, http.StatusOK, response.StatusCode)
}

var fewFailures = regexp.MustCompile(`"failures":\d,`)

// makeDeadLetters leaves a payment's event and a webhook dead. It skips their three days of tries by
// counting those as made.
func (s *shift) makeDeadLetters() []admin.Item {
	s.deaf.Store(true)
	require.Equal(s, http.StatusOK, callAPI(s.Process, http.MethodPut, "paid/1", charge).status)
	s.sendWebhook("msg_1", `{"type":"parcel.sent"}`)

	st := s.openStore()
	s.until(func() bool {
		for _, family := range []store.Kind{"event", "relay"} {
			for r, err := range store.All(s.Context(), st, store.Query{Kind: queue.KindFor(family, "shop")}) {
				require.NoError(s, err)
				if body := fewFailures.ReplaceAllString(string(r.Body), `"failures":29,`); body != string(r.Body) {
					_, err = st.Put(s.Context(), store.Write{Key: r.Key, Labels: r.Labels, Expect: r.Version, Version: store.NewVersion(), Body: []byte(body), DueIn: store.AtOnce, Created: r.Created})
					require.NoError(s, err)
				}
			}
		}
		return len(fetched[admin.Attention](s, "attention").Items) == 2
	})
	s.deaf.Store(false)
	return s.awaitAttention(2)
}

// kept checks that a record's history says who did what, and why.
func (s *shift) kept(id, by, what string) {
	s.Helper()
	var lines []string
	for _, entry := range fetched[admin.Record](s, "records/"+url.PathEscape(id)).History {
		lines = append(lines, entry.By+" "+entry.What)
	}
	assert.Contains(s, lines, by+" "+what)
}

func TestAnOperatorSettlesEachKind(t *testing.T) {
	t.Parallel()
	onEachShift(t, func(s *shift) {
		s.settleDeadLetters()
		s.settleRequest()
		s.settleQuarantine()
		s.settlePaymentAndRefund()
		s.listAll()
	})
}

func (s *shift) settleDeadLetters() {
	dead := s.makeDeadLetters()
	own, hook := dead[0], dead[1]
	assert.Equal(s, "dead_letter payment.succeeded paid", string(own.Reason)+" "+own.What+" "+own.Order)
	assert.Equal(s, hook, printed[admin.Found](s, "show", "msg_1").Items[0].Item)

	s.run(4, "retry", own.ID, "--version", "1")
	s.run(0, "retry", own.ID, "--version", fmt.Sprint(own.Version), "--by", "on-call", "--reason", "fixed")
	s.until(func() bool { return s.delivered.Load() == 1 })
	s.kept(own.ID, "on-call", "retried: fixed")
	s.run(5, "resolve", "msg_1", "--as", "accepted", "--reason", "r")
	s.run(0, "resolve", "msg_1", "--as", "discarded", "--by", "on-call", "--reason", "sent by hand")
	s.kept(hook.ID, "on-call", "discarded: sent by hand")
}

func (s *shift) settleRequest() {
	require.Equal(s, http.StatusInternalServerError, post(s.Process, "/pay", "K").status)
	request := s.awaitAttention(1)[0]
	shown := s.run(0, "show", " K\n")
	assert.Contains(s, shown.Stdout, `"it broke\x1b[2J"`)
	assert.Contains(s, shown.Stderr, `prefix "shop"`)

	s.run(3, "show", "nobody")
	s.run(5, "retry", "K")
	s.run(4, "resolve", "K", "--as", "failed", "--reason", "r", "--version", "1")
	s.run(5, "resolve", "K", "--as", "succeeded", "--reason", "r", "--body", "no status")
	s.run(0, "resolve", "K", "--as", "succeeded", "--by", "support", "--reason", "charged", "--status", "201", "--body", "{}", "--content-type", "application/json")
	assert.Equal(s, reply{http.StatusCreated, "{}"}, post(s.Process, "/pay", "K"))
	s.kept(request.ID, "support", "resolved as succeeded: charged")
}

func (s *shift) settleQuarantine() {
	s.sendWebhook("msg_1", `{"type":"parcel.lost"}`)
	held := fetched[admin.Record](s, "records/"+s.awaitAttention(1)[0].ID)
	assert.Equal(s, admin.Quarantined, held.Reason)
	assert.JSONEq(s, `{"type":"parcel.sent"}`, string(held.First))

	accept := func(token, version string) int {
		return s.call(token, http.MethodPost, "records/"+held.ID+"/resolve", `{"as":"accepted","by":"finance","reason":"real","version":"`+version+`"}`).status
	}
	assert.Equal(s, http.StatusUnprocessableEntity, s.call("token", http.MethodPost, "records/"+held.ID+"/retry", `{"by":"finance","reason":"r"}`).status)
	assert.Equal(s, []int{403, 409, 200}, []int{accept("api", fmt.Sprint(held.Version)), accept("token", "1"), accept("token", fmt.Sprint(held.Version))})
	s.until(func() bool { return s.delivered.Load() == 2 })
	s.kept(held.ID, "finance", "accepted: real")
}

func (s *shift) settlePaymentAndRefund() {
	require.NoError(s, s.stripe.Script(sim.Fault{Kind: sim.LoseRequest, Times: 1000}))
	require.Equal(s, http.StatusAccepted, callAPI(s.Process, http.MethodPut, "a%2Fb/1", charge).status)
	require.Equal(s, http.StatusAccepted, callAPI(s.Process, http.MethodPut, "paid/1/refunds/r", `{"amount":300,"currency":"USD"}`).status)
	waiting := s.awaitAttention(2)
	lost, refund := waiting[0], waiting[1]
	assert.Equal(s, "payment unknown, refund unknown", fmt.Sprintf("%s %s, %s %s", lost.Kind, lost.Reason, refund.Kind, refund.Reason))
	for _, text := range []string{"a/b", "shop/a/b", lost.ID} {
		assert.Equal(s, lost.ID, fetched[admin.Found](s, "search?q="+url.QueryEscape(text)).Items[0].ID)
	}

	s.run(4, "retry", lost.ID, "--version", "99")
	s.run(0, "retry", "a/b", "--by", "on-call", "--reason", "a look")
	s.kept(lost.ID, "on-call", "retried: a look")
	s.run(4, "resolve", "a/b", "--as", "failed", "--reason", "r", "--version", fmt.Sprint(lost.Version))
	assert.False(s, fetched[admin.Timeline](s, "orders/shop/a%2Fb/timeline").Open)
	s.run(0, "resolve", "a/b", "--as", "failed", "--by", "on-call", "--reason", "not at Stripe")
	s.kept(lost.ID, "on-call", "resolved as failed: not at Stripe")
	assert.True(s, fetched[admin.Timeline](s, "orders/shop/a%2Fb/timeline").Open)

	assert.Contains(s, s.run(5, "resolve", "paid", "--as", "failed", "--reason", "r", "--version", fmt.Sprint(refund.Version)).Stderr, "give an ID")
	settled := printed[admin.Record](s, "resolve", "paid", "--as", "succeeded", "--provider-id", "re_9", "--reason", "at Stripe")
	assert.Equal(s, refund.ID+" succeeded", settled.ID+" "+settled.Status)
	assert.Equal(s, refund.ID, printed[admin.Found](s, "show", "re_9").Items[0].ID)
	assert.Contains(s, s.run(5, "resolve", "paid", "--as", "failed", "--reason", "r").Stderr, "names 2 records")
	assert.Empty(s, printed[admin.Page](s, "list", "--attention").Items)
}

func (s *shift) listAll() {
	ids := func(page admin.Page) (ids []string) {
		for _, item := range page.Items {
			ids = append(ids, item.ID)
		}
		return ids
	}
	page := printed[admin.Page](s, "list", "--limit", "1")
	paged := ids(page)
	for page.More {
		page = fetched[admin.Page](s, "records?limit=2&after="+page.Next)
		paged = append(paged, ids(page)...)
	}
	assert.Equal(s, ids(printed[admin.Page](s, "list", "--limit", "0")), paged)
	assert.ElementsMatch(s, []string{"pay:shop:paid:1", "pay:shop:a%2Fb:1"}, ids(printed[admin.Page](s, "list", "--kind", "payment")))
	for _, query := range []string{"limit=x", "limit=1001", "kind=pay", "after=x", "knd=event"} {
		assert.Equal(s, http.StatusBadRequest, s.call("token", http.MethodGet, "records?"+query, "").status, query)
	}
}

func TestResealCoversEveryKind(t *testing.T) {
	t.Parallel()
	onEachShift(t, func(s *shift) {
		dead := s.makeDeadLetters()
		s.Terminate()
		s.Wait()
		before := printed[admin.Page](s, "list")

		s.useKeys(newKey)
		for _, text := range []string{"paid", "pay:shop:paid:1", "msg_1", dead[0].ID} {
			assert.Equal(s, "unreadable", printed[admin.Found](s, "show", text).Items[0].Status, text)
		}
		s.run(5, "retry", dead[0].ID)
		assert.NotContains(s, s.run(7, "reseal").Stdout, " 0 unreadable")

		s.useKeys(newKey + "," + oldKey)
		s.run(0, "reseal")
		s.useKeys(newKey)
		assert.Equal(s, before, printed[admin.Page](s, "list"))
		assert.Equal(s, dead, printed[admin.Page](s, "list", "--attention").Items)

		s.Process = serve(s.T, s.dir)
		for _, letter := range dead {
			s.run(0, "retry", letter.ID)
		}
		s.until(func() bool { return s.delivered.Load() == 2 })
		assert.Equal(s, http.StatusOK, callAPI(s.Process, http.MethodPut, "paid/1/refunds/r", `{"amount":300,"currency":"USD"}`).status)
	})
}

func TestCommandsNeedOnlyTheirOwnSecrets(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	idemproc.Serve(t, dir, "--upstream", "http://127.0.0.1:1", "--single-caller")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte(`admin_token = "${IDEM_UNSET}"
		provider.stripe = { kind = "stripe", api_key = "${IDEM_UNSET}" }`), 0o600))
	assert.Zero(t, idemproc.Run(t, dir, "list", "--config", "idem.toml").ExitCode)
	assert.Equal(t, 3, idemproc.Run(t, dir, "resolve", "x", "--as", "failed", "--reason", "r", "--config", "idem.toml").ExitCode)
	assert.Contains(t, idemproc.Run(t, dir, "retry", "x", "--config", "idem.toml").Stderr, "IDEM_UNSET")
}

func TestCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish"} {
		t.Setenv("SHELL", "/bin/"+shell)
		assert.Contains(t, idemproc.Run(t, t.TempDir(), "completion").Stdout, "complete ", shell)
	}
	t.Setenv("COMP_LINE", "idem resolve --as dis")
	assert.Equal(t, "discarded\n", idemproc.Run(t, t.TempDir()).Stdout)
}
