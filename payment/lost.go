package payment

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Remember keeps verified updates that are about no record, as after a restore from a backup. A later
// payment, refund or payout that derives the same reference takes them as its own, and is not sent.
// [Service.Apply] does this by itself.
func (s *Service) Remember(ctx context.Context, providerName string, source Source, updates ...provider.News) error {
	for _, update := range updates {
		reference := order.ReferenceIn(&update)
		if reference == "" {
			continue
		}
		if account, err := s.accounts.Get(ctx, providerName); err == nil {
			update.Mode = cmp.Or(update.Mode, account.Mode)
		}
		if err := s.addLost(ctx, s.lostKey(reference), order.LostUpdate{Provider: providerName, Source: order.Source(source), News: update}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) lostKey(reference string) store.Key {
	return store.Key{Kind: s.kinds.lost, ID: downstream.Origin(nil, strings.ToLower(reference))[:32]}
}

func (s *Service) addLost(ctx context.Context, key store.Key, update order.LostUpdate) error {
	stored, err := s.db.Get(ctx, key)
	for err == nil {
		var lost order.Lost
		if lost, err = decodeLost(&stored); err != nil || !lost.Add(update) {
			return err
		}
		w := store.Write{Key: key, Expect: stored.Version, Version: store.NewVersion()}
		if w.Body, err = json.Marshal(&lost, queue.Lenient); err != nil {
			return err
		}
		if stored, err = retry.Commit(ctx, s.db, w); stored.Version == w.Version {
			break
		}
	}
	return err
}

func decodeLost(stored *store.Result) (lost order.Lost, err error) {
	if stored.Found() {
		err = decode(&stored.Record, &lost, &lost.Format)
	}
	return lost, err
}

// loadToCreate is load for a call that may create its target. It adds what is remembered under the
// reference that the call would derive.
func (s *Service) loadToCreate(ctx context.Context, c *change) (*snapshot, error) {
	rules := &order.Rules{Prefix: s.config.Prefix, KeySecret: s.config.KeySecret}
	// A reference depends on the provider's kind. Only a refund's payment tells that, so one read covers each kind.
	kinds := *s.providerKinds.Load()
	if c.provider != "" {
		rules, kinds = s.rulesFor(ctx, c.provider), nil
	}
	if rules.Account != nil {
		kinds = []string{rules.Account.Kind}
	}
	op := rules.NewOperation(c.target, c.refundCase)
	var keys []store.Key
	for _, kind := range kinds {
		reference, err := s.deriver.Reference(op.Origin, kind, op.KeyName())
		if err != nil {
			continue
		}
		if key := s.lostKey(reference); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	state, err := s.load(ctx, c.target, keys...)
	if err != nil {
		return nil, err
	}

	if providerName, exists := state.Provider(); exists && providerName != c.provider {
		rules = s.rulesFor(ctx, providerName)
	}
	state.rules = rules
	if _, absent := state.Unfinished(c.target); absent == nil || rules.Account == nil {
		return state, nil
	}
	reference, err := rules.Account.Reference(op)
	if err != nil {
		return nil, err
	}
	return state, s.loadLost(ctx, state, reference)
}

// loadLost sets [order.Order.Lost], and reads the refunds that it names.
func (s *Service) loadLost(ctx context.Context, state *snapshot, reference string) (err error) {
	key := s.lostKey(reference)
	stored, wasRead := state.alsoRead[key]
	if !wasRead {
		s.noteProviderKind(state.rules.Account.Kind)
		if stored, err = s.db.Get(ctx, key); err != nil {
			return err
		}
	}
	if state.Lost, err = decodeLost(&stored); err != nil || state.Attempt == nil {
		return err
	}
	state.NameExternalRefund(reference)
	var updates []provider.News
	for _, lost := range state.Lost.Updates {
		updates = append(updates, lost.News)
	}
	return s.loadNamedRefunds(ctx, state, updates)
}

// noteProviderKind may lose a kind in a race, which costs one more read.
func (s *Service) noteProviderKind(kind string) {
	if kinds := *s.providerKinds.Load(); !slices.Contains(kinds, kind) {
		s.providerKinds.Store(new(append(slices.Clip(kinds), kind)))
	}
}
