package stripesim

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/idem/idem/idemtest/sim"
)

const minUSD = 50

// The statuses of a PaymentIntent. Charges and refunds have the last three.
const (
	requiresPaymentMethod = "requires_payment_method"
	requiresConfirmation  = "requires_confirmation"
	requiresAction        = "requires_action"
	requiresCapture       = "requires_capture"
	processing            = "processing"
	canceled              = "canceled"
	succeeded             = "succeeded"
	pending               = "pending"
	failed                = "failed"
)

// intent is a PaymentIntent. What Stripe sends as null is a pointer.
type intent struct {
	object
	AmountCapturable   int64      `json:"amount_capturable"`
	AmountReceived     int64      `json:"amount_received"`
	CanceledAt         *int64     `json:"canceled_at"`
	CancellationReason *string    `json:"cancellation_reason"`
	CaptureMethod      string     `json:"capture_method"`
	ClientSecret       string     `json:"client_secret"`
	ConfirmationMethod string     `json:"confirmation_method"`
	Customer           *string    `json:"customer"`
	Description        *string    `json:"description"`
	LastPaymentError   *apiError  `json:"last_payment_error"`
	LatestCharge       *string    `json:"latest_charge"`
	Livemode           bool       `json:"livemode"`
	NextAction         nextAction `json:"next_action"`
	PaymentMethod      *string    `json:"payment_method"`

	site        string
	mayRedirect bool
	// wantsMulticapture says that several captures were asked for, and destination is the seller who gets the money.
	wantsMulticapture bool
	destination       *string
	charge            *charge
	// session and invoice are what made it, if either did.
	session *session
	invoice *invoice
	// challenge is the latest link of 3-D Secure, and authenticated says that the
	// buyer has passed it.
	challenge     string
	authenticated bool
	returnURL     *url.URL
}

// payable reports whether the intent can be confirmed, as it can after a decline.
func (pi *intent) payable() bool {
	return pi.Status == requiresPaymentMethod || pi.Status == requiresConfirmation || pi.Status == requiresAction
}

func (s *Stripe) createIntent(req *request) sim.Reply {
	currency := req.currency("currency")
	amount, metadata := req.amount("amount", currency), req.metadata()
	pi := &intent{
		object: object{header: header{account: req.Account}, Currency: currency}, site: req.site,
		wantsMulticapture: req.wantsMulticapture(), destination: req.account("transfer_data[destination]"),
		CaptureMethod:      req.captureMethod("capture_method"),
		ConfirmationMethod: cmp.Or(req.oneOf("confirmation_method", "automatic", "manual"), "automatic"),
		Customer:           req.optional("customer"),
		Description:        req.optional("description"),
		PaymentMethod:      req.paymentMethod("payment_method"),
		mayRedirect: req.oneOf("automatic_payment_methods[allow_redirects]", "always", "never") != "never" &&
			!req.values.Has("payment_method_types[0]") && !req.values.Has("payment_method_types[]"),
	}
	req.checkMinimum("amount", amount, currency)
	var try attempt
	confirm := req.flag("confirm")
	if confirm {
		try = s.readAttempt(req, pi)
	}
	for _, name := range []string{"return_url", "off_session"} {
		if !confirm && req.values.Has(name) {
			req.refuse("", name, name+" needs confirm=true.")
		}
	}
	if req.refusal != nil {
		return *req.refusal
	}
	if confirm && *try.method == RequestFails {
		return apiError{Type: "invalid_request_error", Message: "The payment could not be attempted."}.reply(http.StatusPaymentRequired)
	}

	pi.Status = requiresPaymentMethod
	if pi.PaymentMethod != nil && !confirm {
		pi.Status = requiresConfirmation
	}
	s.addIntent(pi, amount, metadata)
	if confirm {
		s.confirm(pi, try)
	}
	return req.showAttempt(pi)
}

func (f *form) captureMethod(name string) string {
	return cmp.Or(f.oneOf(name, "automatic", "automatic_async", "manual"), "automatic_async")
}

func (f *form) wantsMulticapture() bool {
	return f.oneOf("payment_method_options[card][request_multicapture]", "if_available", "never") == "if_available"
}

func (f *form) checkMinimum(param string, amount int64, currency string) {
	if currency == "usd" && amount < minUSD {
		f.refuse("amount_too_small", param, "The amount must be at least 50 cents.")
	}
}

// addIntent names and stores an intent that has its account, its currency and its status.
func (s *Stripe) addIntent(pi *intent, amount int64, metadata map[string]string) {
	status := pi.Status
	pi.object = s.newObject(pi, "pi", "payment_intent", amount, metadata)
	pi.Status = status
	pi.ClientSecret = pi.ID + secretSuffix
	s.intents.add(pi)
	s.emit("payment_intent.created", pi)
}

// showAttempt answers with an intent, or with its decline.
func (req *request) showAttempt(pi *intent) sim.Reply {
	if pi.LastPaymentError == nil {
		return req.show(pi)
	}
	refusal := *pi.LastPaymentError
	refusal.PaymentIntent = pi
	return refusal.reply(http.StatusPaymentRequired)
}

func (s *Stripe) confirmIntent(req *request, pi *intent) sim.Reply {
	if pi.session != nil {
		return madeByCheckout()
	}
	if !pi.payable() {
		return unexpectedState(pi, "confirmed")
	}
	try := s.readAttempt(req, pi)
	if req.clientSecret != "" && pi.ConfirmationMethod == "manual" {
		req.refuse("", "client_secret", "Only a secret key can confirm this PaymentIntent.")
	}
	if req.refusal != nil {
		return *req.refusal
	}
	s.confirm(pi, try)
	return req.showAttempt(pi)
}

func (s *Stripe) readAttempt(req *request, pi *intent) attempt {
	try := attempt{
		method:     cmp.Or(req.paymentMethod("payment_method"), pi.PaymentMethod),
		returnURL:  cmp.Or(req.address("return_url"), pi.returnURL),
		offSession: req.flag("off_session"),
	}
	if try.method == nil {
		req.refuse("payment_intent_unexpected_state", "payment_method", "A PaymentIntent cannot be confirmed without a payment method.")
	}
	if s.RedirectMethods && pi.mayRedirect && try.returnURL == nil && !try.offSession {
		req.refuse("", "return_url", "Some payment methods redirect. Send a return_url, or automatic_payment_methods[allow_redirects]=never.")
	}
	return try
}

// cancelIntent refuses one that is processing, which Stripe allows only rarely. Stripe's guide gives a
// capture of nothing as the way to release the rest after a capture, so that is the only way here.
func (s *Stripe) cancelIntent(req *request, pi *intent) sim.Reply {
	req.oneOf("cancellation_reason", "abandoned", "duplicate", "fraudulent", "requested_by_customer")
	switch {
	case req.refusal != nil:
		return *req.refusal
	case pi.session != nil && pi.Status != requiresCapture:
		return madeByCheckout()
	case !pi.payable() && pi.Status != requiresCapture, pi.AmountReceived > 0, pi.hasVoucher():
		return unexpectedState(pi, "canceled")
	}
	held := pi.AmountCapturable
	s.cancel(pi, req.optional("cancellation_reason"))
	s.bookRelease(req, pi, held)
	return req.show(pi)
}

func (s *Stripe) cancel(pi *intent, reason *string) {
	pi.Status = canceled
	pi.CancellationReason = reason
	pi.CanceledAt = new(s.Clock.Now().Unix())
	pi.AmountCapturable = 0
	pi.NextAction = nil
	s.emit("payment_intent.canceled", pi)
}
