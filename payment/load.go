package payment

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// manyRefunds is the number of updates from which one listing of a payment's refunds is cheaper
// than a query for each.
const manyRefunds = 10

// snapshot is an order as it was read, or as it was committed.
type snapshot struct {
	order.Order
	// key is that of the order's record.
	key store.Key
	// version is that of the order's record, which guards all the rest.
	version store.Version
	// bodies are as stored, so that a commit can leave out what has not changed.
	bodies map[store.Key][]byte
	// alsoRead has the further records that load was asked for.
	alsoRead map[store.Key]store.Result
	clock    operation.Clock
	// rules have the attempt's account. They are set for a change, and not for a plain read.
	rules *order.Rules

	// begun is the operation that the commit has begun, and that must now be sent.
	begun *order.Call
	// tooEarly says that the commit could not place one of its updates.
	tooEarly bool
}

// resume reports whether the order has the very try that this goroutine began, which is then still
// to be sent.
func (state *snapshot) resume(begun order.Call) bool {
	call, found := state.Locate(begun)
	if !found || call.Sender != begun.Sender || call.Phase != operation.Open {
		return false
	}
	state.begun = &call
	return true
}

// loadFor returns all that a change needs. It starts from an earlier snapshot if there is one.
func (s *Service) loadFor(ctx context.Context, c *change, from *snapshot) (state *snapshot, err error) {
	switch {
	case from != nil:
		state = &snapshot{Order: from.Order, key: from.key, version: from.version, bodies: maps.Clone(from.bodies), clock: from.clock.Advanced(), rules: from.rules}
	case c.creator != nil:
		state, err = s.loadToCreate(ctx, c)
	default:
		state, err = s.load(ctx, c.target)
	}
	if err != nil {
		return nil, err
	}
	if providerName, _ := state.Provider(); state.rules == nil {
		state.rules = s.rulesFor(ctx, cmp.Or(providerName, c.provider))
	}
	if state.Attempt == nil {
		return state, nil
	}
	if err := s.loadNamedRefunds(ctx, state, c.updates); err != nil {
		return nil, err
	}
	return state, s.loadRelated(ctx, state, c.updates)
}

// load reads an order's record first: if that has not changed by the commit, neither has the rest.
// Any further keys are read in the same call.
func (s *Service) load(ctx context.Context, target order.Target, also ...store.Key) (*snapshot, error) {
	key := store.Key{Kind: s.kinds.order, ID: target.OrderStoreID()}
	keys := []store.Key{s.keyOf(order.Target{ID: target.ID, Payout: target.Payout})}
	if target.Refund != "" {
		keys = append(keys, s.keyOf(target))
	}
	asked := time.Now()
	stored, err := store.GetAll(ctx, s.db, key, append(keys, also...)...)
	if err != nil {
		return nil, err
	}
	state := &snapshot{
		Order: order.Order{ID: target.ID}, key: key, version: stored[0].Version, bodies: map[store.Key][]byte{},
		clock: operation.Clock{Now: stored[0].Now.UTC().Truncate(time.Millisecond), ReadAt: asked, AnsweredAt: time.Now()},
	}
	if len(also) > 0 {
		state.alsoRead = make(map[store.Key]store.Result, len(also))
	}
	for i, key := range also {
		state.alsoRead[key] = stored[1+len(keys)+i]
	}
	if !stored[0].Found() {
		return state, nil
	}
	if err := decode(&stored[0].Record, &state.Record, &state.Record.Format); err != nil {
		return nil, err
	}
	state.bodies[stored[0].Key] = stored[0].Body
	if !stored[1].Found() {
		return state, nil
	}
	if target.Payout {
		state.bodies[stored[1].Key] = stored[1].Body
		state.Payout, err = decodePayout(&stored[1].Record)
		return state, err
	}
	if state.Attempt, err = s.loadAttempt(ctx, state, &stored[1].Record); err != nil {
		return nil, err
	}
	if target.Refund != "" && stored[2].Found() {
		err = state.addRefund(&stored[2].Record)
	}
	return state, err
}

func (s *Service) keyOf(target order.Target) store.Key {
	key := store.Key{Kind: s.kinds.payment, ID: target.StoreID()}
	if target.Payout {
		key.Kind = s.kinds.payout
	} else if target.Refund != "" {
		key.Kind = s.kinds.refund
	}
	return key
}

