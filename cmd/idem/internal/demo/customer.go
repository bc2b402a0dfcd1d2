package demo

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"sync"
)

const customerTries = 3

// customer is an app that pays for one order, with the same key on every try.
type customer struct {
	client  *http.Client
	shopURL string
	order   string

	mu    sync.Mutex
	tries []reply
}

// pay tries until it has a receipt, or gives up.
func (c *customer) pay(ctx context.Context) {
	for range customerTries {
		if c.try(ctx).paid() {
			return
		}
	}
}

func (c *customer) try(ctx context.Context) reply {
	c.mu.Lock()
	turn := len(c.tries)
	c.tries = append(c.tries, reply{})
	c.mu.Unlock()

	// To a customer, every error is a try with no reply.
	got, _ := post(ctx, c.client, c.shopURL+"/checkout", "order-"+c.order, url.Values{"order": {c.order}})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tries[turn] = got
	return got
}

// history returns the replies, in the order of their requests.
func (c *customer) history() []reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.tries)
}
