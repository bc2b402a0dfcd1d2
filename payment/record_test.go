package payment

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFullHistoryKeepsWhatOperatorsDid(t *testing.T) {
	var b books
	add := func(n int, entry Entry) {
		for range n {
			b.note(entry.What)
			b.write(entry)
		}
	}
	resend, finding := Entry{What: "charge sent"}, Entry{What: "retried: asked by support", By: "on-call"}
	add(longestHistory, resend)
	add(1, finding)
	add(longestHistory, resend)
	assert.Len(t, b.History, longestHistory)
	assert.Contains(t, b.History, finding)

	add(longestHistory, finding)
	add(1, resend)
	assert.Len(t, b.History, longestHistory)
	assert.Equal(t, resend, b.History[longestHistory-1])
}
