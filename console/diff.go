package console

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxIndented bounds the text that is indented, which deep nesting makes many times longer.
	maxIndented = 1 << 20
	maxDepth    = 16

	maxDiffLines = 2000
)

// pretty indents JSON with its members sorted, and leaves any other text as it is. It changes no number.
func pretty(text string) string {
	value := jsontext.Value(text)
	if len(text) > maxIndented || tooDeep(text) || value.Indent(jsontext.WithIndent("  "), jsontext.ReorderRawObjects(true)) != nil {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	return string(value)
}

func tooDeep(text string) bool {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for decoder.StackDepth() <= maxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// diffLine is a line of a unified diff. Change is "added", "removed", "gap" or "same".
type diffLine struct{ Change, Text string }

func diff(first, second []byte) (lines []diffLine) {
	if len(first) == 0 {
		return nil
	}
	before, after := pretty(string(first))+"\n", pretty(string(second))+"\n"
	unified, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), udiff.DefaultContextLines) // the edits are its own
	_, hunks, _ := strings.Cut(unified, "@@\n")
	for line := range strings.Lines(hunks) {
		text := strings.TrimSuffix(line[1:], "\n")
		switch line[0] {
		case '+':
			lines = append(lines, diffLine{"added", text})
		case '-':
			lines = append(lines, diffLine{"removed", text})
		case '@':
			lines = append(lines, diffLine{"gap", "⋯"})
		default:
			lines = append(lines, diffLine{"same", text})
		}
	}
	if more := len(lines) - maxDiffLines; more > 0 {
		lines = append(lines[:maxDiffLines], diffLine{"gap", "⋯ " + plural(int64(more), "more line") + " left out. idem show prints both payloads."})
	}
	return lines
}
