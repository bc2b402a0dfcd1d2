package queue

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

const (
	// DefaultDestination is the name of a Go handler, and of the binary's deliver_to.
	DefaultDestination = "default"

	registryFormat = 1
	// registryMaxAge is how soon a busy instance learns that a destination has moved or gone.
	registryMaxAge = 30 * time.Second
)

// Destination is somewhere that an instance can deliver messages.
type Destination struct {
	Name string
	// Was, if set, is its former name. It takes over that destination's messages.
	Was    string
	Handle Handler
}

// Default returns the destinations of an instance that has one handler, or none if that is nil.
func Default(handle Handler) []Destination {
	if handle == nil {
		return nil
	}
	return []Destination{{Name: DefaultDestination, Handle: handle}}
}

// registry is the store's memory of one queue's destinations.
type registry struct {
	Format int `json:"format"`
	// Kind is that of the queue's messages.
	Kind  store.Kind `json:"kind"`
	Names []string   `json:"names"`
	// Moved gives the destination that now gets the messages addressed to another. Messages keep their
	// address, so a move is one write however many there are, and cannot race with a producer.
	Moved map[string]string `json:"moved,omitempty"`

	read time.Time
}

// decodeRegistry returns an empty registry for an absent record.
func decodeRegistry(record *store.Record) (*registry, error) {
	r := &registry{Format: registryFormat, Moved: map[string]string{}, read: time.Now()}
	if record.Version != 0 && (json.Unmarshal(record.Body, r) != nil || r.Format != registryFormat) {
		return nil, fmt.Errorf("%w: %s is encrypted, damaged or from a newer release", store.ErrUnreadable, record.Key)
	}
	return r, nil
}

// WithDestinations returns the queues of a prefix that have ever had a destination, for an operator to act on.
func WithDestinations(ctx context.Context, db store.Database, prefix string) ([]*Queue, error) {
	var queues []*Queue
	for record, err := range store.All(ctx, db, store.Query{Kind: KindFor(destinationFamily, prefix)}) {
		if err != nil {
			return nil, err
		}
		r, err := decodeRegistry(&record)
		if err != nil {
			return nil, err
		}
		queues = append(queues, New(Config{DB: db, Kind: r.Kind, Prefix: prefix, Name: record.ID}))
	}
	return queues, nil
}

// resolve returns the name of the destination that gets the messages with this address.
func (r *registry) resolve(address string) string { return cmp.Or(r.Moved[address], address) }

func (r *registry) remembers(address string) bool {
	return slices.Contains(r.Names, r.resolve(address))
}

func (r *registry) add(name string) {
	delete(r.Moved, name)
	if i, found := slices.BinarySearch(r.Names, name); !found {
		r.Names = slices.Insert(r.Names, i, name)
	}
}

// remove forgets a destination, and sends its messages to another unless that is empty.
func (r *registry) remove(name, moveTo string) {
	r.Names = slices.DeleteFunc(r.Names, func(other string) bool { return other == name })
	if moveTo == "" {
		return
	}
	for address, to := range r.Moved {
		if to == name {
			r.Moved[address] = moveTo
		}
	}
	r.Moved[name] = moveTo
}

// destinations matches an instance's own destinations with those that the store remembers.
type destinations struct {
	config *Config
	key    store.Key
	// latest is nil until the registry has been read.
	latest atomic.Pointer[registry]
}

func newDestinations(config *Config) *destinations {
	return &destinations{config: config, key: store.Key{Kind: KindFor(destinationFamily, config.Prefix), ID: config.Name}}
}

// update applies a change to the stored registry, and returns the result. It writes only if something changed.
func (d *destinations) update(ctx context.Context, change func(*registry) error) (*registry, error) {
	stored, err := d.config.DB.Get(ctx, d.key)
	for err == nil {
		var r *registry
		r, err = decodeRegistry(&stored.Record)
		if err != nil {
			return nil, err
		}
		r.Kind = d.config.Kind
		before, _ := json.Marshal(r, Lenient) // Strings always encode.
		if err := change(r); err != nil {
			return nil, err
		}
		after, _ := json.Marshal(r, Lenient)
		if bytes.Equal(before, after) {
			d.latest.Store(r)
			return r, nil
		}
		w := store.Write{Key: d.key, Expect: stored.Version, Version: store.NewVersion(), Body: after}
		stored, err = retry.Commit(ctx, d.config.DB, w)
		if err == nil && stored.Version == w.Version {
			d.latest.Store(r)
			return r, nil
		}
	}
	return nil, err
}

func (d *destinations) read(ctx context.Context) (*registry, error) {
	return d.update(ctx, func(*registry) error { return nil })
}

// remember has the store remember an address, unless it does already.
func (d *destinations) remember(ctx context.Context, addresses ...string) error {
	_, err := d.update(ctx, func(r *registry) error {
		for _, address := range addresses {
			if !r.remembers(address) {
				r.add(address)
			}
		}
		return nil
	})
	return err
}

// register records this instance's destinations when it starts.
func (d *destinations) register(ctx context.Context) error {
	r, err := d.update(ctx, func(r *registry) error {
		for _, own := range d.config.Destinations {
			r.add(own.Name)
			if own.Was != "" && own.Was != own.Name {
				r.remove(own.Was, own.Name)
			}
		}
		return nil
	})
	if err == nil && len(r.Names) == 0 {
		d.config.Logger.Warn("no destination is known for events, so they are kept as unclaimed and can be replayed", "queue", d.config.Name)
	}
	return err
}

// refresh reads the registry again if it is old. A destination that was removed while this instance
// still has it is put back, or other instances would give up its messages.
func (d *destinations) refresh(ctx context.Context) {
	old := d.latest.Load()
	if time.Since(old.read) < registryMaxAge {
		return
	}
	// One caller reads, and the others go on with what is known.
	renewed := *old
	renewed.read = time.Now()
	if !d.latest.CompareAndSwap(old, &renewed) {
		return
	}
	var names []string
	for _, own := range d.config.Destinations {
		names = append(names, own.Name)
	}
	if err := d.remember(ctx, names...); err != nil && ctx.Err() == nil {
		d.config.Logger.Warn("could not read the destinations", "queue", d.config.Name, "error", err)
	}
}

func (d *destinations) own(r *registry, address string) Handler {
	name := r.resolve(address)
	for _, own := range d.config.Destinations {
		if own.Name == name {
			return own.Handle
		}
	}
	return nil
}

// canDo reports whether this instance can deliver the messages with this address, or may mark them unclaimed.
func (d *destinations) canDo(address string) bool {
	r := d.latest.Load()
	return r != nil && (d.own(r, address) != nil || !r.remembers(address))
}

// handler returns this instance's handler for an address. If it has none, the answer to whether the
// store remembers the address is fresh, since another instance may have just started.
func (d *destinations) handler(ctx context.Context, address string) (handle Handler, remembered bool, err error) {
	d.refresh(ctx)
	if handle := d.own(d.latest.Load(), address); handle != nil {
		return handle, true, nil
	}
	r, err := d.read(ctx)
	if err != nil {
		return nil, false, err
	}
	return d.own(r, address), r.remembers(address), nil
}
