//go:build unix

package stored

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
	"github.com/idem/idem/test/testserver"
)

var write = flag.Bool("write", false, "write the files of the current format anew")

// notes are what the writer saw, and so what every later version must see.
type notes struct {
	View    map[string]any   `json:"view"`
	Replies map[string]reply `json:"replies"`
	// Key is the one that the released request derived.
	Key string `json:"key"`
	// Calls bring a new simulator to where the writer left its own.
	Calls []call `json:"calls"`
}

type call struct {
	URL    string      `json:"url"`
	Header http.Header `json:"header"`
	Body   string      `json:"body"`
}

func (c call) send(t *testing.T, stripe http.RoundTripper) {
	r, err := http.NewRequest(http.MethodPost, c.URL, strings.NewReader(c.Body))
	require.NoError(t, err)
	r.Header = c.Header
	response, err := stripe.RoundTrip(r)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
}

// tap notes the writes that go to a provider.
type tap struct {
	next  http.RoundTripper
	calls []call
}

func (p *tap) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodPost {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return nil, err
		}
		p.calls = append(p.calls, call{r.URL.String(), r.Header, string(body)})
		r = r.Clone(r.Context())
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	return p.next.RoundTrip(r)
}

// lasting stretches every TTL to 200 years, those that no setting reaches too.
type lasting struct{ store.Database }

func stretch(w store.Write) store.Write {
	if w.TTL > 0 {
		w.TTL = 200 * 365 * 24 * time.Hour
	}
	return w
}

func (db lasting) Put(ctx context.Context, w store.Write) (store.Result, error) {
	return db.Database.Put(ctx, stretch(w))
}

func (db lasting) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	also = slices.Clone(also)
	for i := range also {
		also[i] = stretch(also[i])
	}
	return db.Database.Commit(ctx, stretch(head), also...)
}

func TestWrite(t *testing.T) {
	if !*write {
		t.Skip("it needs -write")
	}
	sqlite, postgres := sqlite.in(currentFormat), postgres.in(currentFormat)
	require.NoError(t, os.MkdirAll(sqlite.folder(), 0o755))
	// A bubble's clock starts in 2000, so these records are old from the first day.
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "idem.db")
		db, err := sqlitestore.Open(t.Context(), path)
		require.NoError(t, err)
		sqlite.fill(t, db)
		require.NoError(t, db.Close())
		require.NoFileExists(t, path+"-wal")
		copyFile(t, path, sqlite.dataPath())
	})

	url := startPostgres(t)
	db, err := pgstore.Open(t.Context(), url, pgstore.Config{})
	require.NoError(t, err)
	postgres.fill(t, db)
	require.NoError(t, db.Close())
	program, err := testserver.Find("pg_dump")
	require.NoError(t, err)
	dump, err := exec.Command(program, "--schema=idem", "--inserts", "--no-owner", "--no-privileges", url).Output()
	require.NoError(t, err)
	psqlCommands := regexp.MustCompile(`(?m)^\\.*\n`)
	require.NoError(t, os.WriteFile(postgres.dataPath(), psqlCommands.ReplaceAll(dump, nil), 0o644))
}

