package payment

import (
	"cmp"
	"context"
	"strings"
	"time"
)

// Finding is an operator's verdict.
type Finding string

// The findings.
const (
	// AsSucceeded and AsFailed settle the record's open operation or, if it has none, the record.
	AsSucceeded Finding = "succeeded"
	AsFailed    Finding = "failed"
	// AsAccepted says that a duplicate, a mismatch or a contradiction has been dealt with.
	AsAccepted Finding = "accepted"
)

// Resolution settles a record that needs attention.
type Resolution struct {
	As Finding
	// By and Reason are required, and go into the history.
	By, Reason string
	// Version, if set, must still be the record's.
	Version int
	// ProviderID, with AsSucceeded, is the provider's ID for it, if idem never learnt that. A
	// payment needs one to be captured or refunded.
	ProviderID string
}

// Resolve applies an operator's finding to a payment or a refund. It stops resends at once, and
// waits until the last one can no longer land, which takes up to 30 seconds. Later news to the
// contrary is still recorded, and needs attention again.
//
// AsFailed on a payment whose link the buyer may hold cancels it at the provider. If the provider
// will not cancel it, a second AsFailed frees the order all the same.
func (s *Service) Resolve(ctx context.Context, id string, resolution Resolution) (Detail, error) {
	switch {
	case resolution.As != AsSucceeded && resolution.As != AsFailed && resolution.As != AsAccepted:
		return Detail{}, bad("as", "must be succeeded, failed or accepted for a payment or a refund")
	case strings.TrimSpace(resolution.By) == "" || strings.TrimSpace(resolution.Reason) == "":
		return Detail{}, bad("reason", "is required, and so is who gives it")
	}
	detail, err := s.Detail(ctx, id)
	if err = cmp.Or(err, checkText("provider_id", resolution.ProviderID, maxName)); err != nil {
		return Detail{}, err
	}

	t := targetOf(detail.Common())
	var wait time.Duration
	c, err := s.update(ctx, t.payment, FromOperator, hint{refund: t.refund}, func(c *change) error {
		o, err := c.focus(ctx, t)
		if err != nil {
			return err
		}
		c.by, wait = resolution.By, o.Deadline.Sub(c.now)
		if o.refund == nil {
			for _, s := range c.attempt.Sends {
				wait = max(wait, s.Deadline.Sub(c.now))
			}
		}
		return c.resolve(ctx, o, &resolution)
	})
	if err == nil && resolution.As == AsFailed && wait > 0 {
		select {
		case <-ctx.Done(): // the resolver will finish it
		case <-time.After(wait + time.Millisecond):
			_, err = s.update(ctx, t.payment, FromOperator, hint{refund: t.refund}, func(c *change) (err error) {
				_, err = c.focus(ctx, t)
				return err
			})
		}
	}
	if err != nil {
		return Detail{}, err
	}
	if account := s.accounts[detail.Common().Provider]; account != nil && t.refund == "" && c.attempt.wantsCancel() {
		_ = s.round(ctx, t, account) // if the cancel fails, the status says so, and the resolver goes on
	}
	return s.Detail(context.WithoutCancel(ctx), id)
}

func (c *change) viewOf(o outgoing) *Common {
	if o.refund != nil {
		return &o.refund.View.Common
	}
	return &c.attempt.View.Common
}

func (c *change) resolve(ctx context.Context, o outgoing, resolution *Resolution) error {
	b, view := o.books(), c.viewOf(o)
	unsettled := o.Phase != closed || view.Status == Pending || view.Status == RequiresAction
	retracts := resolution.As == AsFailed && !unsettled && o.refund == nil && c.attempt.mayRetract()
	switch {
	case resolution.Version != 0 && resolution.Version != view.Version:
		return ErrChanged
	case resolution.As == AsAccepted && len(b.Flags) == 0:
		return wrongStatus(view.Status, "it has no duplicate, mismatch or contradiction to accept")
	case resolution.As != AsAccepted && !unsettled && !retracts:
		return wrongStatus(view.Status, "nothing of it is unsettled")
	case resolution.As == AsSucceeded && o.Phase == queued:
		return wrongStatus(view.Status, "it has not been sent")
	}
	b.note("resolved as " + string(resolution.As) + ": " + resolution.Reason)

	switch resolution.As {
	case AsAccepted:
		b.Flags = b.Flags[1:]
	case AsSucceeded:
		return c.vouch(ctx, o, resolution.ProviderID)
	case AsFailed:
		if retracts {
			c.attempt.retract()
		}
		o.writeOff()
	}
	return nil
}

// Retry looks a payment or a refund up now, and resends it if that is safe. A version above zero
// must still be the record's.
func (s *Service) Retry(ctx context.Context, id, by, reason string, version int) (Detail, error) {
	detail, err := s.Detail(ctx, id)
	if err != nil {
		return Detail{}, err
	}
	t := targetOf(detail.Common())
	account, err := s.account(detail.Common().Provider)
	if err != nil {
		return Detail{}, err
	}
	var o outgoing
	c, err := s.update(ctx, t.payment, FromOperator, hint{refund: t.refund}, func(c *change) (err error) {
		if o, err = c.focus(ctx, t); err != nil {
			return err
		}
		if version != 0 && version != c.viewOf(o).Version {
			return ErrChanged
		}
		c.by = by
		o.books().note("retried: " + reason)
		return nil
	})
	if err == nil && o.books().Due.IsZero() {
		_, _, err = s.refresh(ctx, c, o)
	} else if err == nil {
		err = s.round(ctx, t, account)
	}
	if err != nil {
		return Detail{}, err
	}
	return s.Detail(ctx, id)
}
