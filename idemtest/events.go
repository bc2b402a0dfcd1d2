package idemtest

import (
	"context"
	"slices"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/internal/scenario"
	"github.com/idem/idem/store"
)

// triesAfterRequest is how often an event may fail once its request has finished. One try may
// have begun before that.
const triesAfterRequest = 2

// awaitFirstTries waits until each event is done, or has failed at least once.
func (f *fixture) awaitFirstTries(ctx context.Context) error {
	_, err := f.awaitEvents(ctx, func(m *queue.Message) bool { return m.Failures > 0 || m.Waiting })
	return err
}

// awaitDone waits until each event is done.
func (f *fixture) awaitDone(ctx context.Context) error {
	failuresAtFirst := map[store.Key]int{}
	left, err := f.awaitEvents(ctx, func(m *queue.Message) bool {
		if _, seen := failuresAtFirst[m.Record.Key]; !seen {
			failuresAtFirst[m.Record.Key] = m.Failures
		}
		return m.Waiting || m.Failures >= failuresAtFirst[m.Record.Key]+triesAfterRequest
	})
	for _, m := range left {
		if m.Error != "" {
			return scenario.Fail(eventFails, "the handler keeps failing on %s: %q", m.Event.Type, m.Error)
		}
	}
	return err
}

// awaitEvents delivers webhooks until only stuck events are left, and returns those.
func (f *fixture) awaitEvents(ctx context.Context, isStuck func(*queue.Message) bool) (left []*queue.Message, err error) {
	quietRounds := 0
	quiet, err := f.subject.Await(ctx, func() (bool, error) {
		f.provider.Settle()
		if err := f.provider.State().DeliverWebhooks(ctx); err != nil {
			return false, scenario.Fail(webhookRefused, "%v", err)
		}
		if !f.hasWorkers.Load() {
			return true, nil
		}
		var err error
		left, err = f.queuedEvents(ctx)
		quietRounds++
		// An event that waits behind another is stuck only if that one is.
		if !all(left, isStuck) || len(left) > 0 && all(left, func(m *queue.Message) bool { return m.Waiting }) {
			quietRounds = 0
		}
		// One round can miss an event that a webhook or another event gives rise to meanwhile.
		return quietRounds > 2, err
	})
	if !quiet && err == nil {
		err = scenario.Fail(eventsNotHandled, "%d events were still waiting after %v", len(left), f.subject.Patience)
	}
	return left, err
}

func all(messages []*queue.Message, holds func(*queue.Message) bool) bool {
	return !slices.ContainsFunc(messages, func(m *queue.Message) bool { return !holds(m) })
}

// queuedEvents returns the unfinished events and webhooks of every service on the store.
func (f *fixture) queuedEvents(ctx context.Context) (queued []*queue.Message, err error) {
	kinds, err := f.store.Kinds(ctx)
	if err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		if kind == store.KindRequest {
			continue
		}
		for record, err := range store.All(ctx, f.store, store.Query{Kind: kind, Labels: store.Labels{Status: queue.StatusQueued}}) {
			if err != nil {
				return nil, err
			}
			m, err := queue.Decode(record)
			if err != nil {
				return nil, err
			}
			queued = append(queued, m)
		}
	}
	return queued, nil
}
