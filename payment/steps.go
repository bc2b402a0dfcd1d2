package payment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// maxSends bounds a payment's record.
const maxSends = 50

// Continue finishes a payment after the buyer's 3-D Secure or approval. details is a JSON
// object of what the provider gave the buyer to bring back, or nil. On a payment that waits
// for no buyer it changes nothing.
func (s *Service) Continue(ctx context.Context, id ID, details json.RawMessage) (result Payment, err error) {
	ctx, end := s.watch(ctx, observe.Payment, "continue")
	defer end(&result.Status, &err)
	if err := cmp.Or(id.validate(), normaliseObject("details", &details)); err != nil {
		return Payment{}, err
	}
	digest, err := fingerprintOf(details, "details")
	if err != nil {
		return Payment{}, err
	}
	c, err := s.beginAndDeliver(ctx, id, FromRequest, hint{}, existing(func(c *change) (*outgoing, error) { return c.beginContinue(details, digest) }))
	if err == nil && c.attempt.status(c.now) == RequiresAction {
		c, _, err = s.refresh(ctx, c, c.attempt.whole())
	}
	if err != nil {
		return Payment{}, err
	}
	return c.attempt.View, nil
}

func (c *change) beginContinue(details json.RawMessage, digest string) (*outgoing, error) {
	a := c.attempt
	a.Facts.Approved = false
	repeated := slices.ContainsFunc(a.Sends, func(s *send) bool { return s.Kind == provider.Continue && s.Digest == digest && !s.Rejected })
	if repeated || a.status(c.now) != RequiresAction {
		return nil, nil
	}
	if err := c.soleHolder(); err != nil {
		return nil, err
	}
	step := &send{Kind: provider.Continue, Name: strconv.Itoa(len(a.Sends)), Origin: c.paymentOrigin(), Extra: details, Digest: digest}
	return c.add(step)
}

// soleHolder refuses to take money while late news has given the order to another attempt too.
func (c *change) soleHolder() error {
	if i := slices.IndexFunc(c.head.Holders, func(attempt string) bool { return attempt != c.id.Attempt }); i >= 0 {
		return &HeldError{By: ID{c.id.Merchant, c.id.Order, c.head.Holders[i]}}
	}
	return nil
}

// paymentOrigin is the charge's, which a new secret does not change.
func (c *change) paymentOrigin() string {
	if charge := c.attempt.sendOf(provider.Charge, ""); charge != nil {
		return charge.Origin
	}
	return c.s.origin("payment", c.id)
}

// add prepares a send and begins it. It returns nil if the adapter has nothing to send.
func (c *change) add(s *send) (*outgoing, error) {
	o := outgoing{send: s, attempt: c.attempt}
	if len(c.attempt.Sends) >= maxSends && s.Kind != provider.Cancel {
		return nil, wrongStatus(c.attempt.View.Status, "it has had too many steps")
	}
	if err := c.prepare(o); err != nil || s.Request.URL == "" {
		return nil, err
	}
	c.attempt.Sends = append(c.attempt.Sends, s)
	return c.begin(o), nil
}

// Capture takes all or part of an authorized payment, and releases the rest. A payment has one
// capture; after one that failed, try again under another captureID. Its status is among the
// payment's Captures.
func (s *Service) Capture(ctx context.Context, id ID, captureID string, money provider.Money) (result Payment, err error) {
	ctx, end := s.watch(ctx, observe.Payment, "capture")
	defer end(&result.Status, &err)
	if err := cmp.Or(id.validate(), checkName("capture", captureID), normaliseMoney(&money)); err != nil {
		return Payment{}, err
	}
	return s.act(ctx, id, existing(func(c *change) (*outgoing, error) {
		a := c.attempt
		if earlier := a.sendOf(provider.Capture, captureID); earlier != nil {
			if first := (provider.Money{Amount: a.captureOf(earlier).Amount, Currency: a.View.Currency}); first != money {
				return nil, fmt.Errorf("%w: the first captured %s", ErrMismatch, first)
			}
			return nil, nil
		}
		if err := cmp.Or(a.mayCapture(c, money), c.soleHolder()); err != nil {
			return nil, err
		}
		a.Captures = append(a.Captures, &capture{ID: captureID, Amount: money.Amount})
		begun, err := c.add(&send{Kind: provider.Capture, Name: captureID, Origin: s.origin("capture", id, captureID)})
		if begun == nil && err == nil {
			err = errors.New("the adapter prepared no request for a capture")
		}
		return begun, err
	}))
}

func (a *attempt) mayCapture(c *change, money provider.Money) error {
	switch status, authorized := a.status(c.now), min(a.Facts.Authorized, a.View.Amount); {
	case money.Currency != a.View.Currency:
		return bad("currency", "must be the payment's, "+a.View.Currency)
	case status != Authorized || a.Facts.Canceled || a.Facts.Unwanted:
		return wrongStatus(status, "only an authorized payment that is not being cancelled can be captured")
	case a.capturing():
		return wrongStatus(status, "another capture is under way")
	case money.Amount > authorized:
		return fmt.Errorf("%w: %s is authorized", ErrOverCap, provider.Money{Amount: authorized, Currency: a.View.Currency})
	}
	return nil
}

func (a *attempt) capturing() bool {
	return slices.ContainsFunc(a.View.Captures, func(c Capture) bool { return c.Status != Failed })
}

// Cancel stops a payment that has not been captured. idem goes on trying until the provider
// confirms it, and only then is the order free.
func (s *Service) Cancel(ctx context.Context, id ID) (result Payment, err error) {
	ctx, end := s.watch(ctx, observe.Payment, "cancel")
	defer end(&result.Status, &err)
	if err := id.validate(); err != nil {
		return Payment{}, err
	}
	return s.act(ctx, id, existing(func(c *change) (*outgoing, error) {
		a := c.attempt
		switch status := a.status(c.now); {
		case status.FreesOrder(), a.wantsCancel():
			return nil, nil
		case status == Succeeded:
			return nil, wrongStatus(status, "only a refund gives the money back")
		case status == InProgress || status == Unknown || a.capturing():
			return nil, wrongStatus(status, "a call that takes money has no outcome yet")
		case a.Facts.Canceled: // only an earlier send's deadline keeps the order held
			return nil, nil
		}
		a.Facts.Unwanted = true
		a.note("cancel asked for")
		return c.beginCancel()
	}))
}

func (a *attempt) wantsCancel() bool {
	return a.Facts.Unwanted && !a.Facts.Canceled && !a.paid() && !a.View.Status.FreesOrder()
}

// beginCancel replaces any earlier cancel, which the provider has refused.
func (c *change) beginCancel() (*outgoing, error) {
	a := c.attempt
	origin := c.paymentOrigin()
	if earlier := a.sendOf(provider.Cancel, ""); earlier != nil {
		// Under the same key, the provider would only replay its answer.
		origin, a.Sends = downstream.Origin(nil, "cancel again", earlier.Origin), withMember(a.Sends, earlier, false)
	}
	begun, err := c.add(&send{Kind: provider.Cancel, Origin: origin})
	if begun == nil && err == nil {
		a.Facts.Canceled = true
		a.note("cancelled by never continuing it")
	}
	return begun, err
}
