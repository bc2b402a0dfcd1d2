package handover

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"

	"github.com/coreos/go-systemd/v22/daemon"
)

// Inheritance is the listening sockets that a process was started with, by systemd or by the instance
// that it replaces. Such a socket outlives each instance, so its address never refuses a connection.
type Inheritance struct {
	sockets []*Socket
	// predecessor waits to read that this instance is ready. It is nil if there is none.
	predecessor *os.File
}

// Inherit takes the process's sockets. A second call finds none.
func Inherit() (*Inheritance, error) {
	files, predecessor := inheritedFiles()
	in := &Inheritance{predecessor: predecessor}
	for _, file := range files {
		listener, err := net.FileListener(file)
		file.Close() // the listener has a copy
		tcp, isTCP := listener.(*net.TCPListener)
		if !isTCP {
			return nil, errors.Join(fmt.Errorf("the socket %s, which this process was started with, is not a TCP listener", file.Name()), err)
		}
		in.sockets = append(in.sockets, &Socket{TCPListener: tcp, label: file.Name(), Inherited: true})
	}
	return in, nil
}

// Listen returns the inherited socket for a setting's address, or else binds the address.
func (in *Inheritance) Listen(ctx context.Context, setting, address string) (socket *Socket, err error) {
	wanted, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	label := setting + "=" + address
	i := slices.IndexFunc(in.sockets, func(s *Socket) bool { return s.label == label || s.isAt(wanted) })
	if i >= 0 {
		socket = in.sockets[i]
		in.sockets = slices.Delete(in.sockets, i, i+1)
	} else {
		socket, err = Listen(ctx, address)
		if err != nil {
			return nil, errors.Join(err, in.unusedError())
		}
	}
	socket.label = label
	return socket, nil
}

func (s *Socket) isAt(address *net.TCPAddr) bool {
	isAny := func(ip net.IP) bool { return ip == nil || ip.IsUnspecified() }
	own := s.Addr().(*net.TCPAddr)
	return own.Port == address.Port && (own.IP.Equal(address.IP) || isAny(own.IP) && isAny(address.IP))
}

// CloseUnused closes the sockets that no setting has asked for. It is an error if one is systemd's,
// which would keep it open, with its clients waiting for ever.
func (in *Inheritance) CloseUnused() error {
	err := in.unusedError()
	for _, socket := range in.sockets {
		socket.Close()
	}
	in.sockets = nil
	return err
}

func (in *Inheritance) unusedError() error {
	if len(in.sockets) == 0 || in.predecessor != nil {
		return nil
	}
	return fmt.Errorf("systemd listens on %s, and no setting has that address: give the socket unit and the file the same addresses", in.sockets[0].Addr())
}

// Ready tells whoever started this instance that it is serving.
func (in *Inheritance) Ready() error {
	if in.predecessor == nil {
		return notifySystemd("READY=1")
	}
	defer in.predecessor.Close()
	_, err := in.predecessor.Write([]byte{1})
	return err
}

// notifySystemd does nothing unless systemd is waiting for word.
func notifySystemd(state string) error {
	_, err := daemon.SdNotify(false, state)
	return err
}
