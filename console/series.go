package console

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// trafficKind is that of the records which each have one chart's counts for an hour.
const trafficKind store.Kind = "traffic"

const (
	keptHours     = 25
	writePatience = 5 * time.Second
)

// hour counts from the Unix epoch.
type hour int64

func hourOf(t time.Time) hour { return hour(t.Unix() / 3600) }

// hourCounts has an hour's outcomes by minute and class.
type hourCounts [60][classes]int64

func (c *hourCounts) add(more *hourCounts) {
	for minute := range c {
		for class := range classes {
			c[minute][class] += more[minute][class]
		}
	}
}

// series is one chart's counts in the store. All instances add to the same records, so a chart costs a
// read for each hour however many records and instances there are.
type series struct {
	store store.Store
	// name keeps applications that share a store apart, wherever their records are.
	name string
}

// seriesOf returns nil for a chart whose service is nil.
func seriesOf(guard *idem.Guard, payments *payment.Service, webhooks *inbox.Inbox) (all [chartCount]*series) {
	for i, source := range [chartCount]admin.Source{paymentChart: payments, refundChart: payments, requestChart: guard, webhookChart: webhooks} {
		for _, c := range source.Collections() {
			if all[i] == nil && c.Kind == chartStyles[i].kind {
				all[i] = &series{c.Store, string(c.Stored)}
			}
		}
	}
	return all
}

func (s *series) key(h hour) store.Key {
	return store.Key{Kind: trafficKind, ID: fmt.Sprint(s.name, "-", h)}
}

// read takes an hour that is sealed with a key which has since been dropped for an empty one.
func (s *series) read(ctx context.Context, h hour) (*hourCounts, store.Version, error) {
	counts := new(hourCounts)
	stored, err := s.store.Get(ctx, s.key(h))
	if errors.Is(err, store.ErrUnreadable) {
		return counts, 0, nil
	}
	if err == nil && stored.Found() {
		err = json.Unmarshal(stored.Body, counts)
	}
	return counts, stored.Version, err
}

func (s *series) add(ctx context.Context, h hour, more *hourCounts) error {
	ctx, cancel := context.WithTimeout(ctx, writePatience)
	defer cancel()
	for ctx.Err() == nil {
		counts, version, err := s.read(ctx, h)
		if err != nil {
			return err
		}
		counts.add(more)
		body, err := json.Marshal(counts)
		if err != nil {
			return err
		}
		written, err := put(ctx, s.store, store.Write{Key: s.key(h), Expect: version, Body: body, TTL: keptHours * time.Hour})
		if written || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// put gives a write a new version, and repeats it until it knows whether it is in force.
func put(ctx context.Context, st store.Store, w store.Write) (written bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, writePatience)
	defer cancel()
	w.Version = store.NewVersion()
	stored, err := retry.Write(ctx, func() (store.Result, error) { return st.Put(ctx, w) })
	return err == nil && stored.Version == w.Version, err
}
