package payment

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
)

const (
	maxName   = 255
	maxToken  = 4 << 10
	maxObject = 64 << 10

	longestExpiry = 30 * 24 * time.Hour
)

func checkID(id ID) error {
	return cmp.Or(checkName("merchant", id.Merchant), checkName("order", id.Order), checkName("attempt", id.Attempt))
}

func checkName(field, name string) error {
	if name == "" {
		return badInput(field, "is required")
	}
	return checkText(field, name, maxName)
}

func checkText(field, text string, limit int) error {
	if len(text) > limit {
		return badInput(field, fmt.Sprintf("has %d bytes, and may have %d", len(text), limit))
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return badInput(field, "must be UTF-8, without NUL")
	}
	return nil
}

// normalise checks r, and spells it in one way.
func (r *Request) normalise() error {
	r.Manual = r.Manual || r.MultipleCaptures
	err := cmp.Or(
		normaliseMoney(&r.Money), normaliseObject("options", &r.Options), checkName("provider", r.Provider),
		checkText("instrument", r.Instrument, maxToken), checkText("return_url", r.ReturnURL, maxToken),
		checkText("beneficiary", r.Beneficiary, maxName), checkText("customer", r.Customer, maxName),
		checkText("provider_id", r.ProviderID, maxName), checkText("connected_account", r.ConnectedAccount, maxName))
	returnURL, urlErr := url.Parse(r.ReturnURL)
	switch {
	case err != nil:
		return err
	case r.ReturnURL != "" && (urlErr != nil || !returnURL.IsAbs()):
		return badInput("return_url", "must be an absolute URL")
	case r.ExpiresIn != 0 && (r.ExpiresIn < time.Second || r.ExpiresIn > longestExpiry):
		return badInput("expires_in", "must be from a second to 30 days")
	case r.OrderTotal < 0 || r.OrderTotal > provider.MaxAmount:
		return badInput("order_total", fmt.Sprintf("must be a whole number of minor units, from 1 to %d", provider.MaxAmount))
	case r.Hosted && r.ReturnURL == "":
		return badInput("return_url", "is required for a hosted checkout")
	case r.Hosted && (r.Instrument != "" || r.OffSession):
		return badInput("hosted", "asks the buyer how to pay, so it takes neither an instrument nor off_session")
	case r.RetryOnDecline && r.OffSession:
		return badInput("retry_on_decline", "needs a buyer who is there to try again, so it does not go with off_session")
	}
	return nil
}

func normaliseMoney(m *provider.Money) error {
	m.Currency = strings.ToUpper(m.Currency)
	if m.Amount <= 0 || m.Amount > provider.MaxAmount {
		return badInput("amount", fmt.Sprintf("must be a whole number of minor units, from 1 to %d", provider.MaxAmount))
	}
	if _, known := provider.Decimals(m.Currency); !known {
		return badInput("currency", "must be an ISO 4217 code, such as USD")
	}
	return nil
}

// normaliseObject leaves nil for an object with nothing in it.
func normaliseObject(field string, object *json.RawMessage) error {
	if len(*object) > maxObject {
		return badInput(field, "is larger than 64 KiB")
	}
	value := jsontext.Value(*object).Clone()
	if len(value) > 0 && value.Compact(jsontext.AllowDuplicateNames(false), jsontext.AllowInvalidUTF8(false)) != nil {
		return badInput(field, "must be valid JSON, with no name twice")
	}
	switch text := string(value); {
	case text == "" || text == "null" || text == "{}":
		*object = nil
	case text[0] != '{':
		return badInput(field, "must be a JSON object")
	default:
		*object = json.RawMessage(value)
	}
	return nil
}

// fingerprintOf digests a request by its meaning. field is the one that can nest.
func fingerprintOf[T Request | RefundRequest | PayoutRequest | json.RawMessage](request T, field string) (string, error) {
	document, err := jsonv2.Marshal(request)
	if err != nil {
		return "", err
	}
	sum, err := (&fingerprint.Subject{Rules: &everything, Body: document}).Sum()
	if err != nil {
		return "", badInput(field, "is nested too deep")
	}
	return hex.EncodeToString(sum[:17]), nil
}

var everything fingerprint.Rules
