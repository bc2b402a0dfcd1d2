package reconcile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Schedule says how an account is reconciled in the background.
type Schedule struct {
	// Every is the time between runs. The default is a day.
	Every time.Duration
	// OnlyOwn is as in [Options].
	OnlyOwn bool
}

const (
	defaultPeriod = 24 * time.Hour
	// overlap is how far each run reaches back before the last one, for payments that settle late.
	overlap = 7 * 24 * time.Hour
	// retryAfter is when a run that has failed, or whose instance has died, is made again.
	retryAfter = time.Hour
	// storePause follows an error of the store.
	storePause = time.Minute
)

// turn is an account's stored schedule, by which one instance makes each run.
type turn struct {
	// Reached is when the last run that succeeded began, and Next is the earliest time for another try.
	Reached time.Time `json:"reached,omitzero"`
	Next    time.Time `json:"next,omitzero"`
}

// SetSchedules replaces [Config.Schedules] while the service runs. A run that is under way goes on to its end.
func (s *Service) SetSchedules(schedules map[string]Schedule) {
	s.schedules.Store(new(maps.Clone(schedules)))
	select {
	case s.rescheduled <- struct{}{}:
	default: // Run has yet to see an earlier change, and will see this one with it
	}
}

// Run fetches and applies on each schedule, until ctx ends. Any number of instances may do so.
func (s *Service) Run(ctx context.Context) {
	type keeper struct {
		schedule Schedule
		stop     chan struct{}
	}
	keepers := map[string]keeper{}
	var running sync.WaitGroup
	defer running.Wait()
	for {
		schedules := *s.schedules.Load()
		for account, k := range keepers {
			if schedule, kept := schedules[account]; !kept || schedule != k.schedule {
				close(k.stop)
				delete(keepers, account)
			}
		}
		for account, schedule := range schedules {
			if _, kept := keepers[account]; !kept {
				stop := make(chan struct{})
				keepers[account] = keeper{schedule, stop}
				running.Go(func() { s.keep(ctx, account, schedule, stop) })
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-s.rescheduled:
		}
	}
}

func (s *Service) keep(ctx context.Context, account string, schedule Schedule, stop <-chan struct{}) {
	if schedule.Every <= 0 {
		schedule.Every = defaultPeriod
	}
	for {
		pause, err := s.runIfDue(ctx, account, schedule)
		if err != nil && ctx.Err() == nil {
			s.config.Logger.Error("reconciliation failed, and will be tried again", "provider", account, "error", err)
			pause = storePause
		}
		select {
		case <-ctx.Done():
			return
		case <-stop:
			return
		case <-time.After(pause):
		}
	}
}

// runIfDue returns how long to wait before asking again.
func (s *Service) runIfDue(ctx context.Context, account string, schedule Schedule) (time.Duration, error) {
	key := store.Key{Kind: s.scheduleKind, ID: provider.Digest(account)}
	stored, err := s.db.Get(ctx, key)
	if err != nil {
		return 0, err
	}
	var last turn
	if stored.Found() && json.Unmarshal(stored.Body, &last) != nil {
		return 0, fmt.Errorf("%w: %s is encrypted or damaged", store.ErrUnreadable, key)
	}
	now := stored.Now
	if wait := max(last.Next.Sub(now), last.Reached.Add(schedule.Every).Sub(now)); wait > 0 {
		return wait, nil
	}
	taken, err := s.putTurn(ctx, key, turn{Reached: last.Reached, Next: now.Add(retryAfter)}, stored.Version)
	if taken == 0 {
		return 0, err
	}

	since := now
	if !last.Reached.IsZero() {
		since = last.Reached
	}
	summary, err := s.Fetch(ctx, account, since.Add(-overlap), now, Options{Apply: true, OnlyOwn: schedule.OnlyOwn})
	switch {
	case errors.Is(err, ErrNoReport):
		s.config.Logger.Warn("nothing was reconciled", "provider", account, "error", err)
	case err != nil:
		return 0, err
	default:
		s.config.Logger.Info("reconciled", "provider", account, "rows", summary.Rows, "differences", summary.Differences, "applied", summary.Applied)
	}
	_, err = s.putTurn(ctx, key, turn{Reached: now}, taken)
	return 0, err
}

// putTurn returns the new version, or zero if another instance came first.
func (s *Service) putTurn(ctx context.Context, key store.Key, t turn, expect store.Version) (store.Version, error) {
	body, err := json.Marshal(t)
	if err != nil {
		return 0, err
	}
	w := store.Write{Key: key, Expect: expect, Version: store.NewVersion(), Body: body}
	stored, err := s.db.Put(ctx, w)
	if err != nil || stored.Version != w.Version {
		return 0, err
	}
	return w.Version, nil
}
