package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

const (
	// DefaultDestination is the name of a Go handler, and of the binary's deliver_to.
	DefaultDestination = event.DefaultDestination

	// addressingAge is the oldest registry by which an event is addressed. So a new destination gets
	// every instance's events from this long after it was stored.
	addressingAge = 100 * time.Millisecond
	// workingAge is how soon a worker learns that a destination has moved or gone. It also paces an
	// instance that has nothing to do but watch another's backlog.
	workingAge = 10 * time.Second
)

// Destination is somewhere that an instance can deliver messages.
type Destination struct {
	Name string
	// Was, if set, is its former name. It takes over that destination's messages.
	Was    string
	Filter Filter
	Handle Handler
	// Source is what a service made it from.
	Source event.Destination
}

// Default returns the destinations of an instance that has one handler, or none if that is nil.
func Default(handle Handler) []Destination {
	if handle == nil {
		return nil
	}
	return []Destination{{Name: DefaultDestination, Handle: handle}}
}

// Deliverer gives a message to a destination's handler.
type Deliverer func(context.Context, *event.Destination, *Message) error

// NewDestinations checks a service's destinations, of which handler is the default one unless it is nil.
func NewDestinations(handler event.Handler, others []event.Destination, deliver Deliverer) ([]Destination, error) {
	given := slices.Clone(others)
	if handler != nil {
		given = append(given, event.Destination{Name: DefaultDestination, Handler: handler})
	}
	var all []Destination
	names := map[string]bool{}
	for _, d := range given {
		if err := checkDestination(&d, names); err != nil {
			return nil, fmt.Errorf("the destination %q %w", d.Name, err)
		}
		handle := func(ctx context.Context, m *Message) error { return deliver(ctx, &d, m) }
		all = append(all, Destination{Name: d.Name, Was: d.Was, Filter: FilterOf(&d), Handle: handle, Source: d})
	}
	return all, nil
}

// NameRule says what [IsName] accepts.
const NameRule = "up to 64 letters, digits, _, - and ., which starts with none of the last two"

// IsName reports whether a destination can have this name.
var IsName = regexp.MustCompile(`^\w[\w.-]{0,63}$`).MatchString

// checkDestination adds the destination's names to those that are taken.
func checkDestination(d *event.Destination, taken map[string]bool) error {
	switch {
	case !IsName(d.Name) || d.Was != "" && !IsName(d.Was):
		return errors.New("needs a name of " + NameRule)
	case taken[d.Name] || taken[d.Was] || d.Name == d.Was:
		return errors.New("has a Name or a Was that is given twice")
	case d.Handler == nil:
		return errors.New("needs a Handler")
	case slices.Contains(d.Types, ""):
		return errors.New("has an empty pattern in Types")
	case d.Format != event.Standard && d.Format != event.Provider:
		return errors.New("has an unknown Format")
	case d.Format == event.Provider && d.From == "":
		return errors.New("has the provider's format, so it needs From")
	}
	taken[d.Name] = true
	if d.Was != "" {
		taken[d.Was] = true
	}
	return nil
}

// destinations matches an instance's own destinations with those that the store remembers.
type destinations struct {
	config *Config
	key    store.Key
	own    atomic.Pointer[[]Destination]
	// changed wakes the queue to register a new own.
	changed chan struct{}
	// latest is nil until the registry has been read.
	latest atomic.Pointer[snapshot]

	// turn lets one caller at a time use the store. It guards registered, which is the own that was last stored.
	turn       chan struct{}
	registered *[]Destination
}

// snapshot is the registry as it was at some time.
type snapshot struct {
	*registry
	read time.Time
	// own are the instance's destinations, if the registry was made to agree with them.
	own *[]Destination
}

func newDestinations(config *Config) *destinations {
	d := &destinations{
		config: config, key: store.Key{Kind: KindFor(destinationFamily, config.Prefix), ID: config.Name},
		changed: make(chan struct{}, 1), turn: make(chan struct{}, 1),
	}
	d.own.Store(&config.Destinations)
	return d
}

// SetDestinations replaces this instance's destinations. Tries that are under way end as they began.
// If the store can be reached, every instance addresses events to them by the time that it returns.
// Otherwise a running queue goes on trying to store them.
func (q *Queue) SetDestinations(ctx context.Context, own []Destination) {
	d := q.destinations
	d.own.Store(&own)
	if _, err := d.sync(ctx, workingAge); err == nil {
		sleep(ctx, addressingAge)
		return
	}
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// keepRegistered stores the destinations that [Queue.SetDestinations] could not, until ctx ends.
func (d *destinations) keepRegistered(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.changed:
		}
		persist(ctx, d.config.Logger, "could not store the destinations", func() error {
			_, err := d.sync(ctx, workingAge)
			return err
		})
	}
}

