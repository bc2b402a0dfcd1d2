package errorcode

import "strings"

// Unlisted returns the codes in a list that the table lacks. The list has a code on each line, and
// comments that start with #.
func (t Table) Unlisted(list string) (codes []string) {
	for line := range strings.Lines(list) {
		code := strings.TrimSpace(line)
		if code != "" && !strings.HasPrefix(code, "#") && t[code] == "" {
			codes = append(codes, code)
		}
	}
	return codes
}
