package stripesim

import (
	"fmt"
	"net/http"
	"time"
)

const (
	instructionsPath = "/instructions/"

	voucherAction       = "oxxo_display_details"
	microdepositsAction = "verify_with_microdeposits"

	voucherLife       = 5 * 24 * time.Hour
	microdepositsTrip = 2 * 24 * time.Hour
	microdepositsLife = 10 * 24 * time.Hour
)

type voucherDetails struct {
	ExpiresAfter int64  `json:"expires_after"`
	URL          string `json:"hosted_voucher_url"`
}

type microdepositsDetails struct {
	ArrivalDate int64  `json:"arrival_date"`
	URL         string `json:"hosted_verification_url"`
}

func (pi *intent) hasVoucher() bool { return pi.NextAction[voucherAction] != nil }

// awaitsOfflineBuyer reports whether the buyer has left with instructions.
func (pi *intent) awaitsOfflineBuyer() bool {
	return pi.hasVoucher() || pi.NextAction[microdepositsAction] != nil
}

// instruct gives the buyer a page to come back to, and fails the try if they have not in time.
func (s *Stripe) instruct(pi *intent, method card) {
	now, page := s.Clock.Now(), s.newID("page")
	link := pi.site + instructionsPath + page
	pi.Status = requiresAction
	pi.challenge = page
	s.challenges[page] = pi

	life, code := voucherLife, "payment_intent_payment_attempt_expired"
	pi.NextAction = newAction(voucherAction, voucherDetails{now.Add(life).Unix(), link})
	if method.instructions == microdepositsAction {
		life, code = microdepositsLife, "payment_method_microdeposit_verification_timeout"
		pi.NextAction = newAction(microdepositsAction, microdepositsDetails{now.Add(microdepositsTrip).Unix(), link})
	}
	s.at(now.Add(life), func() {
		if pi.challenge == page && pi.awaitsOfflineBuyer() {
			s.fail(pi, apiError{Type: "invalid_request_error", Code: code, Message: "The buyer did not act in time."})
		}
	})
	s.announce("payment_intent.requires_action", pi)
}

// visitInstructions plays a buyer who pays a voucher, or verifies a bank account.
func (s *Stripe) visitInstructions(w http.ResponseWriter, r *http.Request) {
	s.lock()
	defer s.mu.Unlock()
	page := r.PathValue("id")
	pi := s.challenges[page]
	if pi == nil || pi.challenge != page || !pi.awaitsOfflineBuyer() {
		http.Error(w, deadLink, http.StatusGone)
		return
	}
	s.charge(pi, cards[*pi.PaymentMethod])
	fmt.Fprintln(w, "Thank you.")
}
