package config

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/internal/catalog"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
)

// providerTable is a [provider.NAME] table as TOML has it. Apart from commonSettings, its settings
// are those of its kind's descriptor.
type providerTable map[string]any

var commonSettings = append([]string{"kind", "raw", "reconcile_every", "reconcile_only_own"}, proxySettings...)

// providerName needs no escape in /webhooks/NAME.
var providerName = regexp.MustCompile(`^\w[\w.-]{0,63}$`)

// provider returns no adapter, or no receiver, if the table has no secrets for it.
func (r *reader) provider(name string) (adapter provider.Adapter, webhooks inbox.Account) {
	path := "provider." + name
	if !providerName.MatchString(name) {
		r.wrong(path, "needs a name of up to 64 letters, digits, _, - and ., which starts with none of the last two")
	}
	table := r.providerTable(name)
	kind, known := r.providerKind(path, table)
	if !known {
		return nil, webhooks
	}
	raw, isBool := table["raw"].(bool)
	if !isBool && table["raw"] != nil {
		r.wrong(path+".raw", "takes true or false")
	}
	webhooks.Raw = raw

	account := r.account(path, table, &kind)
	isSet := func(name string) bool { return account.Values[name] != nil }
	credentials, secrets := settingNames(&kind, descriptor.Credential), settingNames(&kind, descriptor.WebhookSecret)
	calls, receives := slices.ContainsFunc(credentials, isSet), slices.ContainsFunc(secrets, isSet)
	built := r.running[name]
	if built.kind != kind.Kind || !maps.EqualFunc(built.values, account.Values, slices.Equal) {
		built = builtAccount{kind: kind.Kind, values: account.Values}
	}
	var err error
	if calls && built.adapter == nil {
		built.adapter, err = kind.NewAdapter(account)
		r.refused(path, err)
	}
	if receives && built.receiver == nil {
		built.receiver, err = kind.NewReceiver(account)
		r.refused(path, err)
	}
	r.accounts[name] = built
	webhooks.Receiver = built.receiver
	if !calls && !receives && table["proxy_listen"] == nil {
		purposes := slices.Concat(credentials, secrets)
		if kind.NewProxy != nil {
			purposes = append(purposes, "proxy_listen")
		}
		r.wrong(path, "would do nothing: give it one or more of "+strings.Join(purposes, ", "))
	}
	return built.adapter, webhooks
}

// builtAccount is what a provider's table became, with the settings that it had.
type builtAccount struct {
	kind     string
	values   map[string][]string
	adapter  provider.Adapter
	receiver provider.Receiver
}

// providerTable ignores letter case in the names of settings, as the rest of the file does.
func (r *reader) providerTable(name string) providerTable {
	table := providerTable{}
	for setting, value := range r.file.Providers[name] {
		table[strings.ToLower(setting)] = value
	}
	return table
}

func (r *reader) providerKind(path string, table providerTable) (descriptor.Provider, bool) {
	name, _ := table["kind"].(string)
	entry, known := catalog.Find(strings.ToLower(r.expand(path+".kind", name)))
	if !known {
		var kinds []string
		for _, e := range catalog.All {
			kinds = append(kinds, e.Kind)
		}
		r.wrong(path+".kind", "must be one of: "+strings.Join(slices.Sorted(slices.Values(kinds)), ", "))
	}
	return entry.Provider, known
}

func (r *reader) account(path string, table providerTable, kind *descriptor.Provider) descriptor.Account {
	account := descriptor.Account{Values: map[string][]string{}}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		i := slices.IndexFunc(kind.Settings, func(s descriptor.Setting) bool { return s.Name == name })
		switch {
		case i >= 0 && kind.Settings[i].Type == descriptor.Table:
			r.tableSetting(path, &kind.Settings[i], table[name], account)
		case i >= 0:
			if values := r.providerSetting(path+"."+name, kind.Settings[i].Type, table[name]); len(values) > 0 {
				account.Values[name] = values
			}
		case !isProviderSetting(name):
			r.wrong(path+"."+name, "is not a setting"+homeOf(name))
		case !slices.Contains(commonSettings, name) && table[name] != "":
			takes := settingNames(kind, descriptor.Credential, descriptor.WebhookSecret, descriptor.Detail)
			r.wrong(path+"."+name, "is not a setting of the kind "+kind.Kind+", which takes "+strings.Join(takes, ", "))
		}
	}
	return account
}

