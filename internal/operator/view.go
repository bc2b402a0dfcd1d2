package operator

import (
	"context"
	"time"

	"github.com/idem/idem/store"
)

// Action says who acts on a record, and why. Both stay in its history.
type Action struct {
	By, Reason string
	// Version, if set, must still be the record's.
	Version store.Version
}

// View is a record as its owner describes it, with what can be done to it. Each action fails with
// [ErrChanged] if the record has changed since it was read.
type View struct {
	Record
	// Names are the texts by which a search finds it, and RelatedNames are those of its related records.
	Names, RelatedNames []string
	// Cursor is its position in the list that it came from.
	Cursor store.Cursor

	// Expand, if set, adds the facts that take further reads. A list does not call it.
	Expand func(context.Context) error
	// Resolve is given only a finding that is among the Choices.
	Resolve func(context.Context, *Resolution) error
	// Retry is called only if Retries is set. NoRetry may say why it is not.
	Retry   func(context.Context, Action) error
	NoRetry string
	// RetryLater is Retry for a bulk action: it leaves the work to a running instance. It is nil if
	// there is no work to leave.
	RetryLater func(context.Context, Action) error
	// CheckBulk, if set, may refuse a finding that an operator could give this record by itself.
	CheckBulk func(context.Context, Finding) error

	// Forget erases the record's personal data, and is nil if it has none. NoForget, if set, says why
	// that must wait.
	Forget   func(context.Context, Action) error
	NoForget string
	// Origin ties a request to the calls that it made through the outbound proxy.
	Origin string
	// MadeBy is the ID of the request that made the record, if that is known.
	MadeBy   string
	Mentions Mentions
}

// Mentions say how to know a provider's webhooks about a record: they have one of the Names, and
// none came before Since.
type Mentions struct {
	Names []string
	Since time.Time
}

// AddField appends a fact, unless it is empty.
func (v *View) AddField(name, value string) {
	if value != "" {
		v.Fields = append(v.Fields, Field{name, value})
	}
}

// AddTime appends a time as a fact, unless it is zero.
func (v *View) AddTime(name string, t time.Time) { v.AddField(name, FormatTime(t)) }

// AddReason notes that the record needs attention. An empty why stands for the reason's usual words.
func (v *View) AddReason(reason Reason, why string) {
	v.Reasons = append(v.Reasons, reason)
	if v.Reason != "" {
		return
	}
	v.Reason = reason
	v.Why = why
	if why == "" {
		v.Why = reason.Why()
	}
	v.Advice = reason.advice()
}

// unreadableView stands for a record that cannot be read, so that it is never taken for absent.
func unreadableView(kind Kind, id string, cause error) *View {
	v := &View{Record: Record{Item: Item{ID: id, Kind: kind, Status: string(Unreadable)}}}
	v.AddReason(Unreadable, cause.Error())
	return v
}
