package scenario

import (
	"fmt"
	"strconv"
	"strings"
)

// Cause is the kind of mistake behind a failure. Whoever runs the scenarios words its fix.
type Cause string

// The causes.
const (
	NoResponse      Cause = "no response"
	BadRequest      Cause = "the request fails by itself"
	ProviderRefuses Cause = "the provider refuses the call"
	NoProviderCall  Cause = "no call reaches the simulator"
	NoIdempotency   Cause = "no idempotency"
	NoReplay        Cause = "the response is not replayed"
	Race            Cause = "a race between check and insert"
	NoFingerprint   Cause = "no fingerprint"
	Abandoned       Cause = "the request is abandoned"
	NoCallerScope   Cause = "no caller scope"
	BadCaller       Cause = "the second caller is refused"
	ForwardedKey    Cause = "the client's key is forwarded"
	LongKey         Cause = "the provider's key is too long"
	SharedKey       Cause = "two operations share a key"
	ConstantKey     Cause = "two requests share a key"
	SharedReference Cause = "two requests share a reference"
	ChangingKey     Cause = "the provider's key changes"
	ChangingParams  Cause = "the provider's parameters change"
	NoProviderKey   Cause = "the provider gets no key"
)

// FailedError is what differed from the right behaviour.
type FailedError struct {
	Cause Cause
	// Saw may have several lines. Text from the API or the simulator is quoted.
	Saw string
}

// Fail returns a failure that says what was seen.
func Fail(cause Cause, format string, args ...any) *FailedError {
	return &FailedError{Cause: cause, Saw: fmt.Sprintf(format, args...)}
}

func (f *FailedError) Error() string { return f.Saw }

// Explain returns what was seen and then the fix, with each line indented.
func (f *FailedError) Explain(indent, fix string) string {
	return indent + strings.ReplaceAll(f.Saw+"\nFix: "+fix, "\n", "\n"+indent)
}

const (
	longestQuote = 320
	// excerpt is how many bytes are shown on each side of a difference.
	excerpt = 40
)

// quote returns the start of a text, in a form that is safe for a terminal.
func quote(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > longestQuote {
		text = text[:longestQuote] + "…"
	}
	if strconv.CanBackquote(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// contrast shows two texts around the first byte that differs, each on a line of its own.
func contrast(first, second string) string {
	same := 0
	for same < min(len(first), len(second)) && first[same] == second[same] {
		same++
	}
	around := func(text string) string {
		start, end := max(same-excerpt, 0), min(same+excerpt, len(text))
		part := text[start:end]
		if start > 0 {
			part = "…" + part
		}
		if end < len(text) {
			part += "…"
		}
		return quote(part)
	}
	return "\n  first:  " + around(first) + "\n  second: " + around(second)
}

// times words a count.
func times(n int) string {
	if n == 1 {
		return "once"
	}
	return strconv.Itoa(n) + " times"
}
