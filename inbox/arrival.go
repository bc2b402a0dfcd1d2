package inbox

import (
	"cmp"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
)

// digestLength is how many hex digits of a digest or a receipt's ID a [change] keeps.
const digestLength = 16

// arrival is an event for the handler, until it is admitted: found to be a duplicate, or given its turn.
type arrival struct {
	receipt *queue.Message
	event   event.Event
	report  report
	// resourceID is a record ID, or empty if the event stands alone.
	resourceID string
	// digest names the change that it reports, and ownDigest names a change that is its alone.
	digest, ownDigest string
	enters            bool
	audience          queue.Audience
	original          original
	// directTo is the destination that may get it straight from its receipt, if there is one.
	directTo *recipient

	admission
}

// recipient is one of this instance's destinations, and its address in the queue.
type recipient struct {
	*event.Destination
	address string
}

// admission is what became of an arrival.
type admission struct {
	// If it is neither a duplicate nor for a direct try, it has a delivery.
	duplicate, direct bool
	deliveryID        string
	transition        string
}

func newArrival(receipt *queue.Message, note *receiptNote, reading *provider.Reading) *arrival {
	a := &arrival{
		receipt: receipt, event: receipt.Event, enters: reading.Enters, original: note.Original,
		report:    report{Position: position{At: reading.At, State: reading.State, Rank: reading.Rank}, Recurs: reading.Recurs},
		ownDigest: provider.Digest(receipt.ID)[:digestLength],
	}
	a.event.State = reading.State
	a.event.Timestamp = cmp.Or(reading.At, receipt.Event.Timestamp)
	if reading.Resource != "" {
		a.resourceID = provider.Digest(note.Kind, receipt.Event.Account, reading.Resource)
	}
	// An event that an operator has accepted is a change of its own.
	a.digest = a.ownDigest
	if reading.Change != "" && !note.Accepted {
		a.digest = provider.Digest("change", reading.Change)[:digestLength]
	}
	return a
}

// digests are those under which the resource may know the event.
func (a *arrival) digests() []string {
	if a.report.Recurs && a.digest != a.ownDigest {
		return []string{a.ownDigest, a.digest}
	}
	return []string{a.digest}
}

func (a *arrival) shortID() string { return a.receipt.ID[len(a.receipt.ID)-digestLength:] }

// delivery returns the message that queues the event.
func (a *arrival) delivery() (*queue.Message, error) {
	m := &queue.Message{Event: a.event, Origin: a.receipt.Origin, Audience: a.audience}
	return m, setNote(m, &deliveryNote{Receipt: a.receipt.ID, Resource: a.resourceID, Original: a.original, report: a.report})
}
