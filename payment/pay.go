package payment

import (
	"cmp"
	"context"
	"fmt"

	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// Pay makes an attempt to pay an order, or returns the one that has this ID. A decline is no
// error: read the payment's status.
//
// It returns a [*HeldError] while another attempt of the order has moved money or may yet,
// and [ErrMismatch] if the ID was used for another request. Once the attempt is stored, the
// end of ctx does not stop it.
func (s *Service) Pay(ctx context.Context, id ID, request Request) (result Payment, err error) {
	ctx, end := s.watch(ctx, observe.Payment, "pay")
	defer end(&result.Status, &err)
	if err := cmp.Or(id.validate(), request.normalise()); err != nil {
		return Payment{}, err
	}
	sum, err := fingerprintOf(request, "options")
	if err != nil {
		return Payment{}, err
	}
	if request.ProviderID != "" {
		return s.adopt(ctx, id, &request, sum)
	}

	return viewOf(s.beginAndDeliver(ctx, id, FromRequest, s.guess(id), func(c *change) (*outgoing, error) {
		if isNew, err := c.admit(&request, sum); !isNew {
			return nil, err
		}
		charge := outgoing{send: &send{Kind: provider.Charge, Origin: s.origin("payment", id)}, attempt: c.attempt}
		c.attempt.Sends = []*send{charge.send}
		if err := c.prepare(charge); err != nil {
			return nil, err
		}
		return c.begin(charge), nil
	}))
}

// act commits what decide does to a payment, and delivers the send that it begins, if any.
func (s *Service) act(ctx context.Context, id ID, decide func(*change) (*outgoing, error)) (Payment, error) {
	return viewOf(s.beginAndDeliver(ctx, id, FromRequest, hint{}, decide))
}

func viewOf(c *change, err error) (Payment, error) {
	if err != nil {
		return Payment{}, err
	}
	return c.attempt.View, nil
}

func (s *Service) beginAndDeliver(ctx context.Context, id ID, source Source, h hint, decide func(*change) (*outgoing, error)) (*change, error) {
	var begun *outgoing
	c, err := s.update(ctx, id, source, h, func(c *change) (err error) {
		// A commit that seemed to lose a race may have won it, with its acknowledgement lost.
		if begun != nil {
			if o, err := c.locate(ctx, begun); err != nil || o.send != nil && o.Sender == begun.Sender && o.Phase == open {
				begun = &o
				return err
			}
		}
		begun, err = decide(c)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.deliver(ctx, c, begun)
}

// admit creates the attempt, unless it exists or another holds the order.
func (c *change) admit(request *Request, sum string) (isNew bool, err error) {
	if a := c.attempt; a != nil && a.Fingerprint != sum {
		return false, fmt.Errorf("%w: the first asked %s for %s, and differs in its %s; a new request needs a new attempt",
			ErrMismatch, a.View.Provider, a.View.Money, a.difference(request))
	} else if a != nil {
		return false, nil
	}
	account, err := c.s.account(request.Provider)
	if err != nil {
		return false, err
	}
	if !account.NumericTokens && isCardNumber(request.Instrument) {
		return false, bad("instrument", "looks like a card number: give the provider's token, so that no card is stored")
	}
	if len(c.head.Holders) > 0 {
		return false, &HeldError{By: ID{c.id.Merchant, c.id.Order, c.head.Holders[0]}}
	}
	c.attempt = &attempt{
		books: books{Format: recordFormat, Fingerprint: sum, place: childPlace(c.key.ID, c.id.Attempt)},
		View:  Payment{Common: c.newCommon(c.id.String(), request.Provider, request.Money)},
		Terms: request.Terms, Kind: account.Kind, Expires: c.now.Add(request.ExpiresIn),
		Traits: traits{account.DeclineKeepsOpen, account.AuthorizationCaptures, account.RefundTurns},
	}
	return true, nil
}

// difference names the first field in which a request is not the attempt's.
func (a *attempt) difference(r *Request) string {
	for _, field := range []struct {
		name string
		same bool
	}{
		{"provider", r.Provider == a.View.Provider}, {"amount", r.Amount == a.Terms.Amount}, {"currency", r.Currency == a.Terms.Currency},
		{"instrument", r.Instrument == a.Terms.Instrument}, {"beneficiary", r.Beneficiary == a.Terms.Beneficiary},
		{"capture", r.Manual == a.Terms.Manual}, {"customer", r.Customer == a.Terms.Customer},
		{"off_session", r.OffSession == a.Terms.OffSession}, {"return_url", r.ReturnURL == a.Terms.ReturnURL},
	} {
		if !field.same {
			return field.name
		}
	}
	return "options, expires_in or provider_id"
}

func (c *change) newCommon(id, providerName string, money provider.Money) Common {
	return Common{ID: id, Money: money, Merchant: c.id.Merchant, Order: c.id.Order, Attempt: c.id.Attempt, Provider: providerName, CreatedAt: c.now}
}

// existing is for the calls that need the payment to be there.
func existing(decide func(*change) (*outgoing, error)) func(*change) (*outgoing, error) {
	return func(c *change) (*outgoing, error) {
		if c.attempt == nil {
			return nil, ErrNotFound
		}
		return decide(c)
	}
}
