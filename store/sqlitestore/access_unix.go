//go:build unix

package sqlitestore

import (
	"io/fs"
	"os"
	"syscall"
)

// copyAccess gives file the mode and the owner of another, where it may, so that a command
// run as root leaves no file that the server cannot open.
func copyAccess(file *os.File, from fs.FileInfo) {
	_ = file.Chmod(from.Mode().Perm()) // The umask may have narrowed it, which is safe.
	if owner, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // Only root may give a file away.
	}
}
