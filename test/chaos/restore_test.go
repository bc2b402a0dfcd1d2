package chaos

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/testserver"
)

// loss is what a restore took from the store.
type loss struct {
	// keys were first answered after the backup began, so they may run again.
	keys map[string]bool
	// gone has the acknowledged payments and payouts that the restored store had no record of.
	gone []record
	// listed has the provider's ID of each difference that reconciliation then found.
	listed map[string]bool
}

// loseWritesToRestore takes a backup amid so many operations, does more work, and then restores it.
// The clients repeat each call since, which must find the money that it moved and move no more.
func (l *load) loseWritesToRestore(ctx context.Context, operations int) {
	clients := min(operations, 2)
	stop := l.start(clients, clients, 0)
	defer stop()
	l.awaitOperations(l.operations() + operations)
	l.mu.Lock()
	responses, events, kept := maps.Clone(l.responses), maps.Clone(l.events), len(l.puts)
	l.mu.Unlock()
	restore := l.cluster.backUp()
	l.oneOfEach(ctx)
	l.awaitOperations(l.operations() + operations)
	stop()

	for _, in := range l.cluster.instances {
		in.process.Swap(nil).Kill()
	}
	restore()
	l.cluster.serveAll()

	l.loss.keys = map[string]bool{}
	for key := range l.responses {
		if responses[key] == nil {
			l.loss.keys[key] = true
		}
	}
	l.responses, l.events = responses, events
	if l.cluster.takesPayment {
		l.findGone(ctx, l.puts[kept:])
		l.loss.listed = l.cluster.reconcile()
		l.repeat(ctx, l.puts[kept:])
	}
	keys := slices.Collect(maps.Keys(l.loss.keys))
	race(len(keys), func(n int) { l.sendKey(ctx, n, keys[n], new(tally)) })
}

func (l *load) findGone(ctx context.Context, puts []call) {
	for n, put := range puts {
		path := strings.TrimPrefix(put.path, "/v1/")
		if isRefund(path) || slices.Contains(l.loss.gone, l.records[path][0]) {
			continue
		}
		if l.insist(ctx, n, apiCall(http.MethodGet, path, ""), new(tally)).status == http.StatusNotFound {
			l.loss.gone = append(l.loss.gone, l.records[path][0])
		}
	}
	require.NotEmpty(l.cluster.t, l.loss.gone, "the restore lost no record")
}

func (l *load) repeat(ctx context.Context, puts []call) {
	for n, put := range puts {
		// A refund starts afresh, since a report may have recorded it as made elsewhere and left it no room.
		if path := strings.TrimPrefix(put.path, "/v1/"); isRefund(path) {
			delete(l.records, path)
			l.put(ctx, n, path, put.body, new(tally))
			continue
		}
		// A call that was under way in the backup is first resolved.
		for l.insist(ctx, n, put, new(tally)).status == http.StatusAccepted {
			require.True(l.cluster.t, sleep(ctx, retryPause), "%s was never resolved", put.path)
		}
	}
}

func isRefund(path string) bool { return strings.Contains(path, "/refunds/") }

// reconcile applies each provider's report, and returns the providers' IDs of the differences.
func (c *cluster) reconcile() (listed map[string]bool) {
	listed = map[string]bool{}
	for name, provider := range c.environment.providers {
		file := filepath.Join(c.t.TempDir(), "report.csv")
		require.NoError(c.t, os.WriteFile(file, provider.Export(), 0o600))
		result := idemproc.Run(c.t, c.pick(0).dir, "reconcile", "--config", "idem.toml", "--provider", name, "--apply", "--json", file)
		require.Contains(c.t, []int{0, 1}, result.ExitCode, result.Stderr)
		var output struct {
			Findings []struct {
				Finding    string `json:"finding"`
				ProviderID string `json:"provider_id"`
			} `json:"findings"`
		}
		require.NoError(c.t, json.Unmarshal([]byte(result.Stdout), &output))
		for _, f := range output.Findings {
			listed[f.ProviderID] = listed[f.ProviderID] || f.Finding != "matched"
		}
	}
	return listed
}

// backUp returns what takes the store back to the backup, once no instance runs.
func (c *cluster) backUp() (restore func()) {
	// idem restores only to SQLite and PostgreSQL, so Redis uses its own snapshot.
	if redis, ok := c.database.(*testserver.Redis); ok {
		_, err := redis.Do("SAVE")
		require.NoError(c.t, err)
		return func() {
			_, err := redis.Do("DEBUG", "RELOAD", "NOSAVE")
			require.NoError(c.t, err)
		}
	}
	backup := filepath.Join(c.t.TempDir(), "backup.db")
	c.run("backup", "--config", "idem.toml", backup)
	if c.database == nil {
		return func() { c.restoreSQLite(backup) }
	}
	return func() { c.restorePostgres(backup) }
}

func (c *cluster) restoreSQLite(backup string) {
	file := filepath.Join(c.pick(0).dir, "idem.db")
	require.NoError(c.t, os.RemoveAll(file+"-wal"))
	require.NoError(c.t, os.RemoveAll(file+"-shm"))
	require.NoError(c.t, os.Rename(backup, file))
}

func (c *cluster) restorePostgres(backup string) {
	conn, err := pgx.Connect(c.t.Context(), c.storeURL)
	require.NoError(c.t, err)
	defer conn.Close(c.t.Context())
	_, err = conn.Exec(c.t.Context(), "CREATE DATABASE restored")
	require.NoError(c.t, err)
	c.storeURL = strings.Replace(c.storeURL, "/postgres?", "/restored?", 1)
	c.run("copy", "--from", "sqlite:"+backup, "--to", c.storeURL)
}

// run runs one of idem's commands beside the first instance.
func (c *cluster) run(args ...string) {
	result := idemproc.Run(c.t, c.pick(0).dir, args...)
	require.Zero(c.t, result.ExitCode, result.Stderr)
}
