package console

import (
	"slices"
	"strings"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/operator"
)

// notice is a sentence that answers the operator's question, and any that explain it.
type notice struct{ Tone, Lead, Rest string }

type orderPage struct {
	admin.Timeline
	Answer notice
	// Movements are its attempts and refunds, and Events tell the application of those.
	Movements, Events []admin.Item
}

func (v *visit) order() error {
	timeline, err := v.records.Timeline(v.r.Context(), v.query("merchant"), v.query("order"))
	if err != nil {
		return err
	}
	page := orderPage{Timeline: timeline, Answer: wasChargedTwice(&timeline)}
	for _, item := range timeline.Items {
		if item.Kind == admin.Event {
			page.Events = append(page.Events, item)
		} else {
			page.Movements = append(page.Movements, item)
		}
	}
	page.Entries = slices.DeleteFunc(page.Entries, func(e admin.Entry) bool { return e.Kind == admin.Event })
	for _, refused := range timeline.Refused {
		page.Entries = append(page.Entries, admin.Entry{At: refused.At, Source: "request", What: "attempt " + refused.Attempt + " was refused: " + refused.Why})
	}
	slices.SortStableFunc(page.Entries, func(a, b admin.Entry) int { return a.At.Compare(b.At) })
	v.Tab = admin.Payment
	return v.render("order", "Order "+timeline.Order, page)
}

// wasChargedTwice answers the question that brings someone to an order. It is green only if nothing is in doubt.
func wasChargedTwice(order *admin.Timeline) notice {
	hasPayment := func(is func(admin.Item) bool) bool {
		return slices.ContainsFunc(order.Items, func(item admin.Item) bool { return item.Kind == admin.Payment && is(item) })
	}
	if hasPayment(func(item admin.Item) bool { return item.Reason == admin.Unreadable }) {
		return notice{warn, "It cannot be told whether this order was charged twice.", "One of its attempts cannot be read, and is missing from the totals."}
	}
	var charges int64
	// A further charge is one too many even where the order's total has room for it.
	isTooMuch := slices.ContainsFunc(order.Parts, func(part admin.Part) bool { return part.Type == operator.FurtherCharge })
	for _, totals := range order.Totals {
		charges += int64(totals.Charges)
		isTooMuch = isTooMuch || totals.Charged > 0 && (totals.Currency != order.Total.Currency || totals.Charged > order.Total.Amount)
	}
	sum := func(of func(admin.Totals) int64) string { return formatSum(order.Totals, of) }
	charged := sum(func(t admin.Totals) int64 { return t.Charged })
	if order.Total.Amount > 0 {
		charged += " of a total of " + admin.FormatMoney(order.Total)
	}

	answer := notice{Tone: good}
	isUnknown := hasPayment(func(item admin.Item) bool { return item.Status == "unknown" })
	switch {
	case charges == 2 && isTooMuch:
		answer = notice{Tone: bad, Lead: "Charged twice: " + charged + "."}
	case charges > 2 && isTooMuch:
		answer = notice{Tone: bad, Lead: "Charged " + plural(charges, "time") + ": " + charged + "."}
	case charges > 1:
		answer.Lead = "Charged in " + plural(charges, "part") + ", and none twice: " + charged + "."
	case charges == 1:
		answer.Lead = "Charged once: " + charged + "."
	case isUnknown:
		answer.Lead = "It is not known yet whether this order was charged."
	default:
		answer = notice{Lead: "Nothing is charged."}
	}

	add := func(amounts, sentence, tone string) {
		if amounts == "" {
			return
		}
		answer.Rest = strings.TrimSpace(answer.Rest + " " + amounts + " " + sentence)
		answer.Tone = graver(answer.Tone, tone)
	}
	charging := sum(func(t admin.Totals) int64 { return t.Charging })
	if isUnknown {
		add(charging, "may have been charged, and no verdict has come.", warn)
	} else {
		add(charging, "may yet be charged.", busy)
	}
	add(sum(func(t admin.Totals) int64 { return t.Refunded }), "has been refunded.", "")
	add(sum(func(t admin.Totals) int64 { return t.Refunding }), "is being refunded.", busy)
	add(sum(func(t admin.Totals) int64 { return t.Disputed }), "is disputed, or lost in a dispute.", warn)
	if hasPayment(func(item admin.Item) bool { return item.Reason != "" && item.Reason != admin.Unknown }) {
		add("An attempt", "needs attention.", warn)
	}
	return answer
}

func graver(a, b string) string {
	order := []string{"", good, busy, warn, bad}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// formatSum writes one of the totals in each currency that has any.
func formatSum(totals []admin.Totals, of func(admin.Totals) int64) string {
	var amounts []string
	for _, t := range totals {
		if of(t) > 0 {
			amounts = append(amounts, formatMinor(of(t), t.Currency))
		}
	}
	return strings.Join(amounts, " and ")
}
