package payment

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// commit writes what a decision has changed, with its events. It returns nil if the order has
// changed since it was read.
func (s *Service) commit(ctx context.Context, c *change, before *snapshot, decision *order.Decision) (*snapshot, error) {
	after := &snapshot{
		Order: decision.Order, key: before.key, version: before.version, bodies: maps.Clone(before.bodies), clock: before.clock, rules: before.rules,
		begun: decision.Send, tooEarly: decision.TooEarly,
	}
	if _, exists := after.Provider(); !exists && before.version == 0 {
		return after, nil
	}
	if c.rewrite {
		delete(after.bodies, s.keyOf(c.target))
	}
	writes, err := s.changedRecords(after)
	if err != nil {
		return nil, err
	}
	for _, providerID := range decision.Released {
		writes = append(writes, s.releaseClaim(after.Attempt.Summary.Provider, providerID))
	}
	messages, err := s.messagesFor(after, decision.Events)
	if err != nil {
		return nil, err
	}
	head := store.Write{Key: after.key, Expect: before.version, Version: store.NewVersion()}
	if head.Body, err = json.Marshal(&after.Record); err != nil {
		return nil, err
	}
	if !after.noteBody(&head) && len(writes) == 0 {
		return after, nil
	}

	stored, err := s.events.Commit(ctx, head, writes, messages...)
	if err != nil || stored.Version != head.Version {
		return nil, err
	}
	after.version = head.Version
	for _, w := range writes {
		if w.DueIn != 0 {
			s.resolvers[w.Kind].Wake(queue.ParseGroup(w.Group), max(w.DueIn, 0))
		}
	}
	return after, nil
}

// changedRecords returns a write for each attempt, refund and payout that is not stored as it now is.
func (s *Service) changedRecords(state *snapshot) ([]store.Write, error) {
	var writes []store.Write
	attempts := state.Others
	if state.Attempt != nil {
		attempts = append([]*order.Attempt{state.Attempt}, attempts...)
	}
	for _, a := range attempts {
		w, err := newWrite(s.kinds.payment, a, &a.Metadata, &a.Summary.Summary, state.clock.Now)
		if err != nil {
			return nil, err
		}
		// A payment is found by its claim on an ID, unless another holds that.
		if len(a.Unclaimed) == 0 {
			w.ProviderID = ""
		}
		if state.noteBody(&w) {
			writes = append(writes, w)
		}
	}
	for _, r := range state.Refunds {
		w, err := newWrite(s.kinds.refund, r, &r.Metadata, &r.Summary.Summary, state.clock.Now)
		if err != nil {
			return nil, err
		}
		// A store removes a record only by letting it expire.
		if r.Superseded {
			w.TTL = time.Millisecond
		}
		if state.noteBody(&w) {
			writes = append(writes, w)
		}
	}
	if p := state.Payout; p != nil {
		w, err := newWrite(s.kinds.payout, p, &p.Metadata, &p.Summary.Summary, state.clock.Now)
		if err != nil || !state.noteBody(&w) {
			return nil, err
		}
		writes = append(writes, w)
	}
	return writes, nil
}

// noteBody reports whether a write would change its record.
func (state *snapshot) noteBody(w *store.Write) bool {
	changed := !bytes.Equal(w.Body, state.bodies[w.Key])
	state.bodies[w.Key] = w.Body
	return changed
}

func newWrite[T order.Attempt | order.Refund | order.Payout](kind store.Kind, record *T, metadata *order.Metadata, summary *order.Summary, now time.Time) (store.Write, error) {
	body, err := json.Marshal(record, queue.Lenient)
	w := store.Write{
		Key: store.Key{Kind: kind, ID: metadata.StoreID}, Version: store.NewVersion(), Body: body,
		Labels: labelsOf(metadata, summary), Created: summary.CreatedAt,
	}
	if !metadata.Due.IsZero() {
		w.DueIn = cmp.Or(metadata.Due.Sub(now), store.AtOnce)
	}
	return w, err
}

func labelsOf(metadata *order.Metadata, summary *order.Summary) store.Labels {
	labels := store.Labels{
		Reference: summary.Reference, ProviderID: label(summary.ProviderID), State: store.StateOf(summary.Reasons...),
		Status: string(summary.Status), Merchant: summary.Merchant, Provider: summary.Provider,
	}
	if !metadata.Due.IsZero() {
		labels.Group = queue.Group{Account: summary.Provider, Retry: metadata.Rounds > 0}.String()
	}
	return labels
}

// label leaves out text that no store could index, so that it cannot block a write.
func label(text string) string {
	if checkText("", text, store.MaxText) != nil {
		return ""
	}
	return text
}
