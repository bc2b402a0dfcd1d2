package adaptertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// model sends random commands, faults and news in any order, and checks the promises against
// the ledgers.
func model(t *testing.T, subject *Subject) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			w := &world{Fixture: NewFixture(t, subject, nil), t: t}
			moves := w.moves()
			names := slices.Sorted(maps.Keys(moves))
			for range rapid.IntRange(5, 40).Draw(t, "moves") {
				moves[rapid.SampledFrom(names).Draw(t, "move")]()
				time.Sleep(rapid.SampledFrom([]time.Duration{time.Millisecond, time.Second, 20 * time.Second}).Draw(t, "pause"))
				w.checkLedgers()
			}
			w.calls.Wait()
			w.Sim.State().ClearFaults()
			w.Finish()
			w.Finish()
			w.checkLedgers()
			w.checkRecords()
		})
	})
}

type world struct {
	*Fixture
	t     *rapid.T
	calls sync.WaitGroup
}

func (w *world) moves() map[string]func() {
	t := w.t
	attempt := func() payment.ID { return Attempt(fmt.Sprint(rapid.IntRange(1, 3).Draw(t, "attempt"))) }
	// A call may hang, so it runs beside the later moves. Its refusals are part of the test.
	call := func(do func(*payment.Service)) {
		instance := rapid.SampledFrom([]*payment.Service{w.A, w.B}).Draw(t, "instance")
		if rapid.IntRange(0, 9).Draw(t, "dies") == 9 {
			instance = w.doomedInstance(rapid.Bool().Draw(t, "arrives"))
		}
		w.calls.Go(func() { do(instance) })
	}
	pay := func() {
		terms := []provider.Terms{w.Subject.Pays, w.Subject.Declines, w.Subject.Pending}
		for _, name := range slices.Sorted(maps.Keys(w.Subject.Checkouts)) {
			terms = append(terms, w.Subject.Checkouts[name])
		}
		id, request := attempt(), Request(rapid.SampledFrom(terms).Draw(t, "terms"))
		request.Manual, request.ReturnURL, request.ExpiresIn = rapid.IntRange(0, 3).Draw(t, "manual") == 3, "https://shop.test/return", time.Minute
		request.Provider = rapid.SampledFrom([]string{"it", "it", "it", "other"}).Draw(t, "provider")
		call(func(s *payment.Service) { _, _ = s.Pay(background, id, request) })
	}
	refund := func() {
		id, n := attempt(), rapid.IntRange(1, 5).Draw(t, "case")
		call(func(s *payment.Service) {
			_, _ = s.Refund(background, id, fmt.Sprint(n), payment.RefundRequest{Money: USD(int64(200 + 100*(n%3)))})
		})
	}
	return map[string]func(){
		"pay": pay, "pay again": pay, "refund": refund, "refund again": refund,
		"capture": func() {
			id, name := attempt(), rapid.SampledFrom([]string{"c", "d"}).Draw(t, "capture")
			call(func(s *payment.Service) { _, _ = s.Capture(background, id, name, USD(1000)) })
		},
		"cancel": func() {
			id := attempt()
			call(func(s *payment.Service) { _, _ = s.Cancel(background, id) })
		},
		"buyer": func() {
			id, fails, returns := attempt(), rapid.Bool().Draw(t, "fails"), rapid.Bool().Draw(t, "returns")
			if p, err := w.B.Get(background, id); err == nil && p.Action != nil && p.Provider == "it" {
				if details := w.Visit(p.Action.URL, fails); returns {
					call(func(s *payment.Service) { _, _ = s.Continue(background, id, details) })
				}
			}
		},
		"fault": func() {
			kinds := []sim.FaultKind{sim.LoseReply, sim.LoseRequest, sim.Refuse, sim.Hang, sim.Delay, sim.SavedError}
			require.NoError(t, w.Sim.State().Script(sim.Fault{
				Kind: rapid.SampledFrom(kinds).Draw(t, "fault"), Times: rapid.IntRange(1, 4).Draw(t, "times"),
				For: rapid.SampledFrom([]time.Duration{5 * time.Second, 40 * time.Second}).Draw(t, "for"),
			}))
		},
		"settle": w.Sim.Settle,
		"webhook": func() {
			if events := w.Sim.State().Events(); len(events) > 0 {
				w.ApplyWebhook("it", events[rapid.IntRange(0, 30).Draw(t, "event")%len(events)])
			}
		},
	}
}

func (w *world) movements() []sim.Movement {
	return slices.Concat(w.Sim.State().Ledger.Movements(), w.Other.State().Ledger.Movements())
}

// checkLedgers is promises 6, 7 and 9, as the providers see them.
func (w *world) checkLedgers() {
	counts, sums := map[sim.MovementKind]int{}, map[sim.MovementKind]int64{}
	references := map[string]bool{}
	for _, m := range w.movements() {
		counts[m.Kind]++
		sums[m.Kind] += m.Amount
		require.False(w.t, m.Kind == sim.Refund && m.Reference != "" && references[m.Reference], "one refund was made twice: %+v", w.movements())
		references[m.Reference] = true
	}
	require.LessOrEqual(w.t, counts[sim.Charge], 1, "the order was charged twice: %+v", w.movements())
	require.LessOrEqual(w.t, sums[sim.Refund], sums[sim.Charge])
}

// checkRecords is promises 5 and 8: in the end each record is true or with an operator, and each
// change was emitted once.
func (w *world) checkRecords() {
	sums := map[sim.MovementKind]int64{}
	for _, m := range w.movements() {
		sums[m.Kind] += m.Amount
	}
	var captured, refunded int64
	needsAttention := false
	for detail, err := range w.B.All(background) {
		require.NoError(w.t, err)
		record := detail.Common()
		details := fmt.Sprintf("%+v\n%+v\n%s", record, detail.History, detail.Reply)
		require.Contains(w.t, []payment.Reason{"", payment.ReasonUnknown, payment.ReasonStuck}, record.Attention, details)
		require.True(w.t, record.Status != payment.Unknown || record.Attention != "", details)
		needsAttention = needsAttention || record.Attention != ""
		if record.Status != payment.InProgress {
			subject, _, _ := strings.Cut(strings.Replace(record.ID, "pay:", "payment:", 1), ":")
			w.emitted(record.ID, subject+"."+string(record.Status))
		}
		if detail.Payment != nil {
			captured += detail.Payment.Captured
			refunded += detail.Payment.Refunded
		}
	}
	require.LessOrEqual(w.t, captured, sums[sim.Charge])
	require.LessOrEqual(w.t, refunded, sums[sim.Refund])
	if !needsAttention {
		require.Equal(w.t, []int64{sums[sim.Charge], sums[sim.Refund]}, []int64{captured, refunded})
	}
}
