package payment

import (
	"maps"
	"slices"

	"github.com/idem/idem/provider"
)

// Adapter returns the named provider's adapter.
func (s *Service) Adapter(providerName string) (provider.Adapter, error) {
	account, err := s.account(providerName)
	if err != nil {
		return nil, err
	}
	return account.Adapter, nil
}

// ProviderIDs returns a payment's further IDs at the provider, such as its captures', and the
// IDs of the duplicates that were made under its reference.
func (d *Detail) ProviderIDs() (aliases, duplicates []string) {
	if d.attempt == nil {
		return nil, nil
	}
	return slices.Clone(d.attempt.Aliases), slices.Clone(d.attempt.Facts.Twins)
}

// DisputedAfter returns what a payment's Disputed would be once a report had brought this news.
func (d *Detail) DisputedAfter(news []provider.News) int64 {
	if d.attempt == nil {
		return 0
	}
	a := *d.attempt
	a.Facts.Reported = maps.Clone(a.Facts.Reported)
	for i := range news {
		if news[i].Subject == provider.OfDispute {
			a.readOfDispute(&news[i])
		}
	}
	return a.disputed()
}

// readOfDispute notes one entry of a report, which n.ID names: money that was taken back or, with
// StateFailed, returned.
func (a *attempt) readOfDispute(n *provider.News) (changed bool) {
	if _, known := a.Facts.Reported[n.ID]; known {
		return false
	}
	amount := a.disputeAmount(n)
	if n.State == provider.StateFailed {
		amount = -amount
	}
	if a.Facts.Reported == nil {
		a.Facts.Reported = map[string]int64{}
	}
	a.Facts.Reported[n.ID] = amount
	return true
}

// withheldByBoth counts once what both a webhook and a report have told. They share no ID at
// most providers, so movements pair up by their amount and direction.
func withheldByBoth(disputes []dispute, reported map[string]int64) int64 {
	var sum, lost int64
	unpaired := map[int64]int{}
	for _, amount := range reported {
		sum += amount
		unpaired[amount]++
	}
	move := func(amount int64) {
		if unpaired[amount]--; unpaired[amount] < 0 {
			sum += amount
		}
	}
	for _, d := range disputes {
		if move(d.Amount); d.Won {
			move(-d.Amount)
		}
		if d.Won && d.Lost {
			move(d.Amount)
		}
		if d.Lost {
			lost += d.Amount
		}
	}
	return max(sum, lost)
}

// reportedEvents goes by the sum, so that a dispute has one event whichever source told first.
func (a *attempt) reportedEvents(wasDisputed int64) []string {
	switch {
	case a.View.Disputed < wasDisputed:
		if a.Facts.Reversed {
			a.flag(ReasonContradicted)
		}
		return []string{"dispute_won"}
	case a.View.Disputed > wasDisputed && !a.Facts.Reversed:
		return []string{"disputed"}
	default:
		return nil
	}
}
