package demo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	"github.com/idem/idem/idemtest/sim/stripesim"
)

// stage is a customer, a shop and a Stripe, which talk over loopback sockets.
type stage struct {
	stripe   *stripesim.Stripe
	shop     *shop
	customer *customer
	// dropReply makes the network lose the shop's next reply.
	dropReply atomic.Bool
	// err says that the scene could not be played as written.
	err error
}

func perform(ctx context.Context, scene scene, setup setup, order string) (outcome, error) {
	client := newClient()
	s := &stage{stripe: stripesim.New()}

	stripeURL, stopStripe, err := listen(s.stripe)
	if err != nil {
		return outcome{}, err
	}
	defer stopStripe()
	s.shop = &shop{client: client, stripeURL: stripeURL, stripeKey: setup.stripeKey}

	shopURL, stopShop, err := listen(s.network(setup.protect(s.shop)))
	if err != nil {
		return outcome{}, err
	}
	defer stopShop()
	s.customer = &customer{client: client, shopURL: shopURL, order: order}

	scene.play(ctx, s)
	return outcome{s.customer.history(), s.stripe.Ledger.Charges()}, errors.Join(s.err, context.Cause(ctx))
}

// network stands between the customer and the shop.
func (s *stage) network(shop http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.dropReply.Swap(false) {
			shop.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		shop.ServeHTTP(w, r)
	})
}

func listen(handler http.Handler) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, fmt.Errorf("the demo needs a loopback port: %w", err)
	}
	server := &http.Server{Handler: handler}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // it ends with Close
	return "http://" + listener.Addr().String(), func() { _ = server.Close(); serving.Wait() }, nil
}
