package sqlitestore

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

// surelyAt reports whether path leads to the opened file, without asking for its times. Once
// those are read, Linux stamps the file's next write precisely, which would put the log's inode
// in the file system's journal at every commit.
func surelyAt(path string, opened fs.FileInfo) bool {
	var found unix.Statx_t
	want, ok := opened.Sys().(*syscall.Stat_t)
	return ok && unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO, &found) == nil &&
		found.Ino == want.Ino && unix.Mkdev(found.Dev_major, found.Dev_minor) == uint64(want.Dev) //nolint:unconvert // Dev is narrower on some processors.
}
