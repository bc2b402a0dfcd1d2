package effect

import (
	"errors"
	"slices"
	"sync"

	"github.com/idem/idem/internal/wire"
)

// Package downstream exports these errors, and describes them.
var (
	ErrChanged   = errors.New("this operation was already sent with other parameters: give each write its own name, and send the same on every run")
	ErrOtherHost = errors.New("this operation was first sent to another host, which may not share its keys")
)

// Kind says what an [Effect] is. The values are stored.
type Kind string

// The kinds of effect.
const (
	// Key is a downstream key or reference that was derived.
	Key Kind = "key"
	// Origin says that the origin was handed out, so keys may have been derived elsewhere.
	Origin Kind = "origin"
	// Call is a write that went through a provider.Transport, or the outbound proxy.
	Call Kind = "call"
	// Order is an order that was paid, or a refund that was made.
	Order Kind = "order"
	// Job is a job that ran inside the work, and had effects of its own.
	Job Kind = "job"
)

// Effect is something that a run did, or may have done, outside its own record.
type Effect struct {
	Kind     Kind   `json:"kind"`
	Provider string `json:"provider,omitempty"`
	// Name is the operation of a key or a call, or the name of an order, a refund or a job.
	Name string `json:"name,omitempty"`
}

// maxNotes bounds the effects that only inform an operator. Calls and orders bind later runs, so
// all of them are kept.
const maxNotes = 100

// entry is an effect as it is stored.
type entry struct {
	provider, name string
	// host and digest say where a call went, and what it sent.
	host, digest string
	// state is the state of a call, or the kind of any other effect.
	state string
}

func (e *entry) fields() [5]*string {
	return [...]*string{&e.provider, &e.name, &e.host, &e.digest, &e.state}
}

func (e *entry) kind() Kind {
	if e.state == callOpen || e.state == callAnswered || e.state == callRejected {
		return Call
	}
	return Kind(e.state)
}

func decode(encoded []byte) (entries []entry) {
	for fields := (wire.Reader[string]{Rest: string(encoded)}); fields.Rest != ""; {
		var e entry
		for _, field := range e.fields() {
			*field = fields.Field()
		}
		entries = append(entries, e)
	}
	return entries
}

// List returns the effects in what [Journal.Encode] returned.
func List(encoded []byte) (effects []Effect) {
	for _, e := range decode(encoded) {
		effects = append(effects, Effect{Kind: e.kind(), Provider: e.provider, Name: e.name})
	}
	return effects
}

// Journal keeps the effects of one piece of work, and holds each run to what earlier ones did. The
// zero value serves a single run, and stores nothing.
type Journal struct {
	save func() error
	// compared is set before the run begins.
	compared bool
	// saving lets one goroutine at a time add an effect and save it, so that no other acts on an
	// effect that is not stored yet.
	saving sync.Mutex

	mu      sync.Mutex
	entries []entry
	orders  Orders
	// sends are this run's alone, by provider and operation.
	sends                     map[[2]string]*Send
	hasEffects, windowExpired bool
}

// Open starts a run from what an earlier one encoded, if there was one. Before a call leaves or an
// order is paid, the journal calls save, which stores what [Journal.Encode] returns then.
func (j *Journal) Open(encoded []byte, save func() error) {
	j.save = save
	for _, e := range decode(encoded) {
		if e.kind() == Order {
			j.orders.Recorded = append(j.orders.Recorded, e.name)
		} else {
			j.entries = append(j.entries, e)
		}
	}
	j.orders.BeginRun()
}

// SetCompared says that the run makes one call, whose parameters have been compared with those of
// earlier runs already.
func (j *Journal) SetCompared() { j.compared = true }

// Compared reports whether [Journal.SetCompared] was called.
func (j *Journal) Compared() bool { return j.compared }

// Encode returns the effects of all runs so far.
func (j *Journal) Encode() (encoded []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	add := func(e *entry) {
		encoded = slices.Grow(encoded, 64)
		for _, field := range e.fields() {
			encoded = wire.Append(encoded, *field)
		}
	}
	for i := range j.entries {
		add(&j.entries[i])
	}
	for _, name := range j.orders.Recorded {
		add(&entry{name: name, state: string(Order)})
	}
	return encoded
}

// Note adds an effect that binds no later run. It is stored with the run's next write.
func (j *Journal) Note(kind Kind, provider, name string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.hasEffects = true
	noted := entry{provider: provider, name: name, state: string(kind)}
	isNoted := func(e entry) bool { return e.provider == provider && e.name == name }
	if j.save != nil && len(j.entries) < maxNotes && !slices.ContainsFunc(j.entries, isNoted) {
		j.entries = append(j.entries, noted)
	}
}

// HasEffects reports whether this run may have had an effect.
func (j *Journal) HasEffects() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.hasEffects
}

// NoteWindowPassed notes that this run was refused a key which its provider may have forgotten.
func (j *Journal) NoteWindowPassed() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.windowExpired = true
}

// WindowPassed reports whether [Journal.NoteWindowPassed] was called.
func (j *Journal) WindowPassed() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.windowExpired
}
