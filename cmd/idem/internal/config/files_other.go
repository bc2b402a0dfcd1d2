//go:build !unix

package config

import "math"

func openFiles() uint64 { return math.MaxInt32 }
