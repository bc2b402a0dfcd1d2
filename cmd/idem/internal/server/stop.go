package server

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/idem/idem/cmd/idem/internal/handover"
)

// Restart starts a new process on this one's sockets. Once that is serving, [Server.Run] stops as it
// does when its context ends. After an error, this server goes on as it was.
func (s *Server) Restart(ctx context.Context) error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.stopping.Load() || s.isReplaced() {
		return errStopping
	}
	if s.config.Store.InProcess() {
		return errors.New("a memory: store cannot pass to a new process, which would run every retry again")
	}
	var sockets []*handover.Socket
	for _, l := range s.listeners() {
		sockets = append(sockets, l.socket)
	}
	pid, err := handover.StartSuccessor(ctx, sockets)
	if err != nil {
		return err
	}
	s.announce(ctx, "replaced", slog.Int("pid", pid))
	close(s.replaced)
	return nil
}

var errStopping = errors.New("the server is stopping")

func (s *Server) isReplaced() bool {
	select {
	case <-s.replaced:
		return true
	default:
		return false
	}
}

func (s *Server) listeners() []*listener {
	return append([]*listener{s.public, s.admin}, s.proxies.listeners...)
}

// beginStop leaves the addresses to a successor, or else offers them to a new instance. Without a
// successor, admin_listen and the proxies go on accepting, since guarded requests may still need them.
func (s *Server) beginStop() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	s.stopping.Store(true)
	for _, l := range s.listeners() {
		l.continued = l.socket.Inherited || s.isReplaced()
		if s.isReplaced() {
			l.socket.Close()
			continue
		}
		if l == s.public {
			continue
		}
		if err := l.socket.Offer(); err != nil {
			s.logger.Warn("a new instance cannot use an address until this one exits", "address", l.url, "error", err)
		}
	}
}

// drain waits for the requests under way.
func (s *Server) drain() error {
	err := s.drainPublic()
	// Only now, since the application may need these to finish a guarded request.
	var others sync.WaitGroup
	defer others.Wait()
	others.Go(s.drainAdmin)
	return errors.Join(err, s.drainProxies())
}

// drainAdmin waits for calls to providers, as one that is cut is an unknown. The
// longest call is a send and then a lookup.
func (s *Server) drainAdmin() {
	if s.payments != nil {
		s.admin.drain(2*s.config.Payments.SendTimeout + storeGrace)
	} else if s.admin.continued {
		s.admin.drain(storeGrace)
	}
}

// drainPublic gives every request the grace period, and guarded ones their whole
// timeout: a stream may never end, but a guarded request that is cut is an unknown.
func (s *Server) drainPublic() error {
	idle := s.public.drain(s.current.Load().config.ShutdownGrace)
	if s.config.Gateway == nil {
		return nil
	}
	err := s.gateways.shutdown()
	if !idle {
		s.public.drain(time.Second) // for the last responses to leave
	}
	return err
}
