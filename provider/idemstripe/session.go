package idemstripe

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/provider"
)

const (
	sessionObject = "checkout.session"
	maxLineItems  = 100
)

// sessionFields are the part of a [resource] that only a Checkout Session has.
type sessionFields struct {
	AmountTotal   int64  `json:"amount_total"`
	ExpiresAt     int64  `json:"expires_at"`
	Mode          string `json:"mode"`
	PaymentStatus string `json:"payment_status"`
	URL           string `json:"url"`
}

// forbiddenSessionOptions would change the amount, take the page away, or let an expired session be
// paid through a copy.
var forbiddenSessionOptions = []string{
	"after_expiration", "allow_promotion_codes", "automatic_tax", "currency", "discounts", "managed_payments", "optional_items",
	"shipping_options", "ui_mode",
}

// sessionForm sets no expiry, since a time that suits the first send may be too near for a resend.
// idem expires the session by a call.
func sessionForm(op *provider.Operation, amount int64) (url.Values, error) {
	terms := &op.Payment.Terms
	form := url.Values{
		"mode": {"payment"}, "success_url": {terms.ReturnURL}, "metadata[" + referenceKey + "]": {op.Reference},
		"payment_intent_data[metadata][" + referenceKey + "]": {op.Reference}, "payment_intent_data[capture_method]": {captureMethod(terms)},
	}
	setIfGiven(form, "payment_intent_data[transfer_data][destination]", terms.Beneficiary)
	addSharedTerms(form, terms)
	if err := addOptions(form, terms.Options, forbiddenSessionOptions...); err != nil {
		return nil, err
	}
	if membersUnder(form, "line_items") == nil {
		form.Set("line_items[0][price_data][product_data][name]", "Order")
		form.Set("line_items[0][price_data][unit_amount]", strconv.FormatInt(amount, 10))
	}
	return form, completeLineItems(form, amount, strings.ToLower(op.Currency))
}

// completeLineItems gives each line its currency and quantity, and checks that the lines make the amount.
func completeLineItems(form url.Values, amount int64, currency string) error {
	wrongTotal := &provider.InputError{Field: "options.line_items", Reason: fmt.Sprintf("must add up to the amount, %d", amount)}
	lines := membersUnder(form, "line_items")
	if len(lines) > maxLineItems {
		return &provider.InputError{Field: "options.line_items", Reason: fmt.Sprintf("can have at most %d lines", maxLineItems)}
	}
	left := amount
	for _, line := range lines {
		members := membersUnder(form, line)
		for _, field := range []string{"[price]", "[adjustable_quantity]", "[tax_rates]", "[dynamic_tax_rates]"} {
			if slices.Contains(members, line+field) {
				return &provider.InputError{Field: "options." + line + field, Reason: "could change the amount: give price_data and a quantity"}
			}
		}
		if given := form.Get(line + "[price_data][currency]"); given != "" && !strings.EqualFold(given, currency) {
			return &provider.InputError{Field: "options." + line + "[price_data][currency]", Reason: "must be the payment's"}
		}
		form.Set(line+"[price_data][currency]", currency)
		form.Set(line+"[quantity]", cmp.Or(form.Get(line+"[quantity]"), "1"))

		price, priceErr := strconv.ParseInt(form.Get(line+"[price_data][unit_amount]"), 10, 64)
		quantity, quantityErr := strconv.ParseInt(form.Get(line+"[quantity]"), 10, 64)
		if priceErr != nil || quantityErr != nil || price < 0 || quantity < 1 {
			return &provider.InputError{Field: "options." + line, Reason: "needs whole numbers for price_data.unit_amount and quantity"}
		}
		if price > left/quantity {
			return wrongTotal
		}
		left -= price * quantity
	}
	if left != 0 {
		return wrongTotal
	}
	return nil
}

// sessionNews completes the news of a session. A payment goes by its session's ID until it has money,
// and then by its intent's, which captures and refunds need.
func (r *resource) sessionNews(n provider.News) []provider.News {
	if r.Mode != "payment" {
		return nil
	}
	n.Money = r.money(r.AmountTotal)
	switch intentID := r.PaymentIntent.ID; {
	case n.State == provider.StateRequiresAction:
		n.Action = &provider.Action{Type: "redirect", URL: r.URL}
		n.Expires = timeOf(r.ExpiresAt)
	case n.State == provider.StatePending && intentID != "":
		n.Aliases = []string{intentID}
	case n.State == provider.StateSucceeded && intentID != "":
		n.PaymentID = intentID
		n.Aliases = []string{r.ID}
	}
	return []provider.News{n}
}

// withIntent returns what a session says together with its intent, which was read after it.
func (r *resource) withIntent(intent provider.News) []provider.News {
	session := r.news()
	switch {
	case len(session) == 0, intent.State == provider.StateAuthorized, intent.State == provider.StateSucceeded:
		return []provider.News{intent}
	case r.Status == "complete" && intent.State == provider.StateFailed:
		return failedForGood(session[0], intent.Failure)
	case r.Status == "expired":
		return session
	default:
		return append(session, intent)
	}
}

// failedForGood is the news of a complete session whose payment has failed. Nobody can try again,
// because the page is gone and only Checkout may confirm the intent.
func failedForGood(session provider.News, failure *provider.Failure) []provider.News {
	closed, failed := session, session
	closed.State = provider.StateCanceled
	failed.State = provider.StateFailed
	failed.Failure = failure
	return []provider.News{closed, failed}
}
