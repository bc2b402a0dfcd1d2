package inbox

import (
	"cmp"
	"context"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// An event reaches the handler in one of two ways.
//
// If nothing else of its resource is under way, its first try is direct: the handler is called while
// the receipt is still leased, and the write that ends the receipt ends the event. That is three row
// writes in all. Otherwise, or once that try has failed, the event gets a delivery record, which
// takes over the payload, waits its turn and is retried.

const (
	handlerTimeout = 5 * time.Minute
	// directTries leaves workers for routing, however many handlers hang.
	directTries = 32
)

// sendToHandler gives an event to the handler or queues it, unless it is a duplicate.
func (in *Inbox) sendToHandler(ctx context.Context, receipt *queue.Message, note *receiptNote, reading *provider.Reading) error {
	a := newArrival(receipt, note, reading)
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
	// While the handler fails, events go to the queue, which can tell when it works again.
	a.mayBeDirect = in.config.Handler != nil && !in.handlerFails.Load() && len(in.direct) < cap(in.direct)
	if err := in.admit(ctx, a); err != nil {
		return err
	}
	note.Transition = cmp.Or(a.transition, note.Transition)
	note.Effect = forHandler
	if a.direct {
		select {
		case in.direct <- struct{}{}:
			defer func() { <-in.direct }()
			return in.tryDirectly(ctx, a.event)
		default:
		}
		a.mayBeDirect = false
		if err := in.admit(ctx, a); err != nil {
			return err
		}
	}
	if a.duplicate {
		note.Effect = isDuplicate
		return nil
	}
	note.Delivery = a.deliveryID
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
	if a.mayBeDirect && len(a.receipt.History) == 0 {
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

func (in *Inbox) tryDirectly(ctx context.Context, e event.Event) error {
	ctx, cancel := context.WithTimeout(ctx, handlerTimeout)
	defer cancel()
	ctx, end := observe.Begin(ctx, in.config.Observer, observe.Event, deliveriesName)
	outcome := observe.Retried
	defer func() { end(outcome) }()
	if err := in.callHandler(ctx, e); err != nil {
		return err
	}
	outcome = observe.Done
	return nil
}

func (in *Inbox) callHandler(ctx context.Context, e event.Event) error {
	err := in.config.Handler(ctx, e)
	in.handlerFails.Store(err != nil)
	return err
}

// workOnDelivery gives a queued event to the handler, with its resource's state as of now.
func (in *Inbox) workOnDelivery(ctx context.Context, delivery *queue.Message) error {
	note, err := noteOf[deliveryNote](delivery)
	if err != nil {
		return err
	}
	e := delivery.Event
	if note.Resource == "" {
		return in.callHandler(ctx, e)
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
	return in.callHandler(ctx, e)
}

// awaitDirectTry postpones a delivery while an event of its resource that the queue cannot see is
// under way.
func (in *Inbox) awaitDirectTry(ctx context.Context, r *resource, delivery *queue.Message) error {
	if r.Direct.Receipt == "" || r.Direct.Sequence == delivery.Sequence {
		return nil
	}
	waits, err := in.isQueued(ctx, in.kinds.receipt, r.Direct.Receipt)
	if err == nil && !waits && r.Direct.Sequence < delivery.Sequence && r.OrderingKey == delivery.OrderingKey {
		// That try may have failed, and got its delivery, since the queue found it to be this one's turn.
		waits, err = in.isQueued(ctx, in.kinds.delivery, queue.RecordID(r.OrderingKey, r.Direct.Sequence))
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
