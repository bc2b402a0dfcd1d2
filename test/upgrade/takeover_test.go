//go:build unix

package upgrade

import (
	"encoding/json"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/stored"
)

// takeover is one upgrade of a shop, with what the released binary answered.
type takeover struct {
	*shop
	// cut has the calls that the kill ends.
	cut sync.WaitGroup

	replays  map[string]reply
	payments map[string]reply
	// signedOut is the cookies of a console session that has ended.
	signedOut string
	// eventIDs are those of idem's own events.
	eventIDs []string
}

// payments are the calls whose replies must stay the same, by their paths below the merchant's.
var payments = []struct{ path, body string }{
	{"paid/1", charge("stripe", stripesim.Pays, "")},
	{"paid/1/refunds/damaged", usd(300)},
	{"declined/1", charge("stripe", stripesim.Declines, "")},
	{"authorized/1", charge("stripe", stripesim.Pays, `,"capture":"manual"`)},
	{"checkout/1", charge("stripe", stripesim.NeedsAction, "")},
	{"wallet/1", charge("paypal", paypalsim.Pays, "")},
}

func TestTakeover(t *testing.T) {
	t.Parallel()
	// The cases mostly wait for leases to lapse, so all run at once, however few the cores.
	var cases sync.WaitGroup
	defer cases.Wait()
	for _, engine := range []string{"sqlite", "postgres", "redis"} {
		for name, encrypted := range map[string]bool{"clear": false, "encrypted": true} {
			cases.Go(func() {
				t.Run(engine+"/"+name, func(t *testing.T) { (&takeover{shop: newShop(t, engine, encrypted)}).run() })
			})
		}
	}
}

func (u *takeover) run() {
	t := u.t
	current := idemproc.Current(t)
	old := u.serve(released(t))
	forgotten := released(t).Serve(t, u.dir, "--config", "gateway.toml")
	u.writeRequests(old)
	u.signInAndOut(old)
	if u.keepsPayments() {
		u.checkCopyLeavesTheStoreAlone()
		u.writePayments(old)
	}
	u.killWithWorkUnderWay(old)

	next := u.serve(current)
	if u.keepsPayments() {
		u.checkOrdersStayHeld(next)
		u.checkPayments(next)
		u.checkEvents(next)
	}
	u.checkRequests(next)
	u.checkLists()
	u.checkReleasedFailsClosed(forgotten, next)
}

// checkCopyLeavesTheStoreAlone names the released server's store as a target by mistake. That server goes on to take payments.
func (u *takeover) checkCopyLeavesTheStoreAlone() {
	source, err := sqlitestore.Open(u.t.Context(), filepath.Join(u.dir, "source.db"))
	require.NoError(u.t, err)
	require.NoError(u.t, source.Close())
	result := idemproc.Run(u.t, u.dir, "copy", "--from", "sqlite:source.db", "--to", u.storeURL)
	assert.Equal(u.t, 6, result.ExitCode)
	assert.Regexp(u.t, "from an earlier release|at version 4 of", result.Stderr)
}

func (u *takeover) writeRequests(old *idemproc.Process) {
	t := u.t
	u.replays = map[string]reply{}
	for _, key := range []string{"done", "error"} {
		post(old, "/orders", key)
		u.replays[key] = post(old, "/orders", key)
		require.Equal(t, "true", u.replays[key].header.Get("Idempotent-Replayed"))
	}
}

var formToken = regexp.MustCompile(`name="form_token" value="([^"]+)"`)

// signInAndOut keeps a copy of the cookies of a console session, and then ends that session.
func (u *takeover) signInAndOut(old *idemproc.Process) {
	t := u.t
	keepCookies := func(r reply) {
		for _, cookie := range r.header.Values("Set-Cookie") {
			nameAndValue, _, _ := strings.Cut(cookie, ";")
			u.signedOut += nameAndValue + "; "
		}
	}
	submit := func(from, action string, form url.Values) reply {
		page := send(http.MethodGet, old.AdminURL+from, http.Header{"Cookie": {u.signedOut}}, "")
		keepCookies(page)
		require.Regexp(t, formToken, page.body)
		form.Set("form_token", formToken.FindStringSubmatch(page.body)[1])
		header := http.Header{"Cookie": {u.signedOut}, "Content-Type": {"application/x-www-form-urlencoded"}}
		return send(http.MethodPost, old.AdminURL+action, header, form.Encode())
	}
	keepCookies(submit("/console/login", "/console/login", url.Values{"name": {"ann"}, "token": {adminToken}}))
	require.Equal(t, http.StatusOK, u.openConsole(old))
	submit("/console/", "/console/logout", url.Values{})
	require.Equal(t, http.StatusSeeOther, u.openConsole(old))
}

func (u *takeover) openConsole(at *idemproc.Process) (status int) {
	return send(http.MethodGet, at.AdminURL+"/console/", http.Header{"Cookie": {u.signedOut}}, "").status
}

