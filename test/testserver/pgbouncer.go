//go:build unix

package testserver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Every client is let in, and becomes the superuser.
const pgBouncerConfig = `[databases]
* = host=127.0.0.1 port=%d user=postgres

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
server_login_retry = 1
max_client_conn = 500
`

// PgBouncer is a pooler in transaction mode, before all of a server's databases.
// It hands its server connections out in turn, so that a client which counts on
// a session fails at once.
type PgBouncer struct {
	// URL names the database postgres.
	URL string

	process
}

// StartPgBouncer starts a pooler for server.
func StartPgBouncer(server *Postgres) (*PgBouncer, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := newDir("pgbouncer")
	if err != nil {
		return nil, err
	}
	b := &PgBouncer{URL: postgresURL(port, "postgres")}
	b.program, b.dir, b.args = "pgbouncer", dir, []string{"pgbouncer.ini"}
	b.ready = func() error { return execute(b.URL, "SELECT") }
	err = os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), fmt.Appendf(nil, pgBouncerConfig, server.port, port), 0o644)
	if err == nil {
		err = b.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return b, nil
}

// Close stops the pooler.
func (b *PgBouncer) Close() {
	b.Kill()
	_ = os.RemoveAll(b.dir)
}
