package order

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// parcels is a payment with several captures, at a provider that names each one or shows only their total.
type parcels struct {
	*fixture
	withIDs bool
	total   int64
}

func newParcels(t require.TestingT, withIDs bool) *parcels {
	description := stripeLike
	description.MultipleCaptures = provider.MultipleCapturesAlways
	description.CapturesHaveIDs, description.RefundsByCapture = withIDs, withIDs
	p := &parcels{fixture: newFixture(t, description), withIDs: withIDs}
	pay := Pay{request(true)}
	pay.MultipleCaptures = true
	p.do(pay)
	p.answer(succeeded, paymentIs("authorized"))
	return p
}

func forBothKindsOfProvider(t *testing.T, test func(*testing.T, *parcels)) {
	for _, withIDs := range []bool{false, true} {
		t.Run(fmt.Sprint("with IDs ", withIDs), func(t *testing.T) { test(t, newParcels(t, withIDs)) })
	}
}

// run is the provider making the capture that was sent. It returns what the provider then says.
func (p *parcels) run() provider.News {
	op := p.sent.Describe()
	p.total += op.Amount
	if p.withIDs {
		captured := update(provider.OfCapture, "succeeded", "id of "+p.sent.Name, op.Amount)
		captured.Reference = op.Reference
		return captured
	}
	if !op.Partial {
		return update(provider.OfPayment, "succeeded", "", p.total)
	}
	stillAuthorized := paymentIs("authorized")
	stillAuthorized.Captured = p.total
	return stillAuthorized
}

func parcel(id string, amount int64) StartCapture {
	return StartCapture{ID: id, Money: usd(amount), Partial: true}
}

func TestEachCaptureIsToldOfAndRefundableAtOnce(t *testing.T) {
	forBothKindsOfProvider(t, func(t *testing.T, p *parcels) {
		p.do(parcel("a", 300))
		p.answer(succeeded, p.run())
		require.Equal(t, []any{Authorized, int64(700), int64(300)}, []any{p.payment().Status, p.payment().Capturable, p.payment().Refundable})
		require.ErrorIs(t, p.try(parcel("b", 701)), ErrOverCap)
		require.ErrorIs(t, p.try(StartCapture{ID: "a", Money: usd(300)}), ErrMismatch)

		p.do(StartCapture{ID: "b", Money: usd(500)})
		made := p.run()
		p.answer(lost)
		require.ErrorIs(t, p.try(parcel("c", 1)), ErrWrongStatus)
		p.webhook(made, made)
		assert.Equal(t, []any{Succeeded, int64(800)}, []any{p.payment().Status, p.payment().Captured})
		assert.Equal(t, []string{event.PaymentAuthorized, event.PaymentCaptured, event.PaymentCaptured, event.PaymentSucceeded}, p.eventTypes())
		assert.False(t, p.payment().IsStale(event.PaymentCaptured, Authorized))
		requireDistinctIDs(t, p.events)

		assert.Equal(t, p.withIDs, errors.Is(p.try(StartRefund{Case: "all", Money: usd(501)}), ErrOverCap), "it must fit one capture")
	})
}

func TestRefundsFillOneCaptureAfterAnother(t *testing.T) {
	p := newParcels(t, true)
	for _, name := range []string{"a", "b"} {
		p.do(parcel(name, 300))
		p.answer(succeeded, p.run())
	}
	for i, want := range []string{"id of a", "id of b"} {
		p.do(StartRefund{Case: strconv.Itoa(i), Money: usd(200)})
		assert.Equal(t, want, p.sent.Describe().CaptureID)
	}
	assert.ErrorIs(t, p.try(StartRefund{Case: "split", Money: usd(200)}), ErrOverCap)
}

func TestCancelAfterACaptureSucceedsAndKeepsTheOrder(t *testing.T) {
	forBothKindsOfProvider(t, func(t *testing.T, p *parcels) {
		p.do(parcel("a", 300))
		p.answer(succeeded, p.run())
		p.do(Cancel{})
		p.answer(succeeded, paymentIs("canceled"))
		assert.Equal(t, []any{Succeeded, int64(300)}, []any{p.payment().Status, p.payment().Captured})
		assert.False(t, p.orderIsFree())
		assert.NoError(t, p.try(Cancel{}), "a repeat")
	})
}

func TestExpiryThatOvertakesACaptureFreesNothing(t *testing.T) {
	p := newParcels(t, true)
	p.do(parcel("a", 300))
	made := p.run()
	accepted := made
	accepted.State = provider.StatePending
	p.answer(succeeded, accepted)
	p.webhook(paymentIs("canceled"))
	require.False(t, p.orderIsFree())
	p.webhook(made)
	assert.Equal(t, Succeeded, p.payment().Status)
	assert.Empty(t, p.payment().Reasons)
}

func TestCaptureInTheDashboardCountsOnce(t *testing.T) {
	p := newParcels(t, false)
	elsewhere := paymentIs("authorized")
	elsewhere.Captured = 250
	p.webhook(elsewhere, elsewhere)
	assert.Equal(t, []string{event.PaymentAuthorized, event.PaymentCaptured}, p.eventTypes())
	assert.ErrorIs(t, p.try(parcel("a", 751)), ErrOverCap)
}

