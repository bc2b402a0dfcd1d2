package order

import (
	"time"

	"github.com/idem/idem/provider"
)

// auditRounds is about a day's worth, after which the credentials are taken not to allow an audit.
const auditRounds = 35

// Lookup is what the provider answered when it was asked about a payment or a refund.
type Lookup struct {
	// Asked is the call as it stood when the lookup began.
	Asked   Call
	Updates []provider.News
	// Audit says that the lookup was for all of the payment's refunds and disputes.
	Audit bool
}

func (in Lookup) apply(d *decision) error {
	d.source = FromLookup
	if in.Asked.Payout != nil {
		return d.applyPayoutLookup(in.Asked.Payout, in.Updates)
	}
	a, err := d.attempt()
	if err != nil {
		return err
	}
	asked := in.Asked.Attempt
	if id := asked.Summary.ProviderID; id != "" && !a.HasProviderID(id) {
		// An operator has corrected the ID meanwhile, so these updates are another payment's.
		return nil
	}
	checksID := a.Facts.IDUnconfirmed && asked.Facts.IDUnconfirmed && in.Asked.Refund == nil
	if !checksID || d.checkUnconfirmedID(in.Updates) {
		d.applyUpdates(in.Updates)
	}
	if in.Audit && !d.TooEarly && a.Facts.AuditAfter.Equal(asked.Facts.AuditAfter) {
		a.Facts.AuditAfter = time.Time{}
		a.answerEvents(&asked.Metadata)
	}
	return nil
}

// answerEvents follows a lookup, which explains only the events that had come when it was asked for.
func (m *Metadata) answerEvents(asked *Metadata) {
	if m.LookupsAsked == asked.LookupsAsked {
		m.LookupsAsked = 0
		m.Flags = without(m.Flags, ReasonStuck)
	}
}

// flagUnansweredEvents calls an operator when the resolver gives up a lookup that an event asked for.
func (m *Metadata) flagUnansweredEvents() {
	if m.LookupsAsked > 0 && m.Rounds == auditRounds {
		m.flag(ReasonStuck)
		m.note("an event told of a change, and no lookup has shown what it was")
	}
}

// checkUnconfirmedID reports whether a lookup by an operator's ID has found this payment.
func (d *decision) checkUnconfirmedID(updates []provider.News) bool {
	a, account := d.Order.Attempt, d.rules.Account
	if account == nil || !account.Lookups {
		return false
	}
	found, err := a.Lookup().CheckLookup(updates)
	if err != nil {
		d.dropProviderID(err.Error())
		a.flag(ReasonContradicted)
		return false
	}
	if found.PaymentID != a.Summary.ProviderID {
		d.dropProviderID("the provider has it as " + found.PaymentID)
	}
	a.Facts.IDUnconfirmed = false
	return true
}

// RequestAudit asks for a full lookup, on an event that does not say enough to be applied.
type RequestAudit struct {
	// Refunded, if it is set, is the payment's total in that event. There is then a lookup only if
	// it is more than idem knows of.
	Refunded int64
}

func (in RequestAudit) apply(d *decision) error {
	d.source = FromWebhook
	if p := d.Order.Payout; p != nil {
		p.LookupsAsked++
		p.Rounds = min(p.Rounds, 1)
		return nil
	}
	a, err := d.attempt()
	if err != nil {
		return err
	}
	if in.Refunded == 0 || in.Refunded > a.Summary.Refunded+a.Reserved {
		a.LookupsAsked++
		d.auditSoon()
	}
	return nil
}

// auditSoon asks for a full lookup, and cuts a long pause between rounds short.
func (d *decision) auditSoon() {
	d.requestAudit()
	d.Order.Attempt.Rounds = min(d.Order.Attempt.Rounds, 1)
}

// requestAudit gives each request a time of its own, so that a lookup which began earlier does not
// pass for its answer.
func (d *decision) requestAudit() {
	facts := &d.Order.Attempt.Facts
	facts.AuditAfter = later(d.now, facts.AuditAfter.Add(time.Millisecond))
}

// AwaitsAudit reports whether the payment's refunds and disputes are to be looked up.
func (a *Attempt) AwaitsAudit() bool { return !a.Facts.AuditAfter.IsZero() && a.Rounds < auditRounds }
