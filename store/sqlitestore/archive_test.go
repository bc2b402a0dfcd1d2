package sqlitestore

import (
	"os"
	osexec "os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const (
	readID  = "SQLITESTORE_TEST_READ_ID"
	probing = "SQLITESTORE_TEST_PROBING"
)

// TestReaderProcess is another process that reads one request and leaves, as the CLI does.
func TestReaderProcess(t *testing.T) {
	id := os.Getenv(readID)
	if id == "" {
		t.Skip("other tests run this in a process of its own")
	}
	res, err := openAt(t, os.Getenv(childPath)).Get(t.Context(), store.Key{Kind: "req", ID: id})
	require.NoError(t, err)
	require.True(t, res.Found())
}

// A process that finds no lock on the file takes itself for its last user, and
// deletes the log that the server goes on writing to.
func TestAnotherProcessKeepsTheLogAfterTheApplicationHasReadTheFiles(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	for range 2 {
		w := serve(t, s)
		archive(t, path)
		runInProcess(t, "TestReaderProcess", childPath+"="+path, readID+"="+w.ID)
	}
}

// TestLockProbe is another process that tries to take the write lock, and must fail.
func TestLockProbe(t *testing.T) {
	if os.Getenv(probing) == "" {
		t.Skip("other tests run this in a process of its own")
	}
	c, err := connect(os.Getenv(childPath), 0)
	require.NoError(t, err)
	defer c.close()
	require.ErrorIs(t, c.Exec("BEGIN IMMEDIATE"), sqlite3.BUSY)
}

// The write lock is on the log's index. With locks that belong to the process, reading that
// file would drop it, and two processes would then write to the same place in the log.
func TestWriteLockOutlastsTheApplicationReadingTheFiles(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	require.NoError(t, s.writer.transact(t.Context(), func(time.Time) error {
		archive(t, path)
		runInProcess(t, "TestLockProbe", childPath+"="+path, probing+"=1")
		return nil
	}))
}

func TestNothingIsLostWhileTheFolderIsArchivedBesideAnotherProcess(t *testing.T) {
	path := tempPath(t)
	s := openAt(t, path)
	var writes []store.Write
	for range 3 {
		archive(t, path)
		other := startChild(t, path)
		other.open(t)
		for range 20 {
			writes = append(append(writes, serve(t, s)), other.acknowledged(t, 5)...)
			archive(t, path)
		}
		require.NoError(t, other.Process.Kill())
		writes = append(writes, other.acknowledged(t, 1<<20)...)
	}
	require.NoError(t, s.Close())

	s = openAt(t, path)
	for _, w := range writes {
		requireStored(t, s, w)
	}
	requireIntact(t, path)
}

// archive opens, reads and closes each of the store's files, as a program that tars its data folder does.
func archive(t *testing.T, path string) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets nobody read a locked part of a file")
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_, err := os.ReadFile(path + suffix)
		require.NoError(t, err)
	}
}

func runInProcess(t *testing.T, test string, env ...string) {
	cmd := osexec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$")
	cmd.Env = append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestBackupOfARunningStore(t *testing.T) {
	path, backup, copied := tempPath(t), tempPath(t), tempPath(t)
	w := serve(t, openAt(t, path))

	runSQL(t, path, "VACUUM INTO '"+backup+"'")
	requireStored(t, openAt(t, backup), w)

	file, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(copied, file, 0o600))
	requireStored(t, openAt(t, copied), store.Write{Key: w.Key}) // it is in the log alone
}
