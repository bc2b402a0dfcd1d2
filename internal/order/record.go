package order

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// The types in this file are stored as JSON, so their JSON names never change. The SQL views read
// the member "record".

// Order is one attempt, with as much of its order as a decision needs, or else one payout.
type Order struct {
	ID     ID
	Record Record
	// Attempt is nil if there is none yet.
	Attempt *Attempt
	// Refunds has those that the input names, and those that [Order.RelatedRefunds] asks for.
	Refunds []*Refund
	// Others has the attempts that [Order.RelatedAttempts] asks for.
	Others []*Attempt
	// Payout is set instead of all three, once a payout's target has a record.
	Payout *Payout
	// Lost is what is remembered under the reference of a record that the input would create.
	Lost Lost
}

// Provider returns the name of the account that the attempt or the payout is of, if there is one yet.
func (o *Order) Provider() (name string, exists bool) {
	switch {
	case o.Payout != nil:
		return o.Payout.Summary.Provider, true
	case o.Attempt != nil:
		return o.Attempt.Summary.Provider, true
	default:
		return "", false
	}
}

// Record is the order's own record. Every change to an attempt, a refund or an event also rewrites
// it, in the same commit, so that one compare-and-set keeps them all consistent.
type Record struct {
	Format int `json:"format"`
	// Holders are the attempts that have moved money or may yet, and Paid those that have.
	Holders []string `json:"holders,omitempty"`
	Paid    []string `json:"paid,omitempty"`
	// Declined are the holders that a new attempt may cancel.
	Declined []string `json:"declined,omitempty"`
	// Total is zero for an order that has none. One that has a total has a share for each holder.
	Total       provider.Money   `json:"total,omitzero"`
	Shares      map[string]Share `json:"shares,omitempty"`
	PaidEmitted bool             `json:"paid_emitted,omitzero"`
	// Events counts the order's events, and so gives each its position in the queue.
	Events int `json:"events,omitzero"`
	// Holds keep the order's events waiting for guarded requests.
	Holds []Hold `json:"holds,omitempty"`
}

// Attempt is a stored payment.
type Attempt struct {
	Metadata
	Summary PaymentSummary `json:"record"`
	Terms   provider.Terms `json:"terms"`
	// Kind is the provider's, and Traits are what its adapter said of it.
	Kind    string        `json:"kind"`
	Traits  Traits        `json:"traits,omitzero"`
	Mode    provider.Mode `json:"mode,omitempty"`
	Expires time.Time     `json:"expires"`
	// ExpiresByDefault says that the application did not choose Expires.
	ExpiresByDefault bool `json:"expires_by_default,omitzero"`
	RetryOnDecline   bool `json:"retry_on_decline,omitzero"`

	Facts    Facts      `json:"facts,omitzero"`
	Captures []*Capture `json:"captures,omitempty"`
	// Operations are the charge, each continue, each capture and the cancel.
	Operations []*operation.Operation `json:"sends,omitempty"`

	// Handles are the adapter's own, and Aliases are the payment's further IDs at the provider.
	Handles map[string]string `json:"handles,omitempty"`
	Aliases []string          `json:"aliases,omitempty"`
	// Unclaimed lists its IDs at the provider that are not yet known to be no other payment's.
	Unclaimed []string `json:"unclaimed,omitempty"`

	// Reserved is the sum of the refunds that have neither succeeded nor failed.
	Reserved int64 `json:"reserved,omitzero"`
	// RefundedByCapture has the refunds that have not failed, by the provider's ID of their capture.
	RefundedByCapture map[string]int64 `json:"refunded_by_capture,omitempty"`
	// HasExternalRefunds says that some refund was made elsewhere.
	HasExternalRefunds bool `json:"has_external_refunds,omitzero"`
	// ExternalRefunds has the provider's IDs of those that have a reference which idem may derive, by that reference.
	ExternalRefunds map[string]string `json:"external_refunds,omitempty"`
	// RefundLine has the store IDs of the refunds that must go one at a time. It is the first one's turn.
	RefundLine []string `json:"turns,omitempty"`
	// Unidentified has the amounts, by store ID, of the refunds that were sent and have no provider ID.
	Unidentified map[string]int64 `json:"unidentified,omitempty"`

	// Announced has each dispute as the last event showed it.
	Announced []AnnouncedDispute `json:"announced,omitempty"`
}

// Traits are the parts of a [provider.Description] that decide a status.
type Traits struct {
	DeclineKeepsOpen      bool           `json:"decline_keeps_open,omitzero"`
	SuccessKeepsOpen      bool           `json:"success_keeps_open,omitzero"`
	AuthorizationCaptures bool           `json:"authorization_captures,omitzero"`
	RefundTurns           provider.Turns `json:"refund_turns,omitzero"`
	CapturesHaveIDs       bool           `json:"captures_have_ids,omitzero"`
	RefundsByCapture      bool           `json:"refunds_by_capture,omitzero"`
	CaptureKeepsRest      bool           `json:"capture_keeps_rest,omitzero"`
}

// Refund is a stored refund.
type Refund struct {
	Metadata
	Summary RefundSummary `json:"record"`
	Outcome Outcome       `json:"facts,omitzero"`
	// CaptureID is the provider's ID of the capture that it counts against, where that matters.
	CaptureID string `json:"capture_id,omitempty"`
	// Operation is nil for a refund that was made elsewhere.
	Operation *operation.Operation `json:"send,omitempty"`
	// Superseded says that a refund which seemed to be made elsewhere is one of idem's own, whose
	// record the store had lost. It counts no more, since that record does, and the store drops it.
	Superseded bool `json:"superseded,omitzero"`
}

