package squaresim

import "strings"

// Test instruments, to send as source_id. They have the names of Square's sandbox,
// and as there, they can be used many times. Any other "cnon:" is a card token that
// pays once, and any other "ccof:" is a card on file that pays.
const (
	// Pays is a card token that pays.
	Pays = "cnon:card-nonce-ok"
	// Declines is a card token that is declined.
	Declines = "cnon:card-nonce-declined"
	// DeclinesOnce, with any suffix, is a card token that is declined and then spent, as a real one is.
	DeclinesOnce = "cnon:declined-once"
	// Pending is a bank transfer that completes at [Square.Settle].
	Pending = "bnon:bank-nonce-ok"
	// PendingFails is a bank transfer that fails at [Square.Settle].
	PendingFails = "bnon:bank-nonce-failure"
	// CardOnFile pays. Like every saved card, it needs a customer_id.
	CardOnFile = "ccof:customer-card-id-ok"
	// UsedToken is refused with CARD_TOKEN_USED.
	UsedToken = "cnon:card-nonce-already-used"
)

var declineCodes = map[string]string{
	Declines:                              "GENERIC_DECLINE",
	"cnon:card-nonce-rejected-cvv":        "CVV_FAILURE",
	"cnon:card-nonce-rejected-postalcode": "ADDRESS_VERIFICATION_FAILURE",
	"cnon:card-nonce-rejected-expiration": "INVALID_EXPIRATION",
	"ccof:customer-card-id-declined":      "GENERIC_DECLINE",
}

// declineCode is empty for a source that is not declined.
func declineCode(source string) string {
	if strings.HasPrefix(source, DeclinesOnce) {
		return declineCodes[Declines]
	}
	return declineCodes[source]
}

func isBank(source string) bool { return source == Pending || source == PendingFails }

// useSource refuses a source that cannot be tried, and spends a one-use token.
func (s *Square) useSource(in *parameters) *apiError {
	switch source := in.SourceID; {
	case s.spent[source]:
		return invalid("CARD_TOKEN_USED", "source_id", "This card token has been used.")
	case strings.HasPrefix(source, "cnon:"):
		s.spent[source] = source != Pays && declineCodes[source] == ""
	case strings.HasPrefix(source, "ccof:"):
		return required("customer_id", in.CustomerID)
	case !isBank(source):
		return invalid("BAD_REQUEST", "source_id", "This is no payment source. Try "+Pays+".")
	case in.delayed():
		return invalid("BAD_REQUEST", "autocomplete", "A bank transfer cannot be completed later.")
	}
	return nil
}

func (in *parameters) delayed() bool { return in.Autocomplete != nil && !*in.Autocomplete }
