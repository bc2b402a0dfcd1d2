package claim

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// ObservedKind is the kind of the records of requests that ran only because of observe mode.
const ObservedKind store.Kind = "observed"

// observedRequest is the body of such a record.
type observedRequest struct {
	Outcome string `json:"outcome"`
	Problem string `json:"problem,omitempty"`
	// Request is the ID of the record that the key has, if it has one.
	Request   string `json:"request,omitempty"`
	Prefix    string `json:"prefix,omitempty"`
	Caller    string `json:"caller,omitempty"`
	Key       string `json:"key,omitempty"`
	Target    string `json:"target"`
	Route     string `json:"route"`
	RequestID string `json:"request_id,omitempty"`
	// Status is what the application answered, if idem saw that.
	Status int `json:"status,omitempty"`

	key       store.Key
	began     time.Time
	ttl       time.Duration
	overQuota bool
}

func newObservedRequest(request *Request, would Enforcement) observedRequest {
	d := request.details()
	return observedRequest{
		Outcome: would.Outcome, Problem: would.Problem,
		Prefix: d.Prefix, Caller: d.Caller, Key: d.Key, Target: d.target(), Route: d.routeName(), RequestID: d.requestID,
		key:   store.Key{Kind: ObservedKind, ID: strings.ToLower(rand.Text())},
		began: time.Now(), ttl: request.Policy.TTL, overQuota: request.OverQuota,
	}
}

// write returns a write that creates the record.
func (o *observedRequest) write() store.Write {
	body, _ := json.Marshal(o) // It has only strings and a number.
	return store.Write{
		Key: o.key, Version: store.NewVersion(), Body: body, Created: o.began, TTL: o.ttl,
		Labels: store.Labels{Status: o.Outcome, Route: Label(o.Route), Caller: Label(o.Caller)},
	}
}

// ObservedCollection returns the requests that ran only because of observe mode.
func ObservedCollection(st store.Store) *operator.Collection {
	return &operator.Collection{
		Kind: operator.Observed, Store: st, Stored: ObservedKind, Labels: operator.ByRoute | operator.ByCaller,
		Describe: describeObserved, Plan: plan,
	}
}

func describeObserved(_ context.Context, stored *store.Result) (*operator.View, error) {
	var o observedRequest
	if json.Unmarshal(stored.Body, &o) != nil {
		return nil, fmt.Errorf("%w: %s is damaged or encrypted", store.ErrUnreadable, stored.Key)
	}
	v := &operator.View{NoRetry: "it has run already"}
	v.Item = operator.Item{
		ID: stored.String(), Kind: operator.Observed, Status: o.Outcome, What: strings.TrimSpace(o.Target + " " + o.Key),
		Route: o.Route, Caller: o.Caller, Since: stored.Created.UTC(), Version: stored.Version,
	}
	v.History = []operator.Entry{{At: v.Since, Source: string(operator.Request), What: "ran in observe mode"}}
	v.AddField("request", o.Target)
	v.AddField("request ID", o.RequestID)
	v.AddField("key", o.Key)
	v.AddField("caller", o.Caller)
	v.AddField("prefix", o.Prefix)
	v.AddField("would have got", o.Problem)
	v.AddField("first request", o.Request)
	if o.Status != 0 {
		v.AddField("response status", strconv.Itoa(o.Status))
	}
	if o.Request != "" {
		v.RelatedNames = []string{o.Request}
	}
	return v, nil
}
