package order

import (
	"fmt"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Request asks for a payment. Its fields are checked already.
type Request struct {
	Provider string
	provider.Terms
	ExpiresIn time.Duration
	// Fingerprint is equal in a repeat of the request.
	Fingerprint string
}

// Pay starts an attempt, unless it exists.
type Pay struct{ Request }

func (in Pay) apply(d *decision) error {
	isNew, err := d.admit(&in.Request)
	if !isNew {
		return err
	}
	started, err := d.start(&operation.Operation{Kind: provider.Charge, Origin: d.origin("payment")})
	if !started && err == nil {
		return errNothingPrepared(provider.Charge)
	}
	return err
}

func errNothingPrepared(kind provider.OperationKind) error {
	return fmt.Errorf("the adapter prepared no request for a %s", kind)
}

// Adopt records a payment that was made elsewhere, unless the attempt exists.
type Adopt struct {
	Request
	ProviderID string
	// Updates are all that the provider says of the payment, with the payment's own first.
	Updates []provider.News
}

func (in Adopt) apply(d *decision) error {
	isNew, err := d.admit(&in.Request)
	if !isNew {
		return err
	}
	a := d.Order.Attempt
	a.Facts.Exposed = true
	a.note("adopted " + in.ProviderID)
	d.emit(&a.Metadata, Event{Type: "payment.adopted", Record: a.Summary.ID})
	// The money has moved already, so no event may make the application ship or refund again.
	d.silent = true
	d.applyUpdates(in.Updates)
	return nil
}

// IsAdopted reports whether the payment was made without idem.
func (a *Attempt) IsAdopted() bool { return a.operation(provider.Charge, "") == nil }

// admit creates the attempt, unless it exists or another holds the order.
func (d *decision) admit(request *Request) (isNew bool, err error) {
	if a := d.Order.Attempt; a != nil {
		return false, a.checkRepeat(request)
	}
	account, err := d.rules.Account(request.Provider)
	if err != nil {
		return false, err
	}
	if !account.NumericTokens && isCardNumber(request.Instrument) {
		return false, badInput("instrument", "looks like a card number: give the provider's token, so that no card is stored")
	}
	if err := d.checkSoleHolder(); err != nil {
		return false, err
	}
	id := d.Order.ID
	d.Order.Attempt = &Attempt{
		Metadata: Metadata{StoreID: id.StoreID(), Format: Format, Fingerprint: request.Fingerprint},
		Summary:  PaymentSummary{Summary: d.newSummary(id.String(), request.Provider, request.Money)},
		Terms:    request.Terms,
		Kind:     account.Kind,
		Traits:   Traits{account.DeclineKeepsOpen, account.SuccessKeepsOpen, account.AuthorizationCaptures, account.RefundTurns},
		Mode:     account.Mode,
		Expires:  d.now.Add(request.ExpiresIn),
	}
	return true, nil
}

func (a *Attempt) checkRepeat(request *Request) error {
	if a.Fingerprint == request.Fingerprint {
		return nil
	}
	return fmt.Errorf("%w: the first asked %s for %s, and differs in its %s; a new request needs a new attempt",
		ErrMismatch, a.Summary.Provider, a.Summary.Money, a.difference(request))
}

// difference names the first field in which a request is not the attempt's.
func (a *Attempt) difference(r *Request) string {
	fields := []struct {
		name string
		same bool
	}{
		{"provider", r.Provider == a.Summary.Provider},
		{"amount", r.Amount == a.Terms.Amount},
		{"currency", r.Currency == a.Terms.Currency},
		{"instrument", r.Instrument == a.Terms.Instrument},
		{"beneficiary", r.Beneficiary == a.Terms.Beneficiary},
		{"capture", r.Manual == a.Terms.Manual},
		{"customer", r.Customer == a.Terms.Customer},
		{"off_session", r.OffSession == a.Terms.OffSession},
		{"return_url", r.ReturnURL == a.Terms.ReturnURL},
		{"provider_id", string(r.Options) != string(a.Terms.Options)},
	}
	for _, field := range fields {
		if !field.same {
			return field.name
		}
	}
	return "options"
}

// isCardNumber reports whether text is 13 to 19 digits, spaced or not, that pass Luhn's check.
func isCardNumber(text string) bool {
	var digits, sum int
	for i := len(text) - 1; i >= 0; i-- {
		c := text[i]
		if c == ' ' || c == '-' {
			continue
		}
		if c < '0' || c > '9' {
			return false
		}
		value := int(c-'0') << (digits % 2)
		sum += value/10 + value%10
		digits++
	}
	return digits >= 13 && digits <= 19 && sum%10 == 0
}
