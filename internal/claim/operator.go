package claim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/idem/idem/store"
)

var (
	// ErrNotFound means that no request has that ID.
	ErrNotFound = errors.New("no such request")
	// ErrChanged means that a record is no longer as the operator saw it.
	ErrChanged = errors.New("the record has changed since it was shown")
	// ErrSettled means that a request needs no operator.
	ErrSettled = errors.New("the request is settled already, and its outcome is not in doubt")
	// ErrRunning means that a request's lease still holds.
	ErrRunning = errors.New("the request is still running, or its lease has not ended yet")
	// ErrBadResolution means that a resolution lacks something.
	ErrBadResolution = errors.New("bad resolution")
)

const stateUnreadable = "unreadable"

// Summary is a request as an operator sees it.
type Summary struct {
	ID      string        `json:"id"`
	Version store.Version `json:"version,string"`
	// State is running, done, released, unknown or unreadable.
	State string `json:"state"`
	// Doubt says why the state is unknown or unreadable.
	Doubt     string `json:"unknownReason,omitempty"`
	Prefix    string `json:"prefix,omitempty"`
	Caller    string `json:"caller"`
	Namespace string `json:"namespace"`
	Key       string `json:"key"`
	// Target is the method and the path, or "job".
	Target string `json:"target"`
	// Origin gives the request's downstream keys and references.
	Origin    string `json:"origin"`
	Resumable bool   `json:"resumable"`
	// Status and Body are the stored response's, if there is one. Do not change Body.
	Status    int       `json:"status,omitempty"`
	Body      []byte    `json:"-"`
	FirstSeen time.Time `json:"first_seen"`
	Expires   time.Time `json:"expires_at,omitzero"`
	// Resolved is the finding with which an operator closed the request, if one did.
	Resolved Outcome  `json:"resolved,omitempty"`
	Actions  []Action `json:"actions,omitempty"`
}

// Action is something that an operator did.
type Action struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	As     Outcome   `json:"as"`
	Reason string    `json:"reason"`
}

// Outcome is an operator's finding about an unknown request.
type Outcome string

// The findings.
const (
	// AsSucceeded and AsFailed close the request: it never runs again.
	AsSucceeded Outcome = "succeeded"
	AsFailed    Outcome = "failed"
	// AsReleased says that it had no effect, so a retry runs as if it were the first.
	AsReleased Outcome = "released"
)

// Resolution settles an unknown request.
type Resolution struct {
	As         Outcome
	By, Reason string
	// Version, if set, must still be the record's.
	Version store.Version
	// Response, if set, is what a retry gets. Without one, a retry of a failed
	// request gets the error response that was stored, and any other gets Gone.
	Response *Response
}

// ListUnknown yields the requests that need an operator, longest waiting first.
func ListUnknown(ctx context.Context, st store.Store) iter.Seq2[Summary, error] {
	return list(ctx, st, store.Query{Kind: Kind, Overdue: true})
}

// Find returns the request with this ID, or those with this client key.
func Find(ctx context.Context, st store.Store, idOrKey string) ([]Summary, error) {
	if _, summary, err := load(ctx, st, idOrKey); !errors.Is(err, ErrNotFound) {
		return []Summary{summary}, err
	}
	var found []Summary
	for summary, err := range list(ctx, st, WithKey(idOrKey)) {
		if err != nil {
			return nil, err
		}
		if summary.Key == idOrKey || summary.State == stateUnreadable {
			found = append(found, summary)
		}
	}
	return found, nil
}

// WithKey returns the query that lists the requests with this client key, and perhaps a few others.
func WithKey(clientKey string) store.Query {
	return store.Query{Kind: Kind, IDPrefix: string(appendKeyPrefix(nil, clientKey))}
}

// Resolve settles the unknown request with this ID, and fences its holder.
func Resolve(ctx context.Context, st store.Store, id string, resolution Resolution) (Summary, error) {
	if err := resolution.validate(); err != nil {
		return Summary{}, err
	}
	stored, summary, err := load(ctx, st, id)
	switch {
	case err != nil:
		return Summary{}, err
	case resolution.Version != 0 && resolution.Version != stored.Version:
		return summary, ErrChanged
	case summary.State == "running":
		return summary, fmt.Errorf("%w: try again in %s", ErrRunning, stored.Due.Sub(stored.Now).Round(time.Second))
	// An operator may correct an earlier finding that closed the request.
	case !stored.Overdue() && summary.Resolved == "":
		return summary, ErrSettled
	}

	var r record
	if err := r.decode(&stored.Record); err != nil {
		return summary, err
	}
	actions, err := json.Marshal(append(summary.Actions, Action{stored.Now.UTC(), resolution.By, resolution.As, resolution.Reason}))
	if err != nil {
		return summary, err
	}
	r.actions, r.unknownReason = actions, ""
	switch {
	case resolution.As == AsReleased:
		r.phase, r.response = Vacant, Response{}
	case resolution.Response != nil:
		r.phase, r.response = Answered, *resolution.Response
	case r.phase != Answered || (resolution.As == AsFailed) != (r.response.Status >= 400):
		r.phase, r.response = Unreplayable, Response{}
	}

	policy := Policy{TTL: max(DefaultTTL, stored.Expires.Sub(stored.Now))}
	w := policy.write(stored.Key, &r, stored.Version, store.NewVersion())
	if stored, err = st.Put(ctx, w); err != nil {
		return summary, err
	}
	if stored.Version != w.Version {
		return summary, ErrChanged
	}
	return Summarise(&stored.Record, false)
}

