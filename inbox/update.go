package inbox

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// retryPeriod keeps a resource until its last event has had all its tries.
const retryPeriod = 7 * 24 * time.Hour

// update is one change to a resource, for one batch.
type update struct {
	*resource
	in  *Inbox
	key store.Key
	// alone says that the batch has one arrival.
	alone bool
	// known has the changes that have records of their own, as far as the batch may repeat them.
	known map[string]change

	changed    bool
	overflow   []store.Write
	deliveries []*queue.Message
}

func (in *Inbox) newUpdate(ctx context.Context, stored *store.Result, arrivals []*arrival) (*update, error) {
	r, err := decodeResource(stored)
	if err != nil {
		return nil, err
	}
	u := &update{
		resource: r, in: in, key: store.Key{Kind: in.kinds.resource, ID: arrivals[0].resourceID},
		alone: len(arrivals) == 1, known: map[string]change{},
	}
	if r.Overflows {
		err = u.readOverflow(ctx, arrivals)
	}
	return u, err
}

// changeKey has the ordering key, so that a resource which has expired leaves its changes behind.
func (u *update) changeKey(digest string) store.Key {
	return store.Key{Kind: u.key.Kind, ID: u.OrderingKey + "-" + digest}
}

func (u *update) readOverflow(ctx context.Context, arrivals []*arrival) error {
	var keys []store.Key
	for _, a := range arrivals {
		for _, digest := range a.digests() {
			if key := u.changeKey(digest); !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	results, err := store.GetAll(ctx, u.in.db, keys[0], keys[1:]...)
	if err != nil {
		return err
	}
	for i := range results {
		if !results[i].Found() {
			continue
		}
		var c change
		if err := json.Unmarshal(results[i].Body, &c); err != nil {
			return fmt.Errorf("%w: %s is encrypted or damaged", store.ErrUnreadable, keys[i])
		}
		u.known[c.Digest] = c
	}
	return nil
}

// find returns the change that an earlier event, or an earlier try at this one, has reported.
func (u *update) find(a *arrival) (change, bool) {
	// Format 1 may know the event's own change under another digest.
	if i := slices.IndexFunc(u.Changes, func(c change) bool { return c.Receipt == a.shortID() }); i >= 0 {
		return u.Changes[i], true
	}
	for _, digest := range a.digests() {
		if c, ok := u.known[digest]; ok {
			return c, true
		}
		if i := slices.IndexFunc(u.Changes, func(c change) bool { return c.Digest == digest }); i >= 0 {
			return u.Changes[i], true
		}
	}
	return change{}, false
}

func (u *update) add(ctx context.Context, a *arrival) error {
	a.admission = admission{}
	earlier, seen := u.find(a)
	switch {
	case !seen:
		return u.addChange(ctx, a, a.digest)
	case earlier.Receipt == a.shortID():
		return u.resume(ctx, a, earlier)
	case a.report.Recurs && u.changesState(a.report.Position):
		return u.addChange(ctx, a, a.ownDigest)
	}
	a.duplicate = true
	// The state may have been entered again, so what came in between is now out of date.
	if a.report.Recurs {
		u.observe(a.report.Position)
		u.changed = true
	}
	return nil
}

func (u *update) addChange(ctx context.Context, a *arrival, digest string) error {
	direct, err := u.mayTryDirectly(ctx, a)
	if err != nil {
		return err
	}
	from := u.Latest.State
	a.report.First = u.observe(a.report.Position) || a.enters
	a.transition = describeTransition(from, u.Latest.State)
	u.observeType(a.event.Type, a.report.Position.At)
	u.Events++
	u.changed = true
	if err := u.remember(change{Digest: digest, Receipt: a.shortID(), Sequence: u.Events, First: a.report.First}); err != nil {
		return err
	}
	if !direct {
		_, err := u.enqueue(a, u.Events)
		return err
	}
	a.direct = true
	a.event.State, a.event.Stale = u.judge(a.event.Type, a.report)
	u.Direct = directTry{Receipt: a.receipt.ID, Sequence: u.Events, Address: a.directTo.address}
	return nil
}

// mayTryDirectly reports whether a new event is the only one of its resource that its destination has yet to finish.
func (u *update) mayTryDirectly(ctx context.Context, a *arrival) (bool, error) {
	// The queue does not know format 1's deliveries by their ordering key until it has started.
	if a.directTo == nil || !u.alone || u.wasFormat1 {
		return false, nil
	}
	if u.Direct.Receipt != "" {
		// The resource has room for one direct try, which that destination's deliveries may still need to see.
		if !u.NoDeliveries && u.Direct.Address != a.directTo.address {
			return false, nil
		}
		underWay, err := u.in.isQueued(ctx, u.in.kinds.receipt, u.Direct.Receipt)
		if underWay || err != nil {
			return false, err
		}
	}
	if u.NoDeliveries {
		return true, nil
	}
	return u.in.deliveries.Idle(ctx, u.OrderingKey, a.directTo.address)
}

func (u *update) remember(c change) error {
	if len(u.Changes) < inlineChanges {
		u.Changes = append(u.Changes, c)
		return nil
	}
	body, err := json.Marshal(c)
	u.Overflows = true
	u.known[c.Digest] = c
	u.overflow = append(u.overflow, store.Write{Key: u.changeKey(c.Digest), Version: store.NewVersion(), Body: body, TTL: u.lifetime()})
	return err
}

// resume is for an event that has its sequence number already. If it has no delivery, then its direct try
// failed or was cut short, or an operator wants it delivered again.
func (u *update) resume(ctx context.Context, a *arrival, own change) error {
	a.deliveryID = queue.RecordID(u.OrderingKey, own.Sequence)
	existing, err := u.in.deliveries.Get(ctx, a.deliveryID)
	if existing != nil || err != nil {
		return err
	}
	a.report.First = own.First
	delivery, err := u.enqueue(a, own.Sequence)
	delivery.Inherit(a.receipt)
	return err
}

func (u *update) enqueue(a *arrival, sequence int) (*queue.Message, error) {
	delivery, err := a.delivery()
	delivery.OrderingKey = u.OrderingKey
	delivery.Sequence = sequence
	a.deliveryID = queue.RecordID(u.OrderingKey, sequence)
	// The queue takes the messages of one commit to be in their order.
	i, _ := slices.BinarySearchFunc(u.deliveries, sequence, func(m *queue.Message, sequence int) int { return m.Sequence - sequence })
	u.deliveries = slices.Insert(u.deliveries, i, delivery)
	u.NoDeliveries = false
	u.changed = true
	return delivery, err
}

func (u *update) lifetime() time.Duration { return u.in.config.Retention + retryPeriod }

func (u *update) head(expect store.Version) (store.Write, error) {
	body, err := json.Marshal(u.resource, queue.Lenient)
	return store.Write{Key: u.key, Expect: expect, Version: store.NewVersion(), Body: body, TTL: u.lifetime()}, err
}
