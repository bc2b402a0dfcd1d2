package order

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/provider"
)

// DisputeStatus is where a dispute stands. Only one that is won leaves its money with the merchant.
type DisputeStatus string

// The statuses of a dispute.
const (
	DisputeOpen DisputeStatus = "open"
	DisputeWon  DisputeStatus = "won"
	DisputeLost DisputeStatus = "lost"
)

var disputeStatuses = map[provider.State]DisputeStatus{
	provider.StatePending: DisputeOpen, provider.StateFailed: DisputeWon, provider.StateSucceeded: DisputeLost,
}

// disputeTies decides between updates that nothing else puts in order. The last frees nothing.
var disputeTies = []DisputeStatus{DisputeOpen, DisputeWon, DisputeLost}

// Dispute is a dispute as the provider's updates and its settlement reports together show it.
type Dispute struct {
	ID     string        `json:"id"`
	Amount int64         `json:"amount"`
	Status DisputeStatus `json:"status"`
	Reason string        `json:"reason,omitempty"`
	DueBy  time.Time     `json:"due_by,omitzero"`
}

// DisputeFacts is the provider's latest word on a dispute.
type DisputeFacts struct {
	Amount int64         `json:"amount"`
	Status DisputeStatus `json:"status,omitempty"`
	Stage  int           `json:"stage,omitzero"`
	At     time.Time     `json:"at,omitzero"`
	Reason string        `json:"reason,omitempty"`
	DueBy  time.Time     `json:"due_by,omitzero"`
	// CaptureID is kept only for a payment with several captures.
	CaptureID string `json:"capture_id,omitempty"`
	// WasWon and WasLost say that the provider has said so at any time.
	WasWon  bool `json:"won,omitzero"`
	WasLost bool `json:"lost,omitzero"`
}

func (f DisputeFacts) isLaterThan(other DisputeFacts) bool {
	if f.Stage != 0 && other.Stage != 0 && f.Stage != other.Stage {
		return f.Stage > other.Stage
	}
	// A verdict whose time is not known is later than any word that the dispute is open.
	timesDecide := !f.At.Equal(other.At) && !f.isOpenAgainstUntimed(other) && !other.isOpenAgainstUntimed(f)
	if timesDecide {
		return f.At.After(other.At)
	}
	return slices.Index(disputeTies, f.Status) > slices.Index(disputeTies, other.Status)
}

func (f DisputeFacts) isOpenAgainstUntimed(other DisputeFacts) bool {
	return f.Status == DisputeOpen && other.Status != DisputeOpen && other.At.IsZero()
}

func (f DisputeFacts) merge(other DisputeFacts) DisputeFacts {
	merged := f
	if f.Status == "" || other.isLaterThan(f) {
		merged = other
	}
	if !f.isLaterThan(other) && !other.isLaterThan(f) {
		merged.Amount = max(f.Amount, other.Amount)
	}
	merged.Reason = cmp.Or(merged.Reason, f.Reason, other.Reason)
	merged.DueBy = later(f.DueBy, other.DueBy)
	merged.WasWon = f.WasWon || other.WasWon
	merged.WasLost = f.WasLost || other.WasLost
	return merged
}

func (d *decision) applyDisputeUpdate(update *provider.News) (changed bool) {
	a := d.Order.Attempt
	status, known := disputeStatuses[update.State]
	if !known {
		return false
	}
	if d.source == FromReport {
		return a.applyReportedRow(update)
	}
	before := a.Facts.Disputes[update.ID]
	after := before.merge(DisputeFacts{
		Amount: a.disputeAmount(update), Status: status, Stage: update.Stage, At: update.At,
		Reason: shorten(update.Reason), DueBy: update.DueBy.UTC(),
		WasWon: status == DisputeWon, WasLost: status == DisputeLost,
	})
	if a.Terms.MultipleCaptures {
		after.CaptureID = cmp.Or(update.CaptureID, before.CaptureID)
	}
	put(&a.Facts.Disputes, update.ID, after)
	// Clocks can tie or differ, so the provider is asked which of two verdicts stands.
	if after.Status != status && status != DisputeOpen {
		d.requestAudit()
	}
	return after.Status != before.Status || after.Amount != before.Amount
}

// disputeAmount takes a dispute in another currency, or with no amount, to be for all of the payment.
func (a *Attempt) disputeAmount(update *provider.News) int64 {
	if update.Money.Amount > 0 && update.Money.Currency == a.Summary.Currency {
		return update.Money.Amount
	}
	return a.Summary.Amount
}

