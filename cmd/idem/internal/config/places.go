package config

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// places says where each setting stands in the file, by its path in lower case.
type places map[string]place

type place struct {
	line, column int
	// spelled is the dotted name as the file has it.
	spelled string
	// implied marks a table that is only the start of a longer name.
	implied bool
}

// nearest returns the place of a setting or, if the file lacks it, of its table.
func (p places) nearest(path string) place {
	// The decoder takes a lone [table] for the first of a list.
	for _, candidate := range []string{path, strings.Replace(path, ".0", "", 1)} {
		if found, ok := p[strings.ToLower(candidate)]; ok {
			return found
		}
	}
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 {
		return place{}
	}
	table := p.nearest(path[:dot])
	table.spelled += path[dot:]
	return table
}

// spelledAt returns the name of the setting that a position belongs to.
func (p places) spelledAt(line, column int) string {
	notAfter := func(a, b place) bool { return a.line < b.line || a.line == b.line && a.column <= b.column }
	var last place
	for _, found := range p {
		if !found.implied && notAfter(found, place{line: line, column: column}) && notAfter(last, found) {
			last = found
		}
	}
	return last.spelled
}

// locate finds the settings in a file. The decoder ignores letter case, so twice
// is the path of any setting that has two spellings.
func locate(text []byte) (found places, twice string) {
	l := locator{places: places{}, entries: map[string]int{}, text: text, line: 1}
	l.parser.Reset(text)
	var table scope
	for l.parser.NextExpression() {
		if node := l.parser.Expression(); node.Kind == unstable.KeyValue {
			l.keyValue(table, node)
		} else {
			table = l.table(node)
		}
	}
	return l.places, l.twice
}

type locator struct {
	parser unstable.Parser
	places places
	// entries counts the [[tables]] at a path.
	entries map[string]int
	twice   string

	// Keys come in order, so lines are counted once, up to offset.
	text                    []byte
	offset, line, lineStart int
}

// scope is a table's path and spelled name.
type scope struct{ path, spelled string }

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func (s scope) entry(index int) scope { return scope{join(s.path, strconv.Itoa(index)), s.spelled} }

// enter follows node's dotted key from s, and returns where it leads and stands.
func (l *locator) enter(s scope, node *unstable.Node) (scope, place) {
	var at place
	for keys := node.Key(); keys.Next(); {
		if n := l.entries[s.path]; n > 0 {
			s = s.entry(n - 1)
		}
		if at.line == 0 {
			at = l.advance(int(keys.Node().Raw.Offset))
		} else if _, seen := l.places[s.path]; !seen {
			l.places[s.path] = place{line: at.line, spelled: s.spelled, implied: true}
		}
		name := string(keys.Node().Data)
		if quoted := strconv.Quote(name); len(quoted) > len(name)+2 {
			name = quoted
		}
		s = scope{join(s.path, strings.ToLower(name)), join(s.spelled, name)}
	}
	at.spelled = s.spelled
	return s, at
}

func (l *locator) advance(offset int) place {
	for ; l.offset < offset; l.offset++ {
		if l.text[l.offset] == '\n' {
			l.line, l.lineStart = l.line+1, l.offset+1
		}
	}
	return place{line: l.line, column: offset - l.lineStart + 1}
}

func (l *locator) table(node *unstable.Node) scope {
	s, at := l.enter(scope{}, node)
	if node.Kind == unstable.ArrayTable {
		// The decoder would let [[Route]] replace the entries of [[route]].
		if first, seen := l.places[s.entry(0).path]; seen && first.spelled != at.spelled {
			l.twice = s.entry(l.entries[s.path]).path
		}
		l.entries[s.path]++
		s = s.entry(l.entries[s.path] - 1)
	}
	l.places[s.path] = at
	return s
}

func (l *locator) keyValue(table scope, node *unstable.Node) {
	s, at := l.enter(table, node)
	if _, seen := l.places[s.path]; seen {
		l.twice = s.path
	}
	l.places[s.path] = at
	l.value(s, node.Value())
}

func (l *locator) value(s scope, node *unstable.Node) {
	for i, children := 0, node.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			l.keyValue(s, child)
		} else {
			l.value(s.entry(i), child)
		}
	}
}
