//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func TestMain(m *testing.M) { idemproc.Main(m) }

// site is a folder with an idem.toml, and the application that it names. The
// application holds a request with X-Hold until finish is closed.
type site struct {
	t        *testing.T
	dir      string
	settings string
	seen     chan http.Header
	finish   chan struct{}
}

func newSite(t *testing.T) *site {
	s := &site{t: t, dir: t.TempDir(), seen: make(chan http.Header, 100), finish: make(chan struct{})}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.seen <- r.Header
		if r.Header.Get("X-Hold") != "" {
			select {
			case <-s.finish:
			case <-r.Context().Done():
			}
		}
		w.WriteHeader(http.StatusCreated)
		fmt.Fprint(w, time.Now().UnixNano())
	}))
	t.Cleanup(app.Close)
	s.settings = fmt.Sprintf(`upstream = %q
caller.header = "X-User-Id"
defaults.claim_ttl = "500ms"
route = [{ match = "POST /resumable", resumable = true }]`, app.URL)
	s.addSetting("")
	return s
}

// addSetting writes the file with one more line, in place of any that was added before.
func (s *site) addSetting(line string) {
	require.NoError(s.t, os.WriteFile(filepath.Join(s.dir, "idem.toml"), []byte(line+"\n"+s.settings), 0o600))
}

func (s *site) serve() *idemproc.Process { return idemproc.Serve(s.t, s.dir, "--config", "idem.toml") }

func (s *site) run(args ...string) idemproc.Result {
	return idemproc.Run(s.t, s.dir, append(args, "--config", "idem.toml")...)
}

// answer has no status if the connection failed.
type answer struct {
	status int
	body   string
}

// post sends a request whose key is its path.
func post(p *idemproc.Process, path, hold string) answer {
	request, err := http.NewRequest(http.MethodPost, p.URL+"/"+path, nil)
	if err != nil {
		return answer{body: err.Error()}
	}
	request.Close = true
	request.Header = http.Header{"X-User-Id": {"u1"}, "Idempotency-Key": {path}, "X-Hold": {hold}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{body: err.Error()}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, string(body)}
}

// hold starts a request, and returns once the application has it.
func (s *site) hold(p *idemproc.Process, path string) (http.Header, <-chan answer) {
	answered := make(chan answer, 1)
	go func() { answered <- post(p, path, "yes") }()
	select {
	case header := <-s.seen:
		return header, answered
	case got := <-answered:
		require.FailNow(s.t, "the request was not held", got)
		return nil, nil
	}
}

// retry repeats a request until its first holder's lease has ended.
func (s *site) retry(p *idemproc.Process, path string) (got answer) {
	require.Eventually(s.t, func() bool {
		got = post(p, path, "")
		return !strings.Contains(got.body, "in-progress")
	}, 20*time.Second, 20*time.Millisecond)
	return got
}

type records struct {
	Items []struct{ ID, Kind, Reason, What, Version string }
}

func (s *site) records(args ...string) (found records) {
	result := s.run(append(args, "--json")...)
	require.NoError(s.t, json.Unmarshal([]byte(result.Stdout), &found), result.Stderr)
	return found
}

func TestSIGKILLInMidRequest(t *testing.T) {
	s := newSite(t)
	p := s.serve()
	finished := post(p, "finished", "")
	require.Equal(t, http.StatusCreated, finished.status)
	<-s.seen
	_, lost := s.hold(p, "default")
	first, _ := s.hold(p, "resumable")
	p.Kill()
	assert.Zero(t, (<-lost).status)

	p = s.serve()
	assert.Equal(t, finished, post(p, "finished", ""))
	held := s.retry(p, "default")
	assert.Equal(t, http.StatusConflict, held.status)
	assert.Contains(t, held.body, "outcome-unknown")
	assert.Empty(t, s.seen)

	require.Equal(t, http.StatusCreated, s.retry(p, "resumable").status)
	second := <-s.seen
	for _, name := range []string{"Idem-Origin", "Idem-First-Seen"} {
		assert.NotEmpty(t, first[name])
		assert.Equal(t, first[name], second[name])
	}

	// An operator frees the one that is held, beside the running server.
	assert.Len(t, s.records("list").Items, 3)
	waiting := s.records("list", "--attention").Items
	require.Len(t, waiting, 1)
	assert.Equal(t, "request unknown POST /default default", waiting[0].Kind+" "+waiting[0].Reason+" "+waiting[0].What)
	assert.Equal(t, waiting, s.records("show", "default").Items)

	resolve := []string{"resolve", waiting[0].ID, "--as", "released", "--reason", "no charge was made", "--version"}
	assert.Contains(t, s.run(append(resolve, "1")...).Stderr, "has changed")
	assert.Contains(t, s.run(append(resolve, waiting[0].Version)...).Stdout, "no charge was made")
	assert.Empty(t, s.records("list", "--attention").Items)
	assert.Equal(t, http.StatusCreated, post(p, "default", "").status)
}

