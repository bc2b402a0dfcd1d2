package console

import (
	"cmp"
	"strconv"

	"github.com/idem/idem/admin"
)

// The tones are classes of the style sheet. What has none is grey.
const (
	good = "good"
	busy = "busy"
	warn = "warn"
	bad  = "bad"
)

// tones colour statuses and reasons. "done" has none, since it does not say how something ended.
var tones = map[string]string{
	"succeeded": good, "won": good, "matched": good,
	"in_progress": busy, "pending": busy, "requires_action": busy, "authorized": busy, "running": busy, "queued": busy,
	"unknown": warn, "stuck": warn, "quarantined": warn, "open": warn, "delayed": warn, "not_sent": warn, "unclaimed": warn,
	"late_failure": warn, "unreconciled": warn,
	"failed": bad, "declined": bad, "rejected": bad, "reversed": bad, "lost": bad, "dead": bad, "dead_letter": bad, "duplicate": bad,
	"mismatched": bad, "contradicted": bad, "id_conflict": bad, "rolled_back": bad, "unreadable": bad,
}

// badge is a word or two in a colour.
type badge struct{ Text, Tone string }

// badgesOf returns a record's status, how it ended, and then its reasons for attention.
func badgesOf(item admin.Item) []badge {
	status := item.Status
	if status == "dead" {
		status = string(admin.DeadLetter)
	}
	badges := []badge{{words(status), tones[status]}}
	if item.Result != "" {
		badges = append(badges, resultBadge(item.Result))
	}
	for _, reason := range item.Reasons {
		if string(reason) != status {
			badges = append(badges, badge{words(string(reason)), cmp.Or(tones[string(reason)], warn)})
		}
	}
	return badges
}

// resultBadge takes an operator's finding, or a response's status.
func resultBadge(result string) badge {
	status, err := strconv.Atoi(result)
	switch {
	case err != nil:
		return badge{"marked as " + result, tones[result]}
	case status < 400:
		return badge{"HTTP " + result, good}
	default:
		return badge{"HTTP " + result, bad}
	}
}

// amount is what a record has moved. If that is nothing, it is what was asked for, and Moved is false.
type amount struct {
	Text  string
	Moved bool
	Notes []string
}

func amountOf(item admin.Item) amount {
	// An event only tells of money, and its amount beside the payment's would look like a second charge.
	if item.Currency == "" || item.Kind == admin.Event {
		return amount{}
	}
	asked := admin.FormatMoney(item.Money)
	totals := item.Totals
	if totals == nil || totals.Charged == 0 {
		a := amount{Text: asked, Moved: item.Status == "succeeded" || !item.Kind.MovesMoney()}
		if !a.Moved {
			a.Notes = []string{cmp.Or(whyNotMoved[item.Status], "under way")}
		}
		return a
	}

	a := amount{Text: formatMinor(totals.Charged, item.Currency), Moved: true}
	if totals.Charges > 1 {
		a.Notes = append(a.Notes, "in "+plural(int64(totals.Charges), "charge"))
	} else if totals.Charged != item.Amount {
		a.Notes = append(a.Notes, "of "+asked)
	}
	note := func(minor int64, what string) {
		if minor > 0 {
			a.Notes = append(a.Notes, formatMinor(minor, item.Currency)+" "+what)
		}
	}
	note(totals.Refunded, "refunded")
	note(totals.Refunding, "being refunded")
	note(totals.Disputed, "disputed")
	return a
}

var whyNotMoved = map[string]string{
	"failed": "did not move", "canceled": "did not move", "declined": "did not move", "rejected": "did not move",
	"reversed": "taken back", "unknown": "may have moved", "authorized": "held, not captured",
}

// stepsOf returns a history in which an entry has a status only if it changed its record's. Otherwise
// a lost dispute would carry its payment's green "succeeded".
func stepsOf(history []admin.Entry) []admin.Entry {
	steps := make([]admin.Entry, len(history))
	last := map[string]string{}
	for i, entry := range history {
		steps[i] = entry
		if entry.Status == last[entry.ID] {
			steps[i].Status = ""
		}
		last[entry.ID] = entry.Status
	}
	return steps
}