func putPayment(to *idemproc.Process, path, body string) reply {
	return callAPI(to, http.MethodPut, "payments/shop/"+path, body)
}

// writePayments leaves events that were delivered, that are being delivered, and that wait behind those.
func (u *takeover) writePayments(old *idemproc.Process) {
	t := u.t
	for _, p := range payments {
		require.Contains(t, []int{http.StatusOK, http.StatusAccepted, http.StatusPaymentRequired}, putPayment(old, p.path, p.body).status, p.path)
	}
	u.payElsewhere(old)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		for _, e := range u.listEvents(c, old) {
			require.Equal(c, "done", e.Status, e.ID)
		}
	}, patience, poll)

	u.receiverDown.Store(true)
	require.Equal(t, http.StatusOK, putPayment(old, "queued/1", charge("stripe", stripesim.Pays, "")).status)
	require.Equal(t, http.StatusOK, putPayment(old, "queued/1/refunds/late", usd(250)).status)
	u.payElsewhere(old)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		tried, _, _ := u.deliveries()
		assert.GreaterOrEqual(c, len(tried), 3)
	}, patience, poll)

	for _, e := range u.listEvents(t, old) {
		if !strings.HasPrefix(e.ID, "hook:") {
			u.eventIDs = append(u.eventIDs, e.ID)
		}
	}
	u.payments = map[string]reply{}
	for _, p := range payments {
		u.payments[p.path] = putPayment(old, p.path, p.body)
	}
}

// payElsewhere makes a payment without idem, and sends all of Stripe's webhooks so far.
func (u *takeover) payElsewhere(to *idemproc.Process) {
	paid := send(http.MethodPost, u.stripeURL+"/v1/payment_intents", http.Header{"Authorization": {"Bearer sk_test"}},
		"amount=500&currency=usd&confirm=true&payment_method="+stripesim.Pays)
	require.Equal(u.t, http.StatusOK, paid.status, paid.body)
	u.stripe.SendWebhooksTo(to.URL+"/webhooks/stripe", nil)
	require.NoError(u.t, u.stripe.DeliverWebhooks(u.t.Context()))
}

type listed struct{ ID, Status string }

func (u *takeover) listEvents(t require.TestingT, from *idemproc.Process) []listed {
	var page struct{ Items []listed }
	require.NoError(t, json.Unmarshal([]byte(callAPI(from, http.MethodGet, "records?kind=event&limit=1000", "").body), &page))
	require.NotEmpty(t, page.Items)
	return page.Items
}

// killWithWorkUnderWay kills the process while two handlers run, and while Stripe holds back the
// reply to one charge that it has made and to one that it has yet to make.
func (u *takeover) killWithWorkUnderWay(old *idemproc.Process) {
	t := u.t
	leaveUnderWay := func(call func() reply, arrived func() bool) {
		u.cut.Go(func() { assert.Zero(t, call().status) })
		require.Eventually(t, arrived, patience, poll)
	}
	for path, key := range map[string]string{"/orders": "held", "/resumable": "held and resumable"} {
		leaveUnderWay(func() reply { return post(old, path, key) }, func() bool { return len(u.runs(key)) == 1 })
	}
	if u.keepsPayments() {
		for order, fault := range map[string]sim.FaultKind{"charged": sim.Hang, "delayed": sim.Delay} {
			require.NoError(t, u.stripe.Script(sim.Fault{Kind: fault, Operation: sim.OpCharge}))
			leaveUnderWay(func() reply { return putPayment(old, order+"/1", charge("stripe", stripesim.Pays, "")) },
				func() bool { return len(u.stripe.Faults()) == 0 })
		}
	}
	old.Kill()
	u.cut.Wait()
	u.receiverDown.Store(false)
}

func (u *takeover) checkRequests(next *idemproc.Process) {
	t := u.t
	for key, replay := range u.replays {
		assert.Equal(t, replay, post(next, "/orders", key), key)
		changed := send(http.MethodPost, next.URL+"/orders", http.Header{"Idempotency-Key": {key}}, "another body")
		assert.Equal(t, http.StatusUnprocessableEntity, changed.status, key)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Contains(c, post(next, "/orders", "held").body, "urn:idem:problem:outcome-unknown")
		assert.Equal(c, http.StatusCreated, post(next, "/resumable", "held and resumable").status)
	}, patience, poll)
	for _, key := range []string{"done", "error", "held"} {
		assert.Len(t, u.runs(key), 1, key)
	}
	origins := u.runs("held and resumable")
	require.Len(t, origins, 2)
	assert.Equal(t, origins[0], origins[1], "both runs derive the same downstream keys")

	var attention struct{ Items []listed }
	require.NoError(t, json.Unmarshal([]byte(callAPI(next, http.MethodGet, "attention", "").body), &attention))
	assert.Len(t, attention.Items, 2, "the request that was cut short, and the one that failed")
	assert.Equal(t, http.StatusSeeOther, u.openConsole(next))
}

