//go:build unix

package tutorials

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	address   = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// reader follows one tutorial in a folder of its own.
type reader struct {
	t        *testing.T
	dir, bin string
	// output is that of the last commands.
	output string
}

func TestEachTutorialDoesWhatItSays(t *testing.T) {
	bin := t.TempDir()
	for _, page := range []string{"tutorial.md", "tutorial-go.md"} {
		t.Run(page, func(t *testing.T) {
			text, addresses := withFreePorts(t, readPage(t, page))
			r := &reader{t: t, dir: t.TempDir(), bin: bin}
			checks := 0
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				switch language, body := block[1], block[2]; {
				case language == "toml":
					require.NoError(t, os.WriteFile(filepath.Join(r.dir, "idem.toml"), []byte(body), 0o600))
				case language == "sh" && strings.HasSuffix(body, "&\n"):
					r.start(body, addresses)
				case language == "sh":
					r.run(body)
				case language == "text":
					for line := range strings.Lines(body) {
						assert.Contains(t, r.output, strings.TrimSpace(line))
						checks++
					}
				}
			}
			assert.GreaterOrEqual(t, checks, 3)
			if page == "tutorial.md" {
				r.operate(addresses["127.0.0.1:9000"])
			}
		})
	}
}

// operate runs examples from the operator's pages on the payment that the tutorial has made.
func (r *reader) operate(simulator string) {
	r.run("curl -o march.csv http://" + simulator + "/_sim/export")
	r.runExamples("reconciliation.md", "idem reconcile")
	r.runExamples("stores.md", "idem backup")
	r.runExamples("operating.md", "idem list")
	r.runExamples("personal-data.md", "idem forget --order")
	r.run("idem show 1042")
	assert.Contains(r.t, r.output, "Ticket 88")
}

// runExamples runs the lines of a page that have this start.
func (r *reader) runExamples(page, start string) {
	lines := regexp.MustCompile(`(?m)^`+start+` .*$`).FindAllString(readPage(r.t, page), -1)
	require.NotEmpty(r.t, lines, page)
	r.run(strings.Join(lines, "\n"))
}

func readPage(t *testing.T, page string) string {
	content, err := os.ReadFile(filepath.Join("../../docs", page))
	require.NoError(t, err)
	return string(content)
}

// withFreePorts replaces each address in a tutorial, and returns the new ones.
func withFreePorts(t *testing.T, text string) (string, map[string]string) {
	free := map[string]string{}
	for _, given := range address.FindAllString(text, -1) {
		if free[given] == "" {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			require.NoError(t, err)
			defer listener.Close()
			free[given] = listener.Addr().String()
		}
	}
	return address.ReplaceAllStringFunc(text, func(given string) string { return free[given] }), free
}

func (r *reader) shell(script string) *exec.Cmd {
	cmd := exec.CommandContext(r.t.Context(), "sh", "-ec", script)
	cmd.Dir = r.dir
	if strings.HasPrefix(script, "go install") {
		cmd.Dir = "../.."
	}
	cmd.Env = append(os.Environ(), "GOBIN="+r.bin, "PATH="+r.bin+":"+os.Getenv("PATH"), "no_proxy=*")
	return cmd
}

func (r *reader) run(script string) {
	output, err := r.shell(script).CombinedOutput()
	require.NoError(r.t, err, "%s\n%s", script, output)
	r.output = string(output)
}

// start runs each line in the background, and waits until every address answers.
func (r *reader) start(script string, addresses map[string]string) {
	for line := range strings.Lines(script) {
		cmd := r.shell("exec " + strings.TrimSuffix(line, "&\n"))
		require.NoError(r.t, cmd.Start())
		r.t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.
	}
	for _, listening := range addresses {
		require.Eventually(r.t, func() bool {
			conn, err := net.Dial("tcp", listening)
			return err == nil && conn.Close() == nil
		}, time.Minute, 20*time.Millisecond, script)
	}
}
