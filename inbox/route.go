package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
)

const (
	routeTimeout = time.Minute
	// confirmTries gives a lookup about ten minutes to confirm an event.
	confirmTries = 9
	// receiptWorkers lets a busy sender's next receipts be stored as leased while its last are ending.
	receiptWorkers = 128
	// accountReads bounds the lookups that one provider gets at once.
	accountReads = 64
)

// workOnReceipt decides what a receipt does, and does it. It may run more than once.
func (in *Inbox) workOnReceipt(ctx context.Context, receipt *queue.Message) error {
	note, err := noteOf[receiptNote](receipt)
	if err != nil || note.Delivery != "" && len(receipt.Event.Data) == 0 {
		return err
	}
	account, _ := in.findAccount(ctx, receipt.Event.Account) // accepts reports the error
	if account == nil || account.Receiver.Kind() != note.Kind {
		// The account has gone or changed since the receipt was leased.
		return queue.Postpone(time.Second)
	}
	err = in.route(ctx, account, receipt, note)
	if missing, ok := errors.AsType[missingError](err); ok {
		account.warnOnce.Do(func() {
			in.config.Logger.Warn("this instance lacks what a webhook needs, so that webhook waits for another", "account", receipt.Event.Account, "needs", string(missing))
		})
		receipt.Needs = string(missing)
		return queue.Postpone(0)
	}
	return cmp.Or(setNote(receipt, note), err)
}

func (in *Inbox) route(ctx context.Context, account *account, receipt *queue.Message, note *receiptNote) error {
	routing, cancel := context.WithTimeout(ctx, routeTimeout)
	defer cancel()
	reading, err := in.read(routing, account, receipt, note)
	if err != nil {
		return err
	}
	note.Resource = reading.Resource
	if reading.About != nil {
		note.PaymentID = reading.About.PaymentID
	}

	ours, err := in.applyToPayments(routing, account, &reading)
	if err != nil {
		return err
	}
	audience := queue.AnyFormat
	if ours && !account.Raw {
		audience = queue.ProviderOnly
	}
	recipients, err := in.deliveries.Recipients(routing, &receipt.Event, audience)
	if err != nil {
		return err
	}
	isRepeat := note.Repeat && (reading.Resource == "" || reading.Change == "")
	switch {
	case audience == queue.ProviderOnly && (len(recipients) == 0 || isRepeat):
		note.Effect = forPayments
		note.Transition = reading.State
		return nil
	case isRepeat:
		note.Effect = isDuplicate
		return nil
	}
	a := newArrival(receipt, note, &reading)
	a.audience = audience
	a.directTo = in.directRecipient(recipients)
	return in.sendToHandlers(ctx, a, note)
}

// read says what a receipt means, or sets it aside for an operator.
func (in *Inbox) read(ctx context.Context, account *account, receipt *queue.Message, note *receiptNote) (provider.Reading, error) {
	notice := provider.Notice{
		Identity: note.Identity, Stable: note.Stable, Type: note.Type, Data: receipt.Event.Data, Mode: note.Mode, Occurrence: note.Occurrence,
	}
	reading, err := in.readNotice(ctx, account, notice)
	unconfirmed := errors.Is(err, provider.ErrUnconfirmed)
	if unconfirmed && receipt.Failures+1 >= confirmTries {
		note.Quarantine = cmp.Or(note.Quarantine, "The provider's API does not confirm it.")
	}

	switch {
	case note.Quarantine != "" && !note.Accepted:
		// Which version is true is for the provider to say, if it can be asked.
		_, err := in.applyToPayments(ctx, account, &provider.Reading{About: reading.About, Suspect: true})
		if err != nil {
			return provider.Reading{}, err
		}
		receipt.Attention = AttentionQuarantined
		return provider.Reading{}, fmt.Errorf("%w: %s", queue.ErrForOperator, note.Quarantine)
	case unconfirmed && note.Accepted:
		return provider.Reading{}, nil // the handler gets it, and it decides no money
	default:
		return reading, err
	}
}

func (in *Inbox) readNotice(ctx context.Context, account *account, notice provider.Notice) (provider.Reading, error) {
	select {
	case account.reads <- struct{}{}:
		defer func() { <-account.reads }()
	case <-ctx.Done():
		return provider.Reading{}, fmt.Errorf("the account's other lookups have not ended: %w", ctx.Err())
	}
	reading, err := account.Receiver.Read(ctx, notice)
	if err != nil || !reading.Thin {
		return reading, err
	}
	return in.lookUpThinEvent(ctx, account, notice, reading)
}
