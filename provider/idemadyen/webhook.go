package idemadyen

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// Receiver verifies and reads Adyen's standard webhooks.
type Receiver struct {
	merchant string
	keys     [][]byte
}

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the account's receiver, which needs WebhookSecrets and MerchantAccount.
func NewReceiver(config Config) (*Receiver, error) {
	if err := cmp.Or(provider.CheckSecret("webhook_secrets", config.WebhookSecrets...), provider.CheckSecret("merchant_account", config.MerchantAccount)); err != nil {
		return nil, err
	}
	r := &Receiver{merchant: config.MerchantAccount}
	for _, secret := range config.WebhookSecrets {
		key, err := hex.DecodeString(secret)
		if err != nil {
			return nil, bad("webhook_secrets", "must be HMAC keys in hex, as Adyen shows them")
		}
		r.keys = append(r.keys, key)
	}
	return r, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return providerKind }

type delivery[Entry entry | jsontext.Value] struct {
	Live    text    `json:"live"`
	Entries []Entry `json:"notificationItems"`
}

type entry struct {
	Item item `json:"NotificationRequestItem"`
}

// item is one event. All that is read of it is signed, but for Reason, EventDate and AdditionalData.
type item struct {
	PSPReference      text `json:"pspReference"`
	OriginalReference text `json:"originalReference"`
	MerchantAccount   text `json:"merchantAccountCode"`
	MerchantReference text `json:"merchantReference"`
	Amount            struct {
		Value    text `json:"value"`
		Currency text `json:"currency"`
	} `json:"amount"`
	EventCode text `json:"eventCode"`
	Success   text `json:"success"`

	Reason         text `json:"reason"`
	EventDate      text `json:"eventDate"`
	AdditionalData struct {
		Signature            text `json:"hmacSignature"`
		ChargebackReasonCode text `json:"chargebackReasonCode"`
		DefensePeriodEndsAt  text `json:"defensePeriodEndsAt"`
	} `json:"additionalData"`
}

// text is a field as it is signed, whether it came as a string, a number or a boolean.
type text string

func (t *text) UnmarshalJSON(value []byte) (err error) {
	switch jsontext.Value(value).Kind() {
	case '"':
		value, err = jsontext.AppendUnquote(nil, value)
	case 'n':
		value = nil
	default:
	}
	*t = text(value)
	return err
}

// Verify implements [provider.Receiver]. Every item must be signed. Each becomes an event in the
// shape of a delivery that holds it alone.
func (r *Receiver) Verify(_ context.Context, _ http.Header, body []byte) ([]provider.Notice, error) {
	var d delivery[jsontext.Value]
	provider.ReadLeniently(body, &d)
	if len(d.Entries) == 0 {
		return nil, provider.ErrSignature
	}
	var notices []provider.Notice
	for _, raw := range d.Entries {
		data := body
		if len(d.Entries) > 1 {
			data = alone(raw, d.Live)
		}
		i, mode := itemOf(data) // as Read will see it
		signed := i.signedText()
		if !r.signs(signed, i.AdditionalData.Signature) || i.ambiguous(signed) {
			return nil, provider.ErrSignature
		}
		notices = append(notices, provider.Notice{
			Identity: string(i.MerchantAccount + ":" + i.PSPReference + ":" + i.EventCode + ":" + i.Success),
			Stable:   provider.Digest(signed), Type: string(cmp.Or(i.EventCode, "unknown")), Data: data,
			Mode: mode, Occurrence: i.occurrence(),
		})
	}
	return notices, nil
}

// alone returns a delivery that holds only this entry.
func alone(entry jsontext.Value, live text) []byte {
	if modes[live] == "" {
		return fmt.Appendf(nil, `{"notificationItems":[%s]}`, []byte(entry))
	}
	return fmt.Appendf(nil, `{"live":"%s","notificationItems":[%s]}`, live, []byte(entry))
}

// modes is by a delivery's "live". That is unsigned, so it can only keep an event from a payment of
// the other mode, and a copy in which it was changed does not stand in for the genuine event.
var modes = map[text]provider.Mode{"true": provider.Live, "false": provider.Test}

func itemOf(data []byte) (*item, provider.Mode) {
	var d delivery[entry]
	provider.ReadLeniently(data, &d)
	if len(d.Entries) == 0 {
		return &item{}, ""
	}
	return &d.Entries[0].Item, modes[d.Live]
}

func (i *item) signedText() string {
	return string(i.PSPReference + ":" + i.OriginalReference + ":" + i.MerchantAccount + ":" + i.MerchantReference + ":" +
		i.Amount.Value + ":" + i.Amount.Currency + ":" + i.EventCode + ":" + i.Success)
}

// ambiguous reports a colon in a field of Adyen's own making. Nothing is escaped, so such an item
// is a signed one cut up anew, perhaps to name another merchant account.
func (i *item) ambiguous(signed string) bool {
	const separators = 7
	return strings.Count(signed, ":") != separators+strings.Count(string(i.MerchantReference), ":")
}

func (r *Receiver) signs(signed string, signature text) bool {
	got, err := base64.StdEncoding.DecodeString(string(signature))
	return err == nil && slices.ContainsFunc(r.keys, func(key []byte) bool {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(signed))
		return hmac.Equal(got, mac.Sum(nil))
	})
}
