package stripesim

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

const (
	challengePath = "/3d_secure/"
	secretSuffix  = "_secret_simulated"
	deadLink      = "This link is no longer valid."
)

// nextAction has the member "type", and its details under that name.
type nextAction map[string]json.RawMessage

func newAction[T any](kind string, details T) nextAction {
	return nextAction{"type": encode(kind), kind: encode(details)}
}

func encode[T any](v T) json.RawMessage { return sim.JSON(http.StatusOK, v).Body }

// Confirm plays a buyer who pays in the browser with an intent's client secret, as
// Stripe.js does. A decline is no error: it shows in the intent and its webhooks.
// The call is not logged, and meets no fault.
func (s *Stripe) Confirm(clientSecret, instrument string) error {
	s.lock()
	defer s.mu.Unlock()
	id, isSecret := strings.CutSuffix(clientSecret, secretSuffix)
	pi := s.intents.byID[id]
	switch _, known := cards[instrument]; {
	case !known:
		return fmt.Errorf("stripesim: %q is not a test payment method", instrument)
	case !isSecret || pi == nil:
		return sim.ErrNotFound
	case !pi.payable() || pi.ConfirmationMethod == "manual" || pi.session != nil:
		return sim.ErrWrongState
	}
	s.confirm(pi, attempt{method: &instrument, returnURL: pi.returnURL})
	return nil
}

// PayOnForm implements [sim.FormPayer].
func (s *Stripe) PayOnForm(payment string, declined bool) error {
	if declined {
		return s.Confirm(payment+secretSuffix, Declines)
	}
	return s.Confirm(payment+secretSuffix, Pays)
}

// challenge asks for 3-D Secure under a new link, which ends any earlier one.
func (s *Stripe) challenge(pi *intent) {
	pi.Status = requiresAction
	pi.challenge = s.newID("src")
	s.challenges[pi.challenge] = pi
	link := pi.site + challengePath + pi.challenge
	if pi.returnURL == nil {
		pi.NextAction = newAction("use_stripe_sdk", map[string]string{"type": "three_d_secure_redirect", "stripe_js": link})
	} else {
		pi.NextAction = newAction("redirect_to_url", map[string]string{"url": link, "return_url": pi.returnURL.String()})
	}
	s.emit("payment_intent.requires_action", pi)
}

// visitChallenge plays the buyer. Unless confirmation is manual, passing is what
// pays: the merchant need not call again, and the buyer need not come back.
func (s *Stripe) visitChallenge(w http.ResponseWriter, r *http.Request) {
	s.lock()
	defer s.mu.Unlock()
	id, result := r.PathValue("id"), succeeded
	pi := s.challenges[id]
	switch {
	case pi == nil || pi.challenge != id || pi.Status != requiresAction || pi.awaitsOfflineBuyer():
		http.Error(w, deadLink, http.StatusGone)
		return
	case r.URL.Query().Get("result") == "fail":
		result = failed
		s.fail(pi, apiError{Type: "invalid_request_error", Code: "payment_intent_authentication_failure", Message: "The buyer failed to authenticate."})
	case pi.ConfirmationMethod == "manual":
		pi.Status = requiresConfirmation
		pi.NextAction = nil
		pi.authenticated = true
	default:
		pi.authenticated = true
		s.confirm(pi, attempt{method: pi.PaymentMethod, returnURL: pi.returnURL})
	}
	if pi.returnURL == nil {
		fmt.Fprintln(w, "Authentication", result)
		return
	}
	back := *pi.returnURL
	query := back.Query()
	query.Set("payment_intent", pi.ID)
	query.Set("payment_intent_client_secret", pi.ClientSecret)
	query.Set("redirect_status", result)
	back.RawQuery = query.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}
