//go:build unix && !linux

package testserver

import "syscall"

// endWithParent needs Linux.
func endWithParent(*syscall.SysProcAttr) {}
