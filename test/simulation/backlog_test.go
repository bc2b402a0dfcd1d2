package simulation

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// backlog is the scenario of many events about one payment, idem's or another's, which wait behind
// a slow handler. Instances are then killed while they drain.
type backlog struct {
	shop
	length  int
	started atomic.Bool
	// draining is closed once all the events are queued.
	draining chan struct{}
}

func newBacklog(w *world, r rng) scenario {
	w.plan = faultPlan{process: pick(r, 0.05, 0.15), onlyKills: true}
	w.open("a", "stripe", true)
	s := &backlog{shop: shop{world: w}, length: pick(r, 10, 10, 10, 10, 10, 10, 10, 40), draining: make(chan struct{})}
	s.onEvent = func(context.Context, *checker.Event) error {
		<-s.draining
		return nil
	}
	return s
}

func (s *backlog) step(r rng) {
	if s.started.Swap(true) {
		return
	}
	s.faultsOn.Store(false)
	a := s.accounts[0]
	if r.chance(0.5) {
		a.chargeExternally(a.subject.Pays)
	} else {
		request := payment.Request{Provider: a.name, Terms: a.subject.Pays}
		request.Money = usd(1000)
		must(s.completeInstance().payments.Pay(background, adaptertest.Attempt("1"), request))
	}
	for range s.length {
		time.Sleep(time.Second)
		s.refundInDashboard(r, a, 0)
	}
	time.Sleep(pick(r, 10*time.Second, 3*time.Minute))

	s.log("the backlog begins to drain")
	s.record(func(h *checker.History) { h.DrainStart = time.Now() })
	s.faultsOn.Store(true)
	close(s.draining)
	time.Sleep(10 * time.Minute)
}
