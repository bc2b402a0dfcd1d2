// Package webhook has the rules that all receivers share: how a resource's statuses follow each
// other, and what makes two events duplicates.
package webhook

import (
	"slices"
	"strings"
)

// Lifecycle lists a resource's statuses stage by stage. A resource does not go back to an earlier
// stage, and nothing is known of the order of the statuses within one.
type Lifecycle []Stage

// Stage holds statuses, separated by spaces.
type Stage struct {
	// Once has the statuses that a resource can enter only once, and Recurring has the others.
	Once, Recurring string
}

// Rank returns the number of the status's stage, from 1. It is 0 for a status that is not listed.
func (l Lifecycle) Rank(status string) int {
	return 1 + slices.IndexFunc(l, func(s Stage) bool { return has(s.Once, status) || has(s.Recurring, status) })
}

// EventRank is Rank for an event. It leaves room before each stage for the event that announces
// the resource's creation, since that one precedes all others.
func (l Lifecycle) EventRank(status string, creation bool) int {
	rank := 2 * l.Rank(status)
	if creation && rank > 0 {
		return rank - 1
	}
	return rank
}

// EnteredOnce reports whether a resource can enter the status only once.
func (l Lifecycle) EnteredOnce(status string) bool {
	return slices.ContainsFunc(l, func(s Stage) bool { return has(s.Once, status) })
}

func has(statuses, status string) bool {
	for listed := range strings.FieldsSeq(statuses) {
		if listed == status {
			return true
		}
	}
	return false
}
