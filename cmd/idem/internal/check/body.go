package check

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// readBody returns a flag's text or, after an "@", the content of the file that it names.
func readBody(flag, value string) (string, error) {
	path, isFile := strings.CutPrefix(value, "@")
	if !isFile {
		return value, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	defer file.Close()
	body, err := readAll(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	return body, nil
}

func mediaTypeOf(body string) string {
	start := strings.TrimSpace(body)
	if strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		return "application/json"
	}
	return "application/x-www-form-urlencoded"
}

// amountField matches a JSON member or a form field up to the last digit of its whole number. No
// other number is safe to change: it could name somebody else's account.
var amountField = regexp.MustCompile(`(?i)["&\[_](amount|total|price|quantity)(_cents|_minor|Cents)?("\s*:\s*"?|\]?=)\d+["&.,}\s]`)

// changeAmount returns the body with its first amount changed by one, or "" if it has none.
func changeAmount(body string) string {
	// The separators let the pattern match a form's first field and its last.
	match := amountField.FindStringIndex("&" + body + "&")
	if match == nil {
		return ""
	}
	changed := []byte(body)
	digit := &changed[match[1]-len("&0&")]
	if *digit == '9' {
		*digit--
	} else {
		*digit++
	}
	return string(changed)
}
