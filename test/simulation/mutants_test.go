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

var buildMutants = flag.Bool("mutants", false, "build and run every mutant")

// A mutant is idem with one safeguard taken out. The compiler gets it as an overlay.
type mutant struct {
	name    string
	promise int
	edits   []edit
}

// edit replaces text that occurs once. In to, $0 stands for that text.
type edit struct{ file, from, to string }

var mutants = []mutant{
	{"event dedupe in the inbox", 8, []edit{
		{"inbox/receive.go", "downstream.Origin(nil, kind, account, notice.Identity)", "downstream.Origin(nil, time.Now().String())"},
		{"inbox/update.go", "case !seen:", "case !seen || earlier.Receipt != a.shortID():"},
	}},
	{"rerun of a default route", 1, []edit{{"internal/claim/policy.go", "(!old.resumable || !p.Resumable)", "false"}}},
	{"the orders that a request has paid", 1, []edit{{"internal/effect/orders.go", "if len(o.Owed) > 0 {", "if false {"}}},
	{"the origin that a record keeps", 2, []edit{{"internal/claim/acquire.go", "origin = old.subject.origin()", "origin = asked.origin([]byte(time.Now().String()))"}}},
	{"fingerprint", 3, []edit{{"internal/claim/acquire.go", "if first.exact() == c.exact {", "if true {"}}},
	{"fencing", 4, []edit{{
		"internal/claim/finish.go", "func (c *Claim) put(w store.Write) (store.Version, error) {",
		"$0\nif now, err := c.manager.Store.Get(c.detached, w.Key); err == nil { w.Expect = now.Version }",
	}}},
	{"unknown after a lost reply", 5, []edit{{"provider/write.go", "w.open = wasOpen || arrivals > 0", "w.open = wasOpen"}}},
	{"order lock", 6, []edit{{"internal/order/total.go", "if len(others) == 0 && record.Total.Amount == 0 {", "if record.Total.Amount == 0 {"}}},
	{"the hold after a failed capture", 6, []edit{{"internal/order/status.go", "captureAwaitingRepair() *Capture {", "$0\nif true { return nil }"}}},
	{"an order's total", 6, []edit{{"internal/order/total.go", "asked.Amount > left ||", "left <= 0 ||"}}},
	{"capture reservation", 7, []edit{{"internal/order/capture.go", "reserved += c.Amount", ""}}},
	{"the record of a payout's case", 7, []edit{{"internal/order/payout.go", "earlier != nil {", "earlier != nil && earlier.Summary.Status != Succeeded {"}}},
	{"refund reservation", 7, []edit{{"internal/order/amounts.go", "a.Reserved += amount", ""}}},
	{"event dedupe in payments", 8, []edit{
		{"internal/order/recompute.go", "status != InProgress && a.once(string(status))", "status != InProgress && (a.once(string(status)) || d.source == FromWebhook)"},
		{"internal/order/events.go", "d.rules.eventID(e, superseded)", "d.rules.eventID(e, superseded+string(d.source))"},
	}},
	{"window check", 9, []edit{{"downstream/provider.go", "return window - window/10", "return min(window, 365*day) * 100"}}},
	{"the wait for a request's rows", 10, []edit{{"payment/events.go", "heldFor() time.Duration {", "$0\nif true { return 0 }"}}},
	{"the store's memory of destinations", 10, []edit{{"internal/queue/registry.go", "remembers(address string) bool {", "$0\nif true { return false }"}}},
	{"webhooks on an instance with no credentials", 10, []edit{{
		"payment/apply.go", "reading *provider.Reading) (ours bool, err error) {", "$0\nif s.Adapter(ctx, providerName) == nil { return false, nil }",
	}}},
	{"a backlog's recovery from a kill", 10, []edit{{
		"internal/queue/write.go", "b.remind(nextMessage, m.line(), messageLease)", "b.remind(nextMessage, m.line(), 64*time.Minute)",
	}}},
	{"event IDs that name a change", 12, []edit{{
		"internal/order/events.go", "d.rules.eventID(e, superseded)", "d.rules.eventID(Event{Record: d.Order.ID.OrderStoreID()}, string(rune(d.Order.Record.Events)))",
	}}},
}

// TestMutants shows that the checker notices the loss of each safeguard.
func TestMutants(t *testing.T) {
	if !*buildMutants {
		t.Skip("make mutants runs it, since it compiles idem once for each mutant")
	}
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			output, err := exec.CommandContext(t.Context(), "go", "test", "-overlay", m.overlay(t), "-vet=off", "-cpu=1",
				"-run=TestSimulation", ".", "-seeds=5000", "-failures=5000", fmt.Sprint("-until=", m.promise)).CombinedOutput()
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
