package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// habits are the ways of writing that a file has shown.
type habits uint8

const (
	decimalPoint habits = 1 << iota
	decimalComma
	dayFirst
	monthFirst
)

// longestID is more than any provider's, and bounds what is kept of a row.
const longestID = 255

// Cells is one line, as a [Layout] sees it. A column that the file lacks is empty.
type Cells struct {
	file   *File
	places map[string]int
	// seen grows with each cell that is read, and survey gives the same for the whole file.
	seen   habits
	survey func() habits

	line   int
	cells  []string
	damage string
	err    error
}

func (f *File) newCells(survey func() habits) *Cells {
	return &Cells{file: f, places: map[string]int{}, survey: survey}
}

func (c *Cells) read() (Row, error) {
	c.damage, c.err = "", nil
	if slices.EqualFunc(c.cells, c.file.names, func(cell, name string) bool { return fold(cell) == name }) {
		return Row{Line: c.line, Type: Heading}, nil
	}
	row := c.file.Layout.Read(c)
	if c.err != nil && totalLabel.MatchString(cmp.Or(c.cells...)) {
		return Row{Line: c.line, Type: Heading}, nil
	}
	row.Line, row.Damage = c.line, c.damage
	if len(c.cells) > len(c.file.names) && row.Type != Heading {
		return row, &Error{c.line, fmt.Sprintf("the row has %d cells, and the header %d: is there a %q in a cell without quotes?",
			len(c.cells), len(c.file.names), c.file.delimiter)}
	}
	if row.Type.Moves() && row.Money.Amount == 0 {
		row.Type = Other
	}
	return row, c.err
}

// totalLabel starts a row that someone has added in a spreadsheet.
var totalLabel = regexp.MustCompile(`(?i)^((grand |sub-?)?tota+l[es]?|sum(me|a)?|gesamt(summe)?|somme)($|[: ])`)

// Wrong fails the line. The reason goes on from the column's name and its cell.
func (c *Cells) Wrong(column, reason string) {
	if c.err != nil {
		return
	}
	if text := c.Text(column); text == "" {
		reason = "is empty"
	} else if strings.ContainsRune(text, utf8.RuneError) {
		reason = fmt.Sprintf("%.60q is not UTF-8: save the file as CSV in UTF-8", text)
	} else {
		reason = fmt.Sprintf("%.60q %s", text, reason)
	}
	c.err = &Error{c.line, listed([]string{column}) + " " + reason}
}

// Text returns a cell as it is.
func (c *Cells) Text(column string) string {
	place, known := c.places[column]
	if !known {
		place = c.file.find(column)
		c.places[column] = place
		if names := c.file.names; place >= 0 && slices.Contains(names[place+1:], names[place]) {
			c.err = &Error{c.file.line, "the header has two columns named " + listed([]string{column})}
		}
	}
	if place < 0 || place >= len(c.cells) {
		return ""
	}
	return c.cells[place]
}

// Word returns a cell that must not be empty, in lower case and without spaces, hyphens or underscores.
func (c *Cells) Word(column string) string {
	word := fold(c.Text(column))
	if word == "" {
		c.Wrong(column, "is not a word")
	}
	return word
}

// shortestRounded is well above other systems' order numbers, and below the 32 digits of idem's references.
const shortestRounded = 24

var (
	smallPower = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+[01]?\d$`)
	rounded    = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	formatted  = regexp.MustCompile(`^(\d{1,3}([., \x{a0}\x{202f}']\d{3})+|\d+)([.,]00?)?$`)
)

// ID returns an ID or a reference. One that a spreadsheet has rounded is empty, and sets the row's Damage.
func (c *Cells) ID(column string) string {
	// Both are ways to tell a spreadsheet that a number is text.
	id := strings.TrimPrefix(c.Text(column), "'")
	if quoted, ok := strings.CutPrefix(id, `="`); ok {
		id = strings.TrimSuffix(quoted, `"`)
	}
	switch {
	case len(id) > longestID:
		c.Wrong(column, "is too long for an ID")
	case strings.ContainsAny(id, "+., '\u00a0\u202f") && (rounded.MatchString(id) || formatted.MatchString(id)):
		c.damage = fmt.Sprintf("%s %q was turned into a number by a spreadsheet", column, id)
		return ""
	}
	return id
}

// Reference is like ID, for a column that may also have other systems' references. A number with
// too few digits to have been one of idem's is such a reference, and no damage.
func (c *Cells) Reference(column string) string {
	if text := c.Text(column); len(text) < shortestRounded && formatted.MatchString(text) || smallPower.MatchString(text) {
		return text
	}
	return c.ID(column)
}