// loadAttempt reads an attempt that is going to be decided on. One of format 1 needs its refunds.
func (s *Service) loadAttempt(ctx context.Context, state *snapshot, stored *store.Record) (*order.Attempt, error) {
	attempt, wasUpgraded, err := decodeAttempt(stored)
	if err != nil {
		return nil, err
	}
	state.bodies[stored.Key] = stored.Body
	if !wasUpgraded || attempt.Summary.Refunded+attempt.Reserved == 0 {
		return attempt, nil
	}
	for stored, err := range store.All(ctx, s.db, s.refundsOf(attempt)) {
		if err != nil {
			return nil, err
		}
		refund, err := decodeRefund(&stored)
		if err != nil {
			return nil, err
		}
		attempt.TrackIdentity(refund)
	}
	return attempt, nil
}

func (s *Service) refundsOf(attempt *order.Attempt) store.Query {
	return store.Query{Kind: s.kinds.refund, IDPrefix: attempt.StoreID}
}

// loadNamedRefunds reads the refunds that updates name by ID or by reference.
func (s *Service) loadNamedRefunds(ctx context.Context, state *snapshot, updates []provider.News) error {
	var queries []store.Query
	for i := range updates {
		update := &updates[i]
		if update.Subject != provider.OfRefund || state.HasRefundsNamedBy(update) {
			continue
		}
		for _, labels := range labelsNamedBy(update) {
			query := s.refundsOf(state.Attempt)
			query.Labels = labels
			queries = append(queries, query)
		}
	}
	if len(queries) > manyRefunds {
		queries = []store.Query{s.refundsOf(state.Attempt)}
	}
	for _, query := range queries {
		for stored, err := range store.All(ctx, s.db, query) {
			if err != nil {
				return err
			}
			if err := state.addRefund(&stored); err != nil {
				return err
			}
		}
	}
	return nil
}

// labelsNamedBy returns the labels under which the refund or the payout that an update names could be stored.
func labelsNamedBy(update *provider.News) []store.Labels {
	return nonEmpty(store.Labels{ProviderID: label(update.ID)}, store.Labels{Reference: label(update.Reference)})
}

// nonEmpty leaves out the labels that would match every record.
func nonEmpty(labels ...store.Labels) []store.Labels {
	return slices.DeleteFunc(labels, func(l store.Labels) bool { return l == store.Labels{} })
}

// loadRelated reads the further refunds and attempts that the rules ask for.
func (s *Service) loadRelated(ctx context.Context, state *snapshot, updates []provider.News) error {
	var keys []store.Key
	for _, storeID := range state.RelatedRefunds(updates) {
		keys = append(keys, store.Key{Kind: s.kinds.refund, ID: storeID})
	}
	for _, id := range state.RelatedAttempts() {
		keys = append(keys, s.keyOf(order.Target{ID: id}))
	}
	state.Others = nil
	if len(keys) == 0 {
		return nil
	}
	results, err := store.GetAll(ctx, s.db, keys[0], keys[1:]...)
	for i := 0; i < len(results) && err == nil; i++ {
		stored := &results[i]
		if stored.Kind == s.kinds.refund {
			err = state.addRefund(&stored.Record)
		} else if stored.Found() {
			var other *order.Attempt
			other, err = s.loadAttempt(ctx, state, &stored.Record)
			state.Others = append(state.Others, other)
		}
	}
	return err
}

func (state *snapshot) addRefund(stored *store.Record) error {
	if _, loaded := state.bodies[stored.Key]; loaded {
		return nil
	}
	refund, err := decodeRefund(stored)
	if err != nil {
		return err
	}
	state.bodies[stored.Key] = stored.Body
	state.Refunds = append(slices.Clip(state.Refunds), refund)
	return nil
}

func decodeAttempt(stored *store.Record) (_ *order.Attempt, wasUpgraded bool, _ error) {
	attempt := new(order.Attempt)
	if err := decode(stored, attempt, &attempt.Format); err != nil {
		return nil, false, err
	}
	attempt.StoreID = stored.ID
	return attempt, attempt.Upgrade(), nil
}

func decodeRefund(stored *store.Record) (*order.Refund, error) {
	refund := new(order.Refund)
	if err := decode(stored, refund, &refund.Format); err != nil {
		return nil, err
	}
	refund.StoreID = stored.ID
	refund.Upgrade()
	return refund, nil
}

func decodePayout(stored *store.Record) (*order.Payout, error) {
	payout := &order.Payout{Metadata: order.Metadata{StoreID: stored.ID}}
	return payout, decode(stored, payout, &payout.Format)
}

// decode reads a record's JSON. format points into the record.
func decode[T order.Record | order.Attempt | order.Refund | order.Payout | order.Lost | idClaim](stored *store.Record, record *T, format *int) error {
	if err := json.Unmarshal(stored.Body, record, queue.Lenient); err != nil || *format < 1 || *format > order.Format {
		return fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, stored.Key)
	}
	return nil
}