// fill writes every kind of record, first in the clear and then encrypted.
func (f fixture) fill(t *testing.T, db store.Database) {
	ctx, stripe := t.Context(), stripesim.New()
	wire, seen := &tap{next: sim.Transport(stripe)}, notes{Replies: map[string]reply{}}
	var tried sync.Map
	handler := func(_ context.Context, e event.Event) error {
		if bytes.Contains(e.Data, []byte("evt_dead")) {
			return queue.ErrForOperator
		}
		// A webhook gets a delivery record only if its first try fails.
		_, triedBefore := tried.LoadOrStore(e.ID, true)
		if !triedBefore && e.Type == "stripe.payment_intent.succeeded" {
			return errors.New("a passing failure")
		}
		return nil
	}
	s := f.open(t, lasting{db}, wire, handler, "none", storeKey)
	pay := func(order string, request payment.Request, want payment.Status) payment.Payment {
		paid, err := s.payments.Pay(ctx, attempt(order), request)
		require.NoError(t, err)
		require.Equal(t, want, paid.Status, order)
		return paid
	}
	ok := func(_ any, err error) { t.Helper(); require.NoError(t, err) }
	// Stripe's payments have one name, so this news is as another provider would give it.
	addAlias := func(p payment.Payment) {
		ok(s.payments.Apply(ctx, "stripe", payment.FromLookup, provider.News{
			Subject: provider.OfPayment, State: provider.StateSucceeded, Money: p.Money, PaymentID: p.ProviderID, Aliases: []string{"alias_" + p.Order},
		}))
	}
	receiveLast := func(eventType string) {
		events := stripe.Events()
		slices.Reverse(events)
		_, body := events[slices.IndexFunc(events, func(e sim.Event) bool { return e.Type == eventType })].Sign("")
		s.receive(string(body))
	}
	created := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header()["Link"] = []string{"</a>", "</b>"}
		w.WriteHeader(http.StatusCreated)
		_, _ = io.WriteString(w, "\x00\xff\r\n"+bankKey(r.Context()))
	}
	crash := func(http.ResponseWriter, *http.Request) { panic("a crash") }

	payFromElsewhere := func(key string) {
		require.NoError(t, claim.Remote(s.db, s.request(key).Origin).Record(ctx, "an order"))
	}

	seen.Replies["finished"] = s.post("finished", requestBody, created)
	payFromElsewhere("finished")
	s.post("released", requestBody, func(w http.ResponseWriter, r *http.Request) {
		seen.Key = bankKey(r.Context())
		idem.Release(r.Context())
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	assert.Panics(t, func() { s.post("unknown", requestBody, crash) })
	assert.Panics(t, func() { s.post("resolved", requestBody, crash) })
	ok(s.guard.Resolve(ctx, s.request("resolved").ID, idem.Resolution{
		As: idem.Succeeded, By: "operator", Reason: "the bank has it", Status: http.StatusOK, Body: []byte("paid"),
	}))
	seen.Replies["resolved"] = s.post("resolved", requestBody, crash)
	ok(s.job("invoice 42"))

	paid := pay("paid", charge(stripesim.Pays), payment.Succeeded)
	addAlias(paid)
	ok(s.refund("paid", "damaged", 300))
	call{"https://stripe.test/v1/refunds", http.Header{"Authorization": {"Bearer sk_test"}}, "amount=100&payment_intent=" + paid.ProviderID}.send(t, wire)
	receiveLast("refund.created")
	pay("declined", charge(stripesim.Declines), payment.Failed)
	manual := charge(stripesim.Pays)
	manual.Manual = true
	pay("authorized", manual, payment.Authorized)
	captured := pay("captured", manual, payment.Authorized)
	ok(s.payments.Capture(ctx, attempt("captured"), "parcel", usd(600)))
	require.NoError(t, stripe.OpenDispute(captured.ProviderID))
	receiveLast("charge.dispute.created")
	pay("canceled", manual, payment.Authorized)
	ok(s.payments.Cancel(ctx, attempt("canceled")))
	s.receive(webhook("evt_done", "pi_done", 500))
	s.receive(webhook("evt_done", "pi_done", 999)) // quarantined
	s.receive(webhook("evt_dead", "pi_dead", 500))
	s.drain()

	s = f.open(t, lasting{db}, wire, handler, storeKey)
	seen.Replies["sealed"] = s.post("sealed", requestBody, created)
	payFromElsewhere("sealed")
	seen.Replies["compressed"] = s.post("compressed", requestBody, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, strings.Repeat("a large response ", 300))
	})
	s.receive(webhook("evt_sealed", "pi_sealed", 500))
	s.drain()

	// The rest is work that the next version must finish.
	addAlias(pay("sealed", charge(stripesim.Pays), payment.Succeeded))
	ok(s.refund("sealed", "late", 250))
	s.receive(webhook("evt_queued", "pi_queued", 500))
	pay("checkout", charge(stripesim.NeedsAction), payment.RequiresAction)
	pay("pending", charge(stripesim.Pending), payment.Pending)
	require.NoError(t, stripe.Script(sim.Fault{Kind: sim.LoseReply}, sim.Fault{Kind: sim.Refuse, Status: http.StatusUnauthorized}))
	pay("unknown", charge(stripesim.Pays), payment.Unknown)

	seen.View, seen.Calls = s.view(), wire.calls
	text, err := json.Marshal(seen)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.notesPath(), append(text, '\n'), 0o644))
}

// drain works until no event is queued.
func (s *shop) drain() {
	s.runUntil(func(t *assert.CollectT) {
		for _, family := range []store.Kind{"hook", "relay", "event"} {
			for _, m := range collect(t, s.queue(family).List(s.t.Context(), store.Query{})) {
				assert.NotEmpty(t, m.End, m.Event.ID)
			}
		}
	})
}
