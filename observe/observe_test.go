package observe_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/observe"
)

// diary notes each operation as "area name outcome".
type diary struct {
	t     *testing.T
	mu    sync.Mutex
	lines []string
}

func (d *diary) Begin(ctx context.Context, area observe.Area, name string) (context.Context, func(string)) {
	return ctx, func(outcome string) {
		assert.Contains(d.t, area.Outcomes(), outcome, area)
		d.mu.Lock()
		defer d.mu.Unlock()
		d.lines = append(d.lines, string(area)+" "+name+" "+outcome)
	}
}

// take empties the diary, and returns its lines of these areas.
func (d *diary) take(areas ...observe.Area) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	lines := d.lines
	d.lines = nil
	return slices.DeleteFunc(lines, func(line string) bool {
		return !slices.Contains(areas, observe.Area(strings.Fields(line)[0]))
	})
}

type nested struct {
	name  string
	steps *[]string
}

type pathKey struct{}

func (n nested) Begin(ctx context.Context, _ observe.Area, _ string) (context.Context, func(string)) {
	path, _ := ctx.Value(pathKey{}).(string)
	return context.WithValue(ctx, pathKey{}, path+n.name), func(outcome string) { *n.steps = append(*n.steps, n.name+" "+outcome) }
}

func TestJoinNestsItsObserversAndSkipsNil(t *testing.T) {
	assert.Nil(t, observe.Join())
	assert.Nil(t, observe.Join(nil, nil))

	var steps []string
	ctx, end := observe.Join(nil, nested{"a", &steps}, nil, nested{"b", &steps}, nested{"c", &steps}, nil).Begin(t.Context(), observe.Store, "get")
	end(observe.Done)
	assert.Equal(t, "abc", ctx.Value(pathKey{}))
	assert.Equal(t, []string{"c done", "b done", "a done"}, steps)
}

func TestTheCoreImportsNoTelemetryLibrary(t *testing.T) {
	imports := func(patterns ...string) string {
		out, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, patterns...)...).Output()
		require.NoError(t, err)
		return string(out)
	}
	core := imports(".", "..", "../downstream", "../event", "../inbox", "../payment", "../provider/...", "../store/...")
	assert.NotContains(t, core, "prometheus")
	assert.NotContains(t, core, "opentelemetry")
	assert.NotContains(t, imports("./idemotel"), "prometheus")
}

func TestEveryOutcomeIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../docs/monitoring.md")
	require.NoError(t, err)
	for _, area := range []observe.Area{observe.Request, observe.Payment, observe.Refund, observe.Webhook, observe.Event, observe.Provider, observe.Lookup, observe.Store} {
		require.NotEmpty(t, area.Outcomes())
		for _, outcome := range area.Outcomes() {
			assert.Contains(t, string(doc), "`"+outcome+"`")
		}
	}
}
