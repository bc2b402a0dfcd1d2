package config

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/patterns"
	"github.com/idem/idem/store/memstore"
)

const defaultKeyHeader = "Idempotency-Key"

// guard returns the guard's settings.
func (r *reader) guard() idem.Config {
	f := &r.file
	// The gateway cannot see which keys an application derives, so every route has
	// a window. Any of them may be released after it has called a provider.
	defaults := r.policy("defaults", &f.Defaults, idem.Route{Providers: []string{"paypal"}, Timeout: 5 * time.Minute})
	keyHeaders := r.keyHeaders()
	config := idem.Config{
		Mode: r.mode("mode", f.Mode), DisableCORS: f.CORS != nil && !*f.CORS,
		Prefix: f.Prefix, KeySecret: []byte(f.KeySecret), Downstream: r.keyWindows(),
		Unmarked: choose(r, "unmarked", cmp.Or(f.Unmarked, "optional"),
			map[string]idem.Unmarked{"optional": idem.GuardIfKeyed, "required": idem.RequireKey, "unguarded": idem.Unguarded}),
		Methods: r.methods(), Skip: r.skip(),
		ClaimTTL: defaults.ClaimTTL, ResponseTTL: defaults.ResponseTTL, Timeout: defaults.Timeout, Wait: defaults.Wait,
		Providers: defaults.Providers, ReleaseOn: defaults.ReleaseOn,

		KeyHeader:    keyHeaders[0],
		ReplayHeader: f.ReplayHeader, OmitHeaders: f.OmitHeaders,

		MaxBody:       r.size("limits.max_body", f.Limits.MaxBody),
		MaxResponse:   r.size("limits.max_response", f.Limits.MaxResponse),
		MaxBuffered:   r.size("limits.max_buffered", f.Limits.MaxBuffered),
		ClientTimeout: r.duration("limits.client_timeout", f.Limits.ClientTimeout, 0),
		Quota:         idem.Quota{Bytes: r.size("limits.quota", f.Limits.Quota), Per: r.duration("limits.quota_per", f.Limits.QuotaPer, 0)},
	}
	config.ExtraKeyHeaders = append(config.ExtraKeyHeaders, keyHeaders[1:]...)
	config.Routes = map[string]idem.Route{}
	paths := map[string]string{}
	for i, table := range f.Routes {
		path := "route." + strconv.Itoa(i)
		if _, seen := paths[r.required(path+".match", table.Match)]; seen {
			r.wrong(path+".match", "is the same as an earlier route's")
		}
		route := r.policy(path, &table.policyTable, idem.Route{})
		route.Optional = table.Required != nil && !*table.Required
		route.Mode = r.mode(path+".mode", table.Mode)
		route.KeyField = table.KeyField
		route.Anonymous = table.Anonymous
		route.Resumable, route.Namespace, route.Fingerprint = table.Resumable, table.Namespace, idem.Fingerprint(table.Fingerprint)
		config.Routes[table.Match], paths[table.Match] = route, path
	}
	r.check(config, paths)
	return config
}

// mode returns zero, which stands for the default, if the setting is absent.
func (r *reader) mode(path, text string) idem.Mode {
	if text == "" {
		return 0
	}
	return choose(r, path, text, map[string]idem.Mode{"enforce": idem.Enforce, "observe": idem.Observe})
}

// keyHeaders returns at least one name.
func (r *reader) keyHeaders() (names []string) {
	for _, name := range r.file.KeyHeader {
		names = append(names, r.requestHeader("key_header", cmp.Or(name, defaultKeyHeader)))
	}
	if len(names) == 0 {
		return []string{defaultKeyHeader}
	}
	return names
}

// policy returns route with whatever table sets.
func (r *reader) policy(path string, table *policyTable, route idem.Route) idem.Route {
	route.ClaimTTL = r.duration(path+".claim_ttl", table.ClaimTTL, route.ClaimTTL)
	route.ResponseTTL = r.duration(path+".response_ttl", table.ResponseTTL, route.ResponseTTL)
	route.Timeout = r.duration(path+".timeout", table.Timeout, route.Timeout)
	if table.Wait != "" {
		route.Wait = cmp.Or(r.durationOrZero(path+".wait", table.Wait), idem.NoWait)
	}
	if table.Providers != nil {
		route.Providers = table.Providers
	}
	if table.ReleaseOn != nil {
		route.ReleaseOn = table.ReleaseOn
	}
	return route
}

func (r *reader) methods() (methods []string) {
	if r.file.Methods == nil {
		return nil
	}
	for _, method := range r.file.Methods {
		methods = append(methods, strings.ToUpper(method))
	}
	if len(methods) == 0 {
		r.wrong("methods", `is empty: to guard only the routes, set unmarked = "unguarded"`)
	}
	return methods
}

func (r *reader) skip() func(*http.Request) bool {
	var skipped patterns.Table[bool]
	for _, pattern := range r.file.Skip {
		if err := skipped.Add(pattern, true); err != nil {
			r.wrong("skip", "has "+strconv.Quote(pattern)+", which "+err.Error())
		}
	}
	return skipped.Find
}

// check lets the guard judge its own settings, before any real store is opened.
// paths has the path of each route's table.
func (r *reader) check(config idem.Config, paths map[string]string) {
	trial := memstore.New(memstore.Config{})
	defer trial.Close()
	config.Caller = idem.SingleCaller
	_, err := idem.New(trial, config)
	if wrong, ok := errors.AsType[*idem.SettingError](err); ok {
		reason := strings.Replace(wrong.Reason, "describe it", "add it to [key_windows]", 1)
		table, name := paths[wrong.Route], settingName(wrong.Field)
		if table == "" && slices.Contains([]string{"claim_ttl", "response_ttl", "timeout", "wait", "providers", "release_on"}, name) {
			table = "defaults"
		}
		r.wrong(join(table, name), reason)
	}
}

var wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)

// settingName returns the file's name for a field of idem.Config or idem.Route.
func settingName(field string) string {
	name := strings.ToLower(wordBreak.ReplaceAllString(field, "${1}_$2"))
	switch name {
	case "pattern":
		return "match"
	case "downstream":
		return "key_windows"
	case "max_body", "max_response", "max_buffered", "client_timeout", "quota":
		return "limits." + name
	case "quota.per":
		return "limits.quota_per"
	}
	return name
}
