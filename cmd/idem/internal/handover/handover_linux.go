package handover

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxOffers is how many instances may be stopping on one port at once.
const maxOffers = 8

// offerName names an abstract Unix socket, which has the scope of a port and ends with its process.
// SO_REUSEPORT is no sign of an offer: once a port has been shared, Linux lets any such socket join,
// and two running instances would share it by mistake.
func offerName(port, slot int) string { return fmt.Sprintf("@idem/stopping/%d/%d", port, slot) }

func countOffers(port int) (offers int) {
	for slot := range maxOffers {
		conn, err := net.Dial("unixgram", offerName(port, slot))
		if err == nil {
			conn.Close()
			offers++
		}
	}
	return offers
}

func listen(ctx context.Context, address string) (*Socket, error) {
	var config net.ListenConfig
	config.SetMultipathTCP(false) // Linux cannot direct the connections of such a socket
	socket, err := bind(ctx, config, address)
	if !errors.Is(err, syscall.EADDRINUSE) {
		return socket, err
	}
	resolved, resolveErr := net.ResolveTCPAddr("tcp", address)
	if resolveErr != nil {
		return nil, resolveErr
	}
	offers := countOffers(resolved.Port)
	if offers == 0 {
		return nil, err
	}

	config.Control = func(_, _ string, raw syscall.RawConn) error { return control(raw, reusePort) }
	socket, err = bind(ctx, config, address)
	if err != nil {
		return nil, err
	}
	socket.predecessors = offers
	// This instance may yet take long to open its store, or fail to.
	err = socket.control(directTo(offers - 1))
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return socket, nil
}

// TakeOver gives this socket the port's new connections. Call it when they can be served.
func (s *Socket) TakeOver() error {
	if s.predecessors == 0 {
		return nil
	}
	return s.control(directTo(s.predecessors))
}

// Offer lets a new instance of the same user listen on the port. The socket goes on accepting.
func (s *Socket) Offer() error {
	err := s.control(reusePort)
	if err != nil {
		return err
	}
	for slot := range maxOffers {
		s.offer, err = net.ListenPacket("unixgram", offerName(s.Addr().(*net.TCPAddr).Port, slot))
		if err == nil {
			break
		}
	}
	return err
}

func reusePort(fd int) error { return unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1) }

// directTo sends a port's new connections to one of its sockets, which are numbered in the order
// that they joined. If there is no such socket any more, Linux chooses among those that are left.
func directTo(index int) option {
	program := &unix.SockFprog{Len: 1, Filter: &unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: uint32(index)}}
	return func(fd int) error {
		return unix.SetsockoptSockFprog(fd, unix.SOL_SOCKET, unix.SO_ATTACH_REUSEPORT_CBPF, program)
	}
}
