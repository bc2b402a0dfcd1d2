package inbox_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
)

func TestQuarantine(t *testing.T) {
	other := strings.Replace(paid, "500", "900", 1)
	for _, accepted := range []bool{false, true} {
		withFixture(t, func(f *fixture) {
			f.post(paid, other, other)
			assert.Len(t, f.work(time.Second), 1)
			held := f.receipts(f.inbox.Attention)
			require.Len(t, held, 1)
			assert.True(t, held[0].Quarantined())
			assert.Equal(t, []string{paid, other}, []string{string(held[0].First), string(held[0].Payload)})

			if accepted {
				require.NoError(t, f.inbox.Accept(ctx, held[0], "on-call", "it is real"))
			} else {
				require.NoError(t, f.inbox.Discard(ctx, held[0], "on-call", "a replay"))
			}
			f.post(other)
			assert.Equal(t, accepted, len(f.work(time.Second)) == 2)
			assert.Empty(t, f.receipts(f.inbox.Attention))
		})
	}
}

func TestDeadLetterHoldsUpNothingAndComesAgainUnderItsID(t *testing.T) {
	withFixture(t, func(f *fixture) {
		ids := map[string]bool{}
		f.fail = func(_ context.Context, e event.Event) error {
			if e.Type != "stripe.payment_intent.processing" {
				return nil
			}
			ids[e.ID] = true
			return errors.New("no")
		}
		f.post(intentEvent("evt_0", "pi_1", "processing", 10))
		f.work(time.Second)
		f.post(paid, intentEvent("evt_2", "pi_2", "canceled", 12))
		assert.Equal(t, []string{"a payment_intent.canceled canceled"}, f.work(time.Minute), "pi_1's events wait their turn")
		for range 31 {
			time.Sleep(5 * time.Hour)
			f.work(time.Second)
		}
		assert.Len(t, f.work(time.Second), 2)

		dead := f.receipts(f.inbox.Attention)
		require.Len(t, dead, 1)
		f.fail = nil
		require.NoError(t, f.inbox.Retry(ctx, dead[0], "on-call", "the handler is fixed"))
		assert.Equal(t, "a payment_intent.processing succeeded stale", f.work(time.Second)[2])
		assert.Equal(t, map[string]bool{f.handled[2].ID: true}, ids)
	})
}

func TestDeadLetterOutlivesItsReceipt(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.fail = func(context.Context, event.Event) error { return errors.New("no") }
		f.post(paid)
		for range 31 {
			f.work(time.Second)
			time.Sleep(5 * time.Hour)
		}
		f.post(paid) // a new receipt under the same ID
		dead := f.receipts(f.inbox.Attention)
		require.Len(t, dead, 1)
		assert.Equal(t, inbox.ForHandler, dead[0].Effect, "the dead letter, and not the new receipt")
		f.fail = nil
		require.NoError(t, f.inbox.Retry(ctx, dead[0], "on-call", "the receiver is back"))
		assert.Len(t, f.work(time.Second), 1)
	}, shortRetention)
}

func TestOperatorsErrorsCanBeMatched(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.post(paid)
		queued := f.receipts(f.inbox.All)[0]
		require.ErrorIs(t, f.inbox.Accept(ctx, queued, "on-call", "why"), inbox.ErrRefused)
		require.ErrorIs(t, f.inbox.Retry(ctx, &inbox.Receipt{}, "on-call", "why"), inbox.ErrRefused)
		f.work(time.Second)
		require.ErrorIs(t, f.inbox.Retry(ctx, queued, "on-call", "why"), inbox.ErrChanged)

		done, err := f.inbox.Get(ctx, queued.ID)
		require.NoError(t, err)
		require.ErrorIs(t, f.inbox.Discard(ctx, done, "on-call", "why"), inbox.ErrRefused)
		for _, id := range []string{"", "hook:", "hook:none", "pay:x", "hook:\x00"} {
			_, err := f.inbox.Get(ctx, id)
			require.ErrorIs(t, err, inbox.ErrNotFound, id)
		}
		time.Sleep(2 * time.Minute)
		require.ErrorIs(t, f.inbox.Retry(ctx, done, "on-call", "why"), inbox.ErrNotFound)
	}, shortRetention)
}

func TestDeliveredEventCanBeDeliveredAgain(t *testing.T) {
	for _, body := range []string{paid, `{"id":"evt_1","type":"balance.available"}`} {
		withFixture(t, func(f *fixture) {
			f.start()
			f.postInTurn(body)
			for range 2 {
				require.NoError(t, f.inbox.Retry(ctx, f.receipts(f.inbox.All)[0], "on-call", "the database was restored"))
				time.Sleep(time.Second)
			}
			require.Len(t, f.summaries(), 3)
			assert.Equal(t, []event.Event{f.handled[0], f.handled[0]}, f.handled[1:])
		})
	}
}

func TestListIsNewestFirstAndFiltersByHowFarAnEventHasCome(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.fail = func(_ context.Context, e event.Event) error {
			if e.State == "canceled" {
				return errors.New("no")
			}
			return nil
		}
		stop := f.start()
		for i, status := range []string{"succeeded", "canceled", "succeeded", "canceled"} {
			f.postInTurn(intentEvent(fmt.Sprint(i), fmt.Sprint("pi_", i), status, 1))
		}
		time.Sleep(time.Minute)
		stop()
		f.post(intentEvent("4", "pi_4", "processing", 1))

		records := admin.New(f.inbox)
		identities := func(filter admin.Filter) (all string) {
			for page := (admin.Page{More: true}); page.More; {
				var err error
				page, err = records.List(ctx, filter, page.Next, 1)
				require.NoError(t, err)
				all += page.Items[0].ProviderID
			}
			count, err := records.Count(ctx, filter)
			require.NoError(t, err)
			assert.Len(t, all, int(count))
			return all
		}
		assert.Equal(t, "43210", identities(admin.Filter{}))
		assert.Equal(t, "431", identities(admin.Filter{Status: "queued"}))
		assert.Equal(t, "20", identities(admin.Filter{Status: "done"}))
		assert.Equal(t, "31", identities(admin.Filter{Provider: "a", Type: "stripe.payment_intent.canceled"}))
		assert.Equal(t, "31", identities(admin.Filter{Type: "stripe.*.canceled", Status: "queued"}))
	})
}
