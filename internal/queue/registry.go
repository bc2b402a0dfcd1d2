package queue

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/store"
)

const registryFormat = 1

// registry is the store's memory of one queue's destinations.
//
// A message names its destination by an address, which never changes. So a rename or a move is one
// write however many messages there are, and cannot race with a producer.
type registry struct {
	Format int `json:"format"`
	// Kind is that of the queue's messages.
	Kind    store.Kind `json:"kind"`
	Entries []*entry   `json:"destinations"`
	// Moved gives, for the address of a removed destination, that of the one which took its backlog.
	Moved map[string]string `json:"moved,omitempty"`
}

// entry is a destination as the last instance that started with it has it.
type entry struct {
	Name string `json:"name"`
	Was  string `json:"was,omitempty"`
	// Address is its first name, with a number if that was in use.
	Address string `json:"address"`
	Filter  Filter `json:"filter,omitzero"`
}

// decodeRegistry returns an empty registry for an absent record.
func decodeRegistry(record *store.Record) (*registry, error) {
	r := &registry{Format: registryFormat, Moved: map[string]string{}}
	if record.Version != 0 && (json.Unmarshal(record.Body, r, Lenient) != nil || r.Format != registryFormat) {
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

func (r *registry) find(matches func(*entry) bool) *entry {
	if i := slices.IndexFunc(r.Entries, matches); i >= 0 {
		return r.Entries[i]
	}
	return nil
}

func (r *registry) named(name string) *entry {
	return r.find(func(e *entry) bool { return e.Name == name })
}

// renamedFrom returns the destination that an instance with older settings still knows by this name.
func (r *registry) renamedFrom(name string) *entry {
	return r.find(func(e *entry) bool { return e.Was == name })
}

func (r *registry) at(address string) *entry {
	return r.find(func(e *entry) bool { return e.Address == address })
}

// resolve returns the destination that gets the messages with this address, or nil.
func (r *registry) resolve(address string) *entry { return r.at(cmp.Or(r.Moved[address], address)) }

func (r *registry) remembers(address string) bool {
	return r.resolve(address) != nil
}

// nameOf returns the name of the destination that gets the messages with this address.
func (r *registry) nameOf(address string) string {
	if e := r.resolve(address); e != nil {
		return e.Name
	}
	return address
}

// addressesOf returns this address, and the others whose messages go to the same destination.
func (r *registry) addressesOf(address string) []string {
	target := cmp.Or(r.Moved[address], address)
	addresses := []string{target}
	for from, to := range r.Moved {
		if to == target {
			addresses = append(addresses, from)
		}
	}
	return addresses
}

// add records a new destination. If one of that name was removed, it takes back that one's backlog.
func (r *registry) add(name string) *entry {
	e := &entry{Name: name, Address: name}
	for n := 2; r.at(e.Address) != nil; n++ {
		e.Address = name + "~" + strconv.Itoa(n)
	}
	delete(r.Moved, e.Address)
	r.Entries = append(r.Entries, e)
	return e
}

// register records a destination's present name and filter.
func (r *registry) register(d *Destination) {
	e := r.named(d.Name)
	former := r.named(d.Was)
	switch {
	case e != nil && former != nil:
		r.remove(former, e)
	case former != nil:
		e = former
	case e == nil && r.renamedFrom(d.Name) != nil:
		return
	case e == nil:
		// Messages may have been addressed to the former name before any instance ran with it.
		e = r.add(cmp.Or(d.Was, d.Name))
	}
	e.Name = d.Name
	e.Was = d.Was
	e.Filter = d.Filter
}

// lacks reports whether a destination has been removed, with no other to take its messages.
func (r *registry) lacks(name string) bool {
	return r.named(name) == nil && r.renamedFrom(name) == nil && r.Moved[name] == ""
}

// remove forgets a destination, and sends its messages to another unless that is nil.
func (r *registry) remove(gone, moveTo *entry) {
	for _, address := range r.addressesOf(gone.Address) {
		delete(r.Moved, address)
		if moveTo != nil {
			r.Moved[address] = moveTo.Address
		}
	}
	r.Entries = slices.DeleteFunc(r.Entries, func(e *entry) bool { return e == gone })
}
