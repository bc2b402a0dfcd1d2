package main

import (
	"context"
	"errors"
	"time"

	"github.com/idem/idem/event"
)

// handledEvents has a token for each event that a handler has had. A client takes one after each
// operation, so neither side can leave its events for later. It is nil in a case with no workers.
type handledEvents chan struct{}

func newHandledEvents() handledEvents { return make(handledEvents, 1<<16) }

func (h handledEvents) handle(context.Context, event.Event) error {
	signal(h)
	return nil
}

// after waits for an event, unless the operation that should cause it has failed.
func (h handledEvents) after(err error) error {
	if h == nil || err != nil {
		return err
	}
	select {
	case <-h:
		return nil
	case <-time.After(30 * time.Second):
		return errors.New("no event was handled within 30 seconds")
	}
}

// inBackground runs a side's workers until the fixture is closed.
func (s *fixture) inBackground(run func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		run(ctx)
	}()
	s.cleanup(func() {
		stop()
		<-done
	})
}
