package ops

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/store"
)

const longestReply = 64 << 10

var requestChoices = []Choice{
	{asSucceeded, "It took effect, and never runs again. A retry gets the response that you give, or a stored success, or else 410."},
	{asFailed, "It had no effect, and never runs again. A retry gets the response that you give, or a stored error, or else 410."},
	{asReleased, "It had no effect, and a retry runs it again."},
}

func (d *Desk) readRequest(ctx context.Context, stored *store.Result) (*file, error) {
	r, err := claim.Describe(ctx, d.Guard.Store(), &stored.Record, stored.Overdue())
	if err != nil {
		return nil, err
	}
	f := &file{names: []string{r.Key}}
	f.Item = Item{ID: r.ID, Kind: Request, Status: r.State, Why: r.Doubt, What: r.Target + " " + r.Key, Since: r.FirstSeen, Version: versionText(r.Version)}
	if r.Doubt != "" {
		f.Reason = reasonUnknown
	}
	if r.Doubt != "" || r.Resolved != "" { // a finding that closed it may be corrected
		f.Choices = requestChoices
	}

	f.add("request", r.Target)
	f.add("request ID", r.RequestID)
	f.add("key", r.Key)
	f.add("caller", r.Caller)
	f.add("namespace", r.Namespace)
	f.add("prefix", r.Prefix)
	f.add("resumable", strconv.FormatBool(r.Resumable))
	f.add("origin", r.Origin)
	f.add("downstream key", "printf %s "+r.Origin+":PROVIDER:OPERATION | sha256sum")
	f.add("reference", "the first 32 characters of the downstream key")
	for _, e := range r.Effects {
		f.add("effect", strings.Join(strings.Fields(string(e.Kind)+" "+e.Provider+" "+e.Name), " "))
	}
	f.add("expires", timeText(r.Expires))
	if r.Status != 0 {
		f.add("response status", strconv.Itoa(r.Status))
		f.Reply = bodyText(r.Body)
	}
	f.History = []Entry{{At: r.FirstSeen, Source: "request", What: "first seen"}}
	for _, action := range r.Actions {
		f.History = append(f.History, Entry{At: action.At, Source: "operator", What: "resolved as " + string(action.As) + ": " + action.Reason, By: action.By})
	}
	f.resolve = func(ctx context.Context, resolution *Resolution) error { return d.resolveRequest(ctx, &r, resolution) }
	return f, nil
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

func (d *Desk) resolveRequest(ctx context.Context, request *claim.Summary, r *Resolution) error {
	resolution := idem.Resolution{As: idem.Outcome(r.As), By: r.By, Reason: r.Reason, Version: request.Version}
	if response := r.Response; response != nil {
		if response.Status == 0 {
			return refuse("a response needs a status")
		}
		resolution.Status, resolution.Body = response.Status, []byte(response.Body)
		if response.ContentType != "" {
			if _, _, err := mime.ParseMediaType(response.ContentType); err != nil || strings.ContainsAny(response.ContentType, "\r\n") {
				return refuse("%q is not a content type", response.ContentType)
			}
			resolution.Header = http.Header{"Content-Type": {response.ContentType}}
		}
	}
	_, err := d.Guard.Resolve(ctx, request.ID, resolution)
	return err
}
