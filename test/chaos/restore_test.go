package chaos

import (
	"context"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

// loseWritesToRestore takes a backup under load, goes on for so many operations, and then restores it.
// The clients repeat each call that moved money since, which must find that money and move no more.
func (l *load) loseWritesToRestore(ctx context.Context, operations int) {
	c := l.cluster
	stop := l.start(2, 2, 0)
	defer stop()
	l.awaitOperations(l.operations() + operations)
	l.mu.Lock()
	responses, events, kept := maps.Clone(l.responses), maps.Clone(l.events), len(l.acknowledged)
	l.mu.Unlock()
	backup := filepath.Join(c.t.TempDir(), "backup.db")
	c.run("backup", "--config", "idem.toml", backup)
	l.awaitOperations(l.operations() + operations)
	stop()

	c.restore(backup)
	// The backup need not have the later requests and webhooks.
	l.responses = responses
	l.events = events
	require.Greater(c.t, len(l.acknowledged), kept, "the restore lost no payment")
	countedElsewhere := 0
	for n, repeat := range l.acknowledged[kept:] {
		r := l.insist(ctx, n, repeat, new(tally))
		// A call that was under way in the backup is first resolved.
		for r.status == http.StatusAccepted {
			require.True(c.t, sleep(ctx, retryPause), "%s was never resolved", repeat.path)
			r = l.insist(ctx, n, repeat, new(tally))
		}
		// If a lookup has found a lost refund first, it counts as one that was made elsewhere.
		if strings.Contains(r.body, "problem:over-cap") {
			delete(l.records, strings.TrimPrefix(repeat.path, "/v1/"))
			countedElsewhere++
		}
	}
	c.t.Logf("%d calls were repeated after the restore, and %d were of refunds that idem had found by then", len(l.acknowledged)-kept, countedElsewhere)
}

// restore stops every instance, and starts them again on a store that has only the backup.
func (c *cluster) restore(backup string) {
	for _, in := range c.instances {
		in.process.Swap(nil).Kill()
	}
	if c.database == nil {
		file := filepath.Join(c.pick(0).dir, "idem.db")
		require.NoError(c.t, os.RemoveAll(file+"-wal"))
		require.NoError(c.t, os.RemoveAll(file+"-shm"))
		require.NoError(c.t, os.Rename(backup, file))
	} else {
		conn, err := pgx.Connect(c.t.Context(), c.storeURL)
		require.NoError(c.t, err)
		defer conn.Close(c.t.Context())
		_, err = conn.Exec(c.t.Context(), "CREATE DATABASE restored")
		require.NoError(c.t, err)
		c.storeURL = strings.Replace(c.storeURL, "/postgres?", "/restored?", 1)
		c.run("copy", "--from", "sqlite:"+backup, "--to", c.storeURL)
	}
	for _, in := range c.instances {
		c.serve(in)
	}
}

// run runs one of idem's commands beside the first instance.
func (c *cluster) run(args ...string) {
	result := idemproc.Run(c.t, c.pick(0).dir, args...)
	require.Zero(c.t, result.ExitCode, result.Stderr)
}