func (r *Resolution) validate() error {
	switch {
	case r.As != AsSucceeded && r.As != AsFailed && r.As != AsReleased:
		return fmt.Errorf("%w: a request is resolved as succeeded, failed or released, not %q", ErrBadResolution, r.As)
	case strings.TrimSpace(r.By) == "" || strings.TrimSpace(r.Reason) == "":
		return fmt.Errorf("%w: say who resolves it and why", ErrBadResolution)
	case r.Response != nil && r.As == AsReleased:
		return fmt.Errorf("%w: a released request runs again, so it takes no response", ErrBadResolution)
	case r.Response != nil && (r.Response.Status < 200 || r.Response.Status > 599):
		return fmt.Errorf("%w: a response's status is 200 to 599, not %d", ErrBadResolution, r.Response.Status)
	}
	return nil
}

func load(ctx context.Context, st store.Store, id string) (store.Result, Summary, error) {
	bare, isID := strings.CutPrefix(id, string(Kind)+":")
	key := store.Key{Kind: Kind, ID: bare}
	if !isID || key.Validate() != nil {
		return store.Result{}, Summary{}, ErrNotFound
	}
	stored, err := st.Get(ctx, key)
	if err != nil {
		return stored, Summary{}, err
	}
	if !stored.Found() {
		return stored, Summary{}, ErrNotFound
	}
	summary, err := Summarise(&stored.Record, stored.Overdue())
	return stored, summary, err
}

func list(ctx context.Context, st store.Store, q store.Query) iter.Seq2[Summary, error] {
	return func(yield func(Summary, error) bool) {
		for stored, err := range store.All(ctx, st, q) {
			var summary Summary
			if err == nil {
				var unreadable error
				if summary, unreadable = Summarise(&stored, q.Overdue || stored.DueBy(time.Now())); unreadable != nil {
					summary = Summary{ID: stored.String(), Version: stored.Version, State: stateUnreadable, Doubt: unreadable.Error()}
				}
			}
			if !yield(summary, err) {
				return
			}
		}
	}
}

// Summarise reads a request's record. overdue says that its due time has come.
func Summarise(stored *store.Record, overdue bool) (Summary, error) {
	var r record
	if err := r.decode(stored); err != nil {
		return Summary{}, err
	}
	id, method, path := r.subject.describe()
	summary := Summary{
		ID: stored.String(), Version: stored.Version, Doubt: r.unknownReason,
		Prefix: id.Prefix, Caller: id.Caller, Namespace: id.Namespace, Key: id.Key,
		Target: "job", Origin: r.subject.origin(), Resumable: r.resumable, Status: r.response.Status, Body: r.response.Body,
		FirstSeen: r.firstSeenTime(), Expires: stored.Expires.UTC(),
	}
	if method != "" {
		summary.Target = method + " " + path
	}
	switch {
	case r.phase == Running && !overdue:
		summary.State, summary.Doubt = "running", ""
	case r.phase == Running:
		summary.State, summary.Doubt = "unknown", reasonLapsed
	case r.unknownReason != "":
		summary.State = "unknown"
	case r.phase == Vacant || r.phase == Released:
		summary.State = "released"
	default:
		summary.State = "done"
	}
	var err error
	summary.Actions, summary.Resolved, err = r.readActions()
	return summary, err
}

// readActions also returns the finding that closed the request, if one did.
func (r *record) readActions() (actions []Action, resolved Outcome, err error) {
	if len(r.actions) == 0 {
		return nil, "", nil
	}
	if err := json.Unmarshal(r.actions, &actions); err != nil || len(actions) == 0 {
		return nil, "", fmt.Errorf("%w: its list of actions is damaged", store.ErrUnreadable)
	}
	if last := actions[len(actions)-1].As; last != AsReleased {
		resolved = last
	}
	return actions, resolved, nil
}
