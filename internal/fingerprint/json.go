package fingerprint

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonWalker appends the canonical form of JSON: members sorted, strings
// escaped in one way, and numbers digit for digit. Its buffers serve many
// documents.
type jsonWalker struct {
	decoder  jsontext.Decoder
	input    bytes.Buffer
	document []byte
	// escapes says that the document has a backslash somewhere.
	escapes bool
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
type member struct {
	// rank is the first 8 bytes of the name, which decide most comparisons.
	rank       uint64
	name, form span
}

type span struct{ start, end uint32 }

func spanFrom(start int, buffer []byte) span { return span{uint32(start), uint32(len(buffer))} }

func (s span) in(buffer []byte) []byte { return buffer[s.start:s.end] }

// The walker finds repeated names itself, along with those that differ in case.
var decoding = []jsontext.Options{jsontext.AllowDuplicateNames(true)}

func (w *jsonWalker) appendDocument(out, document []byte, fields selection) ([]byte, error) {
	w.input = *bytes.NewBuffer(document)
	w.decoder.Reset(&w.input, decoding...)
	w.document, w.escapes = document, bytes.IndexByte(document, '\\') >= 0
	w.out, w.members, w.names, w.included = slices.Grow(out, len(document)+1), w.members[:0], w.names[:0], false

	token, err := w.next()
	if err == nil {
		err = w.value(token, fields)
	}
	if err != nil {
		return nil, err
	}
	if _, err := w.next(); !errors.Is(err, io.EOF) {
		return nil, errAmbiguous
	}
	if fields.include != nil && !w.included {
		return w.appendDocument(out, document, fields.everything())
	}
	return w.out, nil
}

// next returns the text of the next token, which holds until the one after.
func (w *jsonWalker) next() ([]byte, error) {
	start := w.decoder.InputOffset()
	if _, err := w.decoder.ReadToken(); err != nil {
		return nil, err
	}
	token := w.document[start:w.decoder.InputOffset()]
	for token[0] == ',' || token[0] == ':' || token[0] <= ' ' {
		token = token[1:]
	}
	if !w.escapes || bytes.IndexByte(token, '\\') < 0 {
		return token, nil
	}
	text, err := jsontext.AppendUnquote(w.scratch[:0], token)
	if err == nil {
		w.scratch, err = jsontext.AppendQuote(text, text)
	}
	return w.scratch[min(len(text), len(w.scratch)):], err
}

// value appends the value that starts with token.
func (w *jsonWalker) value(token []byte, fields selection) (err error) {
	first := token[0]
	w.out = append(w.out, token...)
	switch {
	case first != '{' && first != '[':
	case w.decoder.StackDepth() > MaxDepth:
		return ErrTooDeep
	case first == '{':
		err = w.object(fields)
	default:
		err = w.array(fields)
	}
	w.out = append(w.out, ',')
	return err
}

func (w *jsonWalker) array(fields selection) error {
	for {
		token, err := w.next()
		if err != nil || token[0] == ']' {
			w.out = append(w.out, ']')
			return err
		}
		if err := w.value(token, fields); err != nil {
			return err
		}
	}
}

func (w *jsonWalker) object(fields selection) error {
	start, firstMember, firstName := len(w.out), len(w.members), len(w.names)
	for {
		token, err := w.next()
		if err != nil {
			return err
		}
		if token[0] == '}' {
			break
		}
		if err := w.member(token, fields); err != nil {
			return err
		}
	}
	err := w.sortMembers(start, w.members[firstMember:])
	w.out, w.members, w.names = append(w.out, '}'), w.members[:firstMember], w.names[:firstName]
	return err
}

func (w *jsonWalker) member(quotedName []byte, fields selection) error {
	name, formStart := quotedName[1:len(quotedName)-1], len(w.out)
	m := w.pushName(name)

	inner, counts := fields, true
	if !fields.all() {
		inner, counts = fields.enter(name, m.name.in(w.names))
		w.included = w.included || counts && fields.include != nil && inner.include == nil
	}
	w.out = append(w.out, quotedName...)
	token, err := w.next()
	if err == nil {
		err = w.value(token, inner)
	}
	if !counts {
		w.out = w.out[:formStart]
	}
	m.form = spanFrom(formStart, w.out)
	w.members = append(doubled(w.members, 1), m)
	return err
}

// pushName folds a name onto the stack, eight ASCII letters at a time.
func (w *jsonWalker) pushName(name []byte) member {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	start := len(w.names)
	names := binary.BigEndian.AppendUint64(append(doubled(w.names, len(name)+8), name...), 0)
	end := start + len(name)
	for i := start; i < end; i += 8 {
		word := binary.BigEndian.Uint64(names[i:])
		if word&highBits != 0 {
			names = appendFolded(names[:start], name)
			end, names = len(names), binary.BigEndian.AppendUint64(names, 0)
			break
		}
		capitals := (word + ones*(0x80-'A')) &^ (word + ones*(0x7f-'Z')) & highBits
		binary.BigEndian.PutUint64(names[i:], word|capitals>>2)
	}
	w.names = names[:end]
	return member{rank: binary.BigEndian.Uint64(names[start:]), name: spanFrom(start, w.names)}
}

// doubled makes room for n more. Growing by append's smaller steps would take
// five times the final size in all.
func doubled[T member | byte](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return slices.Grow(list, max(n, len(list)))
}

// sortMembers rewrites the members from start on in the order of their names.
func (w *jsonWalker) sortMembers(start int, members []member) error {
	compare := func(a, b member) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return bytes.Compare(a.name.in(w.names), b.name.in(w.names))
	}
	slices.SortFunc(members, compare)

	sorted := slices.Grow(w.scratch[:0], len(w.out)-start)
	for i, m := range members {
		if i > 0 && m.rank == members[i-1].rank && compare(m, members[i-1]) == 0 {
			return errAmbiguous
		}
		sorted = append(sorted, m.form.in(w.out)...)
	}
	w.scratch = sorted
	if len(sorted) > maxInline {
		w.out = appendDigest(w.out[:start], sha256.Sum256(sorted))
	} else {
		copy(w.out[start:], sorted)
	}
	return nil
}
