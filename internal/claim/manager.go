package claim

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/lease"
	"github.com/idem/idem/internal/retry"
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

// Manager hands out claims on one store, and sees their completions stored.
type Manager struct {
	Config
	local   bool
	replays replayDetector
	timers  lease.Timers
	// unidentified paces the records of observed requests that have no key or no caller.
	unidentified *rate.Limiter
	// alive ends when a drain gives up.
	alive   context.Context
	abandon context.CancelFunc
	// drainBegan is nil until a drain begins.
	drainBegan atomic.Pointer[time.Time]
}

// NewManager returns a manager, which runs nothing until it is used.
func NewManager(config Config) *Manager {
	m := &Manager{Config: config, unidentified: rate.NewLimiter(1, 60)}
	_, m.local = config.Store.(store.Local)
	m.alive, m.abandon = context.WithCancel(context.Background())
	return m
}

type patientKey struct{}

// Patiently marks a drain that nobody is waiting for, which therefore outlasts a full store too.
func Patiently(ctx context.Context) context.Context {
	return context.WithValue(ctx, patientKey{}, true)
}

// Drain waits until no work holds any of the budget. If ctx ends first, it
// gives up the writes that still wait for the store.
func (m *Manager) Drain(ctx context.Context) error {
	if ctx.Value(patientKey{}) == nil {
		m.drainBegan.CompareAndSwap(nil, new(time.Now()))
	}
	for pause := firstPoll; m.Budget.Used() > 0; pause = min(2*pause, lastPoll) {
		select {
		case <-ctx.Done():
			m.abandon()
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

// persist repeats w until the store answers, or the manager is abandoned.
func (m *Manager) persist(w store.Write) (store.Result, error) {
	ctx, giveUp := context.WithCancel(m.alive)
	defer giveUp()
	result, err := retry.Write(ctx, func() (store.Result, error) {
		result, err := m.Store.Put(context.Background(), w)
		// An outage may end by itself, but a full store waits for a person, who may be waiting for the drain.
		if began := m.drainBegan.Load(); errors.Is(err, store.ErrFull) && began != nil && time.Since(*began) >= patience {
			giveUp()
		}
		return result, err
	})
	if err != nil {
		m.Logger.Error("gave up a write; the request will be listed as unknown", "id", w.String(), "error", err)
	}
	return result, err
}

// retract takes back a claim under which nothing ran, and whose write may or may not have arrived.
// If it did, it must not be left to become an unknown.
func (m *Manager) retract(policy *Policy, claim store.Write, takeover bool) {
	r := decodeOwn(claim.Body, time.Now().UnixMilli(), claim.Created.UnixMicro())
	r.end(&Completion{Phase: Vacant})
	// The undo expects what the claim did, so that it refuses a claim that is still on its way.
	undo := policy.write(r.index(claim.Key), &r, claim.Expect, store.NewVersion())
	if takeover { // The old holder's response may be on its way too, and must not be refused.
		undo.Expect = claim.Version
	}
	m.later(len(undo.Body), func() {
		stored, err := m.persist(undo)
		if err == nil && stored.Version == claim.Version {
			undo.Expect = claim.Version
			_, _ = m.persist(undo) // It logs its own failure.
		}
	})
}
