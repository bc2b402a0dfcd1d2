package sqlitestore

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"modernc.org/sqlite"
)

// minPage is the size of the smallest SQLite database.
const minPage = 512

// A process that closes the file by another way drops its ordinary locks on it, and the next to leave
// would then delete the log. Linux has a kind of lock that stays, though the driver uses it only for the
// main file and not for -shm. It has one choice for the whole process, made before its first lock.
func init() { _, _ = sqlite.OFDLocking(true) }

// creating keeps other stores away from a new file until it is closed again,
// because closing a file drops every ordinary lock that the process holds on it.
var creating sync.Mutex

// ensureFile returns the URI of the file at path, and creates it if need be.
// SQLite would let everyone read it. The log files take this file's mode.
func ensureFile(path string) (uri string, err error) {
	if path == "" {
		return "", errors.New("the path is empty")
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	uri = "file:" + url.PathEscape(path)

	creating.Lock()
	defer creating.Unlock()
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("create its folder first: %w", err)
		} else if err != nil {
			return "", err
		}
		return uri, file.Close()
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("the path names a directory or a device, not a file")
	case info.Size() > 0 && info.Size() < minPage:
		// SQLite takes a file of one byte for empty, and would overwrite it.
		return "", errNotDatabase
	}
	return uri, nil
}
