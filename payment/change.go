package payment

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// stateAttention labels the records that need an operator.
const stateAttention = "attention"

// change is one payment, with its order and some of its refunds, between a read and a commit.
type change struct {
	s       *Service
	id      ID
	key     store.Key
	version store.Version
	head    head
	// attempt is nil if there is none.
	attempt *attempt
	refunds []*refund
	// ahead is a refund that was read with the order. It has its key even if it is absent.
	ahead store.Record
	reading

	source  Source
	by      string
	aliases []string
	events  []*queue.Message
	// rivals are other attempts of the order, which are only made due.
	rivals []*attempt
	// tooEarly says that some of the news must be given again.
	tooEarly bool
}

// hint spares an update some reads. A wrong one costs only time.
type hint struct {
	// from stands in for the first read. It is a change that this goroutine has committed, or a guess.
	from *change
	// refund is the ID of one that will be needed.
	refund string
}

// update applies decide to a payment and commits, and decides again if another change came first.
func (s *Service) update(ctx context.Context, id ID, source Source, h hint, decide func(*change) error) (*change, error) {
	place := id.orderPlace()
	unlock, err := s.locks.lock(ctx, place)
	if err != nil {
		return nil, err
	}
	defer unlock()

	for c := h.from; ; c = nil {
		fresh := c == nil
		if fresh {
			if c, err = s.read(ctx, id, place, h.refund); err != nil {
				return nil, err
			}
		} else {
			c.advance()
		}
		c.source, c.by, c.tooEarly = source, "", false
		if err := decide(c); err != nil && fresh {
			return c, err
		} else if err != nil {
			continue
		}
		done, err := c.commit(ctx, fresh)
		// A guess that could not be tried may be a repeat, which a read can answer.
		if untried := !fresh && c.version == 0 && store.NotWritten(err); done || err != nil && !untried {
			return c, err
		}
	}
}

func (s *Service) newChange(id ID, place string) *change {
	return &change{s: s, id: id, key: store.Key{Kind: s.kinds.order, ID: place}, head: head{Format: recordFormat}}
}

// guess takes an order to be new, as most are. If it is not, the commit is refused. There is no hint
// if only a read can tell the store's time.
func (s *Service) guess(id ID) hint {
	recent, ok := s.clock.recent()
	if !ok {
		return hint{}
	}
	c := s.newChange(id, id.orderPlace())
	c.reading = recent
	return hint{from: c}
}

// read gets the order first: if it has not changed by the commit, neither has the rest.
func (s *Service) read(ctx context.Context, id ID, place, refundID string) (*change, error) {
	c, asked := s.newChange(id, place), time.Now()
	keys := []store.Key{{Kind: s.kinds.payment, ID: childPlace(place, id.Attempt)}}
	if refundID != "" {
		keys = append(keys, store.Key{Kind: s.kinds.refund, ID: childPlace(keys[0].ID, refundID)})
	}
	stored, err := store.GetAll(ctx, s.db, c.key, keys...)
	if err != nil {
		return nil, err
	}
	if c.reading, c.version = readingOf(&stored[0], asked), stored[0].Version; c.version == 0 {
		return c, nil
	}
	head, err := decode[head](&stored[0].Record)
	if err != nil {
		return nil, err
	}
	c.head = *head
	if refundID != "" {
		c.ahead = stored[2].Record
		c.ahead.Key = keys[1]
	}
	c.attempt, err = decode[attempt](&stored[1].Record)
	return c, err
}

func get[T attempt | refund | alias, P interface {
	*T
	format() int
}](ctx context.Context, db store.Database, key store.Key) (P, error) {
	stored, err := db.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return decode[T, P](&stored.Record)
}

// refundAt returns one of the payment's refunds, or nil.
func (c *change) refundAt(ctx context.Context, place string) (r *refund, err error) {
	if r := c.loaded(place); r != nil {
		return r, nil
	}
	if place == c.ahead.ID {
		r, err = decode[refund](&c.ahead)
	} else {
		r, err = get[refund](ctx, c.s.db, store.Key{Kind: c.s.kinds.refund, ID: place})
	}
	if r == nil {
		return nil, err
	}
	return c.track(r), nil
}

func (c *change) loaded(place string) *refund {
	if i := slices.IndexFunc(c.refunds, func(r *refund) bool { return r.place == place }); i >= 0 {
		return c.refunds[i]
	}
	return nil
}

func (c *change) track(r *refund) *refund {
	if c.loaded(r.place) == nil {
		c.refunds = append(c.refunds, r)
	}
	return r
}

// commit writes what has changed, and reports false if the order has changed since it was read.
func (c *change) commit(ctx context.Context, fresh bool) (bool, error) {
	if c.attempt == nil {
		return true, nil
	}
	c.events, c.rivals = nil, nil
	if err := c.settle(ctx); err != nil {
		return false, err
	}
	writes, err := c.writes()
	if err != nil || len(writes)+len(c.events) == 0 {
		return fresh, err
	}
	body, err := json.Marshal(&c.head)
	if err != nil {
		return false, err
	}
	w := store.Write{Key: c.key, Expect: c.version, Version: store.NewVersion(), Body: body}
	asked := time.Now()
	stored, err := c.s.events.Commit(ctx, w, writes, c.events...)
	if err != nil || stored.Version != w.Version {
		return false, err
	}
	c.s.clock.keep(readingOf(&stored, asked))
	c.version, c.aliases = w.Version, nil
	return true, nil
}

func (c *change) writes() ([]store.Write, error) {
	a := c.attempt
	writes, err := appendChanged(nil, c.s.kinds.payment, a, &a.books, &a.View.Common, c.now)
	for _, r := range c.refunds {
		if err == nil {
			writes, err = appendChanged(writes, c.s.kinds.refund, r, &r.books, &r.View.Common, c.now)
		}
	}
	for _, rival := range c.rivals {
		if err == nil {
			writes, err = appendChanged(writes, c.s.kinds.payment, rival, &rival.books, &rival.View.Common, c.now)
		}
	}
	for _, providerID := range c.aliases {
		w, aliasErr := c.s.aliasWrite(a.View.Provider, providerID, c.id)
		writes, err = append(writes, w), cmp.Or(err, aliasErr)
	}
	return writes, err
}

func appendChanged[T attempt | refund](writes []store.Write, kind store.Kind, record *T, b *books, view *Common, now time.Time) ([]store.Write, error) {
	body, err := json.Marshal(record, queue.Lenient)
	if err != nil || bytes.Equal(body, b.stored) {
		return writes, err
	}
	b.stored = body
	w := store.Write{
		Key: store.Key{Kind: kind, ID: b.place}, Version: store.NewVersion(), Body: body,
		Labels: store.Labels{Reference: view.Reference, ProviderID: label(view.ProviderID)},
	}
	if view.Attention != "" {
		w.State = stateAttention
	}
	if !b.Due.IsZero() {
		w.DueIn = cmp.Or(b.Due.Sub(now), store.AtOnce)
	}
	return append(writes, w), nil
}

// label leaves out an ID that no store could index, so that it cannot block a write.
func label(providerID string) string {
	if checkText("", providerID, store.MaxText) != nil {
		return ""
	}
	return providerID
}
