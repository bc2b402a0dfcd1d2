package order

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

func TestRefundsNeverPassWhatWasCaptured(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
		// mayHaveMoved is what the provider has refunded, or may have.
		var mayHaveMoved int64
		for i := range rapid.IntRange(1, 20).Draw(t, "refunds") {
			name, amount := strconv.Itoa(i), rapid.Int64Range(1, 500).Draw(t, "amount")
			err := f.try(StartRefund{Case: name, Money: usd(amount)})
			require.Equal(t, mayHaveMoved+amount > 1000, errors.Is(err, ErrOverCap))
			if err != nil {
				continue
			}
			result := rapid.SampledFrom([]provider.Result{succeeded, declined, lost, turnedAway}).Draw(t, "result")
			if result.Outcome == provider.Succeeded {
				f.answer(result, update(provider.OfRefund, provider.StateSucceeded, name, amount))
			} else {
				f.answer(result)
			}
			if result.Outcome != provider.Declined {
				mayHaveMoved += amount
			}
			require.Equal(t, 1000-mayHaveMoved, f.payment().Refundable)
		}
	})
}

func TestCallThatDidNotRunIsNoVerdict(t *testing.T) {
	for kind, input := range map[provider.OperationKind]Input{
		provider.Refund: StartRefund{Case: "R", Money: usd(100)}, provider.Capture: StartCapture{ID: "C", Money: usd(100)}, provider.Cancel: Cancel{},
	} {
		t.Run(string(kind), func(t *testing.T) {
			f := newFixture(t, stripeLike)
			target := Target{ID: f.order.ID}
			if kind == provider.Refund {
				target = f.pay(provider.StateSucceeded).refundTarget("R")
			} else {
				f.pay(provider.StateAuthorized)
			}
			f.do(input)
			origin := f.sent.Origin
			var call Call
			for f.now.Sub(start) < 70*time.Minute {
				require.False(t, f.sent.IsResend(), "a refusal of this try must still be able to settle it")
				require.Equal(t, origin, f.sent.Origin)
				f.answer(turnedAway)
				f.do(EndRound{Target: target})
				call, _ = f.order.Unfinished(target)
				require.Equal(t, operation.Queued, call.Phase)
				require.Equal(t, f.now.Sub(start) >= time.Hour, call.Summary().Attention == ReasonNotSent, f.now)
				require.WithinRange(t, call.Metadata().Due, f.now.Add(time.Second), f.now.Add(time.Minute))
				f.now = call.Metadata().Due
				f.do(Resend{target})
			}
			f.answer(turnedAway)
			f.resolve(target, operator.Failed)
			call, _ = f.order.Unfinished(target)
			assert.Equal(t, operation.Closed, call.Phase)
			assert.Empty(t, call.Summary().Reasons)
			assert.Equal(t, f.payment().Captured, f.payment().Refundable)
		})
	}
}

func TestRefusalAfterALostReplyLeavesARefundUnknown(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.do(StartRefund{Case: "R", Money: usd(100)})
	f.answer(lost)
	f.do(Resend{f.refundTarget("R")})
	require.True(t, f.sent.IsResend())
	f.answer(provider.Result{Outcome: provider.Unknown, Open: true, Status: 429})
	assert.Equal(t, Unknown, f.refund("R").Status)
}

func TestChargeThatDidNotRunFailsAsRetryable(t *testing.T) {
	f := newFixture(t, stripeLike)
	f.do(Pay{request(false)})
	f.answer(turnedAway)
	assert.Equal(t, Failed, f.payment().Status)
	assert.True(t, f.payment().Failure.Retryable)
}

func TestRefundThatWasRecordedAsExternalCountsOnce(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.webhook(update(provider.OfRefund, provider.StateSucceeded, "r", 400))
	f.do(StartRefund{Case: "R", Money: usd(400)})
	f.answer(succeeded, update(provider.OfRefund, provider.StatePending, "r", 400))
	assert.Equal(t, Succeeded, f.refund("R").Status)
	assert.Equal(t, [2]int64{400, 600}, [2]int64{f.payment().Refunded, f.payment().Refundable})

	f.webhook(update(provider.OfRefund, provider.StateFailed, "r", 400))
	assert.Equal(t, [2]int64{0, 1000}, [2]int64{f.payment().Refunded, f.payment().Refundable})
}

// After a restore, a refund may be sent again when its provider has forgotten the key.
func TestRefundThatIsMadeTwiceCountsItsOwnAmountTwice(t *testing.T) {
	f := newFixture(t, stripeLike).pay(provider.StateSucceeded)
	f.do(StartRefund{Case: "R", Money: usd(400)})
	sent := f.sent
	first := update(provider.OfRefund, provider.StateSucceeded, "first", 400)
	first.Reference = sent.Reference
	f.webhook(first)

	f.sent = sent
	f.answer(succeeded, update(provider.OfRefund, provider.StatePending, "second", 0))
	f.webhook(update(provider.OfRefund, provider.StateSucceeded, "second", 400))
	assert.Equal(t, [2]int64{800, 200}, [2]int64{f.payment().Refunded, f.payment().Refundable})
}

func TestRefundsTakeTurns(t *testing.T) {
	description := stripeLike
	description.RefundTurns = provider.UntilSettled
	f := newFixture(t, description).pay(provider.StateSucceeded)
	f.do(StartRefund{Case: "a", Money: usd(100)})
	first := f.sent
	f.do(StartRefund{Case: "b", Money: usd(900)})
	require.Nil(t, f.sent)
	require.Zero(t, f.order.Refunds[1].Due)

	f.sent = first
	f.answer(succeeded, update(provider.OfRefund, provider.StateSucceeded, "ra", 100))
	require.Equal(t, f.now, f.order.Refunds[1].Due)
	f.do(disputeAt(opened, 0))
	f.do(Resend{f.refundTarget("b")})
	assert.Nil(t, f.sent)
	assert.Equal(t, "over_cap", f.refund("b").Failure.Code)
}

func TestReplyRestoresWhatTheStoreHasLost(t *testing.T) {
	for name, row := range map[string]struct {
		state provider.State
		input Input
		reply provider.News
		check func(*PaymentSummary) bool
	}{
		"charge":  {"", Pay{request(false)}, paymentIs("succeeded"), func(p *PaymentSummary) bool { return p.Captured == 1000 }},
		"capture": {"authorized", StartCapture{ID: "C", Money: usd(1000)}, paymentIs("succeeded"), func(p *PaymentSummary) bool { return p.Captured == 1000 }},
		"cancel":  {"authorized", Cancel{}, paymentIs("canceled"), func(p *PaymentSummary) bool { return p.Status == Canceled }},
		"refund": {
			"succeeded", StartRefund{Case: "R", Money: usd(300)}, update(provider.OfRefund, "succeeded", "r", 300),
			func(p *PaymentSummary) bool { return p.Refunded == 300 && p.Refundable == 700 },
		},
	} {
		for _, losesAll := range []bool{false, true} {
			f := newFixture(t, stripeLike)
			empty := f.order
			if row.state != "" {
				f.pay(row.state)
			}
			before := f.order
			f.do(row.input)
			f.order = before
			if losesAll {
				f.order = empty
			}
			f.answer(succeeded, row.reply)
			assert.True(t, row.check(f.payment()), "%s: %+v", name, f.payment())
			assert.Equal(t, name == "cancel", f.orderIsFree(), name)
		}
	}
}
