//go:build unix

// Package idemproc runs the real idem binary in tests, so that they can kill,
// pause and restart it.
package idemproc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	patience = 30 * time.Second
	// shownLines is how much of a process's log a failed test prints.
	shownLines = 50
)

// build is set by Main.
var build func() (string, error)

// Main runs a package's tests, and removes the binary after them. Call it from
// TestMain.
func Main(m *testing.M) {
	var dir string
	build = sync.OnceValues(func() (binary string, err error) {
		dir, err = os.MkdirTemp("", "idemproc")
		if err != nil {
			return "", err
		}
		binary = filepath.Join(dir, "idem")
		return binary, compile(binary)
	})
	m.Run()
	_ = os.RemoveAll(dir) // at worst it stays among the temporary files
}

// compile builds in idem's own module, since a test's module may lack the binary's dependencies.
func compile(binary string) error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/idem/idem").Output()
	if err != nil {
		return fmt.Errorf("find idem's module: %w", err)
	}
	// It links sooner without a debugger's tables, and a panic still prints its stack.
	output, err := exec.Command("go", "build", "-C", strings.TrimSpace(string(root)),
		"-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/idem").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

// Binary is the path of an idem binary.
type Binary string

// Current returns the binary that is built from this source.
func Current(t testing.TB) Binary {
	t.Helper()
	require.NotNil(t, build, "call idemproc.Main from TestMain")
	binary, err := build()
	require.NoError(t, err)
	return Binary(binary)
}

func (b Binary) command(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), string(b), args...)
	cmd.Dir = dir
	return cmd
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// Run is [Binary.Run] for the current binary.
func Run(t testing.TB, dir string, args ...string) Result {
	t.Helper()
	return Current(t).Run(t, dir, args...)
}

// Run runs idem with args in dir, to its end.
func (b Binary) Run(t testing.TB, dir string, args ...string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := b.command(t, dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the exit code tells
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: cmd.ProcessState.ExitCode()}
}

// Process is a running idem serve. It is killed when its test ends.
type Process struct {
	// URL takes guarded traffic, and AdminURL serves /healthz.
	URL, AdminURL string

	t      testing.TB
	cmd    *exec.Cmd
	stderr io.ReadCloser
	exited chan struct{}

	mu  sync.Mutex
	log bytes.Buffer
}

// Serve is [Binary.Serve] for the current binary.
func Serve(t testing.TB, dir string, args ...string) *Process {
	t.Helper()
	return Current(t).Serve(t, dir, args...)
}

// Serve starts idem serve in dir, on a free port unless args has --listen, and
// returns once it takes requests.
func (b Binary) Serve(t testing.TB, dir string, args ...string) *Process {
	t.Helper()
	p := b.Start(t, dir, args...)
	var started struct {
		Listen string `json:"listen"`
		Admin  string `json:"admin_listen"`
	}
	require.NoError(t, json.Unmarshal([]byte(p.AwaitLog(`"msg":"listening"`)), &started))
	p.URL, p.AdminURL = started.Listen, started.Admin
	return p
}

// ProxyURL is where the outbound proxy takes an account's calls.
func (p *Process) ProxyURL(account string) (url string) {
	var started map[string]json.RawMessage
	require.NoError(p.t, json.Unmarshal([]byte(p.AwaitLog(`"msg":"listening"`)), &started))
	require.NoError(p.t, json.Unmarshal(started["proxy."+account], &url))
	return url
}

// Start is Serve, but returns at once, and leaves the process's URLs empty.
func (b Binary) Start(t testing.TB, dir string, args ...string) *Process {
	t.Helper()
	args = append([]string{"serve", "--listen", "127.0.0.1:0", "--log-format", "json"}, args...)
	p := &Process{t: t, cmd: b.command(t, dir, args...), exited: make(chan struct{})}
	var err error
	p.stderr, err = p.cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, p.cmd.Start())
	go func() {
		_, _ = io.Copy((*logWriter)(p), p.stderr) // it fails only after CloseLog
		_ = p.cmd.Wait()                          // the exit code tells
		close(p.exited)
	}()
	t.Cleanup(func() {
		<-p.exited
		if t.Failed() {
			// An outage logs thousands of lines, which would bury the failure.
			lines := strings.SplitAfter(p.Log(), "\n")
			t.Logf("the end of the log of idem serve:\n%s", strings.Join(lines[max(0, len(lines)-shownLines):], ""))
		}
	})
	return p
}

type logWriter Process

func (w *logWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(text)
}

// Log returns what the process has logged, as lines of JSON.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// AwaitLog returns the first line of the log that contains text, once there is one.
func (p *Process) AwaitLog(text string) string {
	p.t.Helper()
	poll, timeout := time.Tick(5*time.Millisecond), time.After(patience)
	for more := true; ; {
		for line := range strings.Lines(p.Log()) {
			if strings.Contains(line, text) && strings.HasSuffix(line, "\n") {
				return line
			}
		}
		require.True(p.t, more, "idem never logged %s", text)
		select {
		case <-poll:
		case <-p.exited:
			more = false
		case <-timeout:
			more = false
		}
	}
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Kill ends the process with SIGKILL, and waits until it has gone.
func (p *Process) Kill() {
	p.t.Helper()
	p.signal(syscall.SIGKILL)
	p.Wait()
}

// Terminate sends SIGTERM, and does not wait.
func (p *Process) Terminate() { p.signal(syscall.SIGTERM) }

// HangUp sends SIGHUP.
func (p *Process) HangUp() { p.signal(syscall.SIGHUP) }

// CloseLog closes the pipe that the process logs to, as when the program that reads it has died.
func (p *Process) CloseLog() { require.NoError(p.t, p.stderr.Close()) }

// Pause freezes the process until Resume.
func (p *Process) Pause() { p.signal(syscall.SIGSTOP) }

// Resume undoes Pause.
func (p *Process) Resume() { p.signal(syscall.SIGCONT) }

func (p *Process) signal(signal os.Signal) { require.NoError(p.t, p.cmd.Process.Signal(signal)) }

// Wait returns the exit code, which is -1 if a signal ended the process.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		require.FailNow(p.t, "idem did not exit")
	}
	return p.cmd.ProcessState.ExitCode()
}
