// Package fingerprint decides whether two requests ask for the same thing.
//
// It errs in one direction only. Requests that some server could read
// differently never get the same fingerprint: whatever does not parse cleanly,
// or could be read two ways, is compared byte for byte.
//
// Fingerprints are stored, so a change to what is hashed needs a new format.
package fingerprint

import (
	"crypto/sha256"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/idem/idem/internal/wire"
)

const (
	format = 1

	// MaxDepth is how deep JSON may nest.
	MaxDepth = 512

	// Anything longer is replaced by its digest, so that no byte is copied once
	// for each level that it is nested in.
	maxInline = 512

	maxPooled = 64 << 10
)

// Each piece of the canonical form starts with a tag, so that one kind of piece
// is never taken for another.
const (
	tagBytes     = 'b'
	tagDigest    = 'd'
	tagField     = 'f'
	tagJSON      = 'J'
	tagForm      = 'F'
	tagMultipart = 'M'
	tagRaw       = 'R'
)

var (
	// ErrTooDeep means that JSON nests deeper than MaxDepth.
	ErrTooDeep = errors.New("the JSON is nested too deep")

	errAmbiguous = errors.New("could be read two ways")
)

// Sum is a format number and the digest of a request's meaning.
type Sum [1 + sha256.Size]byte

// Exact is the digest of a request's very bytes. It is quicker to take than a
// Sum, and stays the same when the format or the rules for fields change.
type Exact [16]byte

// Subject is a request whose body has been read, or a JSON document alone.
type Subject struct {
	Rules *Rules
	// Request is nil for a document.
	Request *http.Request
	Body    []byte
}

// canon builds the canonical form of one request.
type canon struct {
	out  []byte
	json jsonWalker
}

var canons = sync.Pool{New: func() any { return new(canon) }}

// Exact returns the digest of all that Sum looks at, as it came.
func (s *Subject) Exact() Exact {
	out := make([]byte, 0, 2*maxInline)
	if r := s.Request; r != nil {
		for _, field := range [...]string{r.Method, r.Host, r.URL.Path, r.URL.RawPath, sentPath(r), r.URL.RawQuery} {
			out = wire.Append(out, field)
		}
		out = wire.AppendList(wire.AppendList(out, r.Header["Content-Type"]), r.Header["Content-Encoding"])
		for _, name := range s.Rules.headers {
			out = wire.AppendList(out, r.Header[name])
		}
	}
	digest := sha256.Sum256(appendBytes(out, s.Body))
	return Exact(digest[:len(Exact{})])
}

// Sum returns the fingerprint. It fails only with [ErrTooDeep].
func (s *Subject) Sum() (Sum, error) {
	if len(s.Body) >= largeBody {
		largeSlots <- struct{}{}
		defer freeLargeSlot()
	}
	c := canons.Get().(*canon)
	defer c.recycle(len(s.Body))

	r := s.Request
	if r == nil {
		err := c.jsonOrRaw(s.Body, s.Rules.body)
		return c.sum(), err
	}
	for _, field := range [...]string{r.Method, hostName(r.Host), r.URL.Path, r.URL.RawPath, sentPath(r)} {
		c.out = wire.Append(c.out, field)
	}
	if !c.form(r.URL.RawQuery, s.Rules.query) {
		c.raw([]byte(r.URL.RawQuery))
	}
	for _, name := range s.Rules.headers {
		c.out = wire.AppendList(c.out, r.Header[name])
	}
	err := c.body(r.Header, s.canonicalBody(), s.Rules.body)
	return c.sum(), err
}

func (s *Subject) canonicalBody() []byte {
	if s.Rules.Canonical == nil {
		return s.Body
	}
	body, err := s.Rules.Canonical(s.Request, s.Body)
	if err != nil {
		return s.Body
	}
	return body
}

func (c *canon) body(header http.Header, body []byte, fields selection) error {
	media := parseMediaType(header["Content-Type"])
	encodings := header["Content-Encoding"]
	c.out = wire.Append(c.out, media.canonical)
	c.out = wire.AppendList(c.out, encodings)

	if len(encodings) > 0 {
		media.syntax = tagRaw
	}
	switch {
	case media.syntax == tagJSON:
		return c.jsonOrRaw(body, fields)
	case media.syntax == tagForm && c.form(string(body), fields):
		return nil
	case media.syntax == tagMultipart && c.multipart(body, media, fields):
		return nil
	}
	c.out = wire.Append(c.out, media.boundary)
	c.raw(body)
	return nil
}

func (c *canon) jsonOrRaw(body []byte, fields selection) error {
	out, err := c.json.appendDocument(append(c.out, tagJSON), body, fields)
	switch {
	case err == nil:
		c.out = out
	case errors.Is(err, ErrTooDeep):
		return err
	default:
		c.raw(body)
	}
	return nil
}

func (c *canon) raw(data []byte) { c.out = appendBytes(append(c.out, tagRaw), data) }

func (c *canon) sum() Sum {
	sum := Sum{format}
	digest := sha256.Sum256(c.out)
	copy(sum[1:], digest[:])
	return sum
}

// recycle lets the buffers that a large input grew go to the collector.
func (c *canon) recycle(inputSize int) {
	if inputSize <= maxPooled && cap(c.out) <= maxPooled {
		c.out = c.out[:0]
		canons.Put(c)
	}
}

func appendBytes(out, data []byte) []byte {
	if len(data) > maxInline {
		return appendDigest(out, sha256.Sum256(data))
	}
	return wire.Append(append(out, tagBytes), data)
}

func appendDigest(out []byte, digest [sha256.Size]byte) []byte {
	return append(append(out, tagDigest), digest[:]...)
}

// sentPath is the path as the client sent it, if a router has since changed it,
// as http.StripPrefix does.
func sentPath(r *http.Request) string {
	sent, _, _ := strings.Cut(r.RequestURI, "?")
	if _, rest, absolute := strings.Cut(sent, "://"); absolute && sent[0] != '/' {
		sent = strings.TrimLeftFunc(rest, func(r rune) bool { return r != '/' })
	}
	if sent == r.URL.Path || sent == r.URL.EscapedPath() {
		return ""
	}
	return sent
}

// hostName drops ports and IP addresses, which differ between the instances of
// one service.
func hostName(host string) string {
	name := host
	if strings.IndexByte(host, ':') >= 0 {
		name = (&url.URL{Host: host}).Hostname()
	}
	name = strings.TrimSuffix(name, ".")
	if name != "" && (name[0] <= '9' || strings.Contains(name, ":")) {
		if _, err := netip.ParseAddr(name); err == nil {
			return ""
		}
	}
	return strings.ToLower(name)
}
