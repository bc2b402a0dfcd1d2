package inbox

import (
	"cmp"
	"context"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

// An event reaches a handler in one of two ways.
//
// If it has exactly one destination, and nothing else of its resource is under way, its first try is
// direct: the handler is called while the receipt is still leased, and the write that ends the receipt
// ends the event. That is three row writes in all. Otherwise, or once that try has failed, the event
// gets a delivery record for each destination, which takes over the payload, waits its turn and is retried.

const (
	handlerTimeout = 5 * time.Minute
	// directTries leaves workers for routing, however many handlers hang.
	directTries = 32
)

// directRecipient returns the destination that may have a direct try at an event for these addresses, or nil.
func (in *Inbox) directRecipient(addresses []string) *recipient {
	if len(addresses) != 1 || len(in.direct) == cap(in.direct) {
		return nil
	}
	own := in.deliveries.Own(addresses[0])
	// A receipt's downstream keys are those of the Handler, and another destination needs its own.
	hasKeys := in.config.NoKeys || in.config.Handler != nil && addresses[0] == queue.DefaultDestination
	if own == nil || !hasKeys {
		return nil
	}
	// While a handler fails, its events go to the queue, which can tell when it works again.
	if _, fails := in.failing.Load(own.Name); fails {
		return nil
	}
	return &recipient{Destination: &own.Source, address: addresses[0]}
}

// sendToHandlers gives an event to its one handler or queues it, unless it is a duplicate.
func (in *Inbox) sendToHandlers(ctx context.Context, a *arrival, note *receiptNote) error {
	receipt := a.receipt
	if note.Upgraded {
		// That release knew fewer resources, so it may have queued the event as one that stands alone.
		queued, err := in.deliveries.Get(ctx, receipt.ID)
		if err != nil {
			return err
		}
		if queued != nil {
			a.resourceID = ""
		}
	}
	if err := in.admit(ctx, a); err != nil {
		return err
	}
	note.Transition = cmp.Or(a.transition, note.Transition)
	note.Effect = forHandler
	if a.direct {
		select {
		case in.direct <- struct{}{}:
			defer func() { <-in.direct }()
			note.DirectTo = a.directTo.address
			return in.tryDirectly(ctx, a)
		default:
		}
		a.directTo = nil
		if err := in.admit(ctx, a); err != nil {
			return err
		}
	}
	if a.duplicate {
		note.Effect = isDuplicate
		return nil
	}
	note.Delivery = a.deliveryID
	note.Original = original{}
	receipt.Event.Data = nil
	return nil
}

func (in *Inbox) admit(ctx context.Context, a *arrival) error {
	if a.resourceID == "" {
		return in.admitAlone(ctx, a)
	}
	return in.resources.admit(ctx, a)
}

// admitAlone is for an event that has no resource. Its delivery has its receipt's ID.
func (in *Inbox) admitAlone(ctx context.Context, a *arrival) error {
	a.admission = admission{deliveryID: a.receipt.ID}
	if a.directTo != nil && len(a.receipt.History) == 0 {
		existing, err := in.deliveries.Get(ctx, a.deliveryID)
		a.direct = existing == nil
		return err
	}
	delivery, err := a.delivery()
	if err != nil {
		return err
	}
	delivery.ID = a.deliveryID
	delivery.Inherit(a.receipt)
	_, err = in.deliveries.Put(ctx, delivery)
	return err
}

func (in *Inbox) tryDirectly(ctx context.Context, a *arrival) error {
	ctx, cancel := context.WithTimeout(ctx, handlerTimeout)
	defer cancel()
	ctx, end := observe.Begin(ctx, in.config.Observer, observe.Event, deliveriesName)
	outcome := observe.Retried
	defer func() { end(outcome) }()
	if err := in.callHandler(ctx, a.directTo.Destination, a.event, a.original); err != nil {
		return err
	}
	outcome = observe.Done
	return nil
}

func (in *Inbox) callHandler(ctx context.Context, to *event.Destination, e event.Event, from original) error {
	var err error
	if to.Format == event.Provider {
		e.Webhook, err = in.webhookFor(ctx, to, &e, from)
	}
	if err == nil {
		err = to.Handler(ctx, e)
	}
	if err != nil {
		in.failing.Store(to.Name, true)
	} else {
		in.failing.Delete(to.Name)
	}
	return err
}

// workOnDelivery gives a queued event to a handler, with its resource's state as of now.
func (in *Inbox) workOnDelivery(ctx context.Context, to *event.Destination, delivery *queue.Message) error {
	note, err := noteOf[deliveryNote](delivery)
	if err != nil {
		return err
	}
	e := delivery.Event
	if note.Resource == "" {
		return in.callHandler(ctx, to, e, note.Original)
	}
	stored, err := in.db.Get(ctx, store.Key{Kind: in.kinds.resource, ID: note.Resource})
	if err != nil {
		return err
	}
	r, err := decodeResource(&stored)
	if err != nil {
		return err
	}
	if err := in.awaitDirectTry(ctx, r, delivery); err != nil {
		return err
	}
	e.State, e.Stale = r.judge(e.Type, note.report)
	return in.callHandler(ctx, to, e, note.Original)
}

// awaitDirectTry postpones a delivery while its destination has a direct try at an event of the same
// resource, which the queue cannot see.
func (in *Inbox) awaitDirectTry(ctx context.Context, r *resource, delivery *queue.Message) error {
	if r.Direct.Receipt == "" || r.Direct.Sequence == delivery.Sequence || !in.deliveries.SameDestination(r.Direct.Address, delivery.Destination) {
		return nil
	}
	waits, err := in.isQueued(ctx, in.kinds.receipt, r.Direct.Receipt)
	if err == nil && !waits && r.Direct.Sequence < delivery.Sequence && r.OrderingKey == delivery.OrderingKey {
		// That try may have failed, and got its delivery, since the queue found it to be this one's turn.
		var isFirst bool
		isFirst, err = in.deliveries.IsFirst(ctx, delivery)
		waits = !isFirst
	}
	if err != nil || !waits {
		return err
	}
	const soonest, latest = 10 * time.Millisecond, 10 * time.Second
	return queue.Postpone(min(max(time.Since(delivery.Record.Created)/4, soonest), latest))
}

// isQueued reports whether a receipt or a delivery has yet to end.
func (in *Inbox) isQueued(ctx context.Context, kind store.Kind, id string) (bool, error) {
	stored, err := in.db.Get(ctx, store.Key{Kind: kind, ID: id})
	return stored.Status == queue.StatusQueued, err
}
