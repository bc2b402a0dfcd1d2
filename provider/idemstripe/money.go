package idemstripe

import "github.com/idem/idem/provider"

// decimals is how many Stripe gives a currency.
func decimals(currency string) int {
	switch currency {
	case "MGA":
		return 0
	case "ISK":
		return 2
	}
	iso, _ := provider.Decimals(currency)
	return iso
}

func toStripe(m provider.Money) (int64, error) {
	if m.Currency == "UGX" {
		return 0, &provider.InputError{Field: "currency", Reason: "UGX is refused, because Stripe's docs disagree on its decimals"}
	}
	if decimals(m.Currency) == 3 && m.Amount%10 != 0 {
		return 0, &provider.InputError{Field: "amount", Reason: "must end in 0, in a currency with three decimals"}
	}
	return m.In(decimals(m.Currency))
}
