package idemadyen

import "github.com/idem/idem/provider"

// amount is in Adyen's minor units.
type amount struct {
	Currency string `json:"currency"`
	Value    int64  `json:"value"`
}

// decimals is how many Adyen gives a currency.
func decimals(currency string) int {
	switch currency {
	case "CLP", "ISK":
		return 2
	case "CVE", "IDR":
		return 0
	}
	iso, _ := provider.Decimals(currency)
	return iso
}

func toAdyen(m provider.Money) (amount, error) {
	value, err := m.In(decimals(m.Currency))
	return amount{Currency: m.Currency, Value: value}, err
}

// money puts what ISO 4217 cannot express in its code for no currency. That is a mismatch,
// where zero would pass for the amount that was asked for.
func (a amount) money() provider.Money {
	money, err := provider.FromUnits(a.Value, a.Currency, decimals(a.Currency))
	if err != nil && a.Value != 0 {
		return provider.Money{Amount: a.Value, Currency: "XXX"}
	}
	return money
}
