package claim

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// Summary is a request as an operator sees it. It is never stored.
type Summary struct {
	ID      string        `json:"id"`
	Version store.Version `json:"version,string"`
	// State is running, done, released, unknown or unreadable.
	State string `json:"state"`
	// Doubt says why the state is unknown or unreadable.
	Doubt     string `json:"doubt,omitempty"`
	Prefix    string `json:"prefix,omitempty"`
	Caller    string `json:"caller"`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	// Target is the method and the path, or "job".
	Target string `json:"target"`
	// Route is the pattern that the request matched, or else its target.
	Route string `json:"route"`
	// RequestID is the first run's X-Request-Id, or else its trace ID.
	RequestID string `json:"request_id,omitempty"`
	// Origin gives the request's downstream keys and references.
	Origin    string `json:"origin"`
	Resumable bool   `json:"resumable"`
	// Effects are those that idem saw. A run that crashed may have had more.
	Effects []effect.Effect `json:"effects,omitempty"`
	// Status and Body are the stored response's, if there is one. Do not change Body.
	Status    int       `json:"status,omitempty"`
	Body      []byte    `json:"-"`
	FirstSeen time.Time `json:"first_seen"`
	Expires   time.Time `json:"expires_at,omitzero"`
	// Resolved is the finding with which an operator closed the request, if one did.
	Resolved operator.Finding `json:"resolved,omitempty"`
	Actions  []Action         `json:"actions,omitempty"`

	window time.Duration
}

// Action is something that an operator did.
type Action struct {
	At     time.Time        `json:"at"`
	By     string           `json:"by"`
	As     operator.Finding `json:"as"`
	Reason string           `json:"reason"`
}

// storedAction is an [Action] as a record keeps it.
type storedAction struct {
	At     time.Time        `json:"at"`
	By     string           `json:"by"`
	As     operator.Finding `json:"as"`
	Reason string           `json:"reason"`
}

// Describe reads a request's record, and the effects that other processes recorded for it. overdue
// says that its due time has come.
func Describe(ctx context.Context, st store.Store, stored *store.Record, overdue bool) (Summary, error) {
	summary, err := summarise(stored, overdue)
	if err != nil {
		return summary, err
	}
	err = summary.addRemoteEffects(ctx, st)
	return summary, err
}

func (s *Summary) addRemoteEffects(ctx context.Context, st store.Store) error {
	orders, err := readRemoteOrders(ctx, st, s.Origin, s.FirstSeen)
	for _, name := range orders.Recorded {
		paid := effect.Effect{Kind: effect.Order, Name: name}
		if !slices.Contains(s.Effects, paid) {
			s.Effects = append(s.Effects, paid)
		}
	}
	if err != nil {
		return err
	}
	calls, err := listCalls(ctx, st, s.Origin, s.FirstSeen)
	s.Effects = append(s.Effects, calls...)
	return err
}

func summarise(stored *store.Record, overdue bool) (Summary, error) {
	var r record
	if err := r.decode(stored); err != nil {
		return Summary{}, err
	}
	d := r.subject.details()
	summary := Summary{
		ID: stored.String(), Version: stored.Version, State: r.status(), Doubt: r.unknownReason,
		Prefix: d.Prefix, Caller: d.Caller, Namespace: d.Namespace, Key: d.Key,
		Target: d.target(), Route: d.routeName(), RequestID: d.requestID,
		Origin: r.subject.origin(), Resumable: r.resumable, Effects: effect.List(r.effects),
		Status: r.response.Status, Body: r.response.Body,
		FirstSeen: r.firstSeenTime(), Expires: stored.Expires.UTC(), window: d.window,
	}
	if r.phase == Running && overdue {
		summary.State, summary.Doubt = statusUnknown, reasonLapsed
	} else if r.phase == Running {
		summary.Doubt = ""
	}
	actions, resolved, err := r.readActions()
	for _, action := range actions {
		summary.Actions = append(summary.Actions, Action(action))
	}
	summary.Resolved = resolved
	return summary, err
}

// readActions also returns the finding that closed the request, if one did.
func (r *record) readActions() (actions []storedAction, resolved operator.Finding, err error) {
	if len(r.actions) == 0 {
		return nil, "", nil
	}
	// Without the copy, the compiler would move the buffers of every request's record to the heap.
	if err := json.Unmarshal(bytes.Clone(r.actions), &actions); err != nil || len(actions) == 0 {
		return nil, "", fmt.Errorf("%w: its list of actions is damaged", store.ErrUnreadable)
	}
	for _, action := range actions {
		if action.As == operator.Released {
			resolved = ""
		} else if action.As != operator.Forgotten {
			resolved = action.As
		}
	}
	return actions, resolved, nil
}

func (r *record) addAction(action storedAction) error {
	actions, _, err := r.readActions()
	if err != nil {
		return err
	}
	r.actions, err = json.Marshal(append(actions, action))
	return err
}
