package payment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const (
	resolverTasks = 4 * resolverShare
	// resolverLease covers a lookup. A send writes its own deadline.
	resolverLease = longestSend + 5*time.Second
)

func (s *Service) initResolver() {
	for i, kind := range []store.Kind{s.kinds.payment, s.kinds.refund} {
		s.resolver[i] = queue.NewWorker(queue.WorkerConfig{DB: s.db, Kind: kind, Lease: resolverLease, Limit: resolverTasks, Task: s.resolveDue, Logger: s.config.Logger})
	}
}

func (s *Service) resolveDue(ctx context.Context, stored store.Record) error {
	detail, err := s.DetailOf(&stored)
	if err != nil {
		return err
	}
	t := targetOf(detail.Common())
	account := s.accounts[detail.Common().Provider]
	if account == nil {
		return s.endRound(ctx, t, 0)
	}
	if wait := account.admit(); wait > 0 {
		return s.endRound(ctx, t, wait)
	}
	defer account.leave()
	return errors.Join(s.round(ctx, t, account), s.endRound(ctx, t, 0))
}

// target is the record that a round is for.
type target struct {
	payment ID
	// refund is the refund's ID, or empty for the payment itself.
	refund string
}

func targetOf(record *Common) target {
	t := target{payment: ID{record.Merchant, record.Order, record.Attempt}}
	if record.ID != t.payment.String() {
		t.refund = record.ID
	}
	return t
}

// focus returns the target's send that has no verdict, or else one that stands for the record.
func (c *change) focus(ctx context.Context, t target) (outgoing, error) {
	a := c.attempt
	switch {
	case a == nil:
		return outgoing{}, ErrNotFound
	case t.refund == "":
		if i := slices.IndexFunc(a.Sends, func(s *send) bool { return s.Phase != closed }); i >= 0 {
			return outgoing{send: a.Sends[i], attempt: a}, nil
		}
		return a.whole(), nil
	}
	r, err := c.refundAt(ctx, childPlace(a.place, t.refund))
	if r == nil {
		return outgoing{}, cmp.Or(err, ErrNotFound)
	}
	return outgoing{send: cmp.Or(r.Send, &send{Kind: provider.Refund, Phase: closed}), attempt: a, refund: r}, nil
}

// whole stands for the payment in a lookup.
func (a *attempt) whole() outgoing {
	return outgoing{send: &send{Kind: provider.Charge, Reference: a.View.Reference, Phase: closed}, attempt: a}
}

// round uses what the provider offers, in turn: a resend under the same key, a lookup, and
// whatever the lookup has shown to be needed and safe.
func (s *Service) round(ctx context.Context, t target, account *account) error {
	// lookedUp is the send as it stood when the lookup began.
	step := func(lookedUp *send) (*change, error) {
		return s.beginAndDeliver(ctx, t.payment, FromResolver, hint{refund: t.refund}, func(c *change) (*outgoing, error) {
			o, err := c.focus(ctx, t)
			switch {
			case err != nil || o.busy(c.now):
				return nil, err
			case lookedUp == nil:
				return c.beforeLookup(o, account), nil
			case o.Phase == open && (o.Reference != lookedUp.Reference || o.Tries != lookedUp.Tries):
				return nil, nil // the lookup is older than this try, and says nothing of it
			default:
				return c.afterLookup(o, account)
			}
		})
	}
	c, err := step(nil)
	if err == nil && t.refund == "" && c.attempt.awaitsAudit() {
		c, err = s.audit(ctx, c)
	}
	if err != nil {
		return err
	}
	o, err := c.focus(ctx, t)
	if err != nil || o.busy(c.now) || o.books().Due.IsZero() {
		return err
	}
	_, found, err := s.refresh(ctx, c, o)
	if err == nil && (found || !account.Lookups || o.Phase != open || o.Request.Inert) {
		_, err = step(o.send)
	}
	return err
}

