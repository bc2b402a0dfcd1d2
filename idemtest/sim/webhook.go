package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Event is something that the provider tells the merchant by webhook.
type Event struct {
	Type string `json:"type"`
	// Payment is the provider's ID of the payment that it is about.
	Payment string `json:"payment"`
	// Sign makes one delivery to url. What the provider changes between
	// deliveries, such as a timestamp, changes between calls.
	Sign func(url string) (http.Header, []byte) `json:"-"`
}

// Request returns a new delivery of the event to url.
func (e Event) Request(ctx context.Context, url string) (*http.Request, error) {
	header, body := e.Sign(url)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err == nil {
		r.Header = header
	}
	return r, err
}

// outbox is guarded by Core.mu.
type outbox struct {
	url       string
	transport http.RoundTripper
	all       []Event
	// queue is still to be delivered; late waits for the next event to pass it.
	queue, late []Event
	wake        chan struct{}
}

const (
	webhookTimeout = 10 * time.Second
	webhookRetry   = time.Second
)

// Emit queues an event. It sends nothing, so a provider may call it under its lock.
func (c *Core) Emit(e Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	o := &c.outbox
	o.all = append(o.all, e)
	switch c.takeFault(webhookKinds, e.Type).Kind {
	case LoseWebhook:
		return
	case LateWebhook:
		o.late = append(o.late, e)
	case RepeatWebhook:
		o.queue = append(o.queue, e)
		fallthrough
	default:
		o.queue = append(append(o.queue, e), o.late...)
		o.late = nil
	}
	c.wakeOutbox()
}

func (c *Core) wakeOutbox() {
	select {
	case c.outbox.wake <- struct{}{}:
	default:
	}
}

// Events returns every event so far, in the order in which they happened, whether
// or not they were delivered.
func (c *Core) Events() []Event {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.outbox.all)
}

// SendWebhooksTo says where events go. A nil transport is [http.DefaultTransport].
func (c *Core) SendWebhooksTo(url string, transport http.RoundTripper) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.url = url
	c.outbox.transport = transport
	c.wakeOutbox()
}

// DeliverWebhooks sends the queued events in turn. One that does not get 200 stays
// in the queue. With no URL to send to, it does nothing.
func (c *Core) DeliverWebhooks(ctx context.Context) error {
	c.mu.Lock()
	o := c.outbox
	if o.url == "" {
		c.mu.Unlock()
		return nil
	}
	c.outbox.queue = nil
	c.mu.Unlock()

	client := &http.Client{Transport: o.transport, Timeout: webhookTimeout, CheckRedirect: refuseRedirect}
	var failed []Event
	var errs []error
	for _, e := range o.queue {
		if err := deliver(ctx, client, e, o.url); err != nil {
			failed = append(failed, e)
			errs = append(errs, fmt.Errorf("sim: webhook %s: %w", e.Type, err))
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.queue = append(failed, c.outbox.queue...)
	return errors.Join(errs...)
}

func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func deliver(ctx context.Context, client *http.Client, e Event, url string) error {
	request, err := e.Request(ctx, url)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("the answer was " + response.Status)
	}
	return nil
}

// RunWebhooks delivers events as they come, and failed ones again each second,
// until ctx ends. Each failure goes to report.
func (c *Core) RunWebhooks(ctx context.Context, report func(error)) {
	for {
		var retry <-chan time.Time
		if err := c.DeliverWebhooks(ctx); err != nil && ctx.Err() == nil {
			report(err)
			retry = time.After(webhookRetry)
		}
		select {
		case <-ctx.Done():
			return
		case <-c.outbox.wake:
		case <-retry:
		}
	}
}
