package claim

import (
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
}

func newSubject(request *candidate, origin string) subject {
	out := make([]byte, 0, 384)
	out = append(append(append(out, request.exact[:]...), request.sum[:]...), origin...)
	var method, path string
	if r := request.Subject.Request; r != nil {
		method, path = r.Method, r.URL.Path
	}
	for _, field := range [...]string{request.Prefix, request.Caller, request.Namespace, request.Key, method} {
		out = wire.Append(out, field)
	}
	for _, field := range [...]string{path, request.Route, request.RequestID} {
		out = wire.Append(out, field[:min(len(field), maxDetail)])
	}
	return wire.AppendList(out, request.Subject.Rules.Headers())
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
