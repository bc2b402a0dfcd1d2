package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/store"
)

// Opened is the type of the event that a new incident causes. Its data is the [Incident].
const Opened = event.AttentionOpened

const (
	defaultWatchEvery = 30 * time.Second

	// watchKind is the kind of the record that has an application's open incidents.
	watchKind store.Kind = "incidents"
)

// WatchConfig sets up [Service.Watch].
type WatchConfig struct {
	// Handler gets an event for each new incident. One that fails is given again, under the same ID.
	Handler event.Handler
	// Prefix is the application's, as in idem.Config.
	Prefix string
	// Every is how often the incidents are counted. The default is 30 seconds.
	Every time.Duration
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
}

// Watch tells a handler of each new incident, until ctx ends. The store remembers which incidents
// are open, so a restart repeats none, and instances that both see one give it the same ID. An incident
// that has ended, and comes back, is a new one.
func (s *Service) Watch(ctx context.Context, config WatchConfig) {
	if len(s.collections) == 0 {
		return
	}
	w := watcher{service: s, handler: config.Handler, store: s.collections[0].Store, key: store.Key{Kind: watchKind, ID: digest(config.Prefix)}}
	ticks := time.NewTicker(cmp.Or(max(config.Every, 0), defaultWatchEvery))
	defer ticks.Stop()
	for {
		if err := w.check(ctx); err != nil && ctx.Err() == nil {
			cmp.Or(config.Logger, slog.Default()).Warn("could not announce new incidents, and will try again", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

type watcher struct {
	service *Service
	handler event.Handler
	store   store.Store
	key     store.Key
}

// openIncident is what the store remembers of an incident, under the digest of its key.
type openIncident struct {
	Kind      Kind      `json:"kind"`
	Opened    time.Time `json:"opened"`
	Announced bool      `json:"announced,omitzero"`
}

// check stores each new incident before it announces it, so that every try has the same event ID.
func (w *watcher) check(ctx context.Context) error {
	// The record is read first. Counts that are older than it could close an incident that another instance has just seen.
	stored, err := w.store.Get(ctx, w.key)
	if err != nil {
		return err
	}
	known := map[string]openIncident{}
	if stored.Found() && json.Unmarshal(stored.Body, &known) != nil {
		return fmt.Errorf("%w: %s is damaged or encrypted", store.ErrUnreadable, w.key)
	}
	incidents, err := w.service.Incidents(ctx, Filter{})
	if err != nil {
		return err
	}
	open := w.nowOpen(known, incidents, stored.Now)
	version, err := w.save(ctx, stored.Version, known, open)
	if version == 0 || err != nil {
		return err
	}

	announced := maps.Clone(open)
	for _, incident := range incidents {
		id := digest(incident.Key())
		entry := announced[id]
		if entry.Announced {
			continue
		}
		if err = w.announce(ctx, &incident, id, entry.Opened); err != nil {
			break
		}
		entry.Announced = true
		announced[id] = entry
	}
	_, saveErr := w.save(ctx, version, open, announced)
	return cmp.Or(err, saveErr)
}

// nowOpen keeps the known incidents of the kinds that only other instances can see.
func (w *watcher) nowOpen(known map[string]openIncident, incidents []Incident, now time.Time) map[string]openIncident {
	open := maps.Clone(known)
	kinds := w.service.Kinds()
	maps.DeleteFunc(open, func(_ string, entry openIncident) bool { return slices.Contains(kinds, entry.Kind) })
	for _, incident := range incidents {
		id := digest(incident.Key())
		open[id] = cmp.Or(known[id], openIncident{Kind: incident.Kind, Opened: now.UTC()})
	}
	return open
}

// save writes only if there is a change. It returns the record's version, or zero if there is no
// record or another instance wrote first, which then does the announcing.
func (w *watcher) save(ctx context.Context, version store.Version, before, after map[string]openIncident) (store.Version, error) {
	if maps.Equal(before, after) {
		return version, nil
	}
	body, err := json.Marshal(after)
	if err != nil {
		return 0, err
	}
	write := store.Write{Key: w.key, Expect: version, Version: store.NewVersion(), Body: body}
	stored, err := w.store.Put(ctx, write)
	if err != nil || stored.Version != write.Version {
		return 0, err
	}
	return write.Version, nil
}

func (w *watcher) announce(ctx context.Context, incident *Incident, id string, opened time.Time) error {
	data, err := json.Marshal(incident)
	if err != nil {
		return err
	}
	return w.handler(ctx, event.Event{
		ID:   "attention:" + digest(fmt.Sprint(w.key.ID, id, opened.UnixNano())),
		Type: Opened, Timestamp: opened, Account: incident.Provider, Data: data,
	})
}
