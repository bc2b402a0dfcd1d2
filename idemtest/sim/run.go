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
func (c *Core) run(ctx context.Context, v visit, operation func() Reply) Reply {
	if v.fault.Kind == Delay {
		return c.await(ctx, v, operation)
	}
	reply := operation()
	switch v.fault.Kind {
	case Hang:
		return c.await(ctx, v, func() Reply { return reply })
	case EarlyWebhook:
		_ = c.DeliverWebhooks(ctx) // what fails stays queued
	case SavedError:
		reply = c.dialect.Failure(v.fault.Status)
	default:
	}
	c.finish(v.call, reply)
	return reply
}

// await puts off the rest of a call, which outlives a client that gives up.
func (c *Core) await(ctx context.Context, v visit, rest func() Reply) Reply {
	done := make(chan Reply, 1)
	finish := sync.OnceFunc(func() {
		reply := rest()
		c.finish(v.call, reply)
		done <- reply
	})
	c.mu.Lock()
	v.hold.finish = finish
	released := v.hold.released
	c.mu.Unlock()

	if released {
		finish()
	} else if v.fault.For > 0 {
		time.AfterFunc(v.fault.For, finish)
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
		if held.released = true; held.finish != nil {
			waiting = append(waiting, held.finish)
		}
	}
	c.held = nil
	c.outbox.queue, c.outbox.late = append(c.outbox.queue, c.outbox.late...), nil
	c.wakeOutbox()
	c.mu.Unlock()
	for _, finish := range waiting {
		finish()
	}
}
