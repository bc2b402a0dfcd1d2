package server

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/idem/idem/cmd/idem/internal/connlimit"
	"github.com/idem/idem/cmd/idem/internal/handover"
)

// shortestSettle lets busy clients move to the next instance, however short shutdown_grace is.
const shortestSettle = time.Second

// listener is an HTTP server on a bound address.
type listener struct {
	http.Server
	socket *handover.Socket
	// limiter is the socket, within the limits. It is set by limit.
	limiter *connlimit.Limiter
	url     string
	// certificate is that of the next handshake.
	certificate atomic.Pointer[tls.Certificate]
	// continued says that another instance will serve the socket. It is set when a stop begins.
	continued bool
	// hangUp ends the upgraded connections, which the http.Server has let go of.
	hangUp context.CancelFunc
}

func (s *Server) listen(ctx context.Context, setting, address string, secure *tls.Config) (*listener, error) {
	socket, err := s.inheritance.Listen(ctx, setting, address)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	base, hangUp := context.WithCancel(context.Background())
	l := &listener{socket: socket, url: "http://" + socket.Addr().String(), hangUp: hangUp, Server: http.Server{
		// A timeout for whole requests or responses would cut streams. The guard has
		// its own for what it buffers.
		ReadHeaderTimeout: 10 * time.Second,
		// Longer than load balancers keep theirs, so that they close first. A full listener closes sooner.
		IdleTimeout: 11 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return base },
		ErrorLog:    slog.NewLogLogger(s.logger.Handler(), slog.LevelWarn),
	}}
	if secure != nil {
		l.url = "https://" + socket.Addr().String()
		l.TLSConfig = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return l.certificate.Load(), nil }}
	}
	return l, nil
}

// setCertificate leaves the connections that are open as they are. secure is nil for plain HTTP.
func (l *listener) setCertificate(secure *tls.Config) {
	if secure != nil {
		l.certificate.Store(&secure.Certificates[0])
	}
}

// limit comes after the handler is set, and before serve.
func (l *listener) limit(limits connlimit.Limits) {
	l.limiter = connlimit.New(l.socket.TCPListener, &l.Server, limits)
}

func (l *listener) serve() error {
	if l.TLSConfig != nil {
		return l.ServeTLS(l.limiter, "", "")
	}
	return l.Serve(l.limiter)
}

// drain stops accepting, and reports whether every request ended in time.
func (l *listener) drain(within time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), within)
	defer cancel()
	if l.continued {
		settling, cancel := context.WithTimeout(context.Background(), max(within, shortestSettle))
		defer cancel()
		l.limiter.Settle(settling)
	}
	_ = l.Shutdown(ctx) // ctx tells whether it waited in vain
	return ctx.Err() == nil
}

func (l *listener) close() {
	l.hangUp()
	_, _ = l.Close(), l.socket.Close() // they fail only if the socket is closed already
}
