package simulation

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var runMutants = flag.Bool("mutants", false, "build each mutant, and see it caught")

// A mutant is idem with one safeguard taken out. The compiler gets it as an overlay.
type mutant struct {
	name    string
	promise int
	edits   []edit
}

// edit replaces text that occurs once. In to, $0 stands for that text.
type edit struct{ file, from, to string }

var mutants = []mutant{
	{"fencing", 4, []edit{{
		"internal/claim/finish.go", "func (c *Claim) put(w store.Write) (store.Version, error) {",
		"$0\nif now, err := c.keeper.Store.Get(&c.detached, w.Key); err == nil { w.Expect = now.Version }",
	}}},
	{"order lock", 6, []edit{{"payment/pay.go", "if len(c.head.Holders) > 0 {", "if false {"}}},
	{"refund reservation", 7, []edit{{"payment/settle.go", "a.Reserved += amount", ""}}},
	{"window check", 9, []edit{{"downstream/provider.go", "return window - window/10", "return min(window, 365*day) * 100"}}},
	{"event dedupe in payments", 8, []edit{{"payment/settle.go", "!a.once(string(status)) && !endsAgain", "c.source != FromWebhook && $0"}}},
	{"event dedupe in the inbox", 8, []edit{
		{"inbox/receive.go", "downstream.Origin(nil, kind, account, notice.Identity)", "downstream.Origin(nil, time.Now().String())"},
		{"inbox/route.go", `if reading.Change != "" && !note.Accepted {`, "if false {"},
	}},
	{"rerun of a default route", 1, []edit{{"internal/claim/policy.go", "(!old.resumable || !p.Resumable)", "false"}}},
	{"the origin that a record keeps", 2, []edit{{"internal/claim/acquire.go", "origin = old.subject.origin()", "origin = asked.origin([]byte(time.Now().String()))"}}},
	{"fingerprint", 3, []edit{{"internal/claim/acquire.go", "if old.subject.exact() != a.exact {", "if false {"}}},
	{"doubt after a lost reply", 5, []edit{{"provider/write.go", "w.open = wasOpen || arrivals > 0", "w.open = wasOpen"}}},
}

// TestMutants always checks that each edit still fits the source, and with -mutants runs it too.
func TestMutants(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			overlay := m.overlay(t)
			if !*runMutants {
				return
			}
			output, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", overlay, "-vet=off", "-cpu=1",
				"-run=TestSimulation", ".", "-seeds=3000", "-failures=5").CombinedOutput()
			caught := regexp.MustCompile(fmt.Sprintf(`seed \d+: .*promise %d: .*`, m.promise)).Find(output)
			require.Error(t, err, "the mutant passed")
			require.NotNil(t, caught, "it was not caught under promise %d:\n%s", m.promise, output)
			t.Logf("%s", caught)
		})
	}
}

func (m mutant) overlay(t *testing.T) string {
	dir, replace := t.TempDir(), map[string]string{}
	for _, e := range m.edits {
		path := must(filepath.Abs(filepath.Join("..", "..", e.file)))
		source := string(must(os.ReadFile(path)))
		require.Equal(t, 1, strings.Count(source, e.from), "%s must have %q exactly once: update the mutant", e.file, e.from)
		replace[path] = filepath.Join(dir, filepath.Base(path))
		mutated := strings.Replace(source, e.from, strings.ReplaceAll(e.to, "$0", e.from), 1)
		require.NoError(t, os.WriteFile(replace[path], []byte(mutated), 0o600))
	}
	overlay := filepath.Join(dir, "overlay.json")
	require.NoError(t, os.WriteFile(overlay, must(json.Marshal(map[string]any{"Replace": replace})), 0o600))
	return overlay
}
