//go:build unix

package config

import (
	"math"
	"syscall"
)

// openFiles returns how many files the process may open. Go has raised that as far as it can.
func openFiles() uint64 {
	limit := syscall.Rlimit{Cur: math.MaxInt32}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // it fails only on a wrong argument
	return uint64(limit.Cur)                             //nolint:unconvert // it is signed on FreeBSD
}
