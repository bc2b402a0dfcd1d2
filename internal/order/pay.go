package order

import (
	"cmp"
	"fmt"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// defaultExpiry is how long a buyer has to act.
const defaultExpiry = time.Hour

// Request asks for a payment. Its fields are checked already.
type Request struct {
	Provider string
	provider.Terms
	// ExpiresIn is zero for the default.
	ExpiresIn      time.Duration
	OrderTotal     int64
	RetryOnDecline bool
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
	op := d.newChargeOperation()
	if lost := d.lostUpdates(Call{Attempt: d.Order.Attempt}); len(lost) > 0 {
		return d.takeOverCharge(op, lost)
	}
	started, err := d.start(op)
	switch {
	case err != nil:
		return err
	case !started:
		return errNothingPrepared(provider.Charge)
	default:
		// This comes last, so that no attempt is cancelled for a request that is then refused.
		return d.checkRoomForNew()
	}
}

func (d *decision) newChargeOperation() *operation.Operation {
	return &operation.Operation{Kind: provider.Charge, Origin: d.origin("payment")}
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
	if err := d.checkRoomForNew(); err != nil {
		return err
	}
	a := d.Order.Attempt
	a.Facts.Exposed = true
	a.note("adopted " + in.ProviderID)
	d.emit(&a.Metadata, Event{Type: event.PaymentAdopted, Record: a.Summary.ID})
	// The money has moved already, so no event may make the application ship or refund again.
	d.silent = true
	d.applyUpdates(in.Updates)
	return nil
}

// IsAdopted reports whether the payment was made without idem.
func (a *Attempt) IsAdopted() bool { return a.operation(provider.Charge, "") == nil }

// admit creates the attempt, unless it exists.
func (d *decision) admit(request *Request) (isNew bool, err error) {
	if a := d.Order.Attempt; a != nil {
		return false, a.checkRepeat(request)
	}
	account := d.rules.Account
	if account == nil {
		return false, d.rules.NoAccount
	}
	if err := cmp.Or(checkSupported(request, account), d.setTotal(request)); err != nil {
		return false, err
	}
	id := d.Order.ID
	a := &Attempt{
		Metadata: Metadata{StoreID: id.StoreID(), Format: Format, Fingerprint: request.Fingerprint},
		Summary:  PaymentSummary{Summary: d.newSummary(id.String(), request.Provider, request.Money), OrderTotal: request.OrderTotal},
		Terms:    request.Terms,
		Kind:     account.Kind,
		Traits: Traits{
			DeclineKeepsOpen: declineKeepsOpen(request, account), SuccessKeepsOpen: account.SuccessKeepsOpen, RefundTurns: account.RefundTurns,
			AuthorizationCaptures: account.AuthorizationCaptures, CapturesHaveIDs: account.CapturesHaveIDs, RefundsByCapture: account.RefundsByCapture,
			CaptureKeepsRest: account.CaptureKeepsRest && request.Manual,
		},
		Mode:             account.Mode,
		Expires:          d.now.Add(cmp.Or(request.ExpiresIn, defaultExpiry)),
		ExpiresByDefault: request.ExpiresIn == 0,
		RetryOnDecline:   request.RetryOnDecline,
	}
	a.Summary.ConnectedAccount = request.ConnectedAccount
	a.Facts.MultipleCaptures = request.MultipleCaptures && account.MultipleCaptures == provider.MultipleCapturesAlways
	d.Order.Attempt = a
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
		{"capture", r.Manual == a.Terms.Manual && r.MultipleCaptures == a.Terms.MultipleCaptures},
		{"order_total", r.OrderTotal == a.Summary.OrderTotal},
		{"hosted", r.Hosted == a.Terms.Hosted},
		{"retry_on_decline", r.RetryOnDecline == a.RetryOnDecline},
		{"connected_account", r.ConnectedAccount == a.Terms.ConnectedAccount},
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
