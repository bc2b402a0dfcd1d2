package lease

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/idem/idem/store"
)

var (
	// ErrLost means that another run, or an operator, has taken the record.
	ErrLost = errors.New("the lease was taken over")
	// ErrEnded means that the work has ended, so that nothing more can be saved for it.
	ErrEnded = errors.New("the run has ended")
)

// Build returns the write of a running record as it is now. The holder sets its versions.
type Build func() (store.Write, error)

// Holder writes a record while its work runs, one write at a time.
//
// A renewal keeps the version. A save takes a new one, which refuses both a takeover that read the
// record before the save and a renewal that arrives late, since either would erase what was saved.
type Holder struct {
	mu sync.Mutex
	// version is the last that the store was seen to hold.
	version store.Version
	// own is empty until the first save. It then has the version that was leased, and that of each save, answered or not.
	own   []store.Version
	ended bool
	// writing is a lock, which is made on first use.
	writing chan struct{}
}

// Hold starts from the version that won the lease.
func (h *Holder) Hold(version store.Version) { h.version = version }

// Version returns the version that the write which ends the work must expect.
func (h *Holder) Version() store.Version {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.version
}

// Owns reports whether the record is still the holder's if the store has this version, as it does
// when a save has arrived unanswered.
func (h *Holder) Owns(version store.Version) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return version == h.version || slices.Contains(h.own, version)
}

// Renew extends the lease.
func (h *Holder) Renew(ctx context.Context, st store.Store, build Build) error {
	defer h.lock()()
	return h.put(ctx, st, build, 0)
}

// Save stores something that no later run may miss, and extends the lease.
func (h *Holder) Save(ctx context.Context, st store.Store, build Build) error {
	defer h.lock()()
	next, ended := h.nextVersion(false)
	if ended {
		return ErrEnded
	}
	return h.put(ctx, st, build, next)
}

// End refuses later saves. If the last one has no answer, it saves once more, so that
// [Holder.Version] is right. If that fails too, the version may be out of date.
func (h *Holder) End(ctx context.Context, st store.Store, build Build) {
	h.mu.Lock()
	h.ended = true
	answered := len(h.own) == 0 || h.own[len(h.own)-1] == h.version
	h.mu.Unlock()
	if answered {
		return
	}
	defer h.lock()()
	next, _ := h.nextVersion(true)
	_ = h.put(ctx, st, build, next) // The write that ends the work finds out.
}

func (h *Holder) nextVersion(evenIfEnded bool) (next store.Version, ended bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ended && !evenIfEnded {
		return 0, true
	}
	if len(h.own) == 0 {
		h.own = append(h.own, h.version)
	}
	next = store.NewVersion()
	h.own = append(h.own, next)
	return next, false
}

func (h *Holder) lock() (unlock func()) {
	h.mu.Lock()
	if h.writing == nil {
		h.writing = make(chan struct{}, 1)
	}
	writing := h.writing
	h.mu.Unlock()
	writing <- struct{}{}
	return func() { <-writing }
}

// put keeps the version if next is zero.
func (h *Holder) put(ctx context.Context, st store.Store, build Build, next store.Version) error {
	w, err := build()
	if err != nil {
		return err
	}
	for {
		w.Expect = h.Version()
		w.Version = cmp.Or(next, w.Expect)
		stored, err := st.Put(ctx, w)
		if err != nil {
			return err
		}
		if !h.Owns(stored.Version) {
			return ErrLost
		}
		h.mu.Lock()
		h.version = stored.Version
		h.mu.Unlock()
		if stored.Version == w.Version {
			return nil
		}
	}
}
