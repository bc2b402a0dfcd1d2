package adyensim

import (
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// The stages of a dispute, each named by the event that reports it.
const (
	eventChargebackNotice   = "NOTIFICATION_OF_CHARGEBACK"
	eventChargeback         = "CHARGEBACK"
	eventChargebackReversed = "CHARGEBACK_REVERSED"
	eventSecondChargeback   = "SECOND_CHARGEBACK"
	eventPreArbitrationLost = "PREARBITRATION_LOST"
	eventArbitrationWon     = "SCHEME_ARBITRATION_WON"
)

const defensePeriod = 18 * 24 * time.Hour

var _ sim.Disputer = (*Adyen)(nil)

// Reverse charges back all that the merchant holds of a payment. Nobody defends it, so
// CHARGEBACK is its only event.
func (a *Adyen) Reverse(id string) error { return a.chargeBack(id, eventChargeback) }

// OpenDispute is like [Adyen.Reverse], but NOTIFICATION_OF_CHARGEBACK comes first.
func (a *Adyen) OpenDispute(id string) error {
	return a.chargeBack(id, eventChargebackNotice, eventChargeback)
}

func (a *Adyen) chargeBack(id string, events ...string) error {
	return a.withPayment(id, func(p *payment) error {
		if p.balance == 0 || p.chargeback != nil {
			return sim.ErrWrongState
		}
		p.chargeback = a.newModification(eventChargeback, p, amount{p.amount.Currency, p.balance}, "", "")
		p.disputeStage = eventChargeback
		a.move(sim.Reversal, p.chargeback)
		for _, event := range events {
			n := p.chargeback.notification(event)
			n.Reason = "Fraud"
			n.AdditionalData.ChargebackReasonCode = "10.4"
			n.AdditionalData.DefensePeriodEndsAt = a.Clock.Now().Add(defensePeriod).In(zone).Format(time.RFC3339)
			a.emit(n, "")
		}
		return nil
	})
}

// LoseDispute ends an open dispute with PREARBITRATION_LOST. A first win is not final at Adyen,
// so it also takes the money again after CHARGEBACK_REVERSED, with SECOND_CHARGEBACK.
func (a *Adyen) LoseDispute(id string) error {
	return a.withPayment(id, func(p *payment) error {
		switch {
		case p.disputeStage == eventChargeback:
			a.advanceDispute(p, eventPreArbitrationLost)
		case p.disputeStage == eventChargebackReversed && p.balance >= p.chargeback.amount.Value:
			a.move(sim.Reversal, p.chargeback)
			a.advanceDispute(p, eventSecondChargeback)
		default:
			return sim.ErrWrongState
		}
		return nil
	})
}

// WinDispute ends an open dispute with CHARGEBACK_REVERSED, and a lost one with
// SCHEME_ARBITRATION_WON. A second chargeback cannot be won.
func (a *Adyen) WinDispute(id string) error {
	return a.withPayment(id, func(p *payment) error {
		switch p.disputeStage {
		case eventChargeback:
			a.advanceDispute(p, eventChargebackReversed)
		case eventPreArbitrationLost:
			a.advanceDispute(p, eventArbitrationWon)
		default:
			return sim.ErrWrongState
		}
		a.move(sim.ReversalReturn, p.chargeback)
		return nil
	})
}

func (a *Adyen) advanceDispute(p *payment, stage string) {
	p.disputeStage = stage
	n := p.chargeback.notification(stage)
	if !a.DisputeReferences {
		n.PSPReference = p.id
		n.OriginalReference = ""
	}
	a.emit(n, "")
}
