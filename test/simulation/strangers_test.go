package simulation

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
)

// strangers is the story of payments that are made without idem, whose webhooks the inbox hands on.
type strangers struct {
	shop
	till    provider.Adapter
	charges atomic.Int64
}

func newStrangers(w *world, r roll) story {
	a := w.open(r, "a", true)
	s := &strangers{shop: shop{world: w}}
	s.till, _ = a.connect(sim.Transport(a))
	return s
}

func (s *strangers) step(r roll) {
	a := s.accounts[0]
	if s.charges.Load() > 0 && r.chance(0.7) {
		if r.chance(0.5) {
			s.refundInDashboard(r)
		}
		return
	}
	reference := fmt.Sprintf("%032d", s.charges.Add(1))
	ctx := downstream.NewContext(context.Background(), &downstream.Run{Origin: reference})
	result := charge(ctx, s.till, pick(r, a.subject.Pays, a.subject.Pays, a.subject.Declines, a.subject.Pending), reference, 1000)
	s.log("a stranger's payment is", result.Outcome)
	a.sendWebhooks()
}

func (*strangers) tidy()   {}
func (*strangers) finish() {}
