package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/idem/idem/provider/report"
)

// LoadLayouts returns the kinds of report that the named provider has. It needs none of its secrets.
func LoadLayouts(flags StoreFlags, name string) ([]report.Layout, error) {
	r, err := read(&Flags{StoreFlags: flags})
	if err != nil {
		return nil, err
	}
	table, known := r.file.Providers[name]
	if !known {
		return nil, fmt.Errorf("--config has no table for the provider %q, only for %q", name, slices.Sorted(maps.Keys(r.file.Providers)))
	}
	path := "provider." + name
	kind, _ := r.providerKind(path, strings.ToLower(r.expand(path+".kind", table.Kind)))
	if r.err != nil {
		return nil, r.err
	}
	return report.LayoutsOf(kind.reporter), nil
}
