package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/idem/idem/provider/report"
)

// LoadLayouts returns the kinds of report that the named provider has. It needs none of its secrets.
func LoadLayouts(flags StoreFlags, name string) ([]report.Layout, error) {
	r, err := read(&Flags{StoreFlags: flags})
	if err != nil {
		return nil, err
	}
	if _, known := r.file.Providers[name]; !known {
		return nil, fmt.Errorf("--config has no table for the provider %q, only for %q", name, slices.Sorted(maps.Keys(r.file.Providers)))
	}
	kind, _ := r.providerKind("provider."+name, r.providerTable(name))
	if r.err != nil {
		return nil, r.err
	}
	return append(slices.Clone(kind.Reports), report.Plain()), nil
}
