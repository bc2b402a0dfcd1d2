package inbox

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/idem/idem/internal/backfill"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Payments is what the inbox needs of package payment.
type Payments interface {
	// ApplyWebhook takes in an event, and reports whether it was about one of its own records.
	ApplyWebhook(ctx context.Context, account string, reading *provider.Reading) (ours bool, err error)
	// Adapter returns the account's adapter, or nil if there are no credentials for it.
	Adapter(ctx context.Context, account string) provider.Adapter
}

// What a receipt can need beyond its account's receiver. It then waits for an instance that has it.
const (
	needsPayments    = "payments"
	needsCredentials = "credentials"
)

// missingError says that this instance lacks what a receipt needs.
type missingError string

func (e missingError) Error() string { return "it waits for an instance that has its " + string(e) }

// accepts reports whether this instance can work on a group of receipts.
func (in *Inbox) accepts(ctx context.Context, g queue.Group) bool {
	account, err := in.findAccount(ctx, g.Account)
	if err != nil {
		in.config.Logger.Error("an account's webhooks must wait", "error", err)
	}
	if account == nil || !strings.HasPrefix(g.Type, account.Receiver.Kind()+".") {
		return false
	}
	switch g.Needs {
	case needsPayments:
		return in.config.Payments != nil
	case needsCredentials:
		return in.adapter(ctx, g.Account) != nil
	default:
		return true
	}
}

// adapter returns the account's adapter, or nil if this instance has no credentials for it.
func (in *Inbox) adapter(ctx context.Context, account string) provider.Adapter {
	if in.config.Payments == nil {
		return nil
	}
	return in.config.Payments.Adapter(ctx, account)
}

// lookUpThinEvent completes the reading of an event that has no content, if the event can matter
// to a payment or a payout.
func (in *Inbox) lookUpThinEvent(ctx context.Context, account *account, notice provider.Notice, thin provider.Reading) (provider.Reading, error) {
	hasPayments, err := account.payments.exist(ctx)
	if !hasPayments && err == nil {
		hasPayments, err = account.payouts.exist(ctx)
	}
	if !hasPayments || err != nil {
		return thin, err
	}
	adapter := in.adapter(ctx, account.name)
	if adapter == nil {
		return thin, missingError(needsCredentials)
	}
	reader, ok := adapter.(provider.ThinEventReader)
	if !ok {
		return thin, fmt.Errorf("the adapter of %q cannot look up an event that has no content", account.name)
	}
	return reader.ReadThinEvent(ctx, notice)
}

// applyToPayments reports whether an event was about one of idem's own payments.
func (in *Inbox) applyToPayments(ctx context.Context, account *account, reading *provider.Reading) (ours bool, err error) {
	if in.config.Payments != nil {
		return in.config.Payments.ApplyWebhook(ctx, account.name, reading)
	}
	if reading.About == nil && len(reading.News) == 0 {
		return false, nil
	}
	records := account.payments
	if isOfPayout(reading) {
		records = account.payouts
	}
	exist, err := records.exist(ctx)
	if exist {
		return false, missingError(needsPayments)
	}
	return false, err
}

func isOfPayout(reading *provider.Reading) bool {
	if reading.About != nil {
		return reading.About.Subject == provider.OfPayout
	}
	return reading.News[0].Subject == provider.OfPayout
}

// hasPayments reports whether the store may hold a payment of the account.
func (in *Inbox) hasPayments(ctx context.Context, account string) (bool, error) {
	some, err := in.hasRecords(ctx, in.kinds.payment, "")
	if !some {
		return false, err
	}
	// Until they are labelled, the payments of an earlier release may be of any account.
	unlabelled, err := backfill.Incomplete(ctx, in.db, in.kinds.payment)
	if unlabelled || err != nil {
		return unlabelled, err
	}
	return in.hasRecords(ctx, in.kinds.payment, account)
}

// hasRecords reports whether a kind has a record of the account, or of any if that is empty.
func (in *Inbox) hasRecords(ctx context.Context, kind store.Kind, account string) (bool, error) {
	found, err := in.db.List(ctx, store.Query{Kind: kind, Labels: store.Labels{Provider: account}, Limit: 1})
	return len(found) > 0, err
}

// paymentProbe shares one search for an account's payments among the webhooks that came before it
// began. A payment is stored before its provider hears of it, so that search cannot miss theirs.
type paymentProbe struct {
	search func(context.Context) (bool, error)
	begun  atomic.Int64

	// turn guards the number of the last search that has ended, and its result.
	turn  chan struct{}
	ended int64
	found bool
}

func newPaymentProbe(search func(context.Context) (bool, error)) *paymentProbe {
	return &paymentProbe{search: search, turn: make(chan struct{}, 1)}
}

func (p *paymentProbe) exist(ctx context.Context) (bool, error) {
	begunBefore := p.begun.Load()
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	if p.ended > begunBefore {
		return p.found, nil
	}
	number := p.begun.Add(1)
	found, err := p.search(ctx)
	if err != nil {
		return false, err
	}
	p.ended = number
	p.found = found
	return found, nil
}