// tableSetting adds the values of a setting that is a table to the account's.
func (r *reader) tableSetting(path string, setting *descriptor.Setting, value any, account descriptor.Account) {
	path = join(path, setting.Name)
	keys := strings.Join(setting.Keys, ", ")
	table, isTable := value.(map[string]any)
	if !isTable {
		r.wrong(path, "takes a table in {braces}, with some of: "+keys)
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name := strings.ToLower(key)
		if !slices.Contains(setting.Keys, name) {
			r.wrong(join(path, key), "is not a setting: "+setting.Name+" takes "+keys)
		}
		account.Values[join(setting.Name, name)] = []string{r.text(join(path, key), table[key])}
	}
}

// providerSetting returns nothing for a setting that is empty.
func (r *reader) providerSetting(path string, form descriptor.Type, value any) []string {
	if form == descriptor.List {
		return r.textList(path, value)
	}
	if form == descriptor.Flag {
		on, isBool := value.(bool)
		if !isBool {
			r.wrong(path, "takes true or false")
		}
		return []string{strconv.FormatBool(on)}
	}
	if form == descriptor.Number {
		return []string{r.number(path, value)}
	}
	text := r.text(path, value)
	switch {
	case text == "":
		return nil
	case form == descriptor.File:
		return []string{string(r.contents(path, text))}
	default:
		return []string{text}
	}
}

func (r *reader) text(path string, value any) string {
	text, isText := value.(string)
	if !isText {
		r.wrong(path, "takes text in quotes")
	}
	return r.expand(path, text)
}

func (r *reader) number(path string, value any) string {
	number, isNumber := value.(int64)
	if !isNumber {
		r.wrong(path, "takes a whole number")
	}
	return strconv.FormatInt(number, 10)
}

func (r *reader) textList(path string, value any) []string {
	items, isList := value.([]any)
	if !isList {
		r.wrong(path, "takes a list in [brackets]")
	}
	var list []string
	for _, item := range items {
		list = append(list, r.text(path, item))
	}
	return list
}

func settingNames(kind *descriptor.Provider, roles ...descriptor.Role) []string {
	var names []string
	for _, s := range kind.Settings {
		if slices.Contains(roles, s.Role) {
			names = append(names, s.Name)
		}
	}
	return names
}

// isProviderSetting reports whether a provider of any kind takes the setting.
func isProviderSetting(name string) bool {
	return slices.Contains(commonSettings, name) || slices.ContainsFunc(catalog.All, func(e catalog.Entry) bool {
		return slices.ContainsFunc(e.Settings, func(s descriptor.Setting) bool { return s.Name == name })
	})
}

// keyWindows gives the limits of every built-in provider, with the windows that the file overrides.
func (r *reader) keyWindows() downstream.Config {
	providers := map[string]downstream.Limits{}
	for _, e := range catalog.All {
		if e.NewAdapter != nil {
			providers[e.Kind] = e.Limits
		}
	}
	for name, window := range r.file.KeyWindows {
		kind := strings.ToLower(name)
		providers[kind] = downstream.Limits{KeyLength: providers[kind].KeyLength, Window: r.durationOrZero("key_windows."+name, window)}
	}
	return downstream.Config{Providers: providers}
}

// refused notes a provider's verdict on the settings of a table.
func (r *reader) refused(table string, err error) {
	if wrong, ok := errors.AsType[*provider.InputError](err); ok {
		r.wrong(join(table, wrong.Field), wrong.Reason)
	} else if err != nil {
		r.wrong(table, "is wrong: "+err.Error())
	}
}
