package order

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/provider"
)

const (
	opened   = provider.StatePending
	won      = provider.StateFailed
	conceded = provider.StateSucceeded
)

func disputeAt(state provider.State, minute int) Updates {
	return Updates{FromWebhook, []provider.News{at(update(provider.OfDispute, state, "d", 1000), minute)}}
}

func reportRow(name string, state provider.State, amount int64) Updates {
	return Updates{FromReport, []provider.News{update(provider.OfDispute, state, name, amount)}}
}

func TestDisputeFollowsTheLatestWordAndNeverFreesTheOrder(t *testing.T) {
	debit := reportRow("2030-01-09 a", opened, 1000)
	for name, row := range map[string]struct {
		inputs []Input
		status DisputeStatus
		events []string
	}{
		"open":            {[]Input{disputeAt(opened, 0)}, DisputeOpen, []string{"disputed"}},
		"lost":            {[]Input{disputeAt(opened, 0), disputeAt(conceded, 1)}, DisputeLost, []string{"disputed", "dispute_lost"}},
		"lost, then won":  {[]Input{disputeAt(conceded, 1), disputeAt(won, 2)}, DisputeWon, []string{"disputed", "dispute_lost", "dispute_won"}},
		"a late loss":     {[]Input{disputeAt(won, 2), disputeAt(conceded, 1)}, DisputeWon, []string{"dispute_won"}},
		"a tie":           {[]Input{disputeAt(conceded, 1), disputeAt(won, 1)}, DisputeLost, []string{"disputed", "dispute_lost"}},
		"a second one":    {[]Input{disputeAt(opened, 0), disputeAt(won, 1), disputeAt(conceded, 2)}, DisputeLost, []string{"disputed", "dispute_won", "disputed", "dispute_lost"}},
		"in a report":     {[]Input{debit}, DisputeLost, []string{"disputed", "dispute_lost"}},
		"webhook first":   {[]Input{disputeAt(conceded, 1), debit}, DisputeLost, []string{"disputed", "dispute_lost"}},
		"report first":    {[]Input{debit, disputeAt(opened, 0), disputeAt(conceded, 1)}, DisputeLost, []string{"disputed", "dispute_lost"}},
		"won in a report": {[]Input{disputeAt(conceded, 1), debit, reportRow("2030-01-20 b", won, 1000)}, DisputeWon, []string{"disputed", "dispute_lost", "dispute_won"}},
		"a second one, first in a report": {
			[]Input{disputeAt(opened, 0), disputeAt(won, 1), debit, reportRow("2030-01-09 b", won, 1000), reportRow("2030-01-09 c", opened, 1000), disputeAt(conceded, 2)},
			DisputeLost, []string{"disputed", "dispute_won", "disputed", "dispute_lost"},
		},
		"an earlier win": {[]Input{disputeAt(conceded, 1), debit, reportRow("2030-01-09 b", won, 1000)}, DisputeLost, []string{"disputed", "dispute_lost"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
			for _, input := range row.inputs {
				f.do(input)
				require.False(t, f.orderIsFree())
			}
			disputes := f.order.Attempt.Disputes()
			require.Len(t, disputes, 1)
			assert.Equal(t, row.status, disputes[0].Status)
			assert.Equal(t, row.status == DisputeWon, f.payment().Refundable == 1000)
			for i := range row.events {
				row.events[i] = "payment." + row.events[i]
			}
			assert.Equal(t, row.events, f.eventTypes()[1:])
			requireDistinctIDs(t, f.events)
		})
	}
}

func TestDisputeEventsHaveOneIDWhetherAWebhookOrAReportBringsThem(t *testing.T) {
	idsAfter := func(inputs ...Input) (ids []string) {
		f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
		for _, input := range inputs {
			f.do(input)
		}
		for _, e := range f.events {
			ids = append(ids, e.ID)
		}
		return ids
	}
	byWebhook := idsAfter(disputeAt(conceded, 1), disputeAt(won, 2))
	assert.Equal(t, byWebhook, idsAfter(reportRow("2030-01-09 a", opened, 1000), reportRow("2030-01-10 b", won, 1000)))

	two := idsAfter(reportRow("2030-01-09 a", opened, 500), reportRow("2030-01-10 b", opened, 500))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(two))), 5, "one success, and two events for each dispute")
}

func TestVerdictsThatTieAreLookedUp(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.do(disputeAt(conceded, 1))
	assert.False(t, f.order.Attempt.AwaitsAudit())
	f.do(disputeAt(won, 1))
	assert.True(t, f.order.Attempt.AwaitsAudit())
}

func TestReportedReversalThatWasAChargebackHoldsTheOrderAgain(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.do(Updates{FromReport, []provider.News{paymentIs(provider.StateReversed)}})
	require.True(t, f.orderIsFree())
	f.do(disputeAt(conceded, 1))
	assert.False(t, f.orderIsFree())
	assert.Zero(t, f.payment().Refundable)
}

func TestDisputeInAWebhookAndAReportCountsOnce(t *testing.T) {
	webhook := func(id string, state provider.State, amount int64) Updates {
		return Updates{FromWebhook, []provider.News{update(provider.OfDispute, state, id, amount)}}
	}
	all := []Updates{
		webhook("both", opened, 300), reportRow("a", opened, 300),
		webhook("webhook only", opened, 40), reportRow("report only", opened, 5),
		webhook("won in a report", opened, 200), reportRow("b", won, 200),
		reportRow("c", opened, 100), webhook("won in a webhook", won, 100),
	}
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
		for _, input := range rapid.Permutation(slices.Concat(all, all)).Draw(t, "order") {
			f.do(input)
		}
		require.Equal(t, [2]int64{345, 655}, [2]int64{f.payment().Disputed, f.payment().Refundable})
		requireDistinctIDs(t, f.events)
	})
}

func TestALongReasonIsCutBetweenCharacters(t *testing.T) {
	assert.Equal(t, strings.Repeat("€", longestNote/3), shorten(strings.Repeat("€", longestNote)))
}