func TestCapturesNeverPassTheAuthorization(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newParcels(t, rapid.Bool().Draw(t, "with IDs"))
		target := Target{ID: p.order.ID}
		ran := map[string]provider.News{}
		var late []provider.News
		deliver := func(result provider.Result) {
			if p.sent == nil {
				return
			}
			if _, isReplay := ran[p.sent.Name]; !isReplay {
				ran[p.sent.Name] = p.run()
				late = append(late, ran[p.sent.Name])
			}
			require.LessOrEqual(t, p.total, int64(1000))
			if result.Open {
				p.answer(result)
			} else {
				p.answer(result, ran[p.sent.Name])
			}
		}
		for i := range rapid.IntRange(1, 20).Draw(t, "steps") {
			p.sent = nil
			switch rapid.IntRange(0, 2).Draw(t, "step") {
			case 0:
				_ = p.try(parcel(strconv.Itoa(i), 100*rapid.Int64Range(1, 4).Draw(t, "amount")))
			case 1:
				p.do(Resend{target})
			default:
				if len(late) > 0 {
					p.webhook(rapid.SampledFrom(late).Draw(t, "webhook"))
				}
			}
			deliver(rapid.SampledFrom([]provider.Result{succeeded, lost}).Draw(t, "result"))
		}
		for p.do(Resend{target}); p.sent != nil; p.do(Resend{target}) {
			deliver(succeeded)
		}
		require.Equal(t, p.total, p.payment().Captured)
		require.Len(t, p.order.Attempt.Captures, len(ran))
		requireDistinctIDs(t, p.events)
	})
}

func (f *fixture) count(eventType string) (n int) {
	for _, e := range f.events {
		if e.Type == eventType {
			n++
		}
	}
	return n
}

func TestCaptureInTheDashboardIsToldOfOnceWhileAnEarlierOneWaits(t *testing.T) {
	p := newParcels(t, false)
	p.do(parcel("a", 300))
	p.answer(turnedAway)
	p.total = 200
	elsewhere := paymentIs("authorized")
	elsewhere.Captured = p.total
	p.webhook(elsewhere)

	p.do(Resend{Target{ID: p.order.ID}})
	p.answer(succeeded, p.run())
	assert.EqualValues(t, 500, p.payment().Captured)
	assert.Equal(t, 2, p.count(event.PaymentCaptured))
}

func TestCaptureThatIsRepeatedAfterARestoreCountsOnce(t *testing.T) {
	forBothKindsOfProvider(t, func(t *testing.T, p *parcels) {
		backup := p.order
		p.do(parcel("a", 300))
		made := p.run()
		p.order = backup
		p.webhook(made)

		p.do(parcel("a", 300))
		p.answer(succeeded, made)
		assert.Equal(t, [2]int64{300, 700}, [2]int64{p.payment().Captured, p.payment().Capturable})
		require.Len(t, p.order.Attempt.Captures, 1)
		assert.Equal(t, Succeeded, p.order.Attempt.capture("a").Status)
	})
}

func TestOwnCaptureBesideOneOfTheSameAmountInTheDashboardCountsToo(t *testing.T) {
	p := newParcels(t, false)
	p.total = 300
	elsewhere := paymentIs("authorized")
	elsewhere.Captured = p.total
	p.webhook(elsewhere)
	p.do(parcel("a", 300))
	p.answer(succeeded, p.run())
	assert.Len(t, p.order.Attempt.Captures, 2)
	assert.Equal(t, 2, p.count(event.PaymentCaptured))
}

func TestCaptureThatSucceedsAgainstAnOperatorsVerdictNeedsAttention(t *testing.T) {
	forBothKindsOfProvider(t, func(t *testing.T, p *parcels) {
		target := Target{ID: p.order.ID}
		p.do(parcel("a", 300))
		made := p.run()
		p.answer(lost)
		p.now = p.now.Add(time.Minute)
		p.resolve(target, operator.Failed)

		p.webhook(made)
		assert.Equal(t, Succeeded, p.order.Attempt.capture("a").Status)
		require.Equal(t, ReasonContradicted, p.payment().Attention, "the parcel may have been captured again meanwhile")
		p.resolve(target, operator.Accepted)
		assert.Empty(t, p.payment().Reasons)
	})
}

func TestCaptureThatIsFoundAgainAfterARestoreKeepsItsEventsID(t *testing.T) {
	original := newParcels(t, true)
	original.do(parcel("a", 300))
	made := original.run()
	original.answer(succeeded, made)

	restored := newParcels(t, true)
	restored.webhook(made)
	require.Equal(t, []string{event.PaymentAuthorized, event.PaymentCaptured}, restored.eventTypes())
	assert.Equal(t, original.events[1].ID, restored.events[1].ID)
}

func TestOperatorCannotGiveACaptureAnIDThatIsTaken(t *testing.T) {
	p := newParcels(t, true)
	p.do(parcel("a", 300))
	p.answer(succeeded, p.run())
	p.do(parcel("b", 300))
	p.answer(lost)
	p.now = p.now.Add(time.Minute)
	resolve := func(providerID string) error {
		return p.try(Resolve{Target: Target{ID: p.order.ID}, Resolution: operator.Resolution{As: operator.Succeeded, ProviderID: providerID}})
	}
	require.ErrorContains(t, resolve("id of a"), "own ID")
	require.ErrorContains(t, resolve(p.payment().ProviderID), "own ID")
	require.NoError(t, resolve("id of b"))
	assert.Equal(t, 2, p.count(event.PaymentCaptured))
	requireDistinctIDs(t, p.events)
}
