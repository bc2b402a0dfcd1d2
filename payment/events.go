package payment

import (
	"context"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// notice is an event to write, about a payment or else a refund.
type notice struct {
	eventType string
	payment   *Payment
	refund    *Refund
}

func noticesOf(prefix string, names []string, payment *Payment, refund *Refund) (notices []notice) {
	for _, name := range names {
		notices = append(notices, notice{prefix + name, payment, refund})
	}
	return notices
}

// queueEvent adds an event to the commit. An order's events share a lane, so they come in turn.
func (c *change) queueEvent(n notice) (err error) {
	a := c.attempt
	c.head.Events++
	place := queue.RecordID(c.key.ID, c.head.Events)
	e := event.Event{Type: n.eventType, Timestamp: c.now, Account: a.View.Provider}
	if n.payment != nil {
		e.State = string(n.payment.Status)
		e.Data, err = json.Marshal(n.payment, queue.Lenient)
	} else {
		e.State = string(n.refund.Status)
		e.Data, err = json.Marshal(n.refund, queue.Lenient)
	}
	if err != nil {
		return err
	}
	origin := downstream.Origin(c.s.config.KeySecret, "event", c.s.config.Prefix, a.Kind, a.View.Provider, place)
	c.events = append(c.events, &queue.Message{Event: e, Origin: origin, OrderingKey: c.key.ID, Sequence: c.head.Events})
	return nil
}

func (s *Service) initEvents() {
	config := queue.Config{DB: s.db, Prefix: s.config.Prefix, Kind: s.kinds.event, Retention: s.config.EventRetention, Logger: s.config.Logger}
	config.Observer, config.Name = s.config.Observer, "payment"
	if s.config.Handler != nil {
		config.Destinations = queue.Default(s.handleEvent)
	}
	if !s.config.NoKeys {
		config.Deriver = s.deriver
	}
	s.events = queue.New(config)
}

func (s *Service) handleEvent(ctx context.Context, m *queue.Message) error {
	var then Common
	if err := json.Unmarshal(m.Event.Data, &then, queue.Lenient); err != nil {
		return err
	}
	now, err := s.Detail(ctx, then.ID)
	if err != nil {
		return err
	}
	e := m.Event
	e.State, e.Stale = string(now.Common().Status), now.Common().Status != then.Status
	return s.config.Handler(ctx, e)
}

// Events returns the queue of outgoing events, for idem's own operator tools.
func (s *Service) Events() *queue.Queue { return s.events }

// EventsOf returns the query of [Service.Events] that lists one order's.
func EventsOf(merchant, order string) store.Query {
	return store.Query{IDPrefix: ID{Merchant: merchant, Order: order}.orderPlace()}
}
