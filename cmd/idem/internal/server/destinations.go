package server

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

// registerTimeout bounds the wait for a store that cannot record the destinations. The queues go on trying.
const registerTimeout = time.Second

// setDestinations gives the payments and the inbox the destinations of a config, at the start and on a
// reload. Calls must not overlap.
func (s *Server) setDestinations(ctx context.Context, config *config.Config) error {
	if s.payments == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, registerTimeout)
	defer cancel()
	var paymentsErr, inboxErr error
	var both sync.WaitGroup
	both.Go(func() { paymentsErr = s.payments.SetDestinations(ctx, config.Destinations) })
	both.Go(func() { inboxErr = s.inbox.SetDestinations(ctx, config.Destinations) })
	both.Wait()

	select {
	case <-s.wantsIncidents:
	default:
	}
	s.wantsIncidents <- config.WantsIncidents()
	return errors.Join(paymentsErr, inboxErr)
}

// announceIncidents watches for new incidents whenever a destination wants them, until ctx ends.
func (s *Server) announceIncidents(ctx context.Context, prefix string) {
	var wanted bool
	for ctx.Err() == nil {
		watching, stop := context.WithCancel(ctx)
		var watch sync.WaitGroup
		if wanted {
			watch.Go(func() {
				s.records.Watch(watching, admin.WatchConfig{Handler: s.payments.Announce, Prefix: prefix, Logger: s.logger})
			})
		}
		select {
		case <-ctx.Done():
		case wanted = <-s.wantsIncidents:
		}
		stop()
		watch.Wait()
	}
}
