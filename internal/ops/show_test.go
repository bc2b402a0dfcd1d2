package ops

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/memstore"
)

// refusing returns a desk on an inbox that has taken these webhooks, and whose handler fails.
func refusing(t *testing.T, bodies ...string) *Desk {
	t.Helper()
	db := memstore.New(memstore.Config{})
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"whsec"}})
	require.NoError(t, err)
	hooks, err := inbox.New(db, inbox.Config{
		Accounts: map[string]inbox.Account{"stripe": {Receiver: receiver}}, Retention: time.Hour, Logger: slog.New(slog.DiscardHandler),
		Handler: func(context.Context, event.Event) error { return errors.New("no") },
	})
	require.NoError(t, err)
	for _, body := range bodies {
		mac := hmac.New(sha256.New, []byte("whsec"))
		fmt.Fprint(mac, time.Now().Unix(), ".", body)
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
		r.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", time.Now().Unix(), mac.Sum(nil)))
		hooks.Handler("stripe").ServeHTTP(w, r)
		require.Equal(t, http.StatusOK, w.Code)
	}
	return &Desk{Inbox: hooks}
}

func runInbox(t *testing.T, desk *Desk) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), time.Second)
	defer stop()
	desk.Inbox.Run(ctx)
}

func onlyWaiting(t *testing.T, desk *Desk) Record {
	t.Helper()
	page, err := desk.Attention(t.Context(), 0)
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	record, err := desk.Get(t.Context(), page.Items[0].ID)
	require.NoError(t, err)
	return record
}

const paid = `{"id":"evt_1","type":"payment_intent.succeeded","created":1,"data":{"object":
	{"id":"pi_1","object":"payment_intent","amount":500,"status":"succeeded","client_secret":"pi_1_secret_hunter2"}}}`

func TestDeadLetterThatOutlivedItsWebhookCanBeSettled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		desk := refusing(t, paid)
		for range 31 {
			runInbox(t, desk)
			time.Sleep(5 * time.Hour)
		}
		dead := onlyWaiting(t, desk)
		require.Equal(t, reasonDeadLetter, dead.Reason)

		settled, err := desk.Resolve(t.Context(), dead.ID, Resolution{As: asDiscarded, By: "on-call", Reason: "done by hand", Version: dead.Version})
		require.NoError(t, err)
		assert.Equal(t, asDiscarded, settled.Status)
		assert.Equal(t, "on-call", settled.History[len(settled.History)-1].By)
	})
}

func TestQuarantinedEventSaysWhyOnceAndHidesTheBuyersSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		desk := refusing(t, paid, strings.Replace(paid, "500", "50", 1))
		runInbox(t, desk)
		record := onlyWaiting(t, desk)
		why := record.Why
		assert.Equal(t, reasonQuarantined, record.History[len(record.History)-1].Status)
		assert.Equal(t, 1, strings.Count(fmt.Sprint(record.Why, record.Fields, record.History), why))
		for _, payload := range []string{string(record.Payload), string(record.First)} {
			assert.Contains(t, payload, `"client_secret":"pi_1_secret_(hidden)"`)
		}

		record, err := desk.Resolve(t.Context(), record.ID, Resolution{As: asDiscarded, By: "on-call", Reason: "not sent by Stripe"})
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(fmt.Sprint(record.Why, record.Fields, record.History), why))
	})
}
