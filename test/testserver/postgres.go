//go:build unix

package testserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// Postgres is a PostgreSQL server that syncs every commit, and lets any local
// user in without a password.
type Postgres struct {
	// URL names the database postgres, as the superuser.
	URL string

	process
	port int
}

// StartPostgres starts an empty server. A setting is "name=value".
func StartPostgres(settings ...string) (*Postgres, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := newDir("postgres")
	if err != nil {
		return nil, err
	}
	p := &Postgres{URL: postgresURL(port, "postgres"), port: port}
	p.program, p.dir = "postgres", dir
	p.ready = func() error { return execute(p.URL, "SELECT") }
	// With mmap, a server that is killed leaves nothing in /dev/shm.
	p.args = []string{"-D", "data", "-h", "127.0.0.1", "-p", strconv.Itoa(port), "-k", "", "-c", "dynamic_shared_memory_type=mmap"}
	for _, setting := range settings {
		p.args = append(p.args, "-c", setting)
	}
	if err = initDB(dir); err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return p, nil
}

func initDB(dir string) error {
	cmd, err := command(dir, "initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C", "data")
	if err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return nil
}

// Close stops the server and removes its data.
func (p *Postgres) Close() {
	if p.cmd != nil {
		p.Resume()
		p.end(syscall.SIGQUIT)
	}
	_ = os.RemoveAll(p.dir)
}

// Kill ends the server and its backends with SIGKILL, and keeps its data.
func (p *Postgres) Kill() {
	if p.cmd == nil {
		return
	}
	p.process.Pause()
	// No server can start while a backend of the last one holds its memory.
	for left := true; left; {
		left = p.signalChildren(syscall.SIGKILL)
	}
	p.process.Kill()
}

// Pause freezes the server and its backends.
func (p *Postgres) Pause() {
	p.process.Pause()
	p.signalChildren(syscall.SIGSTOP)
}

// Resume undoes Pause.
func (p *Postgres) Resume() {
	p.signalChildren(syscall.SIGCONT)
	p.process.Resume()
}

// signalChildren reaches the processes that the server has started, each of
// which leaves its process group. It reports whether any was alive.
func (p *Postgres) signalChildren(signal syscall.Signal) (found bool) {
	table, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=").Output()
	if err != nil {
		panic(fmt.Errorf("list PostgreSQL's backends: %w", err))
	}
	for line := range strings.Lines(string(table)) {
		var pid, parent int
		var state string
		if _, err := fmt.Sscan(line, &pid, &parent, &state); err == nil && parent == p.cmd.Process.Pid && state[0] != 'Z' {
			_ = syscall.Kill(pid, signal) // it may have ended
			found = true
		}
	}
	return found
}

func postgresURL(port int, database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", port, database)
}

func execute(url, sql string) error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	return err
}