func (u *takeover) checkOrdersStayHeld(next *idemproc.Process) {
	for _, order := range []string{"paid", "authorized", "checkout", "wallet", "queued", "charged", "delayed"} {
		second := putPayment(next, order+"/2", charge("stripe", stripesim.Pays, ""))
		assert.Contains(u.t, second.body, "urn:idem:problem:order-held", order)
	}
}

func (u *takeover) checkPayments(next *idemproc.Process) {
	t := u.t
	for _, p := range payments {
		was, is := u.payments[p.path], putPayment(next, p.path, p.body)
		assert.Equal(t, was.status, is.status, p.path)
		var before, after map[string]any
		require.NoError(t, json.Unmarshal([]byte(was.body), &before))
		require.NoError(t, json.Unmarshal([]byte(is.body), &after))
		stored.AssertKept(t, p.path, before, after)
	}
	assert.Contains(t, putPayment(next, "paid/1/refunds/too-much", usd(701)).body, "urn:idem:problem:over-cap")

	// Only reads follow, so it is the new instance that settles them by itself.
	u.stripe.Resume()
	for _, order := range []string{"charged", "delayed"} {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			assert.Contains(c, callAPI(next, http.MethodGet, "payments/shop/"+order+"/1", "").body, `"status":"succeeded"`)
		}, patience, poll)
	}
	assert.Len(t, u.stripe.Ledger.Charges(), 6, "paid, queued, charged, delayed, and two made elsewhere")
}

func (u *takeover) checkEvents(next *idemproc.Process) {
	t := u.t
	// Stripe sends everything again, and the new instance must know what the old one took.
	for _, e := range u.stripe.Events() {
		r, err := e.Request(t.Context(), next.URL+"/webhooks/stripe")
		require.NoError(t, err)
		response, err := client.Do(r)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusOK, response.StatusCode)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		for _, e := range u.listEvents(c, next) {
			require.Equal(c, "done", e.Status, e.ID)
		}
		tried, taken, changes := u.deliveries()
		for id := range tried {
			assert.Contains(c, taken, id)
		}
		for _, id := range u.eventIDs {
			assert.Contains(c, taken, id)
		}
		assert.Contains(c, changes, "payment.succeeded pay:shop:charged:1")
		assert.Contains(c, changes, "payment.succeeded pay:shop:delayed:1")
	}, patience, poll)

	_, taken, changes := u.deliveries()
	for _, counts := range []map[string]int{taken, changes} {
		for name, n := range counts {
			assert.Equal(t, 1, n, name)
		}
	}
}

// checkLists waits until the lists by time have every record.
func (u *takeover) checkLists() {
	t, st := u.t, u.openStore()
	written, listed := []store.Kind{"req", "signout"}, []store.Kind{"req"}
	if u.keepsPayments() {
		written = append(written, "order", "pay", "refund", "alias", "event", "hook", "relay", "thing")
		listed = append(listed, "pay", "refund", "event", "hook")
	}
	kinds, err := store.Kinds(t.Context(), st)
	require.NoError(t, err)
	assert.Subset(t, kinds, written)

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		incomplete, err := backfill.Incomplete(t.Context(), st, listed...)
		require.NoError(c, err)
		assert.False(c, incomplete)
	}, patience, poll)
	ids := func(q store.Query) (ids []string) {
		for record, err := range store.All(t.Context(), st, q) {
			require.NoError(t, err)
			ids = append(ids, record.ID)
		}
		return ids
	}
	for _, kind := range listed {
		assert.ElementsMatch(t, ids(store.Query{Kind: kind}), ids(store.Query{Kind: kind, Newest: true}), kind)
	}
	if u.keepsPayments() {
		assert.Len(t, ids(store.Query{Kind: "pay", Newest: true, Labels: store.Labels{Merchant: "shop", Status: "failed"}}), 1)
	}
}

// checkReleasedFailsClosed sees that the released binary runs nothing a second time, whether it
// was left running or is started again.
func (u *takeover) checkReleasedFailsClosed(forgotten, next *idemproc.Process) {
	t := u.t
	require.Equal(t, http.StatusCreated, post(next, "/orders", "new").status)
	keys := map[string]int{"new": 1, "done": 1}
	if u.keepsPayments() {
		keys["never seen"] = 0 // Redis has no schema by which to refuse a new key, so it is served.
	}
	for key, runs := range keys {
		assert.GreaterOrEqual(t, post(forgotten, "/orders", key).status, http.StatusInternalServerError, key)
		assert.Len(t, u.runs(key), runs, key)
	}

	restarted := released(t).Start(t, u.dir, "--config", "idem.toml")
	assert.NotZero(t, restarted.Wait())
	assert.Contains(t, restarted.Log(), "newer release")
}
