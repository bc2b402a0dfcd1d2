package stripesim

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	minUSD            = 50
	authorizationLife = 7 * 24 * time.Hour
)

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
	AmountCapturable   int64       `json:"amount_capturable"`
	AmountReceived     int64       `json:"amount_received"`
	CanceledAt         *int64      `json:"canceled_at"`
	CancellationReason *string     `json:"cancellation_reason"`
	CaptureMethod      string      `json:"capture_method"`
	ClientSecret       string      `json:"client_secret"`
	ConfirmationMethod string      `json:"confirmation_method"`
	Customer           *string     `json:"customer"`
	Description        *string     `json:"description"`
	LastPaymentError   *apiError   `json:"last_payment_error"`
	LatestCharge       *string     `json:"latest_charge"`
	Livemode           bool        `json:"livemode"`
	NextAction         *nextAction `json:"next_action"`
	PaymentMethod      *string     `json:"payment_method"`

	account, site string
	mayRedirect   bool
	charge        *charge
	expires       time.Time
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
		object: object{Currency: currency}, account: req.Account, site: req.site,
		CaptureMethod:      cmp.Or(req.oneOf("capture_method", "automatic", "automatic_async", "manual"), "automatic_async"),
		ConfirmationMethod: cmp.Or(req.oneOf("confirmation_method", "automatic", "manual"), "automatic"),
		Customer:           req.optional("customer"),
		Description:        req.optional("description"),
		PaymentMethod:      req.paymentMethod("payment_method"),
		mayRedirect: req.oneOf("automatic_payment_methods[allow_redirects]", "always", "never") != "never" &&
			!req.values.Has("payment_method_types[0]") && !req.values.Has("payment_method_types[]"),
	}
	if currency == "usd" && amount < minUSD {
		req.refuse("amount_too_small", "amount", "amount must be at least 50 cents.")
	}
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

	pi.object = s.newObject(pi, "pi", "payment_intent", amount, metadata)
	pi.ClientSecret = pi.ID + secretSuffix
	pi.Status = requiresPaymentMethod
	if pi.PaymentMethod != nil && !confirm {
		pi.Status = requiresConfirmation
	}
	s.intents.add(pi)
	s.emit("payment_intent.created", pi)
	if confirm {
		return s.confirm(pi, try)
	}
	return sim.JSON(http.StatusOK, pi)
}

func (s *Stripe) confirmIntent(req *request, pi *intent) sim.Reply {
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
	return s.confirm(pi, try)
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

// captureIntent takes one capture only: the rest of the authorization is released.
func (s *Stripe) captureIntent(req *request, pi *intent) sim.Reply {
	amount := req.amountOr("amount_to_capture", pi.Currency, pi.AmountCapturable)
	switch {
	case req.refusal != nil:
		return *req.refusal
	case pi.Status != requiresCapture:
		return unexpectedState(pi, "captured")
	case amount > pi.AmountCapturable:
		return impossible(apiError{Code: "amount_too_large", Param: "amount_to_capture", Message: "That is more than was authorized."})
	}
	s.capture(pi, amount, "charge.captured")
	return sim.JSON(http.StatusOK, pi)
}

// cancelIntent refuses one that is processing, which Stripe allows only rarely.
func (s *Stripe) cancelIntent(req *request, pi *intent) sim.Reply {
	req.oneOf("cancellation_reason", "abandoned", "duplicate", "fraudulent", "requested_by_customer")
	switch {
	case req.refusal != nil:
		return *req.refusal
	case !pi.payable() && pi.Status != requiresCapture:
		return unexpectedState(pi, "canceled")
	}
	s.cancel(pi, req.optional("cancellation_reason"))
	return sim.JSON(http.StatusOK, pi)
}

func (s *Stripe) cancel(pi *intent, reason *string) {
	pi.Status = canceled
	pi.CancellationReason = reason
	pi.CanceledAt = new(s.Clock.Now().Unix())
	pi.AmountCapturable = 0
	pi.NextAction = nil
	s.emit("payment_intent.canceled", pi)
}

func (s *Stripe) expireAuthorizations() {
	for ; len(s.authorized) > 0 && !s.Clock.Now().Before(s.authorized[0].expires); s.authorized = s.authorized[1:] {
		if pi := s.authorized[0]; pi.Status == requiresCapture {
			s.emit("charge.expired", pi.charge)
			s.cancel(pi, new("automatic"))
		}
	}
}