// Disputes returns the payment's disputes. One that both an update and a report show is there once.
func (a *Attempt) Disputes() []Dispute {
	if len(a.Facts.Disputes)+len(a.Facts.Reported) == 0 {
		return nil
	}
	known := a.namedDisputes()
	rows := newReportedRows(a.Facts.Reported)
	var disputes []Dispute
	for _, id := range slices.Sorted(maps.Keys(known)) {
		facts := known[id]
		rows.pairWith(facts)
		disputes = append(disputes, Dispute{ID: id, Amount: facts.Amount, Status: facts.Status, Reason: facts.Reason, DueBy: facts.DueBy})
	}
	return rows.addTo(disputes, known)
}

// namedDisputes gives a verdict that names no dispute to the only one. Among several, it stands alone.
func (a *Attempt) namedDisputes() map[string]DisputeFacts {
	unnamed, exists := a.Facts.Disputes[""]
	if !exists || len(a.Facts.Disputes) != 2 {
		return a.Facts.Disputes
	}
	id := slices.Max(slices.Collect(maps.Keys(a.Facts.Disputes)))
	return map[string]DisputeFacts{id: a.Facts.Disputes[id].merge(unnamed)}
}

// disputed is the money that the provider withholds.
func disputed(disputes []Dispute) (sum int64) {
	for _, dispute := range disputes {
		if dispute.Status != DisputeWon {
			sum += dispute.Amount
		}
	}
	return sum
}

// AnnouncedDispute is a dispute as its last event showed it.
type AnnouncedDispute struct {
	Dispute
	// Subject names it in events' IDs, by its amount and its position among those of that amount. Its
	// ID would not do, since a report gives it another than a webhook does.
	Subject string `json:"subject"`
}

// withAnnouncements returns each dispute with the subject and the status that it was last announced with.
func (a *Attempt) withAnnouncements(disputes []Dispute) []AnnouncedDispute {
	left := slices.Clone(a.Announced)
	subjects := map[string]bool{}
	for _, earlier := range left {
		subjects[earlier.Subject] = true
	}
	announced := make([]AnnouncedDispute, len(disputes))
	for i, dispute := range disputes {
		// A report or an unnamed verdict may have shown it first, under another ID.
		isRenamed := func(earlier AnnouncedDispute) bool {
			return earlier.Amount == dispute.Amount && !slices.ContainsFunc(disputes, func(other Dispute) bool { return other.ID == earlier.ID })
		}
		k := slices.IndexFunc(left, func(earlier AnnouncedDispute) bool { return earlier.ID == dispute.ID })
		if k < 0 {
			k = slices.IndexFunc(left, isRenamed)
		}
		if k >= 0 {
			announced[i] = left[k]
			left = slices.Delete(left, k, k+1)
		}
		// A report shows the second chargeback of a dispute that was won as a dispute of its own.
		if k = slices.IndexFunc(left, isRenamed); k >= 0 && announced[i].Status == DisputeWon && dispute.Status != DisputeWon {
			announced[i].Status = left[k].Status
			left = slices.Delete(left, k, k+1)
		}
		for position := 1; announced[i].Subject == ""; position++ {
			if subject := fmt.Sprintf("dispute of %d #%d", dispute.Amount, position); !subjects[subject] {
				subjects[subject] = true
				announced[i].Subject = subject
			}
		}
		announced[i].ID = dispute.ID
		announced[i].Amount = dispute.Amount
	}
	return announced
}

// emitDisputeEvents tells of each dispute that has changed since its last event.
func (d *decision) emitDisputeEvents(disputes []Dispute) {
	a := d.Order.Attempt
	a.Announced = a.withAnnouncements(disputes)
	for i, dispute := range disputes {
		announced := &a.Announced[i]
		was := announced.Status
		if was == DisputeLost && dispute.Status == DisputeOpen {
			continue
		}
		announced.Status = dispute.Status
		for _, eventType := range disputeEvents(was, dispute.Status) {
			change := Event{Type: eventType, Record: a.Summary.ID, Subject: announced.Subject, Dispute: new(i)}
			d.emitAgain(&a.Metadata, change, eventType+" "+announced.Subject)
		}
		if was != DisputeWon && dispute.Status == DisputeWon && a.Facts.Reversed {
			a.flagOnce(ReasonContradicted)
		}
	}
}

func disputeEvents(was, is DisputeStatus) (types []string) {
	if was == is {
		return nil
	}
	if is == DisputeWon {
		return []string{event.PaymentDisputeWon}
	}
	if cmp.Or(was, DisputeWon) == DisputeWon {
		types = append(types, event.PaymentDisputed)
	}
	if is == DisputeLost {
		types = append(types, event.PaymentDisputeLost)
	}
	return types
}
