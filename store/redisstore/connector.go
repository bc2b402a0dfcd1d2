package redisstore

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const (
	dialTimeout = 2 * time.Second
	// sentinelTimeout differs from dialTimeout, which is how dial tells a sentinel.
	sentinelTimeout = time.Second

	// watchInterval is how often settings, a cluster's nodes and the sentinels' choice are read again.
	watchInterval = time.Second
	// refusalRest keeps a stream of requests from becoming a stream of connections.
	refusalRest = 200 * time.Millisecond
)

// connector checks the server behind every new connection, so a restart or a failover
// cannot bring in one with other settings. Replicas are held to the same rules,
// as a connection outlasts a promotion.
type connector struct {
	config

	mu sync.Mutex
	// conns has the one connection to each server.
	conns     map[string]checkedConn
	refused   *unsafeError
	refusedAt time.Time
}

type checkedConn struct {
	net.Conn
	since time.Time
}

func newConnector(config config) *connector {
	return &connector{config: config, conns: map[string]checkedConn{}}
}

func (c *connector) clientOption() rueidis.ClientOption {
	option := c.option
	option.DialCtxFn = c.dial
	option.DisableCache = true
	option.DisableRetry = true // Otherwise an error could hide an earlier try that was sent.
	option.PipelineMultiplex = -1
	option.ConnWriteTimeout = replyTimeout
	option.Dialer.Timeout = dialTimeout
	option.Sentinel.Dialer = net.Dialer{Timeout: sentinelTimeout, KeepAlive: rueidis.DefaultTCPKeepAlive}
	option.Sentinel.TLSConfig = option.TLSConfig
	option.Sentinel.TopologyRefreshInterval = watchInterval
	option.ClusterOption.ShardsRefreshInterval = watchInterval // No redirect leads a scan to a new master.
	return option
}

func (c *connector) dial(ctx context.Context, addr string, dialer *net.Dialer, secure *tls.Config) (net.Conn, error) {
	if dialer.Timeout == sentinelTimeout {
		return connect(ctx, addr, dialer, secure)
	}
	return c.dialServer(ctx, addr, dialer, secure)
}

// dialServer connects before it checks, so that a restart in between breaks the
// connection.
func (c *connector) dialServer(ctx context.Context, addr string, dialer *net.Dialer, secure *tls.Config) (net.Conn, error) {
	if refused := c.refusalWithin(refusalRest); refused != nil && refused.addr == addr {
		return nil, batch.Unusable(refused)
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := connect(ctx, addr, dialer, secure)
	if err != nil {
		return nil, err
	}
	if err := c.probe(ctx, addr); err != nil {
		_ = conn.Close() // It was never used.
		if c.noteRefusal(err) {
			return nil, batch.Unusable(err)
		}
		return nil, probeFailed(addr, secure != nil, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns[addr] = checkedConn{conn, time.Now()}
	return conn, nil
}

// noteRefusal reports whether err is a refusal, and keeps it for later calls to name.
func (c *connector) noteRefusal(err error) bool {
	refused, ok := errors.AsType[*unsafeError](err)
	if ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		if refused != c.refused { // Otherwise a refusal that dialServer only repeats would never age.
			c.refused, c.refusedAt = refused, time.Now()
		}
	}
	return ok
}

// probe checks a server over a connection of its own.
func (c *connector) probe(ctx context.Context, addr string) error {
	const bufferSize = 4 << 10
	deadline, _ := ctx.Deadline()
	server, err := rueidis.NewClient(rueidis.ClientOption{
		InitAddress: []string{addr}, Username: c.option.Username, Password: c.option.Password, TLSConfig: c.option.TLSConfig,
		Dialer:            net.Dialer{Deadline: deadline, Timeout: time.Until(deadline)},
		ForceSingleClient: true, DisableCache: true, DisableRetry: true, PipelineMultiplex: -1,
		ReadBufferEachConn: bufferSize, WriteBufferEachConn: bufferSize, RingScaleEachConn: 2,
	})
	if server != nil {
		defer server.Close()
	}
	if err != nil {
		return err
	}
	return checkServer(ctx, server, addr, c.allowed)
}

// recheck hangs up on any server whose settings have turned unsafe while it runs.
func (c *connector) recheck(ctx context.Context, client rueidis.Client) {
	var round sync.WaitGroup
	for addr, server := range client.Nodes() {
		round.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, replyTimeout)
			defer cancel()
			if c.noteRefusal(checkServer(ctx, server, addr, c.allowed)) {
				c.hangUp(func(open string) bool { return open == addr })
			}
		})
	}
	round.Wait()
}

// hangUp closes the chosen connections, so that the next call dials again.
func (c *connector) hangUp(chosen func(addr string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for addr, conn := range c.conns {
		if chosen(addr) && time.Since(conn.since) > refusalRest {
			_ = conn.Close() // It may be closed already.
			delete(c.conns, addr)
		}
	}
}

// refusalWithin returns the last refusal, unless it is older than age.
func (c *connector) refusalWithin(age time.Duration) *unsafeError {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.refusedAt) > age {
		return nil
	}
	return c.refused
}

// connect shakes hands as a step of its own, to tell a server that is down from one
// that speaks no TLS.
func connect(ctx context.Context, addr string, dialer *net.Dialer, secure *tls.Config) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialer.Timeout)
	defer cancel()
	conn, err := dialer.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreachable, err)
	}
	if secure == nil {
		return conn, nil
	}
	if secure.ServerName == "" {
		secure = secure.Clone()
		secure.ServerName, _, _ = net.SplitHostPort(addr) // It has just been dialled, so it parses.
	}
	client := tls.Client(conn, secure)
	if err := client.HandshakeContext(ctx); err != nil {
		_ = conn.Close() // It was never used.
		return nil, handshakeFailed(addr, err)
	}
	return client, nil
}
