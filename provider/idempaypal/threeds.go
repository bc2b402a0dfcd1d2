package idempaypal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idem/idem/provider"
)

// paidSource is an order's payment source, as PayPal shows it.
type paidSource struct {
	Card      *card `json:"card"`
	GooglePay struct {
		Card *card `json:"card"`
	} `json:"google_pay"`
}

type card struct {
	Authentication authentication `json:"authentication_result"`
}

// authentication is the result of 3-D Secure. PayPal captures an order whatever it says, and leaves
// the check to the merchant.
type authentication struct {
	LiabilityShift string `json:"liability_shift"`
	ThreeDSecure   struct {
		Enrollment string `json:"enrollment_status"`
		Status     string `json:"authentication_status"`
	} `json:"three_d_secure"`
}

// advice is the action that PayPal recommends for a result of 3-D Secure.
type advice uint8

const (
	proceed advice = iota
	// askAgain is "do not continue, and ask the cardholder to retry".
	askAgain
	stop
)

// advice is askAgain for a result that PayPal's table does not have.
func (a authentication) advice() advice {
	enrollment, status := a.ThreeDSecure.Enrollment, a.ThreeDSecure.Status
	shifts := a.LiabilityShift == "POSSIBLE" || a.LiabilityShift == "YES"
	switch {
	case a == authentication{}:
		// 3-D Secure has not run.
		return proceed
	case status == "N", status == "R":
		return stop
	case shifts && slices.Contains([]string{"Y", "A", ""}, status):
		return proceed
	case a.LiabilityShift == "NO" && slices.Contains([]string{"N", "U", "B"}, enrollment):
		// The card is not enrolled, or its issuer could not be asked, or the check was bypassed.
		return proceed
	default:
		return askAgain
	}
}

func (o *object) card() *card { return cmp.Or(o.Source.Card, o.Source.GooglePay.Card) }

func (o *object) authentication() authentication {
	if c := o.card(); c != nil {
		return c.Authentication
	}
	return authentication{}
}

// authenticationFailure says why an unpaid order must never be completed, or is nil. An approved
// order has no challenge left to repeat, so its buyer tries again with a new payment.
func (o *object) authenticationFailure() *provider.Failure {
	result := o.authentication()
	details := fmt.Sprintf("enrollment %q, authentication %q, liability shift %q", result.ThreeDSecure.Enrollment, result.ThreeDSecure.Status, result.LiabilityShift)
	switch {
	case o.Status == "COMPLETED":
		return nil
	case result.advice() == stop:
		return &provider.Failure{Code: "authentication_failed", Message: "The card failed 3-D Secure (" + details + ")."}
	case result.advice() == askAgain && o.Status == "APPROVED":
		return &provider.Failure{Code: "authentication_incomplete", Message: "3-D Secure did not complete, so the buyer may try again (" + details + ")."}
	default:
		return nil
	}
}

// awaitsAuthentication reports whether the buyer may yet pass or fail 3-D Secure. Completing the
// order now could take a payment whose result came just after this check.
func (o *object) awaitsAuthentication() bool {
	result := o.authentication()
	unanswered := o.card() != nil && result == authentication{} && o.Status == "PAYER_ACTION_REQUIRED"
	return unanswered || result.advice() == askAgain && o.Status != "COMPLETED"
}
