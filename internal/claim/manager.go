package claim

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/store"
)

// pendingOverhead is charged to the budget for each write that waits for the
// store, so that a long outage sheds new work before memory runs out.
const pendingOverhead = 16 << 10

// Config is what a [Manager] works with.
type Config struct {
	Store   store.Store
	Secret  []byte
	Deriver *downstream.Deriver
	Logger  *slog.Logger
	// Budget also carries the writes that wait for the store to come back.
	Budget *budget.Budget
}

// Manager hands out claims on one store, and sees their endings stored.
type Manager struct {
	Config
	local     bool
	replays   replayDetector
	alarms    sync.Pool
	abandoned atomic.Bool
}

// NewManager returns a manager, which runs nothing until it is used.
func NewManager(config Config) *Manager {
	_, local := config.Store.(store.Local)
	return &Manager{Config: config, local: local}
}

// Drain waits until no work holds any of the budget. If ctx ends first, it
// gives up the writes that still wait for the store.
func (m *Manager) Drain(ctx context.Context) error {
	for pause := firstPoll; m.Budget.Used() > 0; pause = min(2*pause, lastPoll) {
		select {
		case <-ctx.Done():
			m.abandoned.Store(true)
			return fmt.Errorf("requests are still running or not stored, and will be listed as unknown: %w", context.Cause(ctx))
		case <-time.After(pause):
		}
	}
	return nil
}

// later runs task in the background, with size bytes held of the budget.
func (m *Manager) later(size int, task func()) {
	share := m.Budget.Share()
	share.Overdraw(size + pendingOverhead)
	go func() {
		defer share.Release()
		task()
	}()
}

// persist repeats w until the store answers.
func (m *Manager) persist(w store.Write) (store.Result, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 20*time.Millisecond, 500*time.Millisecond

	return backoff.Retry(context.Background(), func() (store.Result, error) {
		result, err := m.Store.Put(context.Background(), w)
		if err != nil && (isLasting(err) || m.abandoned.Load()) {
			m.Logger.Error("gave up a write; the request will be listed as unknown", "id", w.String(), "error", err)
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
}

func isLasting(err error) bool {
	return errors.Is(err, store.ErrInvalid) || errors.Is(err, store.ErrClosed) || errors.Is(err, store.ErrUnreadable)
}

// retract takes back a claim whose write got no answer. Nothing ran under it,
// so if it did arrive it must not be left to become an unknown.
func (m *Manager) retract(policy *Policy, claim store.Write, takeover bool) {
	r := decodeOwn(claim.Body, time.Now().UnixMilli())
	r.end(&Completion{Phase: Vacant})
	// Taking the claim's place also refuses it, should it be on its way still.
	undo := policy.write(claim.Key, &r, claim.Expect, store.NewVersion())
	if takeover { // but the old holder's response may be on its way too
		undo.Expect = claim.Version
	}
	m.later(len(undo.Body), func() {
		if stored, err := m.persist(undo); err == nil && stored.Version == claim.Version {
			undo.Expect = claim.Version
			_, _ = m.persist(undo) // it logs its own failure
		}
	})
}
