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
	"encoding/binary"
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
	tagString    = 's'
	tagLiteral   = 'l'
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

// Sum is a format number and a digest.
type Sum [1 + sha256.Size]byte

// canon builds the canonical form of one request.
type canon struct {
	out  []byte
	json jsonWalker
}

var canons = sync.Pool{New: func() any { return new(canon) }}

// Request returns the fingerprint of r, whose body has been read already.
func (rules *Rules) Request(r *http.Request, body []byte) (Sum, error) {
	c := canons.Get().(*canon)
	defer c.recycle(len(body))

	for _, field := range [...]string{r.Method, hostName(r.Host), r.URL.Path, r.URL.RawPath} {
		c.out = wire.Append(c.out, field)
	}
	if !c.form(r.URL.RawQuery, rules.query) {
		c.raw([]byte(r.URL.RawQuery))
	}
	for _, name := range rules.headers {
		c.values(r.Header[name])
	}
	err := c.body(r.Header, body, rules.body)
	return c.sum(), err
}

// JSON returns the fingerprint of a JSON document alone.
func (rules *Rules) JSON(document []byte) (Sum, error) {
	c := canons.Get().(*canon)
	defer c.recycle(len(document))
	err := c.jsonOrRaw(document, rules.body)
	return c.sum(), err
}

func (c *canon) body(header http.Header, body []byte, fields selection) error {
	media := parseMediaType(header["Content-Type"])
	encodings := header["Content-Encoding"]
	c.out = wire.Append(c.out, media.canonical)
	c.values(encodings)

	switch {
	case len(encodings) > 0:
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

func (c *canon) values(values []string) {
	c.out = binary.AppendUvarint(c.out, uint64(len(values)))
	for _, value := range values {
		c.out = wire.Append(c.out, value)
	}
}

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

// hostName drops ports and IP addresses, which differ between the instances of
// one service.
func hostName(host string) string {
	name := strings.TrimSuffix((&url.URL{Host: host}).Hostname(), ".")
	if name != "" && (name[0] <= '9' || strings.Contains(name, ":")) {
		if _, err := netip.ParseAddr(name); err == nil {
			return ""
		}
	}
	return strings.ToLower(name)
}
