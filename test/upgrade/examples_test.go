//go:build unix

package upgrade

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/idem/idem"

// movedHelpers is the only change to the released examples. No user could import these packages.
var movedHelpers = strings.NewReplacer(
	module+"/internal/testserver", module+"/test/testserver",
	module+"/internal/idemproc", module+"/test/idemproc",
)

var testName = regexp.MustCompile(`(?m)^func ((?:Example|Test)\w*)\((?:t \*testing\.T)?\)`)

// The examples check their own output. They run in a module of their own, as a user's program does.
func TestReleasedExamplesGiveTheSameOutput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	want := copyExamples(t, releasedSource(t), dir)
	require.Len(t, want, 17)
	require.NoError(t, os.CopyFS(filepath.Join(dir, "inbox"), os.DirFS("testdata")))
	writeModule(t, dir)

	cmd := exec.CommandContext(t.Context(), "go", "test", "-mod=mod", "-json", "-vet=off", "-count=1", "./...")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	events, runErr := cmd.Output()
	var output strings.Builder
	var ended []string
	for line := range bytes.Lines(events) {
		var event struct{ Action, Test, Output string }
		require.NoError(t, json.Unmarshal(line, &event))
		output.WriteString(event.Output)
		// An example skips itself without a program that it needs, but never in CI.
		if (event.Action == "pass" || event.Action == "skip") && event.Test != "" && !strings.Contains(event.Test, "/") {
			ended = append(ended, event.Test)
		}
	}
	require.NoError(t, runErr, output.String())
	assert.ElementsMatch(t, want, ended)
}

// copyExamples copies the example programs and the example tests, and returns the names of their tests.
func copyExamples(t *testing.T, from, to string) (tests []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		inProgram := strings.HasPrefix(path, "examples/") && strings.Count(path, "/") > 1
		if err != nil || entry.IsDir() || !inProgram && entry.Name() != "example_test.go" {
			return err
		}
		content, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		for _, match := range testName.FindAllSubmatch(content, -1) {
			tests = append(tests, string(match[1]))
		}
		return writeFile(filepath.Join(to, path), strings.NewReader(movedHelpers.Replace(string(content))))
	}))
	return tests
}

// writeModule makes dir a module that uses this source, and the versions of its dependencies.
func writeModule(t *testing.T, dir string) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	read := func(path string) string {
		content, err := os.ReadFile(filepath.Join(root, path))
		require.NoError(t, err)
		return string(content)
	}
	stripe := regexp.MustCompile(`github.com/stripe/stripe-go/\S+ \S+`).FindString(read("examples/go.mod"))
	goMod := strings.Replace(read("go.mod"), "module "+module, "module example.com/released", 1) +
		"\nrequire " + stripe + "\nrequire " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(root) + "\n"
	require.NoError(t, writeFile(filepath.Join(dir, "go.mod"), strings.NewReader(goMod)))
	require.NoError(t, writeFile(filepath.Join(dir, "go.sum"), strings.NewReader(read("go.sum")+read("examples/go.sum"))))
}
