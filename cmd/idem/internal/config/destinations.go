package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/catalog"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
)

type destinationTable struct {
	Name    string   `toml:"name"`
	Was     string   `toml:"was"`
	URL     string   `toml:"url"`
	Secret  string   `toml:"secret"`
	Timeout string   `toml:"timeout"`
	Types   []string `toml:"types"`
	From    string   `toml:"from"`
	Format  string   `toml:"format"`
}

var formats = map[string]event.Format{"standard": event.Standard, "provider": event.Provider}

// ownFamilies start the types of idem's own events, as a provider's kind starts those of its events.
var ownFamilies = []string{"payment", "refund", "payout", "order", "attention"}

// WantsIncidents reports whether a destination names the event attention.opened.
func (c *Config) WantsIncidents() bool {
	return slices.ContainsFunc(c.Destinations, func(d event.Destination) bool {
		return queue.FilterOf(&d).Selects(&event.Event{Type: event.AttentionOpened, Account: d.From}, queue.StandardOnly)
	})
}

// destinations reads deliver_to and each [[destination]], once the providers are known.
func (r *reader) destinations(config *Config) (all []event.Destination) {
	taken := map[string]string{}
	if short := &r.file.Inbox; short.DeliverTo != "" {
		r.httpURL("inbox.deliver_to", short.DeliverTo)
		handler := r.deliverer("inbox", &destinationTable{URL: short.DeliverTo, Secret: short.Secret, Timeout: short.Timeout}, event.Standard)
		all = append(all, event.Destination{Name: event.DefaultDestination, Handler: handler})
		taken[event.DefaultDestination] = "inbox.deliver_to"
	} else if short.Secret != "" {
		r.wrong("inbox.secret", "signs nothing without deliver_to")
	}

	for i := range r.file.Destinations {
		table, path := &r.file.Destinations[i], "destination."+strconv.Itoa(i)
		r.destinationName(path+".name", r.required(path+".name", table.Name), taken)
		if table.Was != "" {
			r.destinationName(path+".was", table.Was, taken)
		}
		r.httpURL(path+".url", table.URL)
		d := event.Destination{
			Name: table.Name, Was: table.Was, Types: table.Types, From: table.From,
			Format: choose(r, path+".format", cmp.Or(table.Format, "standard"), formats),
		}
		r.checkTypes(path+".types", d.Types, r.families(path, config, &d))
		d.Handler = r.deliverer(path, table, d.Format)
		all = append(all, d)
	}
	return all
}

// destinationName checks a name, and notes in taken which setting has it.
func (r *reader) destinationName(path, name string, taken map[string]string) {
	if !queue.IsName(name) {
		r.wrong(path, "must be a name of "+queue.NameRule)
	}
	if other, found := taken[name]; found {
		r.wrong(path, "is "+strconv.Quote(name)+", which is already the name of "+other)
	}
	taken[name] = "a [[destination]]"
}

// families checks from, and returns how the types of the events that a destination can get start.
func (r *reader) families(path string, config *Config, d *event.Destination) []string {
	if d.Format == event.Standard {
		if _, found := r.file.Providers[d.From]; !found && d.From != "" {
			r.wrong(path+".from", "must be the NAME of a [provider.NAME] table")
		}
		families := slices.Clone(ownFamilies)
		for _, e := range catalog.All {
			families = append(families, e.Kind)
		}
		return families
	}

	var receiver provider.Receiver
	if config.Inbox != nil {
		receiver = config.Inbox.Accounts[d.From].Receiver
	}
	if receiver == nil {
		r.wrong(path+".from", `must be the NAME of a [provider.NAME] table that takes webhooks, since format is "provider"`)
		return nil
	}
	return []string{receiver.Kind()}
}

// checkTypes refuses a pattern that no event can match, such as a provider's type without its kind.
func (r *reader) checkTypes(path string, patterns, families []string) {
	if patterns != nil && len(patterns) == 0 {
		r.wrong(path, "is empty: leave it out to get every type")
	}
	for _, pattern := range patterns {
		start, _, hasWildcard := strings.Cut(pattern, "*")
		canMatch := func(family string) bool {
			return strings.HasPrefix(start, family+".") || hasWildcard && strings.HasPrefix(family, start)
		}
		if !slices.ContainsFunc(families, canMatch) {
			r.wrong(path, "has "+strconv.Quote(pattern)+", which matches no event: a type starts with "+strings.Join(families, "., ")+".")
		}
	}
}

func (r *reader) deliverer(path string, table *destinationTable, format event.Format) event.Handler {
	endpoint := event.Endpoint{URL: table.URL, Secrets: strings.Fields(table.Secret), Timeout: r.duration(path+".timeout", table.Timeout, 0)}
	newHandler := event.Deliver
	if format == event.Provider {
		newHandler = event.Forward
	}
	handler, err := newHandler(endpoint)
	if err != nil {
		r.wrong(path+".secret", "is wrong: "+err.Error())
	}
	return handler
}
