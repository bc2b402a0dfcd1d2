package report

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const (
	// headSize is how far into the file its header must end.
	headSize = 64 << 10
	// longestRow keeps an unclosed quote from taking the whole file into memory.
	longestRow = 1 << 20
)

// File is a report whose header has been found.
type File struct {
	Layout Layout

	source io.ReaderAt
	header
	// loneCR says that lines end as they did on old Macs.
	loneCR bool
	// habits are those of the whole file. They are looked for when a cell is first ambiguous.
	habits *habits
}

// Open finds the header of one of the layouts. Every error here and from [File.Rows] is an [*Error].
func Open(source io.ReaderAt, layouts ...Layout) (*File, error) {
	f := &File{source: source}
	head, err := io.ReadAll(io.LimitReader(f.text(), headSize))
	if err != nil {
		return nil, &Error{Cause: err.Error()}
	}
	f.loneCR = !bytes.Contains(head, []byte("\n"))
	if f.loneCR {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	f.header, f.Layout, err = findHeader(string(head), layouts)
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) text() io.Reader {
	raw := bufio.NewReaderSize(io.NewSectionReader(f.source, 0, math.MaxInt64), headSize)
	text := transform.NewReader(raw, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	if !f.loneCR {
		return text
	}
	return transform.NewReader(text, runes.Map(func(r rune) rune {
		if r == '\r' {
			return '\n'
		}
		return r
	}))
}

// Rows yields a row for each line that is not empty, other than the header. It ends at the first error.
func (f *File) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, title := range f.titles {
			if err := f.checkTitle(title); !yield(Row{Line: title.line, Type: Heading}, err) || err != nil {
				return
			}
		}
		c := f.newCells(f.survey)
		for err := range f.lines(c) {
			var row Row
			if err == nil {
				row, err = c.read()
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// checkTitle refuses a row that sorting has put above the header.
func (f *File) checkTitle(t title) error {
	c := f.newCells(func() habits { return decimalPoint | dayFirst })
	cells, _ := newTable(strings.NewReader(t.text), f.delimiter).Read() // a title need not be CSV
	c.cells = trimmed(cells)
	if row, _ := c.read(); row.Money.Amount > 0 || !row.Credit.IsZero() {
		return &Error{t.line, fmt.Sprintf("the row is above the header, which is on line %d: was the file sorted?", f.line)}
	}
	return nil
}

// survey reads the whole file for the cells that can be read in only one way.
func (f *File) survey() habits {
	if f.habits == nil {
		c := f.newCells(func() habits { return 0 })
		for err := range f.lines(c) {
			if err == nil {
				_, _ = c.read() // Rows reports it
			}
		}
		f.habits = &c.seen
	}
	return *f.habits
}

// lines puts each line below the header in c.
func (f *File) lines(c *Cells) iter.Seq[error] {
	return func(yield func(error) bool) {
		text := &io.LimitedReader{R: f.text(), N: longestRow}
		if _, err := io.CopyN(io.Discard, text, int64(f.end)); err != nil {
			yield(&Error{Cause: err.Error()})
			return
		}
		table := newTable(text, f.delimiter)
		for c.line = f.line; ; {
			text.N = longestRow
			cells, err := table.Read()
			malformed, isMalformed := errors.AsType[*csv.ParseError](err)
			switch {
			case text.N == 0:
				err = &Error{Line: c.line + 1, Cause: "the row is over 1 MiB long: is a quote left open?"}
			case isMalformed:
				err = &Error{Line: f.line + malformed.StartLine, Cause: malformed.Err.Error()}
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				err = &Error{Cause: err.Error()}
			default:
				line, _ := table.FieldPos(0)
				c.line, c.cells = f.line+line, trimmed(cells)
				if len(c.cells) == 0 {
					continue
				}
			}
			if !yield(err) || err != nil {
				return
			}
		}
	}
}

func newTable(text io.Reader, delimiter rune) *csv.Reader {
	table := csv.NewReader(text)
	table.Comma = delimiter
	table.FieldsPerRecord = -1
	table.ReuseRecord = true
	table.TrimLeadingSpace = delimiter != '\t'
	return table
}

// trimmed drops the space around cells, and the empty cells at the end.
func trimmed(cells []string) []string {
	end := 0
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		if cells[i] != "" {
			end = i + 1
		}
	}
	return cells[:end]
}
