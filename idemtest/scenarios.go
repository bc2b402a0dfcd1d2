package idemtest

import (
	"context"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/scenario"
)

// scenarios returns those that need the application's store or its events, which "idem check" cannot reach.
func (f *fixture) scenarios() []*scenario.Scenario {
	takeover := &scenario.Scenario{Name: "a takeover after a crash", Run: f.takeover}
	if f.app.Fulfilled == nil {
		return []*scenario.Scenario{takeover}
	}
	takeover.Run = f.fulfillingOnce(eventTooEarly, f.takeover)
	scenarios := []*scenario.Scenario{
		{Name: "a first event", Essential: true, Run: f.firstEvent},
		takeover,
		{Name: "a crash in the event handler", Run: f.fulfillingOnce(eventRepeated, f.crashInEventHandler)},
	}
	if f.app.WebhookURL != "" {
		scenarios = append(scenarios,
			&scenario.Scenario{Name: "a webhook before the provider's reply", Run: f.fulfillingOnce(eventTooEarly, earlyWebhook)},
			&scenario.Scenario{Name: "webhooks that come twice", Run: f.fulfillingOnce(webhookRepeated, repeatedWebhooks)},
		)
	}
	return scenarios
}

func (f *fixture) takeover(ctx context.Context, s *scenario.Session) error {
	request := scenario.NewRequest()
	f.store.crashAt(completesRequest)
	crashed, err := s.Observe(ctx, request)
	f.store.crashAt(nil)
	if err != nil {
		return err
	}
	time.Sleep(f.app.Pause)
	// A provider's search finds the first run's payment only after a while.
	f.provider.State().Clock.Advance(time.Minute)
	retry, err := s.Observe(ctx, request)
	if err != nil {
		return err
	}
	if err := s.CompareRuns(crashed, retry); err != nil {
		return err
	}
	switch {
	case strings.Contains(retry.Body, string(idem.ErrWindowPassed)):
		return scenario.Fail(pauseTooLong, "the second run came after the provider's window")
	case strings.Contains(retry.Body, string(idem.ErrUnknown)):
		return scenario.Fail(notResumable, "the route is not resumable, so there was no second run to check")
	case retry.Status != s.Baseline.Status:
		return scenario.Fail(rerunFails, "the second run answered %v, where a first run answers %d", retry.Response, s.Baseline.Status)
	}
	return nil
}

func sendOne(ctx context.Context, s *scenario.Session) error {
	_, err := s.Observe(ctx, scenario.NewRequest())
	return err
}

func (f *fixture) firstEvent(ctx context.Context, s *scenario.Session) (err error) {
	f.fulfilledPerRequest, err = f.fulfilledBy(ctx, s, sendOne)
	if err == nil && f.fulfilledPerRequest <= 0 {
		return scenario.Fail(eventsNotHandled, "a request that succeeded added nothing to App.Fulfilled")
	}
	return err
}

func (f *fixture) crashInEventHandler(ctx context.Context, s *scenario.Session) error {
	f.store.crashAt(completesEvent)
	defer f.store.crashAt(nil)
	seen, err := s.Observe(ctx, scenario.NewRequest())
	if err == nil && len(seen.Movements) > len(s.Baseline.Movements) {
		return scenario.Fail(scenario.ChangingKey, "the event's second try moved money again")
	}
	return err
}

func earlyWebhook(ctx context.Context, s *scenario.Session) error {
	fault := sim.Fault{Kind: sim.EarlyWebhook, Operation: s.MainOperation()}
	return s.Simulator.With(ctx, fault, func() error { return sendOne(ctx, s) })
}

func repeatedWebhooks(ctx context.Context, s *scenario.Session) error {
	fault := sim.Fault{Kind: sim.RepeatWebhook, Times: 100}
	return s.Simulator.With(ctx, fault, func() error { return sendOne(ctx, s) })
}

type step = func(context.Context, *scenario.Session) error

// fulfillingOnce also checks that a scenario's one request is fulfilled as an undisturbed one is.
func (f *fixture) fulfillingOnce(cause scenario.Cause, run step) step {
	return func(ctx context.Context, s *scenario.Session) error {
		fulfilled, err := f.fulfilledBy(ctx, s, run)
		if err == nil && fulfilled != f.fulfilledPerRequest {
			return scenario.Fail(cause, "one request added %d to App.Fulfilled instead of %d", fulfilled, f.fulfilledPerRequest)
		}
		return err
	}
}

// fulfilledBy returns what a step and its events add to App.Fulfilled.
func (f *fixture) fulfilledBy(ctx context.Context, s *scenario.Session, run step) (int, error) {
	if err := f.awaitDone(ctx); err != nil {
		return 0, err
	}
	before := f.app.Fulfilled()
	if err := run(ctx, s); err != nil {
		return 0, err
	}
	err := f.awaitDone(ctx)
	return f.app.Fulfilled() - before, err
}
