package claim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"mime"
	"strings"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

var (
	// ErrSettled means that a request needs no operator.
	ErrSettled = operator.Refuse("the request is finished already, and its outcome is known")
	// ErrRunning means that a request's lease still holds.
	ErrRunning = operator.Refuse("the request is still running, or its lease has not ended yet")
)

// ListUnknown yields the requests that need an operator, longest waiting first.
func ListUnknown(ctx context.Context, st store.Store) iter.Seq2[Summary, error] {
	return list(ctx, st, store.Query{Kind: Kind, Overdue: true})
}

// Find returns the request with this ID, or those with this client key.
func Find(ctx context.Context, st store.Store, idOrKey string) ([]Summary, error) {
	if _, summary, err := load(ctx, st, idOrKey); !errors.Is(err, operator.ErrNotFound) {
		return []Summary{summary}, err
	}
	var found []Summary
	for summary, err := range list(ctx, st, withKey(idOrKey)) {
		if err != nil {
			return nil, err
		}
		if summary.Key == idOrKey || summary.State == statusUnreadable {
			found = append(found, summary)
		}
	}
	return found, nil
}

// withKey returns the query that lists the requests with this client key, and perhaps a few others.
func withKey(clientKey string) store.Query {
	return store.Query{Kind: Kind, IDPrefix: string(appendKeyPrefix(nil, clientKey))}
}

// Resolve applies an operator's finding to the unknown request with this ID, and fences its holder.
// header is the holder's encoding of the resolution's Header.
func Resolve(ctx context.Context, st store.Store, id string, resolution *operator.Resolution, header []byte) (Summary, error) {
	if err := validate(resolution); err != nil {
		return Summary{}, err
	}
	stored, summary, err := load(ctx, st, id)
	if err != nil {
		return Summary{}, err
	}
	return resolve(ctx, st, &stored, summary, resolution, header)
}

func resolve(ctx context.Context, st store.Store, stored *store.Result, summary Summary, resolution *operator.Resolution, header []byte) (Summary, error) {
	switch {
	case resolution.Version != 0 && resolution.Version != stored.Version:
		return summary, operator.ErrChanged
	case summary.State == statusRunning:
		return summary, fmt.Errorf("%w: try again in %s", ErrRunning, stored.Due.Sub(stored.Now).Round(time.Second))
	// An operator may correct an earlier finding that closed the request.
	case !stored.Overdue() && summary.Resolved == "":
		return summary, ErrSettled
	}

	var r record
	if err := r.decode(&stored.Record); err != nil {
		return summary, err
	}
	action := storedAction{At: stored.Now.UTC(), By: resolution.By, As: resolution.As, Reason: resolution.Reason}
	if err := r.addAction(action); err != nil {
		return summary, err
	}
	r.unknownReason = ""
	switch {
	case resolution.As == operator.Released:
		r.phase, r.response = Vacant, Response{}
	case resolution.Status != 0:
		r.phase, r.response = Answered, Response{Status: resolution.Status, Header: header, Body: resolution.Body}
	case r.phase != Answered || (resolution.As == operator.Failed) != (r.response.EffectiveStatus() >= 400):
		r.phase, r.response = Unreplayable, Response{}
	}

	ttl := DefaultTTL
	if stored.Kind == CallKind {
		ttl = CallTTL
	}
	written, err := replace(ctx, st, stored, &r, Policy{TTL: max(ttl, stored.Expires.Sub(stored.Now))})
	if err != nil {
		return summary, err
	}
	resolved, err := summarise(&written, false)
	resolved.Effects = summary.Effects
	return resolved, err
}

// replace stores an operator's change to a request, unless another write came first.
func replace(ctx context.Context, st store.Store, old *store.Result, r *record, policy Policy) (store.Record, error) {
	w := policy.write(r.index(old.Key), r, old.Version, store.NewVersion())
	stored, err := st.Put(ctx, w)
	if err == nil && stored.Version != w.Version {
		err = operator.ErrChanged
	}
	return stored.Record, err
}

func validate(r *operator.Resolution) error {
	hasResponse := r.HasResponse()
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	isJSON := mediaType == "application/json" || strings.HasSuffix(mediaType, "+json")
	switch {
	case r.As != operator.Succeeded && r.As != operator.Failed && r.As != operator.Released:
		return operator.Refuse(fmt.Sprintf("a request is resolved as succeeded, failed or released, not %q", r.As))
	case strings.TrimSpace(r.By) == "" || strings.TrimSpace(r.Reason) == "":
		return operator.Refuse("say who resolves it and why")
	case r.ProviderID != "":
		return operator.Refuse("a request has no provider's ID")
	case hasResponse && r.As == operator.Released:
		return operator.Refuse("a released request runs again, so it takes no response")
	case hasResponse && (r.Status < 200 || r.Status > 599):
		return operator.Refuse(fmt.Sprintf("a response's status is 200 to 599, not %d", r.Status))
	case hasResponse && r.As == operator.Failed && r.Status < 300:
		return operator.Refuse(fmt.Sprintf("a client would take the status %d for a success, and this request failed", r.Status))
	case isJSON && len(r.Body) > 0 && !json.Valid(r.Body):
		return operator.Refuse("the response's content type is JSON, but its body is not")
	}
	return nil
}

func load(ctx context.Context, st store.Store, id string) (store.Result, Summary, error) {
	bare, isID := strings.CutPrefix(id, string(Kind)+":")
	key := store.Key{Kind: Kind, ID: bare}
	if !isID || key.Validate() != nil {
		return store.Result{}, Summary{}, operator.ErrNotFound
	}
	stored, err := st.Get(ctx, key)
	if err != nil {
		return stored, Summary{}, err
	}
	if !stored.Found() {
		return stored, Summary{}, operator.ErrNotFound
	}
	summary, err := Describe(ctx, st, &stored.Record, stored.Overdue())
	return stored, summary, err
}

func list(ctx context.Context, st store.Store, q store.Query) iter.Seq2[Summary, error] {
	return func(yield func(Summary, error) bool) {
		for stored, err := range store.All(ctx, st, q) {
			var summary Summary
			if err == nil {
				summary, err = Describe(ctx, st, &stored, q.Overdue || stored.DueBy(time.Now()))
			}
			if errors.Is(err, store.ErrUnreadable) && stored.Version != 0 {
				summary = Summary{ID: stored.String(), Version: stored.Version, State: statusUnreadable, Doubt: err.Error()}
				err = nil
			}
			if !yield(summary, err) {
				return
			}
		}
	}
}
