package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const (
	// confirmTries gives a lookup about a quarter of an hour to bear an event out.
	confirmTries = 9
	// keptChanges bounds a resource's record.
	keptChanges = 500
	// deliveryDays keeps a resource until its last event has had all its tries.
	deliveryDays = 7 * 24 * time.Hour
)

// route decides what a receipt does. It may run more than once.
func (in *Inbox) route(ctx context.Context, m *queue.Message) error {
	note, err := noteOf[receipt](m)
	if err != nil {
		return err
	}
	err = in.routeNoted(ctx, m, note)
	return cmp.Or(setNote(m, note), err)
}

func (in *Inbox) routeNoted(ctx context.Context, m *queue.Message, note *receipt) error {
	account, known := in.config.Accounts[m.Event.Account]
	if !known || account.Receiver.Kind() != note.Kind {
		return fmt.Errorf("there is no longer a %s account named %q", note.Kind, m.Event.Account)
	}
	reading, err := account.Receiver.Read(ctx, provider.Notice{Identity: note.Identity, Stable: note.Stable, Type: note.Type, Data: m.Event.Data})
	unconfirmed := errors.Is(err, provider.ErrUnconfirmed)
	if unconfirmed && m.Failures+1 >= confirmTries {
		note.Quarantine = cmp.Or(note.Quarantine, "The provider's API does not confirm it.")
	}
	switch {
	case note.Quarantine != "" && !note.Accepted:
		// Which version is true is for the provider to say, if it can be asked.
		_, _ = in.tellPayments(ctx, m.Event.Account, &provider.Reading{About: reading.About, Suspect: true})
		return fmt.Errorf("%w: %s", queue.ErrForOperator, note.Quarantine)
	case unconfirmed && note.Accepted:
		reading = provider.Reading{} // it is handed on, and decides no money
	case err != nil:
		return err
	}

	note.Resource = reading.Resource
	switch ours, err := in.tellPayments(ctx, m.Event.Account, &reading); {
	case err != nil:
		return err
	case ours && (!account.Raw || in.config.Handler == nil):
		note.Effect, note.Transition = FedPayments, reading.State
		return nil
	case in.config.Handler == nil:
		note.Effect = Unmatched
		return nil
	}
	return in.handOn(ctx, m, note, &reading)
}

func (in *Inbox) tellPayments(ctx context.Context, account string, reading *provider.Reading) (ours bool, err error) {
	if in.config.Payments == nil {
		return false, nil
	}
	return in.config.Payments.ApplyWebhook(ctx, account, reading)
}

// handOn is the second gate, and keeps the resource's state for the third.
func (in *Inbox) handOn(ctx context.Context, m *queue.Message, note *receipt, reading *provider.Reading) error {
	out := &queue.Message{Event: m.Event, Origin: m.Origin}
	out.Event.State, out.Event.Timestamp = reading.State, cmp.Or(reading.At, m.Event.Timestamp)
	outNote := delivery{Receipt: m.Record.ID, Place: place{reading.At, reading.Rank, reading.State}}
	if reading.Resource != "" {
		outNote.Resource = provider.Digest(note.Kind, m.Event.Account, reading.Resource)
	}
	if err := setNote(out, &outNote); err != nil {
		return err
	}

	if reading.Resource == "" {
		note.Effect, note.Delivery = HandedOn, m.Record.ID
		out.ID = note.Delivery
		_, err := in.deliveries.Put(ctx, out)
		return err
	}

	// An event that an operator has accepted is a change of its own.
	digest := provider.Digest(m.Record.ID)[:16]
	if reading.Change != "" && !note.Accepted {
		digest = provider.Digest("change", reading.Change)[:16]
	}
	// Most resources are new, so the first try takes this one to be.
	for stored := (store.Result{}); ; {
		r, err := decodeResource(&stored)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(r.Changes, func(c change) bool { return c.Digest == digest }); i >= 0 {
			if note.Effect = SameChange; r.Changes[i].Receipt == shortID(m) {
				note.Effect, note.Delivery = HandedOn, queue.RecordID(r.Lane, r.Changes[i].Event)
			}
			return nil
		}

		note.Transition = r.advance(change{Digest: digest, Receipt: shortID(m)}, outNote.Place)
		head := store.Write{
			Key: store.Key{Kind: in.resources, ID: outNote.Resource}, Expect: stored.Version, Version: store.NewVersion(),
			TTL: in.config.Retention + deliveryDays,
		}
		out.OrderingKey, out.Sequence = r.Lane, r.Events
		if head.Body, err = json.Marshal(r, queue.Lenient); err != nil {
			return err
		}
		if stored, err = in.deliveries.Commit(ctx, head, nil, out); err != nil || stored.Version == head.Version {
			note.Effect, note.Delivery = HandedOn, out.ID
			return err
		}
	}
}

func shortID(m *queue.Message) string { return m.Record.ID[len(m.Record.ID)-16:] }

// advance adds an event to the resource, and describes what that did to its state.
func (r *resource) advance(c change, p place) (transition string) {
	r.Events++
	c.Event = r.Events
	r.Changes = append(r.Changes[max(len(r.Changes)+1-keptChanges, 0):], c)
	was := r.Latest.State
	if p.State != "" && (was == "" || !p.before(r.Latest)) {
		r.Latest = p
	}
	if was == r.Latest.State {
		return "stays " + cmp.Or(was, "as it was")
	}
	return cmp.Or(was, "new") + " to " + r.Latest.State
}

// deliver is the third gate. An event is stale only if the state has moved on, so that a later
// update which leaves it as it is does not make a handler skip a success.
func (in *Inbox) deliver(ctx context.Context, m *queue.Message) error {
	note, err := noteOf[delivery](m)
	if err != nil {
		return err
	}
	e := m.Event
	if note.Resource != "" {
		stored, err := in.db.Get(ctx, store.Key{Kind: in.resources, ID: note.Resource})
		if err != nil {
			return err
		}
		r, err := decodeResource(&stored)
		if err != nil {
			return err
		}
		e.State = cmp.Or(r.Latest.State, e.State)
		e.Stale = note.Place.State != "" && note.Place.State != e.State
	}
	return in.config.Handler(ctx, e)
}
