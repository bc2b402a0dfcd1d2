package demo

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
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

// integration is how a back end uses its providers, and is all that differs between the two shops. Its
// calls return what the shop was told.
type integration interface {
	pay(ctx context.Context, order, account string) (string, error)
	refund(ctx context.Context, order, refundCase string, cents int64) (string, error)
	// finalState waits for the shop's background work, and returns its record of an order.
	finalState(ctx context.Context, order string) (orderState, error)
	// Handler takes Stripe's webhooks.
	http.Handler
}

type orderState struct{ status, account string }

// backend is a shop's payment integration and warehouse, and its two providers, which talk over loopback sockets.
type backend struct {
	integration
	stripe *stripesim.Stripe
	square *squaresim.Square
	client *http.Client

	stripeURL, squareURL, webhookURL string
	stops                            []func()

	hasInvoicedOrder atomic.Bool

	mu      sync.Mutex
	parcels map[string]int
}

func openBackend(newIntegration func(*backend) (integration, error)) (*backend, error) {
	b := &backend{stripe: stripesim.New(), square: squaresim.New(), client: newClient(), parcels: map[string]int{}}
	b.client.Timeout = callTimeout
	err := errors.Join(b.serve(b.stripe, &b.stripeURL), b.serve(b.square, &b.squareURL))
	if err == nil {
		b.integration, err = newIntegration(b)
	}
	if err == nil {
		err = b.serve(b.integration, &b.webhookURL)
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *backend) serve(handler http.Handler, at *string) error {
	url, stop, err := listen(handler)
	if err == nil {
		*at = url
		b.stops = append(b.stops, stop)
	}
	return err
}

func (b *backend) close() {
	for _, stop := range slices.Backward(b.stops) {
		stop()
	}
}

func (b *backend) ship(order string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.parcels[order]++
}

func (b *backend) shipped(order string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.parcels[order]
}

// deliver sends a webhook to the shop.
func (b *backend) deliver(request *http.Request) error {
	response, err := b.client.Transport.RoundTrip(request)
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
