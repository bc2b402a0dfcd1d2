package simulation

import (
	"strconv"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
)

// parcels are the captures of a payment of 1000 that has several. Two have one amount, since Stripe
// reports only their sum, and together they are more than was authorized. The last is the final one.
var parcels = []int64{300, 300, 400, 500, 400}

// newSplitOrder is the payments scenario for an order that is paid in parts, shipped in parcels, or both.
func newSplitOrder(w *world, r rng) scenario {
	s := &payments{shop: shop{world: w, reconciles: w.plan.losesWrites || r.chance(0.3)}, lateChanges: r.chance(0.3), total: pick[int64](r, 0, 1300, 2000, 2000)}
	accounts := []*account{w.open("a", pick(r, "stripe", "paypal", "adyen"), true), w.open("b", pick(r, kinds...), true)}
	for n, amount := range []int64{1000, 1000, 1000, 300} {
		a := s.addAttempt(r, accounts[n%2], amount)
		a.request.OrderTotal = s.total
		a.request.MultipleCaptures = n%2 == 0 && (s.total == 0 || r.chance(0.7))
		// Most are paid at once, so that the run has time for what follows.
		if r.chance(0.6) {
			a.request.Instrument = a.account.subject.Pays.Instrument
			a.request.Customer = a.account.subject.Pays.Customer
			a.request.Options = a.account.subject.Pays.Options
			a.request.Hosted = false
		}
	}
	return &splitOrder{payments: s}
}

type splitOrder struct {
	*payments
	started atomic.Bool
}

// step does two things, since such an order takes more steps to finish. Most begin with the first attempt.
func (s *splitOrder) step(r rng) {
	if !s.started.Swap(true) && r.chance(0.7) {
		s.pay(r, s.attempts[0])
	} else {
		s.payments.step(r)
	}
	time.Sleep(pick(r, 0, time.Second))
	s.payments.step(r)
}

// payTogether races attempts for what is left of the order's total.
func (s *payments) payTogether(r rng, _ *attempt) {
	s.race(r, func(client rng) { s.pay(client, pick(client, s.attempts...)) })
}

// shipParcels races captures for what is left of an authorization.
func (s *payments) shipParcels(r rng, a *attempt) {
	s.race(r, func(client rng) {
		n := client.IntN(len(parcels))
		capture := (*payment.Service).CapturePart
		if n == len(parcels)-1 {
			capture = (*payment.Service).Capture
		}
		id := "parcel " + strconv.Itoa(n)
		s.command(client, a, "capture "+id, 0, func(p *payment.Service) (payment.Payment, error) {
			return capture(p, background, a.id, id, usd(parcels[n]))
		})
	})
}

func (s *payments) expire(r rng, a *attempt) {
	s.mu.Lock()
	id := a.shown.ProviderID
	s.mu.Unlock()
	a.account.apply(r, "authorization expires", id, a.account.Simulator.(sim.Expirer).ExpireAuthorization(id))
}

// race has up to three clients act at about the same time.
func (w *world) race(r rng, act func(client rng)) {
	for range 1 + r.IntN(3) {
		client := w.rng("racer")
		w.users.Go(func() {
			time.Sleep(client.latency() + pick(client, 0, 0, time.Second))
			act(client)
		})
	}
}
