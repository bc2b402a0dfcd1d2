package sqlitestore

import (
	"bufio"
	"fmt"
	"io"
	"os"
	osexec "os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const childPath = "SQLITESTORE_TEST_CHILD"

// TestChild is the other process. From the first byte of its input to the end,
// it writes as fast as it can and prints each acknowledgement.
func TestChild(t *testing.T) {
	path := os.Getenv(childPath)
	if path == "" {
		t.Skip("other tests run this in a process of its own")
	}
	_, err := os.Stdin.Read(make([]byte, 1))
	require.NoError(t, err)
	s := openAt(t, path)
	for range 16 {
		go func() {
			for !t.Failed() {
				w := serve(t, s)
				fmt.Println(w.ID, w.Version)
			}
		}()
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(1)
}

type child struct {
	*osexec.Cmd
	input  io.Writer
	output *bufio.Scanner
}

func startChild(t *testing.T, path string) *child {
	cmd := osexec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChild$", "-test.v=false")
	cmd.Env, cmd.Stderr = append(os.Environ(), childPath+"="+path), os.Stderr
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return &child{cmd, input, bufio.NewScanner(output)}
}

func (c *child) open(t *testing.T) {
	_, err := c.input.Write([]byte{0})
	require.NoError(t, err)
}

// acknowledged reads up to n of the child's writes.
func (c *child) acknowledged(t *testing.T, n int) (writes []store.Write) {
	for len(writes) < n && c.output.Scan() {
		w := store.Write{Key: store.Key{Kind: "req"}}
		_, err := fmt.Sscan(c.output.Text(), &w.ID, &w.Version)
		require.NoError(t, err, c.output.Text())
		writes = append(writes, w)
	}
	return writes
}

func TestProcessesStartTogetherAndSurviveKill(t *testing.T) {
	path := tempPath(t)
	children := []*child{startChild(t, path), startChild(t, path), startChild(t, path)}
	for _, c := range children {
		c.open(t)
	}
	var writes []store.Write
	for _, c := range children {
		some := c.acknowledged(t, 50)
		require.Len(t, some, 50)
		require.NoError(t, c.Process.Kill())
		writes = append(append(writes, some...), c.acknowledged(t, 1<<20)...)
	}

	s := openAt(t, path)
	for _, w := range writes {
		requireStored(t, s, w)
	}
	requireIntact(t, path)
}

func requireIntact(t *testing.T, path string) {
	t.Helper()
	var integrity string
	db := otherConnection(t, path)
	require.NoError(t, db.QueryRow("PRAGMA integrity_check").Scan(&integrity))
	require.Equal(t, "ok", integrity)
	require.NoError(t, db.Close())
}

func TestWriteBesideBusyServer(t *testing.T) {
	path := tempPath(t)
	server := startChild(t, path)
	server.open(t)
	first := server.acknowledged(t, 1)
	require.Len(t, first, 1)
	go func() {
		for server.output.Scan() { // the server stalls unless its output is read
		}
	}()

	for range 3 {
		s := openAt(t, path)
		requireStored(t, s, first[0])
		requireStored(t, s, serve(t, s))
		require.NoError(t, s.Close())
	}
}
