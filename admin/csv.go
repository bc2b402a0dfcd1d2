package admin

import (
	"encoding/csv"
	"io"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

var csvHeader = []string{
	"id", "kind", "status", "reasons", "since", "amount", "currency", "charged", "refunded", "disputed",
	"provider", "provider_id", "merchant", "order", "route", "caller", "type", "event_id", "what",
}

// CSV writes items as rows in which no spreadsheet finds a formula. Amounts are in major units.
type CSV struct{ rows *csv.Writer }

// NewCSV returns a CSV whose first Write also writes the header.
func NewCSV(out io.Writer) *CSV {
	c := &CSV{csv.NewWriter(out)}
	_ = c.rows.Write(csvHeader) // The writer keeps its error for Write.
	return c
}

// Write writes a row for each item, and flushes them.
func (c *CSV) Write(items []Item) error {
	for _, item := range items {
		major := func(amount int64) string { return provider.Money{Amount: amount, Currency: item.Currency}.Major() }
		var amount, charged, refunded, disputed string
		if item.Currency != "" {
			amount = major(item.Amount)
		}
		if totals := item.Totals; totals != nil {
			charged, refunded, disputed = major(totals.Charged), major(totals.Refunded), major(totals.Disputed)
		}
		row := []string{
			item.ID, string(item.Kind), item.Status, operator.JoinReasons(item.Reasons), operator.FormatTime(item.Since), amount, item.Currency, charged, refunded, disputed,
			item.Provider, item.ProviderID, item.Merchant, item.Order, item.Route, item.Caller, item.Type, item.EventID, item.What,
		}
		for i, cell := range row {
			row[i] = operator.SpreadsheetText(operator.Printable(cell))
		}
		if err := c.rows.Write(row); err != nil {
			return err
		}
	}
	c.rows.Flush()
	return c.rows.Error()
}
