package sim

import (
	"context"
	"sync"
	"time"
)

// hold is a call that a [Hang] or a [Delay] keeps waiting.
type hold struct {
	released bool
	// finish is nil until the call has reached the point where it waits.
	finish func()
}

// run performs a call's operation under its fault, and saves the reply.
func (c *Core) run(ctx context.Context, a arrival, operation func() Reply) Reply {
	if a.fault.Kind == Delay {
		return c.await(ctx, a, operation)
	}
	reply := operation()
	switch a.fault.Kind {
	case Hang:
		return c.await(ctx, a, func() Reply { return reply })
	case EarlyWebhook:
		_ = c.DeliverWebhooks(ctx) // what fails stays queued
	case SavedError:
		reply = c.dialect.Failure(a.fault.Status)
	default:
	}
	c.finish(a.call, reply)
	return reply
}

// await puts off the rest of a call, which outlives a client that gives up.
func (c *Core) await(ctx context.Context, a arrival, rest func() Reply) Reply {
	done := make(chan Reply, 1)
	finish := sync.OnceFunc(func() {
		reply := rest()
		c.finish(a.call, reply)
		done <- reply
	})
	c.mu.Lock()
	a.hold.finish = finish
	released := a.hold.released
	c.mu.Unlock()

	if released {
		finish()
	} else if a.fault.For > 0 {
		time.AfterFunc(a.fault.For, finish)
	}
	select {
	case reply := <-done:
		return reply
	case <-ctx.Done():
		panic(errDropConnection)
	}
}

// Resume lets go every call in [Core.Calls] that a [Hang] or a [Delay] holds.
// Those that were already waiting have finished when it returns. It also makes the
// late reversals, and queues the late webhooks.
func (c *Core) Resume() {
	c.mu.Lock()
	var waiting []func()
	for _, held := range c.held {
		held.released = true
		if held.finish != nil {
			waiting = append(waiting, held.finish)
		}
	}
	c.held = nil
	c.outbox.queue = append(c.outbox.queue, c.outbox.late...)
	c.outbox.late = nil
	c.wakeOutbox()
	c.mu.Unlock()
	for _, finish := range waiting {
		finish()
	}
}
