package downstream

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// Send is what a run knows of the calls that it made for one operation. Package
// provider keeps it, so that an SDK's own retries count as the same call.
type Send struct {
	// Digest is that of the address and the body, once they may have arrived.
	Digest string
	// First is when the first call left, and Calls counts them.
	First time.Time
	Calls int
	// Doubt is why the outcome is unknown, if it is.
	Doubt string
}

// Arrived reports whether a call may have reached the provider and had an effect.
func (s Send) Arrived() bool { return s.Digest != "" }

type sends struct {
	sync.Mutex
	byName map[[2]string]*Send
}

// Track lets update read and change, in one step, what the run knows of an operation.
func (r *Run) Track(provider, operation string, update func(*Send)) {
	if r.sends.Load() == nil {
		r.sends.CompareAndSwap(nil, &sends{byName: map[[2]string]*Send{}})
	}
	s, name := r.sends.Load(), [2]string{provider, operation}
	s.Lock()
	defer s.Unlock()
	if s.byName[name] == nil {
		s.byName[name] = new(Send)
	}
	update(s.byName[name])
}

// Unsettled describes the run's operations whose outcome is unknown, if any.
func (r *Run) Unsettled() string {
	s := r.sends.Load()
	if s == nil {
		return ""
	}
	s.Lock()
	defer s.Unlock()
	var doubts []string
	for name, send := range s.byName {
		if send.Doubt != "" {
			doubts = append(doubts, name[0]+" "+name[1]+": "+send.Doubt)
		}
	}
	slices.Sort(doubts)
	return strings.Join(doubts, "; ")
}
