package console

import (
	"errors"
	"slices"
	"strings"

	"github.com/idem/idem/admin"
)

// orderName is enough to link to an order.
type orderName struct{ Merchant, Order string }

type searchPage struct {
	Items []admin.Item
	More  bool
	// Orders are those of the items, and of the records that they lead to.
	Orders []orderName
}

func (v *visit) search() error {
	v.Searched = strings.TrimSpace(v.query("q"))
	if v.Searched == "" {
		return v.redirect(v.link(""))
	}
	found, err := v.records.Show(v.r.Context(), v.query("q"))
	if err != nil && !errors.Is(err, admin.ErrNotFound) {
		return err
	}
	page := searchPage{More: found.More}
	for _, record := range found.Items {
		page.Items = append(page.Items, record.Item)
		page.Orders = appendOrders(page.Orders, &record)
	}
	return v.render("search", "Search", page)
}

func appendOrders(orders []orderName, record *admin.Record) []orderName {
	for _, item := range append([]admin.Item{record.Item}, record.Related...) {
		name := orderName{item.Merchant, item.Order}
		// A difference may name an order that idem does not have.
		if name.Order != "" && item.Kind != admin.Difference && !slices.Contains(orders, name) {
			orders = append(orders, name)
		}
	}
	return orders
}
