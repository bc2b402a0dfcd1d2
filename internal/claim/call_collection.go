package claim

import (
	"context"
	"strconv"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

var callChoices = []operator.Choice{
	{As: operator.Succeeded, Effect: "The provider ran it, and it is never sent again. A repeat gets the reply that you give, or a stored success, or else 410."},
	{As: operator.Failed, Effect: "It moved no money, and is never sent again. A repeat gets the reply that you give, or else 410."},
	{As: operator.Released, Effect: "It moved no money, and a repeat is sent as a new call."},
}

// Calls is the source from which an operator reads the calls in a store.
type Calls struct{ Store store.Store }

// Collections implements [operator.Source].
func (c Calls) Collections() []*operator.Collection {
	return []*operator.Collection{{
		Kind: operator.Call, Store: c.Store, Stored: CallKind, Labels: operator.ByProvider, Describe: c.describe,
		OverdueIsUnknown: true, Plan: planCalls, Named: namedCalls,
	}}
}

func planCalls(q *store.Query) operator.Match {
	// A call whose proxy has died is still labelled as in progress.
	if q.Status == statusInProgress {
		return operator.Superset
	}
	return operator.Exact
}

// namedCalls takes text for an origin, and for a call's whole name.
func namedCalls(_ context.Context, text string) ([]store.Query, error) {
	queries := []store.Query{{Kind: CallKind, IDPrefix: callPrefix(text)}}
	if origin, _ := splitCallName(text); origin != "" {
		queries = append(queries, store.Query{Kind: CallKind, IDPrefix: callPrefix(origin)})
	}
	return queries, nil
}

func (c Calls) describe(_ context.Context, stored *store.Result) (*operator.View, error) {
	s, err := summarise(&stored.Record, stored.Overdue())
	if err != nil {
		return nil, err
	}
	origin, _ := splitCallName(s.Key)
	v := &operator.View{Names: []string{s.Key, origin}, Origin: origin, NoRetry: "only the application can repeat a call, since it must hear the reply"}
	v.Item = operator.Item{
		ID: s.ID, Kind: operator.Call, Status: stored.Status, What: s.Target + " " + s.Key,
		Provider: accountOf(s.Caller), Since: s.FirstSeen, Version: s.Version,
	}
	if s.Doubt != "" {
		v.Status = statusUnknown
		v.AddReason(operator.Unknown, s.Doubt)
		v.Advice = "Search the provider's request log for its downstream key, or its dashboard for the time of the call. " +
			"Finding nothing does not prove that no money moved, since providers index late."
	}
	if s.Doubt != "" || s.Resolved != "" {
		v.Choices = callChoices
	}
	v.History = s.history(operator.Call)
	addCallFacts(v, &s)
	v.Resolve = func(ctx context.Context, resolution *operator.Resolution) error {
		seen := *resolution
		if seen.ProviderID != "" {
			seen.Reason += " (" + seen.ProviderID + ")"
			seen.ProviderID = ""
		}
		err := validate(&seen)
		if err == nil {
			_, err = resolve(ctx, c.Store, stored, s, &seen, CallHeader("", seen.Header))
		}
		return err
	}
	if s.State == statusRunning || s.State == statusUnknown {
		v.NoForget = "it is " + v.Status
	} else if s.Status != 0 && s.State == statusDone {
		v.Forget = func(ctx context.Context, action operator.Action) error { return forget(ctx, c.Store, stored, action) }
	}
	return v, nil
}

func addCallFacts(v *operator.View, s *Summary) {
	origin, operation := splitCallName(s.Key)
	account, subaccount, _ := strings.Cut(s.Caller, "/")
	key, _ := downstream.Key(origin, s.Namespace, operation) // The name was checked before it was stored.
	v.AddField("call", s.Target)
	v.AddField("origin", origin)
	v.AddField("operation", operation)
	v.AddField("connected account", subaccount)
	if strings.HasSuffix(account, testSuffix) {
		v.AddField("mode", "test")
	}
	v.AddField("prefix", s.Prefix)
	v.AddField("downstream key", key)
	v.AddField("resolved as", string(s.Resolved))
	v.AddTime("expires", s.Expires)
	if s.Status != 0 {
		v.AddField("reply status", strconv.Itoa(s.Status))
		v.Reply = bodyText(s.Body)
	}
}
