package claim

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/store"
)

// backfillDelay keeps a command that opens a guard for a moment from beginning a pass.
const backfillDelay = time.Second

// StartBackfill brings the requests of format 1 into the lists, in the background. stop ends that,
// and waits for it.
func StartBackfill(st store.Store, logger *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	timer := time.AfterFunc(backfillDelay, func() {
		defer close(ended)
		backfill.Run(ctx, st, logger, backfill.Job{Kind: Kind, Upgrade: upgrade})
	})
	return sync.OnceFunc(func() {
		cancel()
		if !timer.Stop() {
			<-ended
		}
	})
}

// upgrade leaves the body in format 1, which is read as it is.
func upgrade(_ context.Context, old store.Record) (store.Record, error) {
	var r record
	if err := r.decode(&old); err != nil {
		return old, err
	}
	old.Labels, old.Created = r.index(old.Key).labels(&r), time.UnixMicro(r.created)
	return old, nil
}
