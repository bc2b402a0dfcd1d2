//go:build unix

package handover

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/coreos/go-systemd/v22/activation"
	"golang.org/x/sys/unix"
)

const (
	// labelsVariable has the label of each socket that a successor gets. It is not systemd's LISTEN_FDS,
	// which needs the ID of a process before that process exists.
	labelsVariable = "IDEM_INHERITED_SOCKETS"
	// readyFD is a successor's end of a pipe to its predecessor. The sockets follow it.
	readyFD = 3
)

// RestartSignals ask an instance to start its successor.
var RestartSignals = []os.Signal{syscall.SIGUSR2}

func inheritedFiles() (sockets []*os.File, predecessor *os.File) {
	labels := strings.Fields(os.Getenv(labelsVariable))
	if len(labels) == 0 {
		return activation.Files(true), nil
	}
	os.Unsetenv(labelsVariable)
	for i, label := range labels {
		sockets = append(sockets, os.NewFile(uintptr(readyFD+1+i), label))
	}
	return sockets, os.NewFile(readyFD, "predecessor")
}

// StartSuccessor runs this process's command again, from the binary that its name now stands for, and
// gives it the sockets. It returns the new process's ID once that is serving. Both then accept
// connections, until this one closes its sockets.
func StartSuccessor(ctx context.Context, sockets []*Socket) (pid int, err error) {
	if os.Getpid() == 1 {
		return 0, errors.New("idem is the first process of its container, which would end with it: replace the container instead")
	}
	ready, theirEnd, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer ready.Close()
	successor, err := start(theirEnd, sockets)
	theirEnd.Close()
	if err != nil {
		return 0, err
	}

	// A stop is meant for the service, and so for a successor that is still starting.
	defer context.AfterFunc(ctx, func() { _ = successor.Process.Signal(syscall.SIGTERM) })()
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		_ = successor.Wait() // its state tells
		return 0, fmt.Errorf("the new process ended before it was ready (%s)", successor.ProcessState)
	}
	// It is not waited for: whoever adopts it when this process exits must see how it ends.
	pid = successor.Process.Pid
	if err := notifySystemd(fmt.Sprint("MAINPID=", pid)); err != nil {
		return 0, errors.Join(fmt.Errorf("could not tell systemd of the new process: %w", err), successor.Process.Signal(syscall.SIGTERM))
	}
	return pid, nil
}

func start(ready *os.File, sockets []*Socket) (*exec.Cmd, error) {
	// The name, unlike os.Executable, follows a symbolic link that has moved to a new release.
	successor := exec.Command(os.Args[0], os.Args[1:]...)
	successor.Stdout, successor.Stderr = os.Stdout, os.Stderr
	successor.ExtraFiles = []*os.File{ready}
	var labels []string
	for _, socket := range sockets {
		file, err := socket.duplicate()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		successor.ExtraFiles = append(successor.ExtraFiles, file)
		labels = append(labels, socket.label)
	}
	successor.Env = append(os.Environ(), labelsVariable+"="+strings.Join(labels, " "))
	return successor, successor.Start()
}

// duplicate is not TCPListener.File, whose result package exec would make blocking, and the socket with it.
func (s *Socket) duplicate() (file *os.File, err error) {
	err = s.control(func(fd int) error {
		copied, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
		if err == nil {
			file = os.NewFile(uintptr(copied), s.label)
		}
		return err
	})
	return file, err
}

// option is something done to a socket's descriptor.
type option func(fd int) error

func (s *Socket) control(set option) error {
	raw, err := s.SyscallConn()
	if err != nil {
		return err
	}
	return control(raw, set)
}

func control(raw syscall.RawConn, set option) error {
	var setErr error
	err := raw.Control(func(fd uintptr) { setErr = set(int(fd)) })
	return errors.Join(err, setErr)
}
