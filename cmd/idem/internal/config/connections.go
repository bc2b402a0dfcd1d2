package config

import (
	"cmp"
	"fmt"

	"github.com/idem/idem/cmd/idem/internal/connlimit"
)

const (
	defaultConnections = 4096
	maxConnections     = 1_000_000
	// filesPerConnection is one on each listener, and one onward from each.
	filesPerConnection = 4
	// otherFiles are kept for the store, and for refusals under way.
	otherFiles = 512
)

// connectionLimits returns each listener's limits. A full listener leaves the other, and the store, enough of the
// files that the process may open.
func (r *reader) connectionLimits(files uint64) connlimit.Limits {
	fit := int(min(maxConnections, (files-min(otherFiles, files/2))/filesPerConnection))
	limits := connlimit.Limits{Connections: min(defaultConnections, fit), Header: cmp.Or(r.size("max_header", r.file.MaxHeader), 32<<10)}
	if set := r.file.MaxConnections; set != nil {
		limits.Connections = *set
		switch {
		case *set < 1 || *set > maxConnections:
			r.wrong("max_connections", fmt.Sprint("must be from 1 to ", maxConnections))
		case *set > fit:
			r.wrong("max_connections", fmt.Sprintf("needs %d open files, and the process may open %d: raise that limit (ulimit -n), or set at most %d",
				*set*filesPerConnection+otherFiles, files, fit))
		}
	}
	if limits.Header < 1<<10 || limits.Header > 1<<20 {
		r.wrong("max_header", "must be from 1KiB (1,024 bytes) to 1MiB")
	}
	return limits
}
