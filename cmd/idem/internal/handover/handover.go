// Package handover keeps an address answering while one instance takes the place of another.
//
// An instance can inherit its sockets, from systemd or from a predecessor that starts it. No connection
// is then refused.
//
// An instance that was started apart can also listen on a port that a stopping instance still serves.
// The stopping instance gets the port's connections until the new one is ready, and again if the new
// one exits first. Only Linux can do this. Elsewhere a port is free once its instance has closed it.
package handover

import (
	"context"
	"errors"
	"io"
	"net"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// signalDelay is how long an instance may take to act on a SIGTERM that was sent just before its
// successor started.
const signalDelay = time.Second

// Socket is a listening socket.
type Socket struct {
	*net.TCPListener
	// Inherited says that another process made the socket, and that it may outlive this one.
	Inherited bool
	// label is the setting and its address, by which a successor finds a socket whose port was left to the system.
	label string
	// predecessors counts the stopping instances that had the port when this one joined them.
	predecessors int
	// offer tells other instances that this one is stopping. It is nil until then.
	offer io.Closer
}

// Listen binds an address that is free, or that only stopping instances have offered.
func Listen(ctx context.Context, address string) (*Socket, error) {
	return backoff.Retry(ctx, func() (*Socket, error) {
		socket, err := listen(ctx, address)
		if err != nil && !errors.Is(err, syscall.EADDRINUSE) {
			return nil, backoff.Permanent(err)
		}
		return socket, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(signalDelay/20)), backoff.WithMaxElapsedTime(signalDelay))
}

// Close closes the socket, and withdraws its offer.
func (s *Socket) Close() error {
	if s.offer != nil {
		_ = s.offer.Close() // it fails only if it is closed already
	}
	return s.TCPListener.Close()
}

func bind(ctx context.Context, config net.ListenConfig, address string) (*Socket, error) {
	listener, err := config.Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return &Socket{TCPListener: listener.(*net.TCPListener)}, nil
}
