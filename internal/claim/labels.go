package claim

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem/store"
)

// The values of a request's Status label, and of [Summary.State].
const (
	statusRunning  = "running"
	statusDone     = "done"
	statusReleased = "released"
	statusUnknown  = "unknown"
	// statusUnreadable is never a label.
	statusUnreadable = "unreadable"
)

// status is what the last write made of the request. A holder that dies writes nothing, so its
// request stays labelled as running, and is found by being overdue.
func (r *record) status() string {
	switch {
	case r.phase == Running:
		return statusRunning
	case r.unknownReason != "":
		return statusUnknown
	case r.phase.done():
		return statusDone
	}
	return statusReleased
}

// index is what a store finds a request by, in all of its runs.
type index struct {
	store.Key
	route, caller string
}

func newIndex(key store.Key, d *details) index {
	return index{Key: key, route: Label(d.routeName()), caller: Label(d.Caller)}
}

func (r *record) index(key store.Key) *index {
	d := r.subject.details()
	return new(newIndex(key, &d))
}

func (i *index) labels(r *record) store.Labels {
	labels := store.Labels{Status: r.status(), Route: i.route, Caller: i.caller}
	if i.Kind == CallKind {
		labels = store.Labels{Status: r.callStatus(), Provider: accountOf(i.caller)}
	}
	if labels.Status == statusUnknown {
		labels.State = statusUnknown
	}
	return labels
}

// Label returns the label of a caller or a route: the text itself, or its digest if a store could
// not hold it.
func Label(text string) string {
	if len(text) <= store.MaxText && utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return text
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
}
