package fingerprint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"

	"github.com/idem/idem/internal/wire"
)

// maxFields bounds the memory that sorting takes. A form with more fields,
// which net/http would refuse too, is compared byte for byte.
const maxFields = 10_000

// field is one entry of a query, a form or a multipart body.
type field struct{ name, folded, value string }

// form appends a URL-encoded form, if it has just one reading.
func (c *canon) form(encoded string, selected selection) bool {
	var fields []field
	for pair := range strings.SplitSeq(encoded, "&") {
		if pair == "" {
			continue
		}
		rawName, _, _ := strings.Cut(pair, "=")
		name, nameErr := unescape(rawName)
		// The "=" stays with the value: some servers read "a" as null and "a=" as empty.
		value, valueErr := unescape(pair[len(rawName):])
		// Some servers split at semicolons too.
		if nameErr != nil || valueErr != nil || strings.Contains(pair, ";") || len(fields) == maxFields {
			return false
		}
		fields = append(fields, field{name, fold(name), value})
	}
	if !sortFields(fields) {
		return false
	}
	c.fields(tagForm, fields, selected)
	return true
}

// unescape spares plain text the library's look at each byte.
func unescape(text string) (string, error) {
	if strings.IndexByte(text, '%') < 0 && strings.IndexByte(text, '+') < 0 {
		return text, nil
	}
	return url.QueryUnescape(text)
}

// multipart appends a multipart body, if it parses. Where the order of its parts
// could matter, it is kept.
func (c *canon) multipart(body []byte, media mediaType, selected selection) bool {
	var fields []field
	parts := multipart.NewReader(bytes.NewReader(body), media.boundary)
	buffer := make([]byte, min(len(body)+1, 32<<10))
	for {
		part, err := parts.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the body is cut short
			break
		}
		if err != nil || len(fields) == maxFields {
			return false
		}
		digest, err := digestPart(part, buffer)
		if err != nil {
			return false
		}
		fields = append(fields, field{part.FormName(), fold(part.FormName()), digest})
	}
	// With no parts, all of the body is a preamble or an epilogue, which nothing below reads.
	if len(fields) == 0 {
		return false
	}
	if sorted := slices.Clone(fields); !media.ordered && sortFields(sorted) {
		fields = sorted
	}
	c.fields(tagMultipart, fields, selected)
	return true
}

func digestPart(part *multipart.Part, buffer []byte) (string, error) {
	head := binary.AppendUvarint(nil, uint64(len(part.Header)))
	for _, name := range slices.Sorted(maps.Keys(part.Header)) {
		values := part.Header[name]
		if name == "Content-Disposition" && len(values) == 1 {
			values = []string{canonicalDisposition(values[0])}
		}
		head = wire.AppendList(wire.Append(head, name), values)
	}
	hash := sha256.New()
	hash.Write(head)
	_, err := io.CopyBuffer(hash, part, buffer)
	return string(hash.Sum(nil)), err
}

// canonicalDisposition evens out quoting and order. Servers disagree about
// backslashes and about name*= parameters, so those are left as they came.
func canonicalDisposition(value string) string {
	kind, params, err := mime.ParseMediaType(value)
	if canonical := mime.FormatMediaType(kind, params); err == nil && canonical != "" && !strings.ContainsAny(value, `\*`) {
		return canonical
	}
	return " " + value
}

// sortFields sorts by name, and reports whether that kept the meaning. It does
// not if a name repeats, if one field lies inside another (a and a[b]), or if a
// field appends to a list (a[]) that has other entries.
func sortFields(fields []field) bool {
	slices.SortFunc(fields, func(a, b field) int { return strings.Compare(a.folded, b.folded) })
	startsSome := func(prefix string) (int, bool) {
		i, _ := slices.BinarySearchFunc(fields, prefix, func(f field, prefix string) int { return strings.Compare(f.folded, prefix) })
		return i, i < len(fields) && strings.HasPrefix(fields[i].folded, prefix)
	}
	for i, f := range fields {
		if i > 0 && f.folded == fields[i-1].folded {
			return false
		}
		if _, nested := startsSome(f.folded + "["); nested {
			return false
		}
		if list, _, appends := strings.Cut(f.folded, "[]"); appends {
			if first, _ := startsSome(list + "["); first+1 < len(fields) && strings.HasPrefix(fields[first+1].folded, list+"[") {
				return false
			}
		}
	}
	return true
}

func (c *canon) fields(tag byte, fields []field, selected selection) {
	if selected.include != nil && !slices.ContainsFunc(fields, func(f field) bool { return selected.selects(f.name) }) {
		selected = selected.everything()
	}
	c.out = append(c.out, tag)
	for _, f := range fields {
		if selected.selects(f.name) {
			c.out = wire.Append(wire.Append(append(c.out, tagField), f.name), f.value)
		}
	}
	c.out = append(c.out, tag)
}
