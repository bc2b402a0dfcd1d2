package handover

import (
	"io"
	"net"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// serve listens, and tells each connection this name.
func serve(t *testing.T, address, name string) *Socket {
	t.Helper()
	socket, err := Listen(t.Context(), address)
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	go func() {
		for {
			conn, err := socket.Accept()
			if err != nil {
				return
			}
			_, _ = io.WriteString(conn, name)
			conn.Close()
		}
	}()
	return socket
}

func assertServedBy(t *testing.T, address, name string) {
	t.Helper()
	for range 20 {
		conn, err := net.Dial("tcp", address)
		require.NoError(t, err)
		got, err := io.ReadAll(conn)
		conn.Close()
		require.NoError(t, err)
		require.Equal(t, name, string(got))
	}
}

func TestThePortAnswersThroughEachHandover(t *testing.T) {
	first := serve(t, "127.0.0.1:0", "first")
	address := first.Addr().String()
	require.NoError(t, first.Offer())

	failed := serve(t, address, "failed")
	require.NoError(t, failed.TakeOver())
	require.NoError(t, failed.Close())
	assertServedBy(t, address, "first")

	second := serve(t, address, "second")
	assertServedBy(t, address, "first")
	require.NoError(t, second.TakeOver())
	assertServedBy(t, address, "second")

	require.NoError(t, second.Offer())
	third := serve(t, address, "third")
	assertServedBy(t, address, "second")
	require.NoError(t, third.TakeOver())
	assertServedBy(t, address, "third")

	require.NoError(t, second.Close())
	require.NoError(t, first.Close())
	assertServedBy(t, address, "third")
}

func TestARunningInstanceSharesItsPortWithNobody(t *testing.T) {
	first := serve(t, "127.0.0.1:0", "first")
	address := first.Addr().String()
	_, err := listen(t.Context(), address)
	assert.ErrorIs(t, err, syscall.EADDRINUSE)

	require.NoError(t, first.Offer())
	require.NoError(t, serve(t, address, "second").TakeOver())
	require.NoError(t, first.Close())
	_, err = Listen(t.Context(), address)
	assert.ErrorIs(t, err, syscall.EADDRINUSE, "even one that took it over")
}
