package config

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
)

// LoadReconcile returns the options that the named provider's table gives: its kinds of report, and
// whether to leave out the payments that idem did not make. It needs none of the table's secrets.
func LoadReconcile(flags StoreFlags, name string) (options reconcile.Options, _ error) {
	r, err := read(&Flags{StoreFlags: flags})
	if err != nil {
		return options, err
	}
	if _, known := r.file.Providers[name]; !known {
		return options, fmt.Errorf("--config has no table for the provider %q, only for %q", name, slices.Sorted(maps.Keys(r.file.Providers)))
	}
	kind, _ := r.providerKind("provider."+name, r.providerTable(name))
	options.Layouts = append(slices.Clone(kind.Reports), report.Plain())
	options.OnlyOwn = r.onlyOwn(name)
	return options, r.err
}

// schedule reads when the server is to reconcile an account.
func (r *reader) schedule(config *Config, name string, adapter provider.Adapter) {
	path, table := "provider."+name, r.providerTable(name)
	onlyOwn := r.onlyOwn(name)
	if table["reconcile_every"] == nil {
		return
	}
	path += ".reconcile_every"
	every := r.duration(path, r.text(path, table["reconcile_every"]), 0)
	_, lists := adapter.(report.Lister)
	_, downloads := adapter.(report.Downloader)
	switch {
	case every < time.Hour:
		r.wrong(path, `must be at least "1h"`)
	case !lists && !downloads:
		r.wrong(path, "needs the account's credentials, and a provider whose API idem can reconcile with")
	default:
		config.Reconcile[name] = reconcile.Schedule{Every: every, OnlyOwn: onlyOwn}
	}
}

// onlyOwn is true by default for an account with a proxy, whose calls make payments that idem has no
// payment record of.
func (r *reader) onlyOwn(name string) bool {
	table := r.providerTable(name)
	if table["reconcile_only_own"] == nil {
		return table["proxy_listen"] != nil
	}
	onlyOwn, isBool := table["reconcile_only_own"].(bool)
	if !isBool {
		r.wrong("provider."+name+".reconcile_only_own", "takes true or false")
	}
	return onlyOwn
}
