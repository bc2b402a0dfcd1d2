package order

import (
	"fmt"
	"slices"
	"time"

	"github.com/idem/idem/provider"
)

// A provider's ID belongs to one payment of that account. The caller claims each of
// [Attempt.Unclaimed] in the store, and passes the result to [Rules.ApplyClaims].

func (d *decision) learnProviderID(update *provider.News) {
	a := d.Order.Attempt
	earlier := a.Summary.ProviderID
	// Of several tries under one reference, the one that has the money stands for the payment.
	if update.PaymentID == "" || update.PaymentID == earlier || earlier != "" && !showsMoney(update) {
		return
	}
	if !a.HasProviderID(update.PaymentID) {
		a.Unclaimed = append(a.Unclaimed, update.PaymentID)
	}
	a.Summary.ProviderID = update.PaymentID
	if earlier != "" {
		a.Aliases = with(without(a.Aliases, update.PaymentID), earlier)
	}
	if earlier != "" || !a.awaitsFirstReply(d.now) {
		a.Facts.MayHaveMissed = true
	}
}

func (a *Attempt) addAlias(id string) {
	if id != "" && !a.HasProviderID(id) {
		a.Aliases = append(a.Aliases, id)
		a.Unclaimed = append(a.Unclaimed, id)
	}
}

// HasProviderID reports whether id is one of the payment's IDs at the provider.
func (a *Attempt) HasProviderID(id string) bool {
	return id == a.Summary.ProviderID || slices.Contains(a.Aliases, id)
}

// confirmOrDropID weighs an ID that only an operator has given against an update of the provider's
// that has the payment's own reference.
func (d *decision) confirmOrDropID(update *provider.News) {
	a := d.Order.Attempt
	hasReference := update.PaymentReference != "" && update.PaymentReference == a.Summary.Reference
	if !a.Facts.IDUnconfirmed || !hasReference || update.PaymentID == "" {
		return
	}
	if update.PaymentID == a.Summary.ProviderID {
		a.Facts.IDUnconfirmed = false
	} else if update.Subject == provider.OfPayment && showsMoney(update) {
		d.dropProviderID("the provider has it as " + update.PaymentID)
	}
}

// dropProviderID takes back an ID that only an operator had given.
func (d *decision) dropProviderID(why string) {
	a := d.Order.Attempt
	id := a.Summary.ProviderID
	if !slices.Contains(a.Unclaimed, id) {
		d.Released = append(d.Released, id)
	}
	a.Summary.ProviderID = ""
	a.Facts.IDUnconfirmed = false
	a.Unclaimed = without(a.Unclaimed, id)
	a.Flags = without(a.Flags, ReasonIDConflict)
	a.Emitted = without(a.Emitted, "conflict "+id)
	a.note(id + " is not its ID: " + why)
}

// checkProviderID refuses to move money on an ID that may be another payment's.
func (d *decision) checkProviderID() error {
	a, account := d.Order.Attempt, d.rules.Account
	if slices.Contains(a.Flags, ReasonIDConflict) {
		return wrongStatus(a.Summary.Status, "another payment has the same ID at the provider, which an operator must look at")
	}
	if a.Facts.IDUnconfirmed && account != nil && account.Lookups {
		return ErrUnconfirmedID
	}
	return nil
}

// CheckLookup returns the provider's update of the record that an operator has given an ID for,
// from a lookup by that ID. The error says why the ID cannot be the record's.
func (c Call) CheckLookup(updates []provider.News) (*provider.News, error) {
	subject := provider.OfPayment
	if !c.isOfPayment() {
		subject = provider.Subject(c.Kind)
	}
	i := slices.IndexFunc(updates, func(update provider.News) bool { return update.Subject == subject })
	if i < 0 {
		return nil, fmt.Errorf("the provider has no %s with that ID", subject)
	}
	found, summary := &updates[i], c.Summary()
	switch {
	case c.isOfPayment() && summary.Reference != "" && found.PaymentReference != summary.Reference:
		return nil, fmt.Errorf("that payment has the reference %q, and this one has %q", found.PaymentReference, summary.Reference)
	case c.isOfPayment():
		return found, nil
	case c.Refund != nil && found.PaymentID != "" && !c.Attempt.HasProviderID(found.PaymentID):
		return nil, fmt.Errorf("that is a refund of another payment, %s", found.PaymentID)
	case found.Reference != c.Reference && (found.Reference != "" || c.Payout != nil):
		return nil, fmt.Errorf("that %s has the reference %q, and this one has %q", subject, found.Reference, c.Reference)
	case found.State != provider.StateReversed && found.Money.Amount != 0 && found.Money != summary.Money:
		return nil, fmt.Errorf("that %s is for %s", subject, found.Money)
	}
	return found, nil
}

// ApplyClaims completes a decision with the payment that holds the claim on each unclaimed ID.
func (r *Rules) ApplyClaims(decided Decision, owners map[string]ID, now time.Time) Decision {
	d := &decision{Decision: decided, rules: r, now: now, source: FromResolver}
	a := d.Order.Attempt
	flagsWere := slices.Clone(a.Flags)
	for _, id := range slices.Clone(a.Unclaimed) {
		if owners[id] == d.Order.ID {
			a.Unclaimed = without(a.Unclaimed, id)
		} else {
			a.flagIDConflict(id, owners[id])
		}
	}
	if len(a.Unclaimed) == 0 {
		a.Flags = without(a.Flags, ReasonIDConflict)
	}
	if len(a.notes) > 0 || !slices.Equal(a.Flags, flagsWere) {
		d.recompute()
	}
	return d.Decision
}

// HasConflictOn reports whether an earlier claim has found that an ID is another payment's.
func (a *Attempt) HasConflictOn(id string) bool {
	return slices.Contains(a.Unclaimed, id) && slices.Contains(a.Emitted, "conflict "+id)
}

// IDConflict tells the payment which holds a claim that another payment has shown the same ID.
type IDConflict struct {
	ProviderID string
	With       ID
}

func (in IDConflict) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	d.source = FromResolver
	// An ID that the provider itself gave this payment is not in doubt.
	if a.Facts.IDUnconfirmed && a.Summary.ProviderID == in.ProviderID {
		a.flagIDConflict(in.ProviderID, in.With)
	}
	return nil
}

func (a *Attempt) flagIDConflict(id string, other ID) {
	if a.once("conflict " + id) {
		a.flag(ReasonIDConflict)
		a.note(fmt.Sprintf("%s has the provider's ID %s too", other, id))
	}
}
