package claim

import (
	"encoding/binary"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/wire"
)

// subject is what the first run was asked to do, and stays the same for all later ones. It has both
// fingerprints and the origin, and then the fields of its details, which a replay never decodes.
type subject []byte

const (
	sumAt      = len(fingerprint.Exact{})
	originAt   = sumAt + len(fingerprint.Sum{})
	identityAt = originAt + 64

	// maxDetail keeps a client from filling a record with a path or a request ID.
	maxDetail = 256
)

// details are the fields of a subject. Format 1 has none after the path.
type details struct {
	Identity
	// method and path are empty for a job.
	method, path     string
	route, requestID string
	// headers are the request headers that the route added to the fingerprint.
	headers []string
	// credential is the digest of the one that a call was first made with.
	credential string
	// window is how long the providers behind the route remember a key. It is zero if it was not recorded.
	window time.Duration
}

// details returns what a first run's record keeps of the request.
func (r *Request) details() details {
	d := details{Identity: r.Identity, headers: r.Subject.Rules.Headers()}
	d.window = max(min(r.Policy.RerunWithin, r.Policy.ShareOriginWithin), time.Second)
	if request := r.Subject.Request; request != nil {
		d.method = request.Method
		d.path = clip(request.URL.Path)
		d.route = clip(r.Route)
		d.requestID = clip(requestID(request.Header))
	}
	if r.Call != nil {
		d.credential = r.Call.Credentials[0]
	}
	if d.route != "" && !strings.Contains(d.route, " ") {
		d.route = d.method + " " + d.route
	}
	return d
}

func clip(text string) string { return text[:min(len(text), maxDetail)] }

// requestID returns what the application's logs or traces know a request by.
func requestID(header http.Header) string {
	var id string
	if ids := header["X-Request-Id"]; len(ids) > 0 {
		id = ids[0]
	} else if parents := header["Traceparent"]; len(parents) > 0 {
		// A traceparent is the version, the trace ID, the span ID and the flags, joined by hyphens.
		_, rest, _ := strings.Cut(parents[0], "-")
		id, _, _ = strings.Cut(rest, "-")
	}
	if strings.ContainsFunc(id, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return id
}

func appendSubject(out []byte, request *candidate, origin string, d *details) subject {
	out = append(append(append(out, request.exact[:]...), request.sum[:]...), origin...)
	for _, field := range [...]string{d.Prefix, d.Caller, d.Namespace, d.Key, d.method, d.path, d.route, d.requestID} {
		out = wire.Append(out, field)
	}
	out = wire.AppendList(out, d.headers)
	out = binary.AppendUvarint(out, uint64(d.window/time.Second))
	if d.credential != "" {
		out = wire.Append(out, d.credential)
	}
	return out
}

func (s subject) exact() fingerprint.Exact { return fingerprint.Exact(s) }
func (s subject) sum() fingerprint.Sum     { return fingerprint.Sum(s[sumAt:]) }
func (s subject) origin() string           { return string(s[originAt:identityAt]) }

func (s subject) details() details {
	fields := wire.Reader[string]{Rest: string(s[identityAt:])}
	d := details{
		Identity: Identity{Prefix: fields.Field(), Caller: fields.Field(), Namespace: fields.Field(), Key: fields.Field()},
		method:   fields.Field(), path: fields.Field(), route: fields.Field(), requestID: fields.Field(),
	}
	for n := fields.Uint(); n > 0 && fields.Err == nil; n-- {
		d.headers = append(d.headers, fields.Field())
	}
	d.window = time.Duration(fields.Uint()) * time.Second
	d.credential = fields.Field()
	return d
}

// target is the method and the path, or "job".
func (d *details) target() string {
	if d.method == "" {
		return "job"
	}
	return d.method + " " + d.path
}

// routeName is the pattern where there is one. Each consumer of jobs is a route of its own.
func (d *details) routeName() string {
	switch {
	case d.route != "":
		return d.route
	case d.method == "" && d.Namespace != JobNamespace:
		return "job " + d.Namespace
	}
	return d.target()
}
