package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/caller"
)

// filterFlags are an [admin.Filter], but for its reason, since --reason says why in a command that acts.
type filterFlags struct {
	Kind        admin.Kind `group:"Filters" placeholder:"KIND" help:"Only one kind: payment, refund, payout, difference, call, request, observed or event."`
	Merchant    string     `group:"Filters" placeholder:"NAME" help:"Only one merchant's."`
	Provider    string     `group:"Filters" placeholder:"NAME" help:"Only one provider account's."`
	Route       string     `group:"Filters" placeholder:"ROUTE" help:"Only the requests of a route, such as \"POST /pay\". A * stands for any text."`
	Caller      string     `group:"Filters" xor:"caller" placeholder:"ID" help:"Only one caller's requests."`
	CallerKey   callerKey  `group:"Filters" xor:"caller" placeholder:"KEY" help:"Only the requests of the caller who has this API key."`
	Type        string     `group:"Filters" placeholder:"TYPE" help:"Only events of a type. A * stands for any text."`
	Destination string     `group:"Filters" placeholder:"NAME" help:"Only the events in one destination's queue."`
	Since       timeFlag   `group:"Filters" placeholder:"TIME" help:"Only what began at or after a time, or within an age such as 24h or 7d."`
	Until       timeFlag   `group:"Filters" placeholder:"TIME" help:"Only what began before a time or an age."`
}

func (f *filterFlags) filter(status string, reason admin.Reason) admin.Filter {
	return admin.Filter{
		Kind: f.Kind, Status: status, Reason: reason, Merchant: f.Merchant, Provider: f.Provider, Route: f.Route,
		Caller: cmp.Or(f.Caller, string(f.CallerKey)), Type: f.Type, Destination: f.Destination, Since: time.Time(f.Since), Until: time.Time(f.Until),
	}
}

// callerKey is given an API key, and holds the ID by which the gateway names that key's caller.
type callerKey string

func (k *callerKey) UnmarshalText(key []byte) error { //nolint:unparam // encoding.TextUnmarshaler has the error.
	*k = callerKey(caller.OfAPIKey(string(key)))
	return nil
}

// timeFlag is a time, or an age.
type timeFlag time.Time

func (t *timeFlag) UnmarshalText(text []byte) error {
	parsed, err := admin.ParseTime(string(text), time.Now())
	*t = timeFlag(parsed)
	return err
}

var needsNoQuotes = regexp.MustCompile(`^[\w.:/@+-]+$`)

// flagsOf spells a filter as the flags of idem list, in a form that is safe to paste into a shell.
func flagsOf(filter admin.Filter) string {
	query := admin.FilterQuery(filter)
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		value := query.Get(name)
		if !needsNoQuotes.MatchString(value) {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		flags = append(flags, fmt.Sprintf("--%s=%s", name, value))
	}
	return strings.Join(flags, " ")
}
