package adyensim

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/idem/idem/idemtest/sim"
)

const maxReference = 80

var currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)

// bankMethods redirect the buyer, and are captured at once even if the request says otherwise.
var bankMethods = []string{"ideal", "eps", "blik", "trustly"}

// amount is in Adyen's minor units.
type amount struct {
	Currency string `json:"currency"`
	Value    int64  `json:"value"`
}

// request has the fields of all calls. Others are ignored.
type request struct {
	MerchantAccount  string `json:"merchantAccount"`
	Amount           amount `json:"amount"`
	Reference        string `json:"reference"`
	PaymentReference string `json:"paymentReference"`
	ReturnURL        string `json:"returnUrl"`
	DeliveryDate     string `json:"deliveryDate"`
	PaymentMethod    struct {
		Type                  string `json:"type"`
		StoredPaymentMethodID string `json:"storedPaymentMethodId"`
		EncryptedCardNumber   string `json:"encryptedCardNumber"`
	} `json:"paymentMethod"`
	ShopperReference         string `json:"shopperReference"`
	ShopperInteraction       string `json:"shopperInteraction"`
	RecurringProcessingModel string `json:"recurringProcessingModel"`
	AdditionalData           struct {
		ManualCapture string `json:"manualCapture"`
	} `json:"additionalData"`
	Details struct {
		RedirectResult string `json:"redirectResult"`
	} `json:"details"`

	// id is the {id} in the path, and origin is the scheme and the host.
	id, key, origin string
}

// refusal returns what is wrong with the fields that most calls have, or nil.
func (r *request) refusal(needsAmount bool) *sim.Reply {
	switch {
	case r.MerchantAccount == "":
		return new(failure(http.StatusForbidden, "901", "security", "Invalid Merchant Account"))
	case utf8.RuneCountInString(r.Reference) > maxReference:
		return new(invalid("702", "Field 'reference' has at most 80 characters"))
	case needsAmount && r.Amount.Value <= 0:
		return new(invalid("137", "Field 'amount.value' must be above zero"))
	case needsAmount && !currencyCode.MatchString(r.Amount.Currency):
		return new(invalid("138", "Field 'amount.currency' must be three capital letters"))
	}
	return nil
}

// paymentRefusal returns what is wrong with a call to /payments, or nil.
func (r *request) paymentRefusal() *sim.Reply {
	if refusal := r.refusal(true); refusal != nil {
		return refusal
	}
	returnURL, err := url.Parse(r.ReturnURL)
	stored := r.PaymentMethod.StoredPaymentMethodID != ""
	_, dateErr := time.Parse(time.RFC3339, r.DeliveryDate)
	switch {
	case r.DeliveryDate != "" && dateErr != nil:
		// Adyen reports this mistake of the caller's as an error of its own.
		return new(failure(http.StatusInternalServerError, "702", "validation", "The 'deliveryDate' field is invalid"))
	case r.Reference == "":
		return new(invalid("130", "Field 'reference' is missing"))
	case err != nil || !returnURL.IsAbs():
		return new(invalid("14_030", "Field 'returnUrl' is missing or is no URL"))
	case stored && (r.ShopperReference == "" || r.ShopperInteraction == "" || r.RecurringProcessingModel == ""):
		return new(invalid("217", "Stored details need shopperReference, shopperInteraction and recurringProcessingModel"))
	}
	return nil
}

// instrument returns the test instrument that the payment method behaves as. A
// buyer who is present pays by card, or is redirected to a bank.
func (r *request) instrument() (string, *sim.Reply) {
	method := r.PaymentMethod
	switch stored := method.StoredPaymentMethodID; {
	case stored == Pays, stored == Declines, stored == NeedsAction, stored == Pending:
		return stored, nil
	case stored != "":
		return "", new(invalid("800", "No stored payment method has this ID"))
	case method.Type == "scheme" && method.EncryptedCardNumber != "":
		return Pays, nil
	case slices.Contains(bankMethods, method.Type):
		return NeedsAction, nil
	case method.Type == "scheme", method.Type == "":
		return "", new(invalid("14_006", "Field 'paymentMethod' is missing or has no card"))
	default:
		return "", new(failure(http.StatusInternalServerError, "905_1", "configuration", "Could not find an acquirer account for the provided txvariant"))
	}
}
