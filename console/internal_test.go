package console

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/observe"
)

func TestTrafficCountsTheLastHourOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		traffic := NewTraffic()
		happen := func(area observe.Area, outcome string, times int) {
			var all sync.WaitGroup
			for range times {
				all.Go(func() {
					_, end := traffic.Begin(t.Context(), area, "")
					end(outcome)
				})
			}
			all.Wait()
		}
		requests := func() chart { return traffic.charts(time.Now())[0] }

		happen(observe.Request, observe.Executed, 500)
		happen(observe.Store, observe.Error, 3)
		time.Sleep(59 * time.Minute)
		happen(observe.Request, observe.Shed, 1)
		assert.Equal(t, []band{{"ran", "good", 500}, {"errors", "bad", 1}}, requests().Legend)
		assert.Equal(t, bar{295, chartHeight - leastBar, leastBar, "bad", "00:59 UTC: 1 errors"}, requests().Bars[1])

		time.Sleep(time.Minute)
		assert.EqualValues(t, 1, requests().Total)
		happen(observe.Request, observe.Executed, 200)
		assert.EqualValues(t, 200, requests().Peak, "the cell is used again")
	})
}

func TestTrafficAllocatesNothing(t *testing.T) {
	traffic, ctx := NewTraffic(), t.Context()
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, end := traffic.Begin(ctx, observe.Request, "http")
		end(observe.Executed)
	}))
}

func TestADiffShowsOnlyWhatChanged(t *testing.T) {
	assert.Empty(t, diff([]byte(`{"a":1,"b":2}`), []byte(`{ "b":2, "a":1 }`)))
	assert.Equal(t,
		[]diffLine{{"same", "{"}, {"removed", `  "n": 9007199254740993`}, {"added", `  "n": 9007199254740992`}, {"same", "}"}},
		diff([]byte(`{"n":9007199254740993}`), []byte(`{"n":9007199254740992}`)))
}

func TestPrettyLeavesOtherTextAndDeepNestingAlone(t *testing.T) {
	for _, text := range []string{"", "502 <b>", `{"cut`, strings.Repeat("[", 5000) + strings.Repeat("]", 5000)} {
		assert.Equal(t, text, pretty(text))
	}
}
