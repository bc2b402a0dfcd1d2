package main

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store"
)

const (
	textbookWebhooks = "textbook: verify, then one transaction for a receipt and a job"
	webhookSecret    = "whsec_bench_secret"
)

func webhookBenchmarks() []benchmark {
	versus := func(storeName string, open storeOpener, textbook textbookOpener) []benchmark {
		return []benchmark{
			{name: "webhook", store: storeName, clients: 64, peerName: textbookWebhooks, ours: inboxOn(open), peer: textbookInboxOn(textbook)},
			{
				name: "webhook_delivered", store: storeName, clients: 64, peerName: textbookWebhooks + ", and a SKIP LOCKED worker",
				ours: deliveringInboxOn(open), peer: deliveringTextbookInboxOn(textbook),
			},
		}
	}
	return slices.Concat(
		versus("sqlite", openSQLite, textbookOnSQLite), versus("postgres", postgresWith(0, ""), textbookOnPostgres),
		backlogBenchmarks("sqlite", openSQLite),
		backlogBenchmarks("postgres", postgresWith(0, "", "shared_buffers=1GB", "max_wal_size=4GB")))
}

// stripeEvent has 1.5 KB, and is indented as Stripe's are. Each run of # stands for an ID.
var stripeEvent = func() []byte {
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(`{"id":"evt_########################","object":"event","api_version":"2026-05-27.dahlia",
		"created":1798761600,"data":{"object":{"id":"pi_########################","object":"payment_intent","amount":1999,
		"amount_capturable":0,"amount_received":1999,"application":null,"application_fee_amount":null,"canceled_at":null,
		"cancellation_reason":null,"capture_method":"automatic","confirmation_method":"automatic","created":1798761598,
		"currency":"usd","customer":"cus_9s6XKzkNRiz8i3","description":"Order 10492","last_payment_error":null,
		"latest_charge":"ch_########################","livemode":false,"metadata":{"order":"ord_10492","channel":"web-shop"},
		"next_action":null,"on_behalf_of":null,"payment_method":"pm_1MqLiJLkdIwHu7ix","payment_method_options":{"card":{
		"installments":null,"network":null,"request_three_d_secure":"automatic"}},"payment_method_types":["card"],
		"processing":null,"receipt_email":null,"review":null,"setup_future_usage":null,"shipping":null,
		"statement_descriptor":null,"status":"succeeded","transfer_group":null}},"livemode":false,"pending_webhooks":1,
		"request":{"id":"req_8sKq2LkdIwHu7i","idempotency_key":null},"type":"payment_intent.succeeded"}`), "", "  ") // it is valid
	return indented.Bytes()
}()

func stripeSignature(timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(webhookSecret))
	mac.Write([]byte(timestamp + "."))
	mac.Write(body)
	return hex.EncodeToString(mac.Sum(nil))
}

// stripeDeliveries posts signed events, each about a new payment.
func stripeDeliveries(s *fixture, post func(http.Header, []byte) error) operation {
	const blank, opening = "########################", `"metadata"`
	template := bytes.Replace(stripeEvent, []byte(opening), []byte(notesOf(s.bodySize-len(stripeEvent)).member("lines")+opening), 1)
	return func() error {
		body := bytes.ReplaceAll(template, []byte(blank), []byte(randomKey()[:len(blank)]))
		now := strconv.FormatInt(time.Now().Unix(), 10)
		return post(http.Header{"Stripe-Signature": {"t=" + now + ",v1=" + stripeSignature(now, body)}}, body)
	}
}

// stripeSender delivers them in this process.
func stripeSender(s *fixture, endpoint http.Handler) operation {
	request, _ := http.NewRequest(http.MethodPost, "http://shop.example/webhooks/stripe", nil)
	return stripeDeliveries(s, func(header http.Header, body []byte) error {
		request.Header, request.Body, request.ContentLength = header, io.NopCloser(bytes.NewReader(body)), int64(len(body))
		response := recorder{header: http.Header{}}
		endpoint.ServeHTTP(&response, request)
		return wantOK(response.status, response.body, nil)
	})
}

func openInbox(s *fixture, open storeOpener, handler event.Handler) (*inbox.Inbox, error) {
	st, err := open(s)
	if err != nil {
		return nil, err
	}
	s.cleanup(func() { _ = st.Close() })
	stripe, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{webhookSecret}})
	if err != nil {
		return nil, err
	}
	db, _ := st.(store.Database)
	return inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: stripe}}, Handler: handler, NoKeys: true, Logger: slog.New(slog.DiscardHandler),
	})
}

// inboxOn only acknowledges, as the textbook does: neither runs its workers.
func inboxOn(open storeOpener) setup {
	return func(s *fixture) (func() operation, error) {
		in, err := openInbox(s, open, nil)
		return func() operation { return stripeSender(s, in.Handler("stripe")) }, err
	}
}

// deliveringInboxOn runs from a webhook's arrival until an event has been handled.
func deliveringInboxOn(open storeOpener) setup {
	return func(s *fixture) (func() operation, error) {
		handled := newHandledEvents()
		in, err := openInbox(s, open, handled.handle)
		if err != nil {
			return nil, err
		}
		s.inBackground(in.Run)
		return waitingSenders(s, in.Handler("stripe"), handled), nil
	}
}

func waitingSenders(s *fixture, endpoint http.Handler, handled handledEvents) func() operation {
	return func() operation {
		send := stripeSender(s, endpoint)
		return func() error { return handled.after(send()) }
	}
}

const (
	inboxSchema = `CREATE TABLE receipts (id text PRIMARY KEY, type text, body bytea, received bigint);` + jobSchema

	addReceipt  = `INSERT INTO receipts VALUES ($1, $2, $3, $4)`
	receiptBody = `(SELECT body FROM receipts WHERE receipts.id = jobs.payload)`
)

// textbookInbox is what a team writes for itself. A redelivery would fail on the receipt's key.
type textbookInbox struct{ jobs *jobQueue }

func textbookInboxOn(open textbookOpener) setup {
	return func(s *fixture) (func() operation, error) {
		db, err := open(s, inboxSchema)
		in := textbookInbox{newJobQueue(db)}
		return func() operation { return stripeSender(s, in) }, err
	}
}

func deliveringTextbookInboxOn(open textbookOpener) setup {
	return func(s *fixture) (func() operation, error) {
		db, err := open(s, inboxSchema)
		if err != nil {
			return nil, err
		}
		in, handled := textbookInbox{newJobQueue(db)}, newHandledEvents()
		s.inBackground(in.jobs.worker(receiptBody, handled))
		return waitingSenders(s, in, handled), nil
	}
}

func (t textbookInbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := t.receive(r); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.WriteHeader(http.StatusOK)
}

func (t textbookInbox) receive(r *http.Request) error {
	body, err := io.ReadAll(r.Body)
	timestamp, signature, _ := strings.Cut(strings.TrimPrefix(r.Header.Get("Stripe-Signature"), "t="), ",v1=")
	signed, _ := strconv.ParseInt(timestamp, 10, 64)
	if time.Since(time.Unix(signed, 0)) > 5*time.Minute || !hmac.Equal([]byte(signature), []byte(stripeSignature(timestamp, body))) {
		return cmp.Or(err, errors.New("the signature is wrong"))
	}
	var e struct{ ID, Type string }
	if err := json.Unmarshal(body, &e); err != nil {
		return err
	}
	return t.jobs.add(e.ID, bind(addReceipt, e.ID, e.Type, body, time.Now().UnixMilli()))
}
