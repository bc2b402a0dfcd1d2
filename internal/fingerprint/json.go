package fingerprint

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/internal/wire"
)

// jsonWalker appends the canonical form of JSON: members sorted, strings
// unescaped, and numbers digit for digit. Its buffers serve many documents.
type jsonWalker struct {
	decoder jsontext.Decoder
	input   bytes.Buffer
	out     []byte
	// members and names are stacks, with a run for each open object.
	members []member
	names   []byte
	scratch []byte
	// included says that some field of the Include list was there.
	included bool
}

// member is where an object's member lies: its folded name in names, and its
// canonical form, which is empty if it does not count, in out.
type member struct{ name, form span }

type span struct{ start, end uint32 }

func spanFrom(start int, buffer []byte) span { return span{uint32(start), uint32(len(buffer))} }

func (s span) in(buffer []byte) []byte { return buffer[s.start:s.end] }

// The walker finds repeated names itself, along with those that differ in case.
var decoding = []jsontext.Options{jsontext.AllowDuplicateNames(true)}

func (w *jsonWalker) appendDocument(out, document []byte, fields selection) ([]byte, error) {
	w.input = *bytes.NewBuffer(document)
	w.decoder.Reset(&w.input, decoding...)
	w.out, w.members, w.names, w.included = out, w.members[:0], w.names[:0], false

	if err := w.value(fields); err != nil {
		return nil, err
	}
	if _, err := w.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errAmbiguous
	}
	if fields.include != nil && !w.included {
		return w.appendDocument(out, document, fields.everything())
	}
	return w.out, nil
}

func (w *jsonWalker) value(fields selection) error {
	switch w.decoder.PeekKind() {
	case '{':
		return w.object(fields)
	case '[':
		return w.array(fields)
	case '"':
		text, err := w.text()
		w.out = appendBytes(append(w.out, tagString), text)
		return err
	default:
		literal, err := w.decoder.ReadValue()
		w.out = wire.Append(append(w.out, tagLiteral), literal)
		return err
	}
}

// text reads a string. The result holds until the next read.
func (w *jsonWalker) text() ([]byte, error) {
	quoted, err := w.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1], nil
	}
	w.scratch, err = jsontext.AppendUnquote(w.scratch[:0], quoted)
	return w.scratch, err
}

// delimiter reads a bracket or a brace.
func (w *jsonWalker) delimiter(kind byte) error {
	w.out = append(w.out, kind)
	if _, err := w.decoder.ReadToken(); err != nil {
		return err
	}
	if w.decoder.StackDepth() > MaxDepth {
		return ErrTooDeep
	}
	return nil
}

func (w *jsonWalker) array(fields selection) error {
	err := w.delimiter('[')
	for err == nil && w.decoder.PeekKind() != ']' {
		err = w.value(fields)
	}
	if err != nil {
		return err
	}
	return w.delimiter(']')
}

func (w *jsonWalker) object(fields selection) error {
	err := w.delimiter('{')
	start, firstMember, firstName := len(w.out), len(w.members), len(w.names)
	for err == nil && w.decoder.PeekKind() != '}' {
		err = w.member(fields)
	}
	if err == nil {
		err = w.sortMembers(start, w.members[firstMember:])
	}
	if err != nil {
		return err
	}
	w.members, w.names = w.members[:firstMember], w.names[:firstName]
	return w.delimiter('}')
}

func (w *jsonWalker) member(fields selection) error {
	name, err := w.text()
	if err != nil {
		return err
	}
	nameStart, formStart := len(w.names), len(w.out)
	w.names = appendFolded(w.names, name)
	folded := spanFrom(nameStart, w.names)

	inner, counts := fields, true
	if !fields.all() {
		inner, counts = fields.enter(name, folded.in(w.names))
		w.included = w.included || counts && fields.include != nil && inner.include == nil
	}
	if counts {
		w.out = wire.Append(append(w.out, tagString), name)
		err = w.value(inner)
	} else {
		err = w.decoder.SkipValue()
	}
	w.members = append(w.members, member{name: folded, form: spanFrom(formStart, w.out)})
	return err
}

// sortMembers rewrites the members from start on in the order of their names.
func (w *jsonWalker) sortMembers(start int, members []member) error {
	names := w.names
	slices.SortFunc(members, func(a, b member) int { return bytes.Compare(a.name.in(names), b.name.in(names)) })

	sorted := slices.Grow(w.scratch[:0], len(w.out)-start)
	for i, m := range members {
		if i > 0 && bytes.Equal(m.name.in(names), members[i-1].name.in(names)) {
			return errAmbiguous
		}
		sorted = append(sorted, m.form.in(w.out)...)
	}
	if w.scratch = sorted; len(sorted) > maxInline {
		w.out = appendDigest(w.out[:start], sha256.Sum256(sorted))
	} else {
		copy(w.out[start:], sorted)
	}
	return nil
}
