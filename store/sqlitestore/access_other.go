//go:build !unix

package sqlitestore

import (
	"io/fs"
	"os"
)

// copyAccess does nothing where a new file takes its permissions from its folder.
func copyAccess(*os.File, fs.FileInfo) {}
