package scan_test

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider/internal/scan"
)

const pageSize = 10

// account lists its objects oldest first. Their IDs are their places in that list.
type account struct {
	scan.Scanner[int]
	mu      sync.Mutex
	entries []scan.Entry[int]
	times   []time.Time
	reads   int
	err     error
}

// newAccount starts the clock in the middle of a period, so that a lookup needs only that one.
func newAccount(objects int) *account {
	time.Sleep(30 * time.Minute)
	a := &account{}
	a.Period, a.Read = time.Hour, a.read
	for i := range objects {
		a.add(strconv.Itoa(i), false)
	}
	return a
}

func (a *account) add(reference string, tentative bool) {
	a.entries = append(a.entries, scan.Entry[int]{Reference: reference, ID: len(a.entries), Tentative: tentative})
	a.times = append(a.times, time.Now())
}

func (a *account) read(_ context.Context, from, to time.Time, cursor string) (page scan.Page[int], err error) {
	time.Sleep(10 * time.Millisecond)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.reads++
	next, _ := strconv.Atoi(cursor)
	for ; next < len(a.entries) && len(page.Entries) < pageSize; next++ {
		if !a.times[next].Before(from) && a.times[next].Before(to) {
			page.Entries = append(page.Entries, a.entries[next])
		}
	}
	if next < len(a.entries) {
		page.Next = strconv.Itoa(next)
	}
	return page, a.err
}

// find returns -1 if nothing has the reference.
func (a *account) find(t *testing.T, reference string) int {
	id, found, err := a.Find(t.Context(), reference, time.Now(), time.Now())
	assert.NoError(t, err)
	if !found {
		return -1
	}
	return id
}

func TestOneListingServesConcurrentLookups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(300)
		var all sync.WaitGroup
		for i := range 100 {
			all.Go(func() { assert.Equal(t, 3*i, a.find(t, strconv.Itoa(3*i))) })
			all.Go(func() { assert.Equal(t, -1, a.find(t, "none")) })
		}
		all.Wait()
		assert.Equal(t, 300/pageSize, a.reads)
	})
}

func TestANewObjectIsFoundOnceTheListingHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(30)
		assert.Equal(t, -1, a.find(t, "new"))
		a.add("new", false)
		assert.Equal(t, -1, a.find(t, "new"))
		time.Sleep(4 * time.Second)
		assert.Equal(t, 30, a.find(t, "new"))
	})
}

func TestATentativeObjectIsNeverTakenFromAnOldListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(0)
		a.add("ref", true)
		assert.Equal(t, 0, a.find(t, "ref"))
		assert.Equal(t, 1, a.reads)
		a.add("ref", false)
		assert.Equal(t, 1, a.find(t, "ref"))
	})
}

func TestALookupContinuesWhereAnotherStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(50)
		a.PagesPerFind = 3
		_, _, err := a.Find(t.Context(), "49", time.Now(), time.Now())
		require.ErrorIs(t, err, scan.ErrTooLong)
		a.err = errors.New("refused")
		_, _, err = a.Find(t.Context(), "49", time.Now(), time.Now())
		require.ErrorIs(t, err, a.err)
		a.err = nil
		assert.Equal(t, 49, a.find(t, "49"))
		assert.Equal(t, 5+1, a.reads)
	})
}

func TestALookupReadsEveryPeriodOfItsSpanAndAllowsForClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAccount(0)
		time.Sleep(28 * time.Minute)
		a.add("early", false)
		time.Sleep(4 * time.Minute)
		began := time.Now()
		time.Sleep(3 * time.Hour)
		a.add("late", false)
		for want, reference := range []string{"early", "late"} {
			id, found, err := a.Find(t.Context(), reference, began, began.Add(6*time.Hour))
			require.NoError(t, err)
			assert.True(t, found, reference)
			assert.Equal(t, want, id)
		}
	})
}
