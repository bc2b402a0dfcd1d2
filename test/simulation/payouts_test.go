package simulation

import (
	"slices"
	"strconv"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// payouts is the scenario of a job that pays sellers, and that runs again and on several instances at once.
type payouts struct {
	shop
	// sellers has the beneficiary of each case.
	sellers []string
}

func newPayouts(w *world, r rng) scenario {
	a := w.open("a", pick(r, "stripe", "paypal"), true)
	known := a.subject.Sellers
	choices := []string{known.First, known.First, known.First, known.Second, known.Missing}
	if a.kind == "paypal" {
		choices = append(choices, paypalsim.UnregisteredReceiver)
	}
	return &payouts{
		// PayPal's report leaves payouts out.
		shop:    shop{world: w, reconciles: w.plan.losesWrites || r.chance(0.3), reconcilesByAPI: a.kind == "paypal"},
		sellers: []string{pick(r, choices...), pick(r, choices...), pick(r, choices...)},
	}
}

func (s *payouts) step(r rng) {
	switch a := s.accounts[0]; {
	case r.chance(0.2):
		s.reverse(r, a)
	case s.reconciles && r.chance(0.1):
		s.reconcileEarly(r, a)
	default:
		n := r.IntN(len(s.sellers))
		s.race(r, func(client rng) { s.payOut(client, n) })
	}
}

// payOut gives every case one amount, so that only its reference tells it from the others.
func (s *payouts) payOut(r rng, n int) {
	id := payment.PayoutID{Merchant: "shop", Case: strconv.Itoa(n)}
	request := payment.PayoutRequest{Provider: s.accounts[0].name, Money: usd(s.mayChange(r, 800, 900)), Beneficiary: s.sellers[n]}
	s.retry(r, "pay out "+id.String(), request.Amount, func(p *payment.Service) (*checker.Record, error) {
		payout, err := p.Payout(background, id, request)
		return recordOf(payout), err
	})
}

func (s *payouts) paid() []sim.Movement {
	return slices.DeleteFunc(s.accounts[0].State().Ledger.Movements(), func(m sim.Movement) bool { return m.Kind != sim.Payout })
}

func (s *payouts) reverse(r rng, a *account) {
	if paid := s.paid(); len(paid) > 0 {
		m := pick(r, paid...)
		a.apply(r, "payout is reversed", m.Payment, a.Simulator.(sim.PayoutReverser).ReversePayout(m.Payment, pick(r, m.Amount, m.Amount/2)))
	}
}

// operate comes after the sellers who had no account have claimed their money.
func (s *payouts) operate() {
	if paypal, ok := s.accounts[0].Simulator.(*paypalsim.PayPal); ok {
		for _, m := range s.paid() {
			s.accounts[0].apply(s.rng("claim"), "payout is claimed", m.Payment, paypal.ClaimPayout(m.Payment))
		}
	}
	s.shop.operate()
}
