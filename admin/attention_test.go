package admin_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store/memstore"
)

func TestManyUnknownPaymentsDoNotHideAFewMismatchedOnes(t *testing.T) {
	withFixture(t, func(f *fixture) {
		for i := range 3 {
			f.report(f.pay(fmt.Sprint("short ", i), stripesim.Pays), func(update *provider.News) { update.Money.Amount = 1 })
		}
		var orders []string
		for i := range 40 {
			orders = append(orders, fmt.Sprint(i))
		}
		f.losePayments(orders...)
		f.failRequests("/pay", 1200)
		assert.Equal(t, []string{"3 payment mismatched stripe", "40 payment unknown stripe", "1200 request unknown POST /pay"}, f.incidents())

		waiting, err := f.Attention(f.ctx, admin.Filter{}, 11)
		require.NoError(t, err)
		var listed []string
		for _, item := range waiting.Items {
			listed = append(listed, fmt.Sprint(item.Kind, " ", item.Reason))
		}
		want := slices.Concat(slices.Repeat([]string{"payment mismatched"}, 3), slices.Repeat([]string{"payment unknown"}, 4), slices.Repeat([]string{"request unknown"}, 4))
		assert.Equal(t, want, listed)
		assert.True(t, waiting.More)

		waiting, err = f.Attention(f.ctx, admin.Filter{}, 1)
		require.NoError(t, err)
		require.Len(t, waiting.Items, 1)
		assert.EqualValues(t, "mismatched", waiting.Items[0].Reason)

		waiting, err = f.Attention(f.ctx, admin.Filter{}, 0)
		require.NoError(t, err)
		assert.Len(t, waiting.Items, 1243)
		assert.False(t, waiting.More)
	})
}

func TestRecordWithTwoReasonsCountsForEachAndIsListedOnce(t *testing.T) {
	withFixture(t, func(f *fixture) {
		declined := f.pay("1", stripesim.Declines)
		f.report(declined, func(update *provider.News) { update.Money.Amount = 1 })
		assert.Equal(t, []string{"1 payment mismatched stripe", "1 payment contradicted stripe"}, f.incidents())
		waiting, err := f.Attention(f.ctx, admin.Filter{}, 0)
		require.NoError(t, err)
		assert.Equal(t, []string{declined.ID}, idsOf(waiting.Items))
	})
}

func TestBacklogIsOneLineForItsDestination(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.receiverDown.Store(true)
		f.pay("1", stripesim.Pays)
		f.postInvoiceEvent("evt_1", "paid")
		f.postInvoiceEvent("evt_2", "sent")
		f.work(14 * time.Minute)
		assert.Empty(t, f.incidents())

		f.work(2 * time.Minute)
		f.postInvoiceEvent("evt_3", "paid")
		assert.Equal(t, []string{"3 event delayed default"}, f.incidents())
		waiting, err := f.Attention(f.ctx, admin.Filter{Kind: admin.Event}, 0)
		require.NoError(t, err)
		assert.Empty(t, waiting.Items)
		assert.Len(t, f.list(waiting.Incidents[0].Filter), 3)

		f.receiverDown.Store(false)
		f.work(time.Hour)
		assert.Empty(t, f.incidents())
	})
}

func TestPathsWithoutPatternsDoNotFloodTheList(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.failRequests("/big*", 5)
		for i := range 50 {
			f.failRequests(fmt.Sprint("/big/", i), 1)
		}
		incidents, err := f.Incidents(f.ctx, admin.Filter{})
		require.NoError(t, err)
		require.Len(t, incidents, 21)
		assert.Len(t, f.list(incidents[0].Filter), 5, "a star in a path is no wildcard")
		assert.Equal(t, 31, incidents[20].OtherRoutes)
		assert.EqualValues(t, 31, incidents[20].Count)
	})
}

func TestWaitingRecordsUnderAnotherKeyAreUnreadable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := memstore.New(memstore.Config{})
		defer db.Close()
		f := newFixture(t, seal(t, db, "A"))
		f.losePayments("1")
		f.failRequests("/pay", 2)

		other := newFixture(t, seal(t, db, "B"))
		assert.Equal(t, []string{"1 payment unreadable", "2 request unreadable"}, other.incidents())
		waiting, err := other.Attention(f.ctx, admin.Filter{}, 0)
		require.NoError(t, err)
		assert.Len(t, waiting.Items, 3)
		_, err = other.Resolve(f.ctx, waiting.Items[0].ID, admin.Resolution{As: admin.Failed, By: "on-call", Reason: "a guess"})
		assert.ErrorIs(t, err, admin.ErrRefused)
	})
}
