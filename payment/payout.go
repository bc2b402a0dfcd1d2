package payment

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// PayoutID names one payout. Each part is up to 255 bytes of UTF-8.
type PayoutID struct {
	Merchant string
	// Case says what the payout is for, such as "seller-7/2027-w01".
	Case string
}

// String returns the payout's ID.
func (id PayoutID) String() string { return id.target().String() }

func (id PayoutID) target() order.Target {
	return order.Target{ID: ID{Merchant: id.Merchant, Order: id.Case}, Payout: true}
}

func (id PayoutID) check() error {
	return cmp.Or(checkName("merchant", id.Merchant), checkName("case", id.Case))
}

// PayoutRequest is what a payout asks for.
type PayoutRequest struct {
	// Provider is the name that you gave the account.
	Provider string `json:"provider"`
	provider.Money
	// Beneficiary is who gets the money: a connected account at Stripe, or a receiver at PayPal.
	Beneficiary string `json:"beneficiary"`
	// ConnectedAccount, if set, is the platform's connected account that pays.
	ConnectedAccount string `json:"connected_account,omitempty"`
	// Options is a JSON object of the provider's own fields, or nil.
	Options json.RawMessage `json:"options,omitempty"`
}

// Payout is money that is sent to a seller. Its fields mean what those of [Common] do.
type Payout struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	provider.Money
	Merchant    string `json:"merchant"`
	Case        string `json:"case"`
	Beneficiary string `json:"beneficiary"`
	// Reversed is how much the provider has taken back. Once that is all of it, the status is Reversed.
	Reversed         int64             `json:"reversed"`
	Provider         string            `json:"provider"`
	ProviderID       string            `json:"provider_id"`
	Reference        string            `json:"reference"`
	ConnectedAccount string            `json:"connected_account,omitempty"`
	Version          int               `json:"version"`
	Failure          *provider.Failure `json:"failure,omitempty"`
	Attention        Reason            `json:"attention,omitempty"`
	Reasons          []Reason          `json:"reasons,omitempty"`
	CreatedAt        time.Time         `json:"created_at"`
	UpdatedAt        time.Time         `json:"updated_at"`
}

// Payout sends money to a beneficiary, or returns the payout that has this ID. A refusal by the
// provider is no error: read the payout's status, and try again under a new case.
//
// It returns [ErrMismatch] if the ID was used for another request. Once the payout is stored, the end
// of ctx does not stop it.
func (s *Service) Payout(ctx context.Context, id PayoutID, request PayoutRequest) (result Payout, err error) {
	ctx, observed := s.observeCall(ctx, observe.Payout, "payout")
	defer observed.end(&result.Status, &err)
	err = cmp.Or(
		id.check(), checkName("provider", request.Provider), normaliseMoney(&request.Money), checkName("beneficiary", request.Beneficiary),
		checkText("connected_account", request.ConnectedAccount, maxName), normaliseObject("options", &request.Options))
	if err != nil {
		return Payout{}, err
	}
	fingerprint, err := fingerprintOf(request, "options")
	if err != nil {
		return Payout{}, err
	}
	input := order.StartPayout{
		Provider: request.Provider, Money: request.Money, Beneficiary: request.Beneficiary,
		ConnectedAccount: request.ConnectedAccount, Options: request.Options, Fingerprint: fingerprint,
	}
	state, err := s.call(ctx, change{target: id.target(), provider: request.Provider, input: input, creator: observed})
	if err != nil {
		return Payout{}, err
	}
	return payoutOf(state.Payout), nil
}

// GetPayout returns a payout, or [ErrNotFound].
func (s *Service) GetPayout(ctx context.Context, id PayoutID) (Payout, error) {
	if err := id.check(); err != nil {
		return Payout{}, err
	}
	detail, err := s.detail(ctx, id.target())
	if err != nil {
		return Payout{}, err
	}
	return *detail.Payout, nil
}
