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

// checkoutFixture is a customer, a shop and a Stripe, which talk over loopback sockets.
type checkoutFixture struct {
	stripe   *stripesim.Stripe
	shop     *shop
	customer *customer
	// dropReply makes the network lose the shop's next reply.
	dropReply atomic.Bool
	// err says that the scenario could not be run as written.
	err error
}

func runCheckout(ctx context.Context, scenario checkoutScenario, setup setup, order string) (outcome, error) {
	client := newClient()
	f := &checkoutFixture{stripe: stripesim.New()}

	stripeURL, stopStripe, err := listen(f.stripe)
	if err != nil {
		return outcome{}, err
	}
	defer stopStripe()
	f.shop = &shop{client: client, stripeURL: stripeURL, stripeKey: setup.stripeKey}

	shopURL, stopShop, err := listen(f.network(setup.protect(f.shop)))
	if err != nil {
		return outcome{}, err
	}
	defer stopShop()
	f.customer = &customer{client: client, shopURL: shopURL, order: order}

	scenario.run(ctx, f)
	return outcome{f.customer.history(), f.stripe.Ledger.Charges()}, errors.Join(f.err, context.Cause(ctx))
}

// network stands between the customer and the shop.
func (f *checkoutFixture) network(shop http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.dropReply.Swap(false) {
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
