//go:build !linux

package sqlitestore

import "io/fs"

// surelyAt has no quicker way than a stat outside Linux.
func surelyAt(string, fs.FileInfo) bool { return false }
