package effect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// The states of a recorded call. The values are stored.
const (
	callOpen     = "open"
	callAnswered = "settled"
	callRejected = "rejected"
)

// BeginCall records a call that is about to leave. It returns [ErrOtherHost] or [ErrChanged] if an
// earlier call for the operation differed, and otherwise reports whether all of them were rejected.
func (j *Journal) BeginCall(provider, operation, host, digest string) (wasRejected bool, err error) {
	if j.save == nil {
		return false, nil
	}
	j.saving.Lock()
	defer j.saving.Unlock()
	call := entry{provider: provider, name: operation, host: host, digest: digest, state: callOpen}
	earlier, found := j.findCall(provider, operation)
	if found && earlier.state != callRejected {
		return false, earlier.checkRepeat(&call)
	}
	j.replace(call)
	if err := j.save(); err != nil {
		// The call is not sent after this error, so it must not bind later runs.
		j.replace(cmp.Or(earlier, entry{provider: provider, name: operation, state: string(Key)}))
		return false, err
	}
	return found, nil
}

func (e *entry) checkRepeat(repeat *entry) error {
	switch {
	case e.host != repeat.host:
		return fmt.Errorf("%w: it went to %s, and now goes to %s", ErrOtherHost, e.host, repeat.host)
	case e.digest != repeat.digest:
		return ErrChanged
	}
	return nil
}

func (j *Journal) findCall(provider, operation string) (entry, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, e := range j.entries {
		if e.kind() == Call && e.provider == provider && e.name == operation {
			return e, true
		}
	}
	return entry{}, false
}

// replace leaves one entry for an operation, since a call implies its key.
func (j *Journal) replace(next entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = slices.DeleteFunc(j.entries, func(e entry) bool { return e.provider == next.provider && e.name == next.name })
	j.entries = append(j.entries, next)
}

// EndCall notes the provider's verdict, and whether it says that no call had an effect. An empty
// provider stands for any. It is stored with the run's next write; if that never comes, a later run
// only takes more care than it needs to.
func (j *Journal) EndCall(provider, operation string, rejected bool) {
	state := callAnswered
	if rejected {
		state = callRejected
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	for i, e := range j.entries {
		if e.kind() == Call && e.name == operation && (provider == "" || e.provider == provider) {
			j.entries[i].state = state
		}
	}
}

// Send is what one run knows of the calls that it made for one operation. It lets an SDK's own
// retries count as the same call.
type Send struct {
	// Digest is that of the address and the body, once they may have arrived.
	Digest string
	// First is when the first call left, and Calls counts them.
	First time.Time
	Calls int
	// UnknownReason is why the outcome is unknown, if it is.
	UnknownReason string
}

// Arrived reports whether a call may have reached the provider and had an effect.
func (s Send) Arrived() bool { return s.Digest != "" }

// Track lets update read and change, in one step, what this run knows of an operation.
func (j *Journal) Track(provider, operation string, update func(*Send)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.sends == nil {
		j.sends = map[[2]string]*Send{}
	}
	name := [2]string{provider, operation}
	if j.sends[name] == nil {
		j.sends[name] = new(Send)
	}
	update(j.sends[name])
}

// UnknownReason says why an operator should look at the work, if one should: a call of this run or
// an earlier one has no verdict, or this run was refused an order.
func (j *Journal) UnknownReason() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return cmp.Or(j.unknownSends(), j.openCalls(), j.orders.UnknownReason())
}

func (j *Journal) unknownSends() string {
	var reasons []string
	for name, send := range j.sends {
		if send.UnknownReason != "" {
			reasons = append(reasons, name[0]+" "+name[1]+": "+send.UnknownReason)
		}
	}
	slices.Sort(reasons)
	return strings.Join(reasons, "; ")
}

func (j *Journal) openCalls() string {
	var reasons []string
	for _, e := range j.entries {
		if e.state == callOpen {
			reasons = append(reasons, e.provider+" "+e.name+": an earlier run sent it, and saw no verdict")
		}
	}
	return strings.Join(reasons, "; ")
}
