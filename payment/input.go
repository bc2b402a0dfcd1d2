package payment

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
)

const (
	maxToken  = 4 << 10
	maxObject = 64 << 10

	defaultExpiry = time.Hour
	longestExpiry = 30 * 24 * time.Hour
)

func bad(field, reason string) error { return &provider.InputError{Field: field, Reason: reason} }

// normalise checks r, and spells it in one way.
func (r *Request) normalise() error {
	r.ExpiresIn = cmp.Or(r.ExpiresIn, defaultExpiry)
	err := cmp.Or(
		normaliseMoney(&r.Money), normaliseObject("options", &r.Options), checkName("provider", r.Provider),
		checkText("instrument", r.Instrument, maxToken), checkText("return_url", r.ReturnURL, maxToken),
		checkText("beneficiary", r.Beneficiary, maxName), checkText("customer", r.Customer, maxName),
		checkText("provider_id", r.ProviderID, maxName))
	switch returnURL, urlErr := url.Parse(r.ReturnURL); {
	case err != nil:
		return err
	case r.ReturnURL != "" && (urlErr != nil || !returnURL.IsAbs()):
		return bad("return_url", "must be an absolute URL")
	case r.ExpiresIn < time.Second || r.ExpiresIn > longestExpiry:
		return bad("expires_in", "must be from a second to 30 days")
	}
	return nil
}

// isCardNumber reports whether text is 13 to 19 digits, spaced or not, that pass Luhn's check.
func isCardNumber(text string) bool {
	var digits, sum int
	for i := len(text) - 1; i >= 0; i-- {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			value := int(c-'0') << (digits % 2)
			digits, sum = digits+1, sum+value/10+value%10
		case c != ' ' && c != '-':
			return false
		}
	}
	return digits >= 13 && digits <= 19 && sum%10 == 0
}

func normaliseMoney(m *provider.Money) error {
	m.Currency = strings.ToUpper(m.Currency)
	if m.Amount <= 0 || m.Amount > provider.MaxAmount {
		return bad("amount", fmt.Sprintf("must be a whole number of minor units, from 1 to %d", provider.MaxAmount))
	}
	if _, known := provider.Decimals(m.Currency); !known {
		return bad("currency", "must be an ISO 4217 code, such as USD")
	}
	return nil
}

// normaliseObject leaves nil for an object with nothing in it.
func normaliseObject(field string, object *json.RawMessage) error {
	if len(*object) > maxObject {
		return bad(field, "is larger than 64 KiB")
	}
	value := jsontext.Value(*object).Clone()
	if len(value) > 0 && value.Compact(jsontext.AllowDuplicateNames(false), jsontext.AllowInvalidUTF8(false)) != nil {
		return bad(field, "must be valid JSON, with no name twice")
	}
	switch text := string(value); {
	case text == "" || text == "null" || text == "{}":
		*object = nil
	case text[0] != '{':
		return bad(field, "must be a JSON object")
	default:
		*object = json.RawMessage(value)
	}
	return nil
}

// fingerprintOf digests a request by its meaning. field is the one that can nest.
func fingerprintOf[T Request | RefundRequest | json.RawMessage](request T, field string) (string, error) {
	document, err := jsonv2.Marshal(request)
	if err != nil {
		return "", err
	}
	sum, err := (&fingerprint.Subject{Rules: &everything, Body: document}).Sum()
	if err != nil {
		return "", bad(field, "is nested too deep")
	}
	return hex.EncodeToString(sum[:17]), nil
}

var everything fingerprint.Rules