// Capture is stored within its attempt.
type Capture struct {
	// ID is empty for a capture that was made elsewhere.
	ID     string `json:"id,omitempty"`
	Status Status `json:"status,omitempty"`
	Amount int64  `json:"amount"`
	// Partial says that it keeps the rest of the authorization.
	Partial    bool    `json:"partial,omitzero"`
	ProviderID string  `json:"provider_id,omitempty"`
	Outcome    Outcome `json:"facts,omitzero"`
	// Total names a capture that has neither ID, by the sum that it brought the payment's captures to.
	Total int64 `json:"total,omitzero"`
}

// Summary names a payment, a refund or a payout, and has what was last computed from its facts.
type Summary struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	provider.Money
	Merchant         string `json:"merchant"`
	Order            string `json:"order"`
	Attempt          string `json:"attempt"`
	Provider         string `json:"provider"`
	ProviderID       string `json:"provider_id"`
	Reference        string `json:"reference"`
	ConnectedAccount string `json:"connected_account,omitempty"`

	Version int               `json:"version"`
	Failure *provider.Failure `json:"failure,omitempty"`
	// Attention is the first of Reasons.
	Attention Reason    `json:"attention,omitempty"`
	Reasons   []Reason  `json:"reasons,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// PaymentSummary is the summary of an attempt.
type PaymentSummary struct {
	Summary
	OrderTotal int64 `json:"order_total,omitzero"`
	Capturable int64 `json:"capturable,omitzero"`
	Captured   int64 `json:"captured"`
	Refunded   int64 `json:"refunded"`
	Disputed   int64 `json:"disputed"`
	Refundable int64 `json:"refundable"`
}

// RefundSummary is the summary of a refund.
type RefundSummary struct {
	Summary
	Payment string `json:"payment"`
	Case    string `json:"case"`
}

// Metadata is what attempts, refunds and payouts all keep beside their facts.
type Metadata struct {
	// StoreID is where the record is stored.
	StoreID     string `json:"-"`
	Format      int    `json:"format"`
	Fingerprint string `json:"fingerprint,omitempty"`

	// Emitted names the events and flags that must not come a second time.
	Emitted []string `json:"told,omitempty"`
	// LastEvents has the ID of the last event about each subject. The record's own subject is "".
	LastEvents map[string]string `json:"last_events,omitempty"`
	// Flags are the reasons for attention that stay until an operator accepts them.
	Flags []Reason `json:"flags,omitempty"`
	// Request is the ID of the guarded request that made the record, if one did in this process.
	Request string `json:"request,omitempty"`
	// Forgotten says that an operator has erased its personal data.
	Forgotten bool `json:"forgotten,omitzero"`
	// Committed says that a guarded request has committed its transaction beside this record.
	Committed bool `json:"committed,omitzero"`

	History []Entry `json:"history"`
	// Reply is the provider's last, cut short.
	Reply string `json:"reply,omitempty"`

	// Rounds counts the resolver's rounds since the status changed, at Since. Due is its next.
	Rounds int       `json:"rounds,omitzero"`
	Since  time.Time `json:"since"`
	Due    time.Time `json:"due,omitzero"`

	// LookupsAsked counts the events that only a lookup can explain, since the last one that did.
	LookupsAsked int `json:"lookups_asked,omitzero"`

	// notes become history once the status that follows them is known.
	notes []string
	// notBefore puts the next round off.
	notBefore time.Time
}

// Target returns the record that s describes.
func (s *Summary) Target() Target {
	if strings.HasPrefix(s.ID, payoutPrefix) {
		target, _ := ParseTarget(s.ID)
		return target
	}
	target := Target{ID: ID{s.Merchant, s.Order, s.Attempt}}
	if s.ID != target.ID.String() {
		target.Refund = s.ID
	}
	return target
}

// clone returns a copy that shares nothing which a decision changes.
func (o Order) clone() Order {
	o.Record = o.Record.clone()
	if o.Attempt != nil {
		o.Attempt = o.Attempt.clone()
	}
	if o.Payout != nil {
		o.Payout = o.Payout.clone()
	}
	o.Refunds = cloneEach(o.Refunds, (*Refund).clone)
	o.Others = cloneEach(o.Others, (*Attempt).clone)
	return o
}

func (a *Attempt) clone() *Attempt {
	c := *a
	c.Metadata = a.Metadata.clone()
	c.Facts = a.Facts.clone()
	c.Captures = cloneEach(a.Captures, shallowCopy)
	c.Operations = cloneEach(a.Operations, shallowCopy)
	c.Handles = maps.Clone(a.Handles)
	c.Aliases = slices.Clone(a.Aliases)
	c.Unclaimed = slices.Clone(a.Unclaimed)
	c.RefundLine = slices.Clone(a.RefundLine)
	c.RefundedByCapture = maps.Clone(a.RefundedByCapture)
	c.ExternalRefunds = maps.Clone(a.ExternalRefunds)
	c.Unidentified = maps.Clone(a.Unidentified)
	return &c
}

func (r *Refund) clone() *Refund {
	c := *r
	c.Metadata = r.Metadata.clone()
	if r.Operation != nil {
		c.Operation = shallowCopy(r.Operation)
	}
	return &c
}

func (m Metadata) clone() Metadata {
	m.Emitted = slices.Clone(m.Emitted)
	m.LastEvents = maps.Clone(m.LastEvents)
	m.Flags = slices.Clone(m.Flags)
	m.History = slices.Clone(m.History)
	m.notBefore = time.Time{}
	return m
}