func (d *destinations) takeTurn(ctx context.Context) (release func(), err error) {
	select {
	case d.turn <- struct{}{}:
		return func() { <-d.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// commit applies a change to the stored registry, and returns the result. It writes only if something changed.
func (d *destinations) commit(ctx context.Context, change func(*registry) error) (*registry, error) {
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
			return r, nil
		}
		w := store.Write{Key: d.key, Expect: stored.Version, Version: store.NewVersion(), Body: after}
		stored, err = retry.Commit(ctx, d.config.DB, w)
		if err == nil && stored.Version == w.Version {
			return r, nil
		}
	}
	return nil, err
}

// update is commit for a change that is not about the instance's own destinations.
func (d *destinations) update(ctx context.Context, change func(*registry) error) (*registry, error) {
	release, err := d.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	r, err := d.commit(ctx, change)
	if err == nil {
		d.latest.Store(&snapshot{registry: r})
	}
	return r, err
}

func (d *destinations) read(ctx context.Context) (*registry, error) {
	return d.update(ctx, func(*registry) error { return nil })
}

// sync returns a registry that has this instance's destinations, and is younger than maxAge. A
// destination that was removed while this instance still has it is put back, or other instances
// would give up its messages.
func (d *destinations) sync(ctx context.Context, maxAge time.Duration) (*registry, error) {
	oldest := time.Now().Add(-maxAge)
	isFresh := func(s *snapshot) bool { return s != nil && s.own == d.own.Load() && s.read.After(oldest) }
	if latest := d.latest.Load(); isFresh(latest) {
		return latest.registry, nil
	}
	release, err := d.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if latest := d.latest.Load(); isFresh(latest) {
		return latest.registry, nil
	}

	next := &snapshot{read: time.Now(), own: d.own.Load()}
	next.registry, err = d.commit(ctx, func(r *registry) error {
		if next.own != d.registered {
			for _, own := range *next.own {
				r.register(&own)
			}
		}
		for _, own := range *next.own {
			if r.lacks(own.Name) {
				r.register(&own)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	d.registered = next.own
	d.latest.Store(next)
	return next.registry, nil
}

// rememberDefault has the store remember the default destination, unless another has taken it over.
func (d *destinations) rememberDefault(ctx context.Context) error {
	_, err := d.update(ctx, func(r *registry) error {
		if !r.remembers(DefaultDestination) {
			r.add(DefaultDestination)
		}
		return nil
	})
	return err
}

// start records this instance's destinations, and says what becomes of the events that are for none of them.
func (d *destinations) start(ctx context.Context) error {
	r, err := d.sync(ctx, addressingAge)
	if err != nil {
		return err
	}
	logger := d.config.Logger
	if len(r.Entries) == 0 {
		logger.Warn("no destination is known for events, so they are kept as unclaimed and can be replayed", "queue", d.config.Name)
	}
	for _, e := range r.Entries {
		if d.ownFor(e) == nil {
			logger.Info("a destination's events wait for another instance, which has it", "destination", e.Name, "queue", d.config.Name)
		}
	}
	return nil
}

// refresh reads the registry again if it is old, and otherwise leaves what is known.
func (d *destinations) refresh(ctx context.Context) {
	if _, err := d.sync(ctx, workingAge); err != nil && ctx.Err() == nil {
		d.config.Logger.Warn("could not read the destinations", "queue", d.config.Name, "error", err)
	}
}

// known returns the registry as it was last read, or an empty one.
func (d *destinations) known() *registry {
	if latest := d.latest.Load(); latest != nil {
		return latest.registry
	}
	return &registry{}
}

// ownFor returns this instance's settings for a remembered destination, or nil.
func (d *destinations) ownFor(e *entry) *Destination {
	if e == nil {
		return nil
	}
	own := *d.own.Load()
	i := slices.IndexFunc(own, func(o Destination) bool { return o.Name == e.Name })
	if i < 0 && d.known().named(e.Was) == nil {
		i = slices.IndexFunc(own, func(o Destination) bool { return o.Name == e.Was })
	}
	if i < 0 {
		return nil
	}
	return &own[i]
}

// canDo reports whether this instance can deliver the messages with this address, or may mark them unclaimed.
func (d *destinations) canDo(address string) bool {
	latest := d.latest.Load()
	return latest != nil && (d.ownFor(latest.resolve(address)) != nil || !latest.remembers(address))
}

// handler returns this instance's handler for an address. If it has none, the answer to whether the
// store remembers the address is fresh, since another instance may have just started.
func (d *destinations) handler(ctx context.Context, address string) (handle Handler, remembered bool, err error) {
	d.refresh(ctx)
	if own := d.ownFor(d.known().resolve(address)); own != nil {
		return own.Handle, true, nil
	}
	r, err := d.sync(ctx, 0)
	if err != nil {
		return nil, false, err
	}
	if own := d.ownFor(r.resolve(address)); own != nil {
		return own.Handle, true, nil
	}
	return nil, r.remembers(address), nil
}

// Own returns this instance's destination for an address, or nil.
func (q *Queue) Own(address string) *Destination {
	return q.destinations.ownFor(q.destinations.known().resolve(address))
}

// DestinationName returns the name of the destination that gets the messages with this address.
func (q *Queue) DestinationName(ctx context.Context, address string) string {
	q.destinations.refresh(ctx)
	return q.destinations.known().nameOf(address)
}

// SameDestination reports whether the messages with two addresses go to one destination.
func (q *Queue) SameDestination(a, b string) bool {
	return slices.Contains(q.destinations.known().addressesOf(a), b)
}
