package chaos

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"
)

const (
	packet    = 8 << 10
	unlimited = rate.Inf
)

// faultyProxy is a TCP proxy that can be cut, or made narrow.
type faultyProxy struct {
	address string
	// bandwidth is in bytes a second, towards the target.
	bandwidth *rate.Limiter

	mu sync.Mutex
	// era ends the connections that were made during it.
	era    context.Context
	endEra context.CancelFunc
	isCut  bool
}

func startFaultyProxy(t *testing.T, target string) *faultyProxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	l := &faultyProxy{address: listener.Addr().String(), bandwidth: rate.NewLimiter(unlimited, packet)}
	l.era, l.endEra = context.WithCancel(context.Background())
	t.Cleanup(func() {
		listener.Close()
		l.restore()
	})
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(conn, target)
		}
	}()
	return l
}

// cut drops all bytes in silence, so that neither side knows what has arrived.
func (l *faultyProxy) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = true
}

// restore closes every connection, as each may have lost bytes, and carries new ones.
func (l *faultyProxy) restore() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endEra()
	l.era, l.endEra = context.WithCancel(context.Background())
	l.isCut = false
}

func (l *faultyProxy) state() (era context.Context, isCut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.era, l.isCut
}

func (l *faultyProxy) carry(near net.Conn, target string) {
	defer near.Close()
	era, _ := l.state()
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	ctx, hangUp := context.WithCancel(era)
	pump := func(to io.Writer, from io.Reader, bandwidth *rate.Limiter) {
		defer hangUp()
		for buffer := make([]byte, packet); ; {
			n, err := from.Read(buffer)
			if err != nil || bandwidth.WaitN(ctx, n) != nil {
				return
			}
			if now, isCut := l.state(); isCut || now != era {
				continue
			}
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
	}
	go pump(far, near, l.bandwidth)
	go pump(near, far, rate.NewLimiter(unlimited, 0))
	<-ctx.Done()
}
