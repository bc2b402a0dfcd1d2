package demo

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

// callTimeout is how long either shop waits for a provider.
const callTimeout = time.Second

// The accounts of each shop.
const (
	onStripe = "stripe"
	onSquare = "square"
)

// till is all that differs between the two back offices. Its calls return what the shop learnt.
type till interface {
	pay(ctx context.Context, order, account string) (string, error)
	refund(ctx context.Context, order, refundCase string, cents int64) (string, error)
	// settled waits for the shop's background work, and returns what it then believes of an order.
	settled(ctx context.Context, order string) (belief, error)
	// Handler takes Stripe's webhooks.
	http.Handler
}

type belief struct{ status, account string }

// office is a shop's till and warehouse, and its two providers, which talk over loopback sockets.
type office struct {
	till
	stripe *stripesim.Stripe
	square *squaresim.Square
	client *http.Client

	stripeURL, squareURL, webhookURL string
	stops                            []func()

	mu      sync.Mutex
	parcels map[string]int
}

func openOffice(newTill func(*office) (till, error)) (*office, error) {
	o := &office{stripe: stripesim.New(), square: squaresim.New(), client: newClient(), parcels: map[string]int{}}
	o.client.Timeout = callTimeout
	err := errors.Join(o.serve(o.stripe, &o.stripeURL), o.serve(o.square, &o.squareURL))
	if err == nil {
		o.till, err = newTill(o)
	}
	if err == nil {
		err = o.serve(o.till, &o.webhookURL)
	}
	if err != nil {
		o.close()
		return nil, err
	}
	return o, nil
}

func (o *office) serve(handler http.Handler, at *string) error {
	url, stop, err := listen(handler)
	if err == nil {
		*at, o.stops = url, append(o.stops, stop)
	}
	return err
}

func (o *office) close() {
	for _, stop := range slices.Backward(o.stops) {
		stop()
	}
}

func (o *office) ship(order string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.parcels[order]++
}

func (o *office) shipped(order string) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.parcels[order]
}

// deliver sends a webhook to the shop.
func (o *office) deliver(request *http.Request) error {
	response, err := o.client.Transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("a webhook got status %d", response.StatusCode)
	}
	return nil
}

// await polls until done, or its error, or the end of ctx.
func await(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}
