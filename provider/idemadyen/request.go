package idemadyen

import (
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
)

// Prepare implements [provider.Adapter].
func (a *Adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	var path, body string
	var err error
	switch op.Kind {
	case provider.Charge:
		path = "/payments"
		body, err = a.chargeBody(op)
	case provider.Continue:
		if len(op.Extra) == 0 {
			// With no details to submit, the webhook will tell.
			return provider.Request{}, nil
		}
		path = "/payments/details"
		body, err = detailsBody(op.Extra)
	case provider.Cancel:
		path, body, err = a.cancel(op)
	case provider.Capture:
		path = paymentPath(op) + "/captures"
		body, err = a.modificationBody(op)
	case provider.Refund:
		path = paymentPath(op) + "/refunds"
		body, err = a.modificationBody(op)
	default:
		err = op.Unsupported()
	}
	if err != nil {
		return provider.Request{}, err
	}
	return provider.Request{URL: a.url + path, Body: body, Kind: provider.Keyed}, nil
}

func paymentPath(op *provider.Operation) string {
	return "/payments/" + url.PathEscape(op.Payment.ProviderID)
}

// cancel releases an authorization. Adyen cannot stop a payment that has none yet: it may accept
// the cancel, and still let the buyer pay.
func (a *Adapter) cancel(op *provider.Operation) (path, body string, err error) {
	if !op.Payment.Authorized {
		return "", "", provider.ErrCannotCancel
	}
	// An operator may have found the payment authorised, and given no ID.
	if op.Payment.ProviderID == "" {
		body, err = provider.WithOptions(order{MerchantAccount: a.merchant, PaymentReference: op.Payment.Reference}, nil)
		return "/cancels", body, err
	}
	body, err = provider.WithOptions(order{MerchantAccount: a.merchant, Reference: op.Reference}, nil)
	return paymentPath(op) + "/cancels", body, err
}

// order has the fields that calls share.
type order struct {
	MerchantAccount  string  `json:"merchantAccount"`
	Reference        string  `json:"reference,omitempty"`
	PaymentReference string  `json:"paymentReference,omitempty"`
	Amount           amount  `json:"amount,omitzero"`
	Splits           []split `json:"splits,omitempty"`
}

type split struct {
	Type      string `json:"type"`
	Account   string `json:"account"`
	Amount    amount `json:"amount"`
	Reference string `json:"reference"`
}

// orderOf names the beneficiary in every call, because Adyen books a partial capture or refund
// with no split to the platform. A refund's split must have the reference of the payment's.
func (a *Adapter) orderOf(op *provider.Operation) (order, error) {
	value, err := toAdyen(op.Money)
	o := order{MerchantAccount: a.merchant, Reference: op.Reference, Amount: value}
	if seller := op.Payment.Beneficiary; seller != "" {
		o.Splits = []split{{Type: "BalanceAccount", Account: seller, Amount: value, Reference: op.Payment.Reference}}
	}
	return o, err
}

// modificationBody lets a refund's options give splits of their own, in place of the beneficiary's.
func (a *Adapter) modificationBody(op *provider.Operation) (string, error) {
	if op.Payment.ProviderID == "" {
		return "", provider.ErrNoProviderID
	}
	o, err := a.orderOf(op)
	if err != nil {
		return "", err
	}
	var chosen order
	provider.ReadLeniently(op.Extra, &chosen)
	if slices.ContainsFunc(chosen.Splits, func(s split) bool { return s.Type != "" }) {
		o.Splits = nil
	}
	return provider.WithOptions(o, op.Extra)
}

type charge struct {
	order
	ReturnURL string `json:"returnUrl"`
	Method    struct {
		Type   string `json:"type,omitempty"`
		Brand  string `json:"brand,omitempty"`
		Stored string `json:"storedPaymentMethodId,omitempty"`
	} `json:"paymentMethod"`
	Shopper           string            `json:"shopperReference,omitempty"`
	Interaction       string            `json:"shopperInteraction,omitempty"`
	Model             string            `json:"recurringProcessingModel,omitempty"`
	CaptureDelayHours *int              `json:"captureDelayHours,omitempty"`
	AdditionalData    map[string]string `json:"additionalData,omitempty"`
}

// forbidden options would change how much moves or whether it is captured, let Adyen charge
// again after a refusal, or put a card's number in the store.
var forbidden = []string{
	"additionalAmount", "dccQuote", "order", "additionalData.allowPartialAuth",
	"captureDelayHours", "additionalData.manualCapture", "threeDSAuthenticationOnly", "authenticationData.authenticationOnly",
	"additionalData.autoRescue", "paymentMethod.number", "paymentMethod.cvc",
}

func (a *Adapter) chargeBody(op *provider.Operation) (string, error) {
	terms := &op.Payment.Terms
	var chosen charge
	provider.ReadLeniently(terms.Options, &chosen)
	o, err := a.orderOf(op)
	stored := terms.Instrument != ""
	switch {
	case err != nil:
		return "", err
	case !stored && terms.OffSession:
		return "", bad("off_session", "needs an instrument")
	case !stored && chosen.Method.Type == "":
		return "", bad("instrument", "is required, unless options has a paymentMethod with a type")
	case stored && terms.Customer == "":
		return "", bad("customer", "is required with an instrument: it is the shopperReference that the instrument was stored under")
	case terms.ReturnURL == "":
		return "", bad("return_url", "is required, as Adyen takes no payment without one")
	case terms.Manual && !canHold(chosen.Method.Type, chosen.Method.Brand):
		return "", bad("capture", "must be automatic with this paymentMethod: Adyen may capture it at once, even when asked not to")
	}

	c := charge{order: o, ReturnURL: terms.ReturnURL, Shopper: terms.Customer}
	if stored {
		c.Method.Stored, c.Interaction = terms.Instrument, "ContAuth"
		if chosen.Method.Type == "" {
			c.Method.Type = "scheme"
		}
		if chosen.Model == "" && terms.OffSession {
			c.Model = "UnscheduledCardOnFile"
		} else if chosen.Model == "" {
			c.Model = "CardOnFile"
		}
	}
	// Both are spelled out, so that the account's own setting decides neither.
	if terms.Manual {
		c.AdditionalData = map[string]string{"manualCapture": "true"}
	} else {
		c.CaptureDelayHours = new(0)
	}
	return provider.WithOptions(c, terms.Options, forbidden...)
}

// detailsBody takes the details bare, as in a return URL's query, or wrapped, as Adyen's scripts
// give them. They are the buyer's, so nothing else of the wrapper is sent.
func detailsBody(details []byte) (string, error) {
	var body struct {
		Details     jsontext.Value `json:"details"`
		PaymentData string         `json:"paymentData,omitempty"`
	}
	provider.ReadLeniently(details, &body)
	if body.Details.Kind() != '{' {
		body.Details, body.PaymentData = details, ""
	}
	text, err := json.Marshal(body)
	return string(text), err
}