func TestAPausedInstanceIsFenced(t *testing.T) {
	s := newSite(t)
	slow, other := s.serve(), s.serve()
	_, late := s.hold(slow, "resumable")
	// Frozen in the middle of a write, it would keep the file locked.
	var taken answer
	for taken.status != http.StatusCreated {
		slow.Resume()
		slow.Pause()
		taken = s.retry(other, "resumable")
		require.Contains(t, []int{http.StatusCreated, http.StatusServiceUnavailable}, taken.status)
	}
	close(s.finish)
	slow.Resume()
	assert.Contains(t, (<-late).body, "taken-over")
	assert.Equal(t, taken, post(slow, "resumable", ""))
}

func TestSIGTERMDrains(t *testing.T) {
	s := newSite(t)
	p := s.serve()
	_, answered := s.hold(p, "default")
	p.Terminate()
	p.AwaitLog("stopping")
	close(s.finish)
	got := <-answered
	assert.Equal(t, http.StatusCreated, got.status)
	assert.Zero(t, p.Wait())
	assert.Equal(t, got, post(s.serve(), "default", ""))
}

func TestCheckReadsTheSettingsAndOpensNothing(t *testing.T) {
	s := newSite(t)
	assert.Equal(t, idemproc.Result{Stdout: "The settings are valid.\n"}, s.run("serve", "--check"))
	assert.NoFileExists(t, filepath.Join(s.dir, "idem.db"))

	s.addSetting("admin_token = '${file:missing}'")
	refused := s.run("serve", "--check")
	assert.NotZero(t, refused.ExitCode)
	assert.Contains(t, refused.Stderr, "admin_token names a file that cannot be read")
}

func TestSIGHUPReloadsAndLeavesARequestRunning(t *testing.T) {
	s := newSite(t)
	p := s.serve()
	_, answered := s.hold(p, "default")
	s.addSetting("listen_on = 1")
	p.HangUp()
	assert.Contains(t, p.AwaitLog("the reload was refused"), "idem.toml:1: listen_on is not a setting")
	s.addSetting("unmarked = 'required'")
	p.HangUp()
	p.AwaitLog(`"reloaded"`)
	close(s.finish)
	got := <-answered
	assert.Equal(t, http.StatusCreated, got.status)
	assert.Equal(t, got, post(p, "default", ""))
}

func TestTheServerOutlivesTheReaderOfItsLog(t *testing.T) {
	p := newSite(t).serve()
	p.CloseLog()
	assert.Equal(t, http.StatusCreated, post(p, "default", "").status)
	p.Terminate()
	assert.Zero(t, p.Wait())
}

func TestAKillLosesNoLineOfTheLog(t *testing.T) {
	p := newSite(t).serve()
	// A response this small leaves when its handler has returned, and so after its line.
	require.Equal(t, http.StatusCreated, post(p, "last", "").status)
	p.Kill()
	assert.Contains(t, p.Log(), `"path":"/last"`)
}

func TestASecondSignalExitsAtOnce(t *testing.T) {
	s := newSite(t)
	p := s.serve()
	_, answered := s.hold(p, "default")
	p.Terminate()
	p.AwaitLog("stopping")
	p.Terminate()
	assert.Equal(t, -1, p.Wait())
	assert.Zero(t, (<-answered).status)
}

func TestFailedCommandsCreateNoStore(t *testing.T) {
	dir := t.TempDir()
	for command, want := range map[string]string{
		"list":                                 "there is no store at",
		"show k":                               "there is no store at",
		"resolve id --as failed --reason none": "there is no store at",
		"list --store memory:":                 "no other process can open it",
		"serve --upstream http://127.0.0.1:1":  "--upstream needs a way to name the caller",
		"serve --config missing.toml":          "missing.toml",
	} {
		result := idemproc.Run(t, dir, strings.Fields(command)...)
		code := exitStore
		if strings.HasPrefix(command, "serve") {
			code = 1
		}
		assert.Equal(t, code, result.ExitCode, command)
		assert.Contains(t, result.Stderr, want)
	}
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}
