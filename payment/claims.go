package payment

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// claimGrace is how long a claim stands although its payment lacks the ID. The commit that gives
// the payment the ID follows within moments, or never.
const claimGrace = time.Minute

// idClaim says which payment an ID at a provider belongs to. It is written by compare-and-set before
// the payment's own commit, so that one charge can never have two records, and so two caps.
type idClaim struct {
	Format   int    `json:"format"`
	Provider string `json:"provider"`
	Payment  string `json:"payment"`
}

func (s *Service) claimKey(providerName, providerID string) store.Key {
	return store.Key{Kind: s.kinds.claim, ID: claimPrefix(providerID) + downstream.Origin(nil, providerName)[:16]}
}

// claimPrefix starts the store ID of every account's claim on an ID, so that a search needs no index.
func claimPrefix(providerID string) string { return downstream.Origin(nil, providerID)[:32] }

// claimAll claims a payment's unclaimed IDs, and returns the payment that holds each.
func (s *Service) claimAll(ctx context.Context, attempt *order.Attempt) (map[string]ID, error) {
	holders := make([]ID, len(attempt.Unclaimed))
	var claims errgroup.Group
	for i, providerID := range attempt.Unclaimed {
		claims.Go(func() (err error) {
			holders[i], err = s.claim(ctx, attempt.Summary.Provider, providerID, attempt.Summary.Target().ID)
			return err
		})
	}
	if err := claims.Wait(); err != nil {
		return nil, err
	}
	owners := make(map[string]ID, len(holders))
	for i, providerID := range attempt.Unclaimed {
		owners[providerID] = holders[i]
	}
	return owners, nil
}

// claim returns the payment that holds a provider's ID, which is id unless another had it first.
func (s *Service) claim(ctx context.Context, providerName, providerID string, id ID) (ID, error) {
	body, err := json.Marshal(idClaim{Format: order.Format, Provider: providerName, Payment: id.String()})
	if err != nil {
		return ID{}, err
	}
	w := store.Write{Key: s.claimKey(providerName, providerID), Version: store.NewVersion(), Body: body}
	for {
		stored, err := retry.Commit(ctx, s.db, w)
		if err != nil || stored.Version == w.Version {
			return id, err
		}
		holder, held, err := holderOf(&stored.Record)
		if err == nil && held && holder != id && stored.Now.Sub(stored.Updated) > claimGrace {
			held, err = s.hasProviderID(ctx, holder, providerID)
		}
		if err != nil || held {
			return holder, err
		}
		w.Expect = stored.Version
	}
}

func (s *Service) hasProviderID(ctx context.Context, id ID, providerID string) (bool, error) {
	detail, err := s.detail(ctx, order.Target{ID: id})
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil && detail.call.Attempt.HasProviderID(providerID), err
}

// checkNotTaken returns the refusal if a payment other than id has an ID. A claim would miss a
// payment of format 1, which may not have made its own yet.
func (s *Service) checkNotTaken(ctx context.Context, id ID, providerName, providerID string, refusal func(owner ID) error) error {
	attempt, err := s.attemptWithID(ctx, providerName, providerID)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err == nil && attempt.Summary.ID != id.String() && attempt.HasProviderID(providerID) {
		return refusal(attempt.Summary.Target().ID)
	}
	return err
}

// releaseClaim returns the write that frees an ID, by a claim that names no payment.
func (s *Service) releaseClaim(providerName, providerID string) store.Write {
	body, _ := json.Marshal(idClaim{Format: order.Format}) // it has no text that could fail
	return store.Write{Key: s.claimKey(providerName, providerID), Version: store.NewVersion(), Body: body, TTL: claimGrace}
}

// claimHolder returns the payment that has claimed an ID, if any.
func (s *Service) claimHolder(ctx context.Context, providerName, providerID string) (ID, bool, error) {
	stored, err := s.db.Get(ctx, s.claimKey(providerName, providerID))
	if err != nil {
		return ID{}, false, err
	}
	return holderOf(&stored.Record)
}

func holderOf(stored *store.Record) (ID, bool, error) {
	var claim idClaim
	if stored.Version == 0 {
		return ID{}, false, nil
	}
	if err := decode(stored, &claim, &claim.Format); err != nil {
		return ID{}, false, err
	}
	target, held := order.ParseTarget(claim.Payment)
	return target.ID, held, nil
}
