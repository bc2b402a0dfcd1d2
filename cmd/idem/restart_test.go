//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

const restartPatience = 30 * time.Second

// service is a folder in which one process after another serves, as under systemd. They share a log,
// and the socket through which they report to their supervisor.
type service struct {
	t      *testing.T
	dir    string
	notify net.PacketConn
	// runs counts the guarded requests that reached the application.
	runs     atomic.Int64
	settings string
}

func newService(t *testing.T) *service {
	s := &service{t: t, dir: t.TempDir()}
	app := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			s.runs.Add(1)
		}
	}))
	t.Cleanup(app.Close)
	s.settings = fmt.Sprintf("upstream = %q\ncaller.single = true\nlog_format = 'json'\nlog_level = 'warn'\n"+
		"provider.psp = { kind = 'stripe', url = %[1]q, proxy_listen = '127.0.0.1:0' }\n", app.URL)
	var err error
	s.notify, err = net.ListenPacket("unixgram", filepath.Join(s.dir, "notify"))
	require.NoError(t, err)
	t.Cleanup(func() { s.notify.Close() })
	return s
}

func (s *service) configure(more string) {
	require.NoError(s.t, os.WriteFile(filepath.Join(s.dir, "idem.toml"), []byte(s.settings+more), 0o600))
}

// start passes the sockets as systemd does. The shell is there to learn the process's ID.
func (s *service) start(sockets ...*os.File) *exec.Cmd {
	log, err := os.OpenFile(filepath.Join(s.dir, "log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	require.NoError(s.t, err)
	defer log.Close()
	cmd := exec.Command("sh", "-c", `LISTEN_PID=$$ exec "$0" serve --config idem.toml`, string(idemproc.Current(s.t)))
	cmd.Dir, cmd.Stderr, cmd.ExtraFiles = s.dir, log, sockets
	cmd.Env = append(os.Environ(), fmt.Sprint("LISTEN_FDS=", len(sockets)), "NOTIFY_SOCKET="+s.notify.LocalAddr().String())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(s.t, cmd.Start())
	s.t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // with its successors
		_ = cmd.Wait()
	})
	return cmd
}

func (s *service) notified() string {
	require.NoError(s.t, s.notify.SetReadDeadline(time.Now().Add(restartPatience)))
	state := make([]byte, 100)
	n, _, err := s.notify.ReadFrom(state)
	require.NoError(s.t, err, s.log())
	return string(state[:n])
}

func (s *service) log() string {
	text, err := os.ReadFile(filepath.Join(s.dir, "log"))
	require.NoError(s.t, err)
	return string(text)
}

// load keeps clients busy on every listener, with new connections and with kept ones, and never retries.
// busy returns once each has been answered several more times. stop returns how many guarded requests ran.
func (s *service) load() (busy func(), stop func() int64) {
	var urls struct {
		Listen string `json:"listen"`
		Admin  string `json:"admin_listen"`
		Proxy  string `json:"proxy.psp"`
	}
	require.NoError(s.t, json.NewDecoder(strings.NewReader(s.log())).Decode(&urls))
	var (
		clients sync.WaitGroup
		stopped atomic.Bool
		keys    atomic.Int64
		counts  []*atomic.Int64
	)
	for _, line := range []string{"POST " + urls.Listen, "POST " + urls.Listen, "GET " + urls.Admin + "/livez", "GET " + urls.Proxy + "/v1/charges"} {
		for _, fresh := range []bool{true, false} {
			client := &http.Client{Transport: &http.Transport{DisableKeepAlives: fresh}, Timeout: restartPatience}
			count := new(atomic.Int64)
			counts = append(counts, count)
			clients.Go(func() {
				defer client.CloseIdleConnections()
				for !stopped.Load() && assert.NoError(s.t, sendOnce(client, line, &keys), line) {
					count.Add(1)
				}
			})
		}
	}
	stop = func() int64 {
		stopped.Store(true)
		clients.Wait()
		return keys.Load()
	}
	s.t.Cleanup(func() { stop() })
	return func() {
		for _, count := range counts {
			enough := count.Load() + 5
			require.Eventually(s.t, func() bool { return count.Load() >= enough }, restartPatience, time.Millisecond)
		}
	}, stop
}

func sendOnce(client *http.Client, line string, keys *atomic.Int64) error {
	method, url, _ := strings.Cut(line, " ")
	// net/http cannot rewind this body, and so cannot hide a dropped connection by sending it again.
	request, err := http.NewRequest(method, url, io.LimitReader(strings.NewReader("{}"), 2))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer sk_test")
	if method == http.MethodPost {
		request.Header.Set("Idempotency-Key", strconv.FormatInt(keys.Add(1), 10))
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", response.Status, body)
	}
	return err
}

func TestARestartBySignalRefusesNoRequest(t *testing.T) {
	s := newService(t)
	s.configure("listen = '127.0.0.1:0'")
	first := s.start()
	require.Equal(t, "READY=1", s.notified())
	busy, stop := s.load()
	busy()

	s.configure("listen = 0")
	require.NoError(t, first.Process.Signal(syscall.SIGUSR2))
	require.Eventually(t, func() bool { return strings.Contains(s.log(), "the restart failed") }, restartPatience, time.Millisecond)
	busy()

	s.configure("listen = '127.0.0.1:0'")
	pid := first.Process.Pid
	for range 3 {
		require.NoError(t, syscall.Kill(pid, syscall.SIGUSR2))
		_, err := fmt.Sscanf(s.notified(), "MAINPID=%d", &pid)
		require.NoError(t, err)
		busy()
	}
	require.NoError(t, first.Wait())
	busy()
	sent := stop()
	assert.Equal(t, sent, s.runs.Load())
	t.Logf("%d guarded requests", sent)
}

// supervisorsSocket returns a listening socket that the test keeps open, and accepts nothing from.
func supervisorsSocket(t *testing.T) (*os.File, string) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	file, err := listener.File()
	require.NoError(t, err)
	t.Cleanup(func() { file.Close() })
	return file, listener.Addr().String()
}

func TestARestartOnSystemdsSocketsRefusesNoRequest(t *testing.T) {
	s := newService(t)
	public, publicAddress := supervisorsSocket(t)
	admin, adminAddress := supervisorsSocket(t)
	proxy, proxyAddress := supervisorsSocket(t)
	s.settings = strings.Replace(s.settings, "127.0.0.1:0", proxyAddress, 1)
	s.configure(fmt.Sprintf("listen = %q\nadmin_listen = %q", publicAddress, adminAddress))
	running := s.start(proxy, admin, public)
	require.Equal(t, "READY=1", s.notified())
	busy, stop := s.load()
	for range 3 {
		busy()
		require.NoError(t, running.Process.Signal(syscall.SIGTERM))
		require.NoError(t, running.Wait())
		running = s.start(proxy, admin, public)
		require.Equal(t, "READY=1", s.notified())
	}
	busy()
	sent := stop()
	assert.Equal(t, sent, s.runs.Load())
	t.Logf("%d guarded requests", sent)
}

func TestASocketOfSystemdsThatNoSettingHasStopsTheStart(t *testing.T) {
	s := newService(t)
	stray, address := supervisorsSocket(t)
	s.configure("listen = '127.0.0.1:0'")
	require.Error(t, s.start(stray).Wait())
	assert.Contains(t, s.log(), "systemd listens on "+address+", and no setting has that address")
}
