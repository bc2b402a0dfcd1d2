package console

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/operator"
)

const (
	// resolvedAs starts a finding's entry in most histories.
	resolvedAs = "resolved as "

	// watchDelivery is how long after an action its page reloads while the event waits for its try.
	watchDelivery = time.Minute
)

func (v *visit) record() error {
	record, err := v.records.Get(v.r.Context(), v.query("id"))
	if err != nil {
		return err
	}
	// The address only says which action to report on. What is reported comes from the record.
	entries := operatorEntries(&record)
	if len(entries) == 0 || v.query("action") != strconv.Itoa(len(entries)) {
		return v.show(record, nil)
	}
	index := entries[len(entries)-1]
	if isAwaitingTry(&record) && time.Since(record.History[index].At) < watchDelivery {
		v.reloadSoon()
	}
	return v.show(record, new(resultOf(&record, index)))
}

func (v *visit) show(record admin.Record, result *notice) error {
	v.Tab = record.Kind
	return v.render("record", record.What, struct {
		admin.Record
		Outcome *notice
		Orders  []orderName
		Actions []action
		Diff    []diffLine
	}{record, result, appendOrders(nil, &record), actionsOf(record), diff(record.First, record.Payload)})
}

// operatorEntries returns where a history has what operators did.
func operatorEntries(record *admin.Record) (indexes []int) {
	for i, entry := range record.History {
		word := actionOf(entry)
		if entry.By != "" && (word == operator.Retried || labels[word] != "") {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// actionOf returns the finding in an operator's entry, or [operator.Retried].
func actionOf(entry admin.Entry) string {
	word, _, _ := strings.Cut(strings.TrimPrefix(entry.What, resolvedAs), ": ")
	return word
}

func isAwaitingTry(record *admin.Record) bool {
	return record.Kind == admin.Event && record.Status == operator.StatusQueued && record.TryError == ""
}

// resultOf says how the action at this index of the history has ended.
func resultOf(record *admin.Record, index int) notice {
	entry := record.History[index]
	word := actionOf(entry)
	var result notice
	switch {
	case record.Kind == admin.Event && word != string(admin.Discarded):
		result = resultOfDelivery(record)
	case word == operator.Retried:
		result = resultOfLookup(record, index)
	default:
		result = resultOfFinding(record, admin.Finding(word))
	}
	result.Rest = strings.TrimSpace(result.Rest + " " + entry.By + " acted at " + utc(entry.At) + ".")
	return result
}

func resultOfDelivery(record *admin.Record) notice {
	switch {
	case record.Status == "done":
		return notice{Tone: good, Lead: "The event has been handled."}
	case record.Reason != "":
		return notice{bad, "The event was not delivered, and still needs attention.", ""}
	case record.TryError != "":
		return notice{bad, "The delivery failed: " + strings.TrimSuffix(record.TryError, ".") + ".",
			"idem goes on trying. The event counts as delayed once it is 15 minutes old, and as a dead letter if it uses up its tries."}
	case isAwaitingTry(record):
		return notice{busy, "The event is queued, and has not been delivered yet.", "It needs a running instance that has its destination."}
	default:
		return notice{warn, "The event was not delivered: it is " + words(record.Status) + ".", ""}
	}
}

// resultOfLookup is never green unless the provider has said something.
func resultOfLookup(record *admin.Record, index int) notice {
	status := words(record.Status)
	hasNews := slices.ContainsFunc(record.History[index+1:], func(e admin.Entry) bool { return e.Status != record.History[index].Status })
	switch {
	case hasNews:
		return notice{tones[record.Status], "It is now " + status + ".", ""}
	case isUnsettled(&record.Item):
		return notice{warn, "The lookup brought no verdict: it is still " + status + ".", "The provider did not answer, or has none yet."}
	default:
		return notice{"", "After the lookup it is still " + status + ".", "Anything new is in the history."}
	}
}

func isUnsettled(item *admin.Item) bool {
	return slices.Contains([]string{"in_progress", "unknown", "requires_action", "pending"}, item.Status)
}

func resultOfFinding(record *admin.Record, finding admin.Finding) notice {
	lead := capital(string(finding)) + "."
	if finding == admin.Succeeded || finding == admin.Failed {
		lead = "Marked as " + string(finding) + "."
	}
	switch {
	case record.Reason != "":
		return notice{warn, lead, "It is " + words(record.Status) + ", and still needs attention."}
	case isUnsettled(&record.Item):
		return notice{warn, lead, "That has not settled it: it is still " + words(record.Status) + "."}
	default:
		return notice{tones[string(finding)], lead, "It is now " + words(record.Status) + "."}
	}
}
