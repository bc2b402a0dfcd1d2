//go:build unix

package testserver

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const (
	startTimeout = time.Minute
	// nobody runs the servers that refuse to run as root.
	nobody = 65534
)

// process is a server that can be killed and started again with the same
// arguments. It runs in a process group of its own.
type process struct {
	program, dir string
	args         []string
	// ready returns nil once the server takes requests.
	ready func() error

	cmd    *exec.Cmd
	exited chan struct{}
}

// Start starts the server, and returns once it takes requests.
func (p *process) Start() error {
	cmd, err := command(p.dir, p.program, p.args...)
	if err != nil {
		return err
	}
	logPath := filepath.Join(p.dir, p.program+".log")
	log, err := os.OpenFile(logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	p.cmd, p.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // it is meant to be killed
		close(exited)
	}()

	for deadline := time.After(startTimeout); ; {
		if err = p.ready(); err == nil {
			return nil
		}
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		p.Kill()
		output, _ := os.ReadFile(logPath)
		return fmt.Errorf("%s did not start: %w\n%s", p.program, err, output)
	}
}

// Kill ends the server with SIGKILL, and keeps its data.
func (p *process) Kill() { p.end(syscall.SIGKILL) }

// Pause freezes the server, so that it takes connections and answers nothing.
func (p *process) Pause() { p.signal(syscall.SIGSTOP) }

// Resume undoes Pause.
func (p *process) Resume() { p.signal(syscall.SIGCONT) }

func (p *process) end(signal syscall.Signal) {
	if p.cmd != nil {
		p.signal(signal)
		p.Resume()
		<-p.exited
		p.cmd = nil
	}
}

func (p *process) signal(signal syscall.Signal) {
	_ = syscall.Kill(-p.cmd.Process.Pid, signal) // it may have ended
}

// command runs a program in dir, as nobody if this process is root.
func command(dir, program string, args ...string) (*exec.Cmd, error) {
	path, err := Find(program)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	endWithParent(cmd.SysProcAttr)
	return cmd, nil
}

// newDir returns a temporary folder that a server can write to.
func newDir(program string) (string, error) {
	if _, err := Find(program); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "idem-"+program+"-")
	if err == nil && os.Geteuid() == 0 {
		err = os.Chown(dir, nobody, nobody)
	}
	return dir, err
}

// freePort returns a loopback port that nothing listens on now.
func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, errors.Join(errors.New("no free port"), err)
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}
