package payment

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
)

func (s *Service) newEventQueue(destinations []queue.Destination, deriver *downstream.Deriver) *queue.Queue {
	if s.config.NoKeys {
		deriver = nil
	}
	return queue.New(queue.Config{
		DB: s.db, Kind: s.kinds.event, Prefix: s.config.Prefix, Name: "payment", Destinations: destinations, Deriver: deriver,
		Retention: s.config.EventRetention, Logger: s.config.Logger, Observer: s.config.Observer,
		Upgrade: func(m *queue.Message) {
			if about, err := subjectOf(m); err == nil {
				m.Merchant = about.Merchant
			}
		},
	})
}

// SetDestinations replaces [Config.Destinations] while the service runs. If it returns an error, nothing
// has changed. The store remembers a destination that is left out, so its events wait.
func (s *Service) SetDestinations(ctx context.Context, destinations []event.Destination) error {
	own, err := queue.NewDestinations(s.config.Handler, destinations, s.deliver)
	if err != nil {
		return fmt.Errorf("payment: %w", err)
	}
	s.events.SetDestinations(ctx, own)
	return nil
}

// Announce queues an [event.AttentionOpened] for the destinations whose Types name it, once for each
// ID. It is a handler for admin.Service.Watch.
func (s *Service) Announce(ctx context.Context, e event.Event) error {
	if e.Type != event.AttentionOpened || e.ID == "" {
		return fmt.Errorf("payment: Announce takes only an event of the type %s, with an ID", event.AttentionOpened)
	}
	origin := downstream.Origin(s.config.KeySecret, "event", s.config.Prefix, e.ID)
	_, err := s.events.Put(ctx, &queue.Message{ID: provider.Digest(e.ID), Event: e, Origin: origin})
	return err
}

// messagesFor returns the messages that queue a decision's events. An order's events share an
// ordering key, so they come in turn.
func (s *Service) messagesFor(state *snapshot, events []order.Event) ([]*queue.Message, error) {
	messages := make([]*queue.Message, len(events))
	account, _ := state.Provider()
	for i, e := range events {
		out := event.Event{ID: s.eventID(e.ID), Type: e.Type, Timestamp: state.clock.Now, Account: account}
		var err error
		if out.Data, out.State, err = encodeEvent(&state.Order, &e); err != nil {
			return nil, err
		}
		messages[i] = &queue.Message{
			Event: out, OrderingKey: state.key.ID, Sequence: e.Position, Merchant: state.ID.Merchant, Delay: state.heldFor(),
			// A later event reads its order, since the one before it may have shown a newer status.
			Fresh:  e.Position == 1 && len(state.Record.Holds) == 0,
			Origin: downstream.Origin(s.config.KeySecret, "event", s.config.Prefix, state.providerKind(), account, e.ID),
		}
	}
	return messages, nil
}

func (state *snapshot) providerKind() string {
	if state.Payout != nil {
		return state.Payout.Kind
	}
	return state.Attempt.Kind
}

// eventID returns the ID under which the application gets an event.
func (s *Service) eventID(hash string) string { return string(s.kinds.event) + ":" + hash }

// heldFor returns how long the order's events must still wait for a guarded request.
func (state *snapshot) heldFor() time.Duration {
	return max(state.Record.HeldUntil().Sub(state.clock.Now), 0)
}

// deliver gives an event to a destination's handler, with its record's status as of now.
func (s *Service) deliver(ctx context.Context, to *event.Destination, m *queue.Message) error {
	if to.Format == event.Provider {
		return fmt.Errorf("%w: its destination now takes only a provider's webhooks", queue.ErrForOperator)
	}
	if m.Fresh || m.Event.Type == event.AttentionOpened {
		return to.Handler(ctx, m.Event)
	}
	then, err := subjectOf(m)
	if err != nil {
		return err
	}
	e := m.Event
	target := then.Target()
	if e.Type == event.OrderPaid {
		target.Refund = ""
	}
	state, err := s.load(ctx, target)
	if err != nil {
		return err
	}
	state, err = s.endLapsedHolds(ctx, target, state)
	if err != nil {
		return err
	}
	if wait := state.heldFor(); wait > 0 {
		return queue.Postpone(wait)
	}
	// A refund's record is gone once another has taken its place.
	isSuperseded := target.Refund != "" && state.Refund(target.Refund) == nil
	if e.Type != event.OrderPaid && !isSuperseded {
		current, err := state.Unfinished(target)
		if err != nil {
			return err
		}
		if current.Metadata().AwaitsEventWithRows() {
			if err := s.noteEventFindsRows(ctx, target, m); err != nil {
				return err
			}
		}
		e.State = string(current.Summary().Status)
		e.Stale = current.Summary().IsStale(e.Type, then.Status)
	}
	return to.Handler(ctx, e)
}

// subjectOf reads the record that an event is about, as it was then.
func subjectOf(m *queue.Message) (*order.Summary, error) {
	summary := new(order.Summary)
	return summary, json.Unmarshal(m.Event.Data, summary, queue.Lenient)
}
