package claim

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const longestReply = 64 << 10

var choices = []operator.Choice{
	{As: operator.Succeeded, Effect: "It took effect, and never runs again. A retry gets the response that you give, or a stored success, or else 410."},
	{As: operator.Failed, Effect: "It had no effect, and never runs again. A retry gets the response that you give, or a stored error, or else 410."},
	{As: operator.Released, Effect: "It had no effect, and a retry runs it again."},
}

// Requests describes the requests in a store to an operator.
type Requests struct {
	Store store.Store
	// Prefix is the application's. A bulk action leaves the requests of any other alone, unless
	// AnyPrefix says that the application has many.
	Prefix    string
	AnyPrefix bool
	// DefaultWindow stands in for the window of a request whose record lacks it.
	DefaultWindow time.Duration
	EncodeHeader  func(http.Header) []byte
}

// Collection returns the requests.
func (c *Requests) Collection() *operator.Collection {
	return &operator.Collection{
		Kind: operator.Request, Store: c.Store, Stored: Kind, Labels: operator.ByRoute | operator.ByCaller, Describe: c.describe,
		OverdueIsUnknown: true, HasFormat1: true, Plan: plan,
		Named: func(_ context.Context, text string) ([]store.Query, error) { return []store.Query{withKey(text)}, nil },
	}
}

func plan(q *store.Query) operator.Match {
	q.Route = Label(q.Route)
	q.Caller = Label(q.Caller)
	// A request whose holder has died is still labelled as running.
	if q.Status == statusRunning {
		q.Overdue = true
		q.OrLater = true
		return operator.Superset
	}
	return operator.Exact
}

func (c *Requests) describe(_ context.Context, stored *store.Result) (*operator.View, error) {
	r, err := summarise(&stored.Record, stored.Overdue())
	if err != nil {
		return nil, err
	}
	v := &operator.View{Names: []string{r.Key}, Origin: r.Origin, NoRetry: "only its client can retry a request: to let it run again, resolve it as released"}
	v.Item = operator.Item{
		ID: r.ID, Kind: operator.Request, Status: r.State, Result: resultOf(&r), What: r.Target + " " + r.Key,
		Route: r.Route, Caller: r.Caller, Since: r.FirstSeen, Version: r.Version,
	}
	if r.Doubt != "" {
		v.AddReason(operator.Unknown, r.Doubt)
		v.Advice = "Search the application's log for its request ID or its key, and the provider's dashboard for its reference. " +
			"Finding nothing at the provider does not prove that nothing was charged, since providers index late."
	}
	// A finding that closed the request may be corrected.
	if r.Doubt != "" || r.Resolved != "" {
		v.Choices = choices
	}
	v.History = r.history(operator.Request)

	v.Expand = func(ctx context.Context) error {
		err := r.addRemoteEffects(ctx, c.Store)
		addFacts(v, &r)
		return err
	}
	c.addActions(v, stored, &r)
	return v, nil
}

func resultOf(r *Summary) string {
	switch {
	case r.State != statusDone:
		return ""
	case r.Resolved != "":
		return string(r.Resolved)
	case r.Status != 0:
		return strconv.Itoa(r.Status)
	default:
		return ""
	}
}

func (c *Requests) addActions(v *operator.View, stored *store.Result, r *Summary) {
	v.Resolve = func(ctx context.Context, resolution *operator.Resolution) error {
		err := validate(resolution)
		if err == nil {
			_, err = resolve(ctx, c.Store, stored, *r, resolution, c.EncodeHeader(resolution.Header))
		}
		return err
	}
	v.CheckBulk = func(ctx context.Context, as operator.Finding) error { return c.checkBulk(ctx, r, as, stored.Now) }

	switch {
	case r.Prefix != c.Prefix:
		// The same caller ID may be someone else's there.
		v.NoForget = otherPrefix(r)
	case r.State == statusRunning || r.State == statusUnknown:
		v.NoForget = "it is " + r.State
	case r.Status != 0:
		v.Forget = func(ctx context.Context, action operator.Action) error { return forget(ctx, c.Store, stored, action) }
	}
}

func otherPrefix(r *Summary) string {
	return fmt.Sprintf("it belongs to the application with the prefix %q", r.Prefix)
}

// checkBulk refuses a finding that only someone who has looked at this very request may give.
func (c *Requests) checkBulk(ctx context.Context, r *Summary, as operator.Finding, now time.Time) error {
	if r.Prefix != c.Prefix && !c.AnyPrefix {
		return operator.Refuse(otherPrefix(r))
	}
	if as == operator.Succeeded {
		return nil
	}
	err := r.addRemoteEffects(ctx, c.Store)
	switch {
	case errors.Is(err, store.ErrUnreadable):
		return operator.Refuse("its effects cannot be read")
	case err != nil:
		return err
	case len(r.Effects) > 0:
		return operator.Refuse("it has recorded effects")
	case as == operator.Released && (r.Doubt == reasonTooLate || now.Sub(r.FirstSeen) >= cmp.Or(r.window, c.DefaultWindow)):
		return operator.Refuse("it is past its providers' window")
	}
	return nil
}

func (s *Summary) history(kind operator.Kind) []operator.Entry {
	history := []operator.Entry{{At: s.FirstSeen, Source: string(kind), What: "first seen"}}
	for _, action := range s.Actions {
		what := string(action.As) + ": " + action.Reason
		if action.As != operator.Forgotten {
			what = "resolved as " + what
		}
		history = append(history, operator.Entry{At: action.At, Source: "operator", What: what, By: action.By})
	}
	return history
}

func addFacts(v *operator.View, r *Summary) {
	v.AddField("request", r.Target)
	v.AddField("request ID", r.RequestID)
	v.AddField("key", r.Key)
	v.AddField("caller", r.Caller)
	v.AddField("namespace", r.Namespace)
	v.AddField("prefix", r.Prefix)
	v.AddField("resumable", strconv.FormatBool(r.Resumable))
	v.AddField("resolved as", string(r.Resolved))
	v.AddField("origin", r.Origin)
	v.AddField("downstream key", "printf %s "+r.Origin+":PROVIDER:OPERATION | sha256sum")
	v.AddField("reference", "the first 32 characters of the downstream key")
	for _, e := range r.Effects {
		v.AddField("effect", strings.Join(strings.Fields(string(e.Kind)+" "+e.Provider+" "+e.Name), " "))
		if e.Kind == effect.Order || e.Kind == effect.Job {
			v.RelatedNames = append(v.RelatedNames, e.Name)
		}
		if e.Kind == effect.Call {
			v.RelatedNames = append(v.RelatedNames, r.Origin+":"+e.Name)
		}
	}
	v.AddTime("expires", r.Expires)
	if r.Status != 0 {
		v.AddField("response status", strconv.Itoa(r.Status))
		v.Reply = bodyText(r.Body)
	}
}

func bodyText(body []byte) string {
	shown := body[:min(len(body), longestReply)]
	switch {
	case len(shown) < len(body) && bytes.IndexByte(shown, 0) < 0:
		return strings.ToValidUTF8(string(shown), "") + fmt.Sprintf("… (%d bytes in all)", len(body))
	case len(shown) < len(body) || !utf8.Valid(shown):
		return fmt.Sprintf("(%d bytes that are not text)", len(body))
	default:
		return string(shown)
	}
}
