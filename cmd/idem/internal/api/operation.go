package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/idem/idem/payment"
)

// maxSegments is how many parts the longest path splits into.
const maxSegments = 8

// operation is one method on one path.
type operation struct {
	id, summary  string
	method, path string
	query        []parameter
	// takesOrigin says that the call can be an effect of a guarded request.
	takesOrigin bool
	// replies describes the statuses that come with a reply, and problems are those that
	// it has beyond the usual ones.
	replies  map[int]string
	problems []*problemKind

	segments    []string
	body, reply reflect.Type
	serve       func(*API, http.ResponseWriter, *http.Request, target) error
}

// parameter is one of a query's.
type parameter struct{ name, description string }

// target is what a request names. part is a capture's ID, a refund's or a payout's case, or any record's ID.
type target struct {
	payment.ID
	part  string
	query url.Values
	// bodySize is how many bytes came with it.
	bodySize int
}

// none is the body of an operation that takes no fields.
type none struct{}

// handler does an operation's work, and returns its reply and the reply's status.
type handler[Body, Reply any] func(*API, context.Context, target, *Body) (Reply, int, error)

// handle completes an operation with its handler.
func handle[Body, Reply any](op operation, do handler[Body, Reply]) *operation {
	op.segments, op.body, op.reply = strings.Split(op.path, "/"), reflect.TypeFor[Body](), reflect.TypeFor[Reply]()
	op.serve = func(a *API, w http.ResponseWriter, r *http.Request, t target) (err error) {
		var body Body
		if r.Method != http.MethodGet {
			t.bodySize, err = decode(w, r, &body)
		} else if op.query != nil {
			t.query, err = op.readQuery(r.URL)
		}
		if err != nil {
			return err
		}
		ctx := r.Context()
		if op.takesOrigin {
			ctx, err = a.withOrigin(r)
			if err != nil {
				return err
			}
		}
		reply, status, err := do(a, ctx, t, &body)
		if err != nil {
			return err
		}
		return send(w, status, &reply)
	}
	return &op
}

// pathAsSent keeps every %2F, which EscapedPath loses if some other character came unescaped.
func pathAsSent(u *url.URL) string { return cmp.Or(u.RawPath, u.EscapedPath()) }

func isParameter(segment string) bool { return strings.HasPrefix(segment, "{") }

func (op *operation) matches(segments []string) bool {
	return slices.EqualFunc(op.segments, segments, func(want, got string) bool { return want == got || isParameter(want) })
}

func (op *operation) target(segments []string) (t target) {
	for i, name := range op.segments {
		value, _ := url.PathUnescape(segments[i]) // net/http has refused a bad escape
		switch name {
		case "{merchant}":
			t.Merchant = value
		case "{order}":
			t.Order = value
		case "{attempt}":
			t.Attempt = value
		case "{id}", "{case}":
			t.part = value
		}
	}
	return t
}

// readQuery refuses a misspelt parameter, which would else widen a list in silence.
func (op *operation) readQuery(u *url.URL) (url.Values, error) {
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, bad("query", "is not well formed: "+err.Error())
	}
	for name, values := range query {
		if len(values) > 1 || !slices.ContainsFunc(op.query, func(p parameter) bool { return p.name == name }) {
			return nil, bad(name, "is given twice, or is not a parameter of this call")
		}
	}
	return query, nil
}