func (c *change) beforeLookup(o outgoing, account *account) *outgoing {
	switch {
	case o.Phase == queued && !o.attempt.hasTurn(o.refund):
	case o.Phase == queued && (o.attempt.room() < 0 || o.Account != account.Account):
		failure := &provider.Failure{Code: "over_cap", Message: "While it waited for its turn, too little was left to refund."}
		if o.Account != account.Account {
			failure = &provider.Failure{Code: "account_changed", Message: "While it waited for its turn, the provider's account changed."}
		}
		o.refuse(failure, false)
		o.refund.note("not sent: " + failure.Code)
	case o.Phase == queued, o.Request.Kind == provider.Keyed && c.mayResend(o, account):
		return c.begin(o)
	}
	return nil
}

// mayResend is promise 9. A resend may also be the first to arrive, so promises 6 and 7 bind it.
func (c *change) mayResend(o outgoing, account *account) bool {
	limits, _ := c.s.deriver.Limits(account.Kind)
	inWindow := c.now.Sub(o.First)+c.s.config.SendTimeout < limits.ResendWithin(o.operation())
	allowed := o.Kind == provider.Cancel || o.refund == nil && c.soleHolder() == nil || o.refund != nil && o.attempt.room() >= 0
	return o.Phase == open && o.Account == account.Account && allowed &&
		(o.Request.Kind == provider.Keyed && inWindow || o.Request.Kind == provider.Transition && account.Lookups)
}

func (c *change) afterLookup(o outgoing, account *account) (*outgoing, error) {
	a := c.attempt
	status := a.status(c.now)
	expired := !c.now.Before(a.Expires)
	switch {
	case o.Request.Kind == provider.Transition && c.mayResend(o, account):
		return c.begin(o), nil
	case o.Phase == open && o.Request.Inert && !a.Facts.Exposed && (o.Request.Kind != provider.Keyed || expired):
		o.refuse(&provider.Failure{Code: "no_link", Message: "The provider's link never arrived, so nobody can pay."}, false)
		a.note("its link never arrived")
		return nil, nil
	case o.refund != nil || o.Phase != closed:
		return nil, nil
	case status == RequiresAction && a.Facts.Approved && c.soleHolder() == nil:
		digest, _ := fingerprintOf(json.RawMessage(nil), "")
		return c.beginContinue(nil, digest)
	case status == RequiresAction && (expired || c.soleHolder() != nil):
		a.Facts.Unwanted = true
		a.note("the buyer has gone, or another attempt has the order")
	}
	if a.wantsCancel() {
		return c.beginCancel()
	}
	return nil, nil
}

// refresh looks a record up and takes in the news. A lookup that fails is no news.
func (s *Service) refresh(ctx context.Context, c *change, o outgoing) (_ *change, found bool, _ error) {
	news, err := s.lookUp(ctx, o)
	if err != nil {
		s.config.Logger.Warn("a lookup failed", "id", c.attempt.View.ID, "error", err)
	}
	if len(news) == 0 {
		return c, false, nil
	}
	c, err = s.update(ctx, c.id, FromLookup, hint{}, func(c *change) error { return c.hear(ctx, news) })
	return c, true, err
}

func (s *Service) lookUp(ctx context.Context, o outgoing) ([]provider.News, error) {
	account := s.accounts[o.attempt.View.Provider]
	if account == nil || !account.Lookups {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.config.SendTimeout)
	defer cancel()
	ctx, end := observe.Begin(ctx, s.config.Observer, observe.Lookup, o.attempt.View.Provider)
	news, err := account.Lookup(ctx, o.describe())
	if err != nil {
		end(observe.Error)
	} else {
		end(observe.Done)
	}
	if refusal, ok := errors.AsType[*provider.StatusError](err); ok && refusal.Status == http.StatusTooManyRequests {
		account.backOff(refusal.RetryAfter)
	}
	return news, err
}

// endRound plans the next. With a wait, this one has not happened and does not count.
func (s *Service) endRound(ctx context.Context, t target, wait time.Duration) error {
	_, err := s.update(ctx, t.payment, FromResolver, hint{refund: t.refund}, func(c *change) error {
		o, err := c.focus(ctx, t)
		if err != nil {
			return err
		}
		b := o.books()
		b.stored = nil // the lease has moved the stored due time, so write even if nothing changes
		switch {
		case wait > 0:
			b.held = c.now.Add(wait)
		case !o.busy(c.now):
			b.Rounds, b.Due = b.Rounds+1, time.Time{}
		}
		return nil
	})
	return err
}
