package order

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Payout is a stored payout. It belongs to no order, so it has a [Record] of its own, which counts its
// events and keeps its holds.
type Payout struct {
	Metadata
	Summary PayoutSummary `json:"record"`
	// Kind is the provider's.
	Kind      string               `json:"kind"`
	Mode      provider.Mode        `json:"mode,omitempty"`
	Outcome   Outcome              `json:"facts,omitzero"`
	Operation *operation.Operation `json:"send"`
	// Handles are the adapter's own.
	Handles map[string]string `json:"handles,omitempty"`
}

// PayoutSummary is the summary of a payout.
type PayoutSummary struct {
	Summary
	Case        string `json:"case"`
	Beneficiary string `json:"beneficiary"`
	// Reversed is the largest total that the provider has reported as taken back.
	Reversed int64 `json:"reversed"`
}

func (p *Payout) clone() *Payout {
	c := *p
	c.Metadata = p.Metadata.clone()
	c.Operation = shallowCopy(p.Operation)
	c.Handles = maps.Clone(p.Handles)
	return &c
}

// Call returns the payout's one operation.
func (p *Payout) Call() Call { return Call{Operation: p.Operation, Payout: p} }

func (p *Payout) describe() *provider.Operation {
	op, summary := p.Operation, &p.Summary
	terms := provider.Terms{Money: summary.Money, Beneficiary: summary.Beneficiary, ConnectedAccount: summary.ConnectedAccount}
	return &provider.Operation{
		Kind: provider.Payout, Reference: op.Reference, Money: summary.Money, ProviderID: summary.ProviderID, Extra: op.Extra,
		Began: cmp.Or(op.First, summary.CreatedAt), Payment: provider.Payment{Terms: terms, Handles: p.Handles},
	}
}

// StartPayout sends money to a beneficiary, unless a payout has this case already.
type StartPayout struct {
	Provider string
	provider.Money
	Beneficiary      string
	ConnectedAccount string
	Options          json.RawMessage
	// Fingerprint is equal in a repeat of the request.
	Fingerprint string
}

func (in StartPayout) apply(d *decision) error {
	if earlier := d.Order.Payout; earlier != nil {
		if first := &earlier.Summary; earlier.Fingerprint != in.Fingerprint {
			return fmt.Errorf("%w: the first paid out %s to %s; a new payout needs a new case", ErrMismatch, first.Money, first.Beneficiary)
		}
		return nil
	}
	account := d.rules.Account
	switch {
	case account == nil:
		return d.rules.NoAccount
	case !account.Payouts:
		return badInput("provider", "is of the kind "+account.Kind+", at which idem makes no payouts")
	case in.ConnectedAccount != "" && !account.ConnectedAccounts:
		return errNoConnectedAccounts(account.Kind)
	}

	target := Target{ID: d.Order.ID, Payout: true}
	merchant, payoutCase := target.Merchant, target.Order
	d.Order.Payout = &Payout{
		Metadata: Metadata{StoreID: target.StoreID(), Format: Format, Fingerprint: in.Fingerprint},
		Summary: PayoutSummary{Case: payoutCase, Beneficiary: in.Beneficiary, Summary: Summary{
			ID: target.String(), Money: in.Money, Merchant: merchant, Provider: in.Provider, ConnectedAccount: in.ConnectedAccount, CreatedAt: d.now,
		}},
		Kind: account.Kind, Mode: account.Mode,
		Operation: d.newPayoutOperation(),
	}
	call := d.Order.Payout.Call()
	call.Extra = in.Options
	if err := d.prepare(call); err != nil {
		return err
	}
	if lost := d.lostUpdates(call); len(lost) > 0 {
		return d.takeOver(call, lost)
	}
	d.begin(call)
	return nil
}

func (d *decision) newPayoutOperation() *operation.Operation {
	id := d.Order.ID
	return &operation.Operation{Kind: provider.Payout, Origin: downstream.Origin(d.rules.KeySecret, "payout", d.rules.Prefix, id.Merchant, id.Order)}
}

func (d *decision) applyPayoutUpdate(update *provider.News) {
	p := d.Order.Payout
	summary := &p.Summary
	if update.ID != "" && cmp.Or(summary.ProviderID, update.ID) != update.ID {
		// Only the provider can tell two payouts under one reference apart, so an operator must look.
		if p.once("twin " + update.ID) {
			p.flag(ReasonDuplicate)
			p.note("the provider has a second payout under its reference: " + update.ID)
		}
		return
	}
	summary.ProviderID = cmp.Or(summary.ProviderID, update.ID)
	for name, handle := range update.Handles {
		put(&p.Handles, name, handle)
	}

	if update.State == provider.StateReversed {
		p.Outcome.apply(&provider.News{State: provider.StateSucceeded}, p.Operation)
		if total := min(cmp.Or(update.Money.Amount, summary.Amount), summary.Amount); total > summary.Reversed {
			summary.Reversed = total
			p.note(describe(update))
		}
		return
	}
	if update.Money.Amount != 0 && update.Money != summary.Money {
		p.flagOnce(ReasonMismatched)
	}
	if p.Outcome.apply(update, p.Operation) {
		p.note(describe(update))
	}
}

func (d *decision) applyPayoutLookup(asked *Payout, updates []provider.News) error {
	if err := d.checkExists(); err != nil {
		return err
	}
	d.Order.Payout.answerEvents(&asked.Metadata)
	d.applyUpdates(updates)
	return nil
}

func (d *decision) recomputePayout() {
	p := d.Order.Payout
	summary := &p.Summary
	was := summary.Status
	summary.Status = p.Outcome.status(p.Operation, d.now)
	if summary.Reversed >= summary.Amount {
		summary.Status = Reversed
	}
	summary.Failure = p.Outcome.FailureAt(summary.Status)

	// A reversal is the provider's usual way to take a payout back, so it contradicts nothing.
	isContradicted := was == Failed || was == Succeeded && summary.Status != Reversed
	d.finishSingle(p.Call(), was, isContradicted, &p.Outcome)
	p.schedule(p.nextRound(d.now))
	p.Operation.Compact()
}

func (p *Payout) nextRound(now time.Time) time.Time {
	next := p.nextRoundOfSingle(p.Operation, p.Summary.Status, &p.Outcome, now)
	if next.IsZero() && p.LookupsAsked > 0 && p.Rounds < auditRounds {
		return p.backOff(now, firstPause)
	}
	return next
}
