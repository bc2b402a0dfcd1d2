package simulation

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// checkouts is the scenario of a guarded handler that inserts an order in the shared transaction
// and pays it. The event handler ships from that order's row.
type checkouts struct {
	shop
	// resumable and newOrders are by the client's key. With newOrders, each run makes up its order's ID.
	resumable, newOrders map[string]bool
}

func newCheckouts(w *world, r rng) scenario {
	// The application's rows would be lost too, which no promise of idem's covers.
	w.plan.losesWrites = false
	w.open("a", pick(r, kinds...), true)
	s := &checkouts{shop: shop{world: w}, resumable: map[string]bool{}, newOrders: map[string]bool{}}
	s.onEvent = s.ship
	for _, key := range clientKeys {
		s.resumable[key] = r.chance(0.5)
		s.newOrders[key] = r.chance(0.6)
	}
	return s
}

func (s *checkouts) boot(in *instance) {
	s.shop.boot(in)
	if in.hasPayments() {
		in.serve(idem.Config{}, func(w http.ResponseWriter, r *http.Request) { w.WriteHeader(s.checkOut(in, r)) })
	}
}

func (s *checkouts) checkOut(in *instance, r *http.Request) (status int) {
	if !in.runs() {
		return http.StatusServiceUnavailable
	}
	request := requestOf(r)
	id, order := 0, request.Key
	s.record(func(h *checker.History) {
		id = len(h.Checkouts) + 1
		if s.newOrders[request.Key] {
			order = fmt.Sprint("order-", id)
		}
		h.Checkouts = append(h.Checkouts, checker.Checkout{Request: request, Span: since(time.Now()), Order: order})
	})
	defer func() {
		s.log("checkout", id, "of", order, "on", in.name, "answers", status)
		s.record(func(h *checker.History) { h.Checkouts[id-1].To = time.Now() })
	}()
	if err := insert(r.Context(), row{"orders", order, id}); err != nil {
		return http.StatusServiceUnavailable
	}

	a := s.accounts[0]
	terms := a.subject.Pays
	terms.Money = usd(1000)
	paid, err := in.payments.Pay(r.Context(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, payment.Request{Provider: a.name, Terms: terms})
	s.log("checkout", id, "of", order, "pays:", paid.Status, err)
	if err != nil {
		return http.StatusServiceUnavailable
	}
	own := s.rng("checkout", request.Key)
	time.Sleep(pick(own, 5*time.Millisecond, 5*time.Millisecond, time.Second, 40*time.Second))
	in.survives(own, s.plan.process, "at the handler's end")
	return pick(own, http.StatusCreated, http.StatusCreated, http.StatusCreated, http.StatusTooManyRequests, http.StatusServiceUnavailable)
}

// ship does nothing if the order's row is not there, and does not look for an earlier shipment.
func (s *checkouts) ship(ctx context.Context, e *checker.Event) error {
	if e.Type != "payment.succeeded" {
		return nil
	}
	if !slices.ContainsFunc(s.database.selectRows("orders"), func(r row) bool { return r.order == e.About.Order }) {
		s.count("events that found no order's row", e.About.Order)
		return nil
	}
	return insert(ctx, row{table: "shipments", order: e.About.Order})
}

func (s *checkouts) step(r rng) {
	request := checker.Request{Caller: "u1", Key: pick(r, clientKeys...)}
	for range 1 + r.IntN(3) {
		in := s.anyInstance(r, (*instance).hasRoutes)
		response := httptest.NewRecorder()
		in.routes[s.resumable[request.Key]].ServeHTTP(response, newPost(background, request, 1000))
		s.log(request, "gets", response.Code, "from", in.name)
		time.Sleep(pick(r, 0, time.Second, 35*time.Second))
	}
}

func (s *checkouts) finish() {
	s.shop.finish()
	for _, order := range s.database.selectRows("orders") {
		s.history.Checkouts[order.run-1].Committed = true
	}
	for _, shipment := range s.database.selectRows("shipments") {
		s.history.Shipments = append(s.history.Shipments, shipment.order)
	}
}
