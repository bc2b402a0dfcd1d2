package webhook

import (
	"bytes"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// SplitType cuts an event's type at its last dot, as into "checkout.session" and "completed".
func SplitType(eventType string) (family, verb string) {
	dot := strings.LastIndexByte(eventType, '.')
	return eventType[:max(dot, 0)], eventType[dot+1:]
}

// ParseTime reads an RFC 3339 time. It returns the zero time, which means unknown, for other text.
func ParseTime(text string) time.Time {
	t, _ := time.Parse(time.RFC3339, text)
	return t.UTC()
}

// ChangeByContent returns a [provider.Reading.Change] for a change that can recur. Two events share
// it only if they have the same type, time and content.
func ChangeByContent(eventType string, at time.Time, content ...jsontext.Value) string {
	fields := []string{eventType, at.Format(time.RFC3339Nano)}
	for _, value := range content {
		fields = append(fields, Normalize(value))
	}
	return provider.Digest(fields...)
}

// Normalize spells JSON in one way, whatever its spacing and the order of its members. It leaves
// numbers alone, since they may be too long for a float.
func Normalize(value jsontext.Value) string {
	value = bytes.Clone(value)
	_ = value.Format(jsontext.ReorderRawObjects(true), jsontext.PreserveRawStrings(false)) // invalid JSON stays as it is
	return string(value)
}

// SetMode marks all that a reading says as being of live or of test money, if the mode is known.
func SetMode(reading *provider.Reading, mode provider.Mode) {
	if mode == "" {
		return
	}
	for i := range reading.News {
		reading.News[i].Mode = mode
	}
	if reading.About != nil {
		reading.About.Mode = mode
	}
}

// DateDisputes says when the provider reported the disputes among news.
func DateDisputes(news []provider.News, at time.Time) {
	for i := range news {
		if news[i].Subject == provider.OfDispute {
			news[i].At = at
		}
	}
}
