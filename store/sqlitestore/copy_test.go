package sqlitestore

import (
	"os"
	osexec "os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

const visitedID = "SQLITESTORE_TEST_VISITED_ID"

// TestVisitor is another process that reads one request and leaves, as the CLI does.
func TestVisitor(t *testing.T) {
	id := os.Getenv(visitedID)
	if id == "" {
		t.Skip("other tests run this in a process of its own")
	}
	res, err := openAt(t, os.Getenv(childPath)).Get(t.Context(), store.Key{Kind: "req", ID: id})
	require.NoError(t, err)
	require.True(t, res.Found())
}

// A visitor that finds no lock on the file takes itself for its last user, and
// deletes the log that the server goes on writing to.
func TestVisitorKeepsTheLogAfterTheApplicationHasReadTheFiles(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has locks that outlast another close of the file")
	}
	path := tempPath(t)
	s := openAt(t, path)
	for range 2 {
		w := serve(t, s)
		for _, suffix := range []string{"", "-wal", "-shm"} {
			_, err := os.ReadFile(path + suffix)
			require.NoError(t, err)
		}
		visitor := osexec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestVisitor$")
		visitor.Env = append(os.Environ(), childPath+"="+path, visitedID+"="+w.ID)
		output, err := visitor.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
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
