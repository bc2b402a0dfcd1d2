package stripesim

// Test instruments, by the names of Stripe's own test payment methods. Several more
// of those work, and any other is refused.
const (
	// Pays succeeds at once.
	Pays = "pm_card_visa"
	// Declines gets 402. Its PaymentIntent can be paid otherwise until it is cancelled.
	Declines = "pm_card_visa_chargeDeclined"
	// NeedsAction asks for 3-D Secure, or is declined if the buyer is off session.
	NeedsAction = "pm_card_threeDSecure2Required"
	// Pending is a bank debit. It and its refunds wait for [Stripe.Settle].
	Pending = "pm_usBankAccount_success"
	// PendingFails is like Pending, but Settle fails it.
	PendingFails = "pm_usBankAccount_insufficientFunds"
	// PendingRefund succeeds at once, but its refunds wait for Settle.
	PendingRefund = "pm_card_pendingRefund"
	// OneCapture pays, but never allows several captures.
	OneCapture = "pm_card_credit_disableEnterpriseCardFeatures"
)

// More test instruments, whose names are the simulator's own.
const (
	// Voucher gives the buyer five days to pay in a shop, which a GET of the voucher's page does.
	// It cannot be cancelled meanwhile.
	Voucher = "pm_simulated_voucher"
	// Microdeposits is like Pending, once a GET of its page has verified the bank account.
	Microdeposits = "pm_simulated_microdeposits"
	// RequestFails gets a 402 that is no card error, and makes no PaymentIntent.
	RequestFails = "pm_simulated_requestFails"
)

const bankAccount = "us_bank_account"

// card is how a test payment method behaves. The zero value pays.
type card struct {
	failure                                    *apiError
	challenges, slow, slowToRefund, oneCapture bool
	// kind is empty for a card.
	kind string
	// instructions is the type of the action that sends the buyer away for days, if there is one.
	instructions string
}

func decline(code, declineCode, message string) card {
	return card{failure: &apiError{Type: "card_error", Code: code, DeclineCode: declineCode, Message: message}}
}

var (
	genericDecline    = decline("card_declined", "generic_decline", "The card was declined.")
	insufficientFunds = decline("card_declined", "insufficient_funds", "The card has insufficient funds.")
	lostCard          = decline("card_declined", "lost_card", "The card was declined.")
	stolenCard        = decline("card_declined", "stolen_card", "The card was declined.")
	buyerAbsent       = decline("authentication_required", "authentication_required", "The card needs the buyer to authenticate.")
)

// cards are Stripe's test payment methods. Some go by two names.
var cards = map[string]card{
	Pays:                 {},
	"pm_card_visa_debit": {},
	"pm_card_mastercard": {},
	"pm_card_amex":       {},
	"pm_card_discover":   {},

	NeedsAction:                      {challenges: true},
	"pm_card_authenticationRequired": {challenges: true},

	Pending:       {kind: bankAccount, slow: true, slowToRefund: true},
	PendingFails:  {kind: bankAccount, slow: true, failure: &apiError{Type: "card_error", Code: "insufficient_funds", Message: "The account has insufficient funds."}},
	PendingRefund: {slowToRefund: true},
	OneCapture:    {oneCapture: true},

	Voucher:       {kind: "oxxo", instructions: voucherAction},
	Microdeposits: {kind: bankAccount, instructions: microdepositsAction, slow: true, slowToRefund: true},
	RequestFails:  genericDecline,

	"pm_card_chargeDeclined": genericDecline,
	Declines:                 genericDecline,
	"pm_card_chargeDeclinedInsufficientFunds":      insufficientFunds,
	"pm_card_visa_chargeDeclinedInsufficientFunds": insufficientFunds,
	"pm_card_chargeDeclinedLostCard":               lostCard,
	"pm_card_visa_chargeDeclinedLostCard":          lostCard,
	"pm_card_chargeDeclinedStolenCard":             stolenCard,
	"pm_card_visa_chargeDeclinedStolenCard":        stolenCard,
	"pm_card_chargeDeclinedExpiredCard":            decline("expired_card", "expired_card", "The card has expired."),
	"pm_card_chargeDeclinedIncorrectCvc":           decline("incorrect_cvc", "incorrect_cvc", "The card's security code is wrong."),
	"pm_card_chargeDeclinedProcessingError":        decline("processing_error", "processing_error", "The card could not be processed."),
}
