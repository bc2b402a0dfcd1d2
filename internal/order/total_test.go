package order

import (
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/event"
	"github.com/idem/idem/provider"
)

// splitOrder is an order with a total of 1000, and several attempts.
type splitOrder struct {
	*fixture
	attempts map[string]*Attempt
}

func newSplitOrder(t require.TestingT) *splitOrder {
	return &splitOrder{newFixture(t, stripeLike), map[string]*Attempt{}}
}

// at turns to another attempt of the order.
func (s *splitOrder) at(name string) *splitOrder {
	s.attempts[s.order.ID.Attempt] = s.order.Attempt
	s.order = Order{ID: ID{"shop", "1042", name}, Record: s.order.Record, Attempt: s.attempts[name]}
	return s
}

func part(amount int64) Pay {
	return Pay{Request{Provider: "bank", Terms: provider.Terms{Money: usd(amount)}, OrderTotal: 1000}}
}

func (s *splitOrder) payPart(name string, amount int64, state provider.State) {
	s.at(name).do(part(amount))
	s.answer(succeeded, update(provider.OfPayment, state, "", amount))
}

func TestOrderIsPaidInPartsUpToItsTotal(t *testing.T) {
	s := newSplitOrder(t)
	s.payPart("deposit", 300, "succeeded")
	s.payPart("declined", 700, "failed")
	s.at("lost").do(part(500))
	s.answer(lost)
	require.ErrorIs(t, s.at("too much").try(part(201)), ErrOverCap, "an unknown attempt counts in full")
	s.payPart("rest", 200, "succeeded")
	require.NotContains(t, s.eventTypes(), event.OrderPaid)

	s.at("lost").webhook(update(provider.OfPayment, "succeeded", "", 500))
	assert.Equal(t, []string{event.PaymentSucceeded, event.OrderPaid}, s.eventTypes()[len(s.events)-2:])

	s.webhook(update(provider.OfRefund, "succeeded", "r", 500))
	s.at("deposit").webhook(update(provider.OfDispute, "succeeded", "d", 300))
	require.ErrorIs(t, s.at("more").try(part(1)), ErrOverCap, "refunds and disputes make no room")

	s.at("declined").webhook(update(provider.OfPayment, "succeeded", "", 700))
	assert.Equal(t, event.PaymentDuplicate, s.events[len(s.events)-1].Type)
	requireDistinctIDs(t, s.events)
}

func TestTotalChangesOnlyWhileNothingCounts(t *testing.T) {
	s := newSplitOrder(t)
	s.payPart("1", 300, "failed")
	larger := part(300)
	larger.OrderTotal = 2000
	s.at("2").do(larger)

	inEuros, none := larger, larger
	inEuros.Currency = "EUR"
	none.OrderTotal = 0
	for input, field := range map[*Pay]string{new(part(300)): "order_total", &none: "order_total", &inEuros: "currency"} {
		wrong, ok := errors.AsType[*provider.InputError](s.at("3").try(*input))
		require.True(t, ok)
		assert.Equal(t, field, wrong.Field)
	}
	assert.ErrorIs(t, newSplitOrder(t).try(part(1001)), ErrOverCap)
}

func TestFinalCaptureGivesBackTheRoomThatItDoesNotUse(t *testing.T) {
	s := newSplitOrder(t)
	hold := part(1000)
	hold.Manual = true
	s.do(hold)
	s.answer(succeeded, paymentIs("authorized"))
	s.do(StartCapture{ID: "C", Money: usd(600)})
	require.False(t, s.order.Record.IsOpen())
	s.answer(succeeded, update(provider.OfPayment, "succeeded", "", 600))
	require.ErrorIs(t, s.at("2").try(part(401)), ErrOverCap)
	s.payPart("2", 400, "succeeded")
	assert.Contains(t, s.eventTypes(), event.OrderPaid)
}

func TestOrderNeverPassesItsTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newSplitOrder(t)
		var mayHaveMoved, moved int64
		for i := range rapid.IntRange(1, 15).Draw(t, "attempts") {
			amount := 100 * rapid.Int64Range(1, 6).Draw(t, "amount")
			err := s.at(strconv.Itoa(i)).try(part(amount))
			require.Equal(t, mayHaveMoved+amount > 1000, errors.Is(err, ErrOverCap))
			if err != nil {
				continue
			}
			state := rapid.SampledFrom([]provider.State{"succeeded", "failed", "pending"}).Draw(t, "state")
			s.answer(succeeded, update(provider.OfPayment, state, "", amount))
			if state != "failed" {
				mayHaveMoved += amount
			}
			if state == "succeeded" {
				moved += amount
			}
		}
		require.NotContains(t, s.eventTypes(), event.PaymentDuplicate)
		require.Equal(t, moved == 1000, s.order.Record.PaidEmitted)
	})
}

func TestDeclinedCheckoutStaysOpenAndGivesWay(t *testing.T) {
	s := newSplitOrder(t)
	form := Pay{request(false)}
	form.RetryOnDecline = true
	s.do(form)
	decline := paymentIs("failed")
	decline.Action, decline.Failure = &provider.Action{Type: "client"}, &provider.Failure{Code: "incorrect_cvc"}
	s.answer(declined, decline)
	require.Equal(t, RequiresAction, s.payment().Status)
	require.Equal(t, "incorrect_cvc", s.payment().Failure.Code)

	s.webhook(paymentIs("pending"))
	require.False(t, s.order.Attempt.WantsCancel(), "the buyer's second try is being processed")
	_, mustCancel := errors.AsType[*MustCancelError](s.at("2").try(Pay{request(false)}))
	require.False(t, mustCancel)

	s.at("1").webhook(decline)
	err := s.at("2").try(Pay{request(false)})
	require.ErrorIs(t, err, ErrOrderHeld)
	require.Equal(t, &MustCancelError{[]ID{{"shop", "1042", "1"}}}, err)
	s.at("1").do(Cancel{OnlyIfDeclined: true})
	s.answer(succeeded, paymentIs("canceled"))
	assert.True(t, s.orderIsFree())
}

func TestLateSuccessIsADuplicateOfAnAttemptThatHasShippedAndStillHoldsTheOrder(t *testing.T) {
	for name, ship := range map[string]func(*splitOrder){
		"its capture has failed, and may be repaired": func(s *splitOrder) {
			s.do(Pay{request(true)})
			s.answer(succeeded, paymentIs("authorized"))
			s.webhook(at(update(provider.OfCapture, "succeeded", "c", 1000), 1))
			failure := at(update(provider.OfCapture, "reversed", "c", 1000), 2)
			failure.Provisional = true
			s.webhook(failure)
		},
		"it has captured one parcel": func(s *splitOrder) {
			s.rules.Account.MultipleCaptures = provider.MultipleCapturesAlways
			pay := Pay{request(true)}
			pay.MultipleCaptures = true
			s.do(pay)
			firstParcel := paymentIs("authorized")
			firstParcel.Captured = 300
			s.answer(succeeded, firstParcel)
		},
	} {
		s := newSplitOrder(t)
		s.pay("failed")
		ship(s.at("2"))
		s.at("1").webhook(paymentIs("succeeded"))
		assert.Equal(t, event.PaymentDuplicate, s.events[len(s.events)-1].Type, name)
	}
}

func TestMoneyInAnotherCurrencyDoesNotPayAnOrder(t *testing.T) {
	f := newFixture(t, adyenLike)
	f.do(part(1000))
	inYen := paymentIs("authorized")
	inYen.Money.Currency = "JPY"
	f.answer(succeeded, inYen)
	assert.Equal(t, []string{event.PaymentMismatched}, f.eventTypes())
	assert.False(t, f.order.Record.IsOpen())
}
