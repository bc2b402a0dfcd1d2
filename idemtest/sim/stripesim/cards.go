package stripesim

// card is how a test payment method behaves. The zero value pays.
type card struct{ code, declineCode, message string }

func (c card) declines() bool { return c.code != "" }

var (
	genericDecline    = card{"card_declined", "generic_decline", "The card was declined."}
	insufficientFunds = card{"card_declined", "insufficient_funds", "The card has insufficient funds."}
	lostCard          = card{"card_declined", "lost_card", "The card was declined."}
	stolenCard        = card{"card_declined", "stolen_card", "The card was declined."}
)

// cards are Stripe's test payment methods. Some declines go by two names.
var cards = map[string]card{
	"pm_card_visa":       {},
	"pm_card_visa_debit": {},
	"pm_card_mastercard": {},
	"pm_card_amex":       {},
	"pm_card_discover":   {},

	"pm_card_chargeDeclined":                       genericDecline,
	"pm_card_visa_chargeDeclined":                  genericDecline,
	"pm_card_chargeDeclinedInsufficientFunds":      insufficientFunds,
	"pm_card_visa_chargeDeclinedInsufficientFunds": insufficientFunds,
	"pm_card_chargeDeclinedLostCard":               lostCard,
	"pm_card_visa_chargeDeclinedLostCard":          lostCard,
	"pm_card_chargeDeclinedStolenCard":             stolenCard,
	"pm_card_visa_chargeDeclinedStolenCard":        stolenCard,
	"pm_card_chargeDeclinedExpiredCard":            {"expired_card", "expired_card", "The card has expired."},
	"pm_card_chargeDeclinedIncorrectCvc":           {"incorrect_cvc", "incorrect_cvc", "The card's security code is wrong."},
	"pm_card_chargeDeclinedProcessingError":        {"processing_error", "processing_error", "The card could not be processed."},
}
