package payment

import (
	"context"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/store"
)

// backfill brings the payments and refunds of format 1 into the lists of format 2.
func (s *Service) backfill(ctx context.Context) {
	backfill.Run(ctx, s.db, s.config.Logger,
		backfill.Job{Kind: s.kinds.payment, Upgrade: s.relabel}, backfill.Job{Kind: s.kinds.refund, Upgrade: s.relabel})
}

// relabel leaves a record's body for its next change to rewrite, unless the upgrade itself finds
// something that an operator must see.
func (s *Service) relabel(ctx context.Context, old store.Record) (store.Record, error) {
	detail, err := s.detailOf(&old)
	if err != nil {
		return old, err
	}
	summary := detail.call.Summary()
	old.Labels = labelsOf(detail.call.Metadata(), summary)
	old.Created = summary.CreatedAt
	if detail.Refund != nil {
		return old, nil
	}

	target := summary.Target()
	owners, err := s.claimAll(ctx, detail.call.Attempt)
	needsAttention := detail.call.Attempt.HasOutdatedStatus()
	for _, owner := range owners {
		needsAttention = needsAttention || owner != target.ID
	}
	if err == nil && needsAttention {
		_, err = s.update(ctx, change{target: target, input: order.Recompute{Source: order.FromResolver}})
	}
	return old, err
}
