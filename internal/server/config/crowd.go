package config

import (
	"cmp"

	"github.com/idem/idem/internal/server/crowd"
)

const (
	usualConnections = 4096
	// filesPerPlace is one on each listener, and one onward from each.
	filesPerPlace = 4
	// otherFiles are kept for the store, and for refusals under way.
	otherFiles = 512
)

// crowd returns each listener's limits. By default a full listener leaves the other, and the
// store, enough of the files that the process may open.
func (r *reader) crowd(files uint64) crowd.Limits {
	limits := crowd.Limits{
		Connections: int(min(usualConnections, (files-min(otherFiles, files/2))/filesPerPlace)),
		Header:      cmp.Or(r.size("max_header", r.file.MaxHeader), 32<<10),
	}
	if set := r.file.MaxConnections; set != nil {
		if limits.Connections = *set; *set < 1 || *set > 1_000_000 {
			r.wrong("max_connections", "must be from 1 to 1000000")
		}
	}
	if limits.Header < 1<<10 || limits.Header > 1<<20 {
		r.wrong("max_header", "must be from 1 KiB to 1 MiB")
	}
	return limits
}
