package order

import (
	"cmp"
	"fmt"
	"time"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// checkSupported refuses what the provider cannot do, before anything is stored or sent.
func checkSupported(request *Request, account *operation.Account) error {
	switch {
	case request.MultipleCaptures && account.MultipleCaptures == provider.NoMultipleCaptures:
		return badInput("capture", `cannot be "multiple": this account has only one capture for each payment`)
	case request.ConnectedAccount != "" && !account.ConnectedAccounts:
		return errNoConnectedAccounts(account.Kind)
	case request.Hosted && account.LongestCheckout == 0:
		return badInput("hosted", "cannot be true: "+account.Kind+" has no hosted checkout")
	case request.Hosted && request.ExpiresIn > account.LongestCheckout:
		return badInput("expires_in", fmt.Sprintf("is at most %s for a hosted checkout", account.LongestCheckout))
	case request.RetryOnDecline && !account.DeclineKeepsOpen:
		return badInput("retry_on_decline", "cannot be true: at "+account.Kind+" a decline is final, so use a new attempt")
	case !account.NumericTokens && isCardNumber(request.Instrument):
		return badInput("instrument", "looks like a card number: give the provider's token, so that no card is stored")
	}
	return nil
}

// declineKeepsOpen reports whether a declined payment must be cancelled before it frees its order.
func declineKeepsOpen(request *Request, account *operation.Account) bool {
	return account.DeclineKeepsOpen && (!account.BuyerOnlyApproves || request.Hosted || request.RetryOnDecline)
}

// outlivesDeclines reports whether a buyer who is declined may go on using the same form or page.
func (a *Attempt) outlivesDeclines() bool {
	return (a.Terms.Hosted || a.RetryOnDecline) && a.Traits.DeclineKeepsOpen && a.Facts.Action != nil
}

// canStillBePaid reports whether a buyer who was declined can try again on the same link.
func (a *Attempt) canStillBePaid() bool {
	return a.Traits.DeclineKeepsOpen && (a.Facts.Exposed || a.outlivesDeclines()) && !a.Facts.Canceled
}

func (a *Attempt) awaitsBuyer() bool {
	facts := &a.Facts
	return facts.Action != nil && !facts.Pending && !facts.CancelWanted && (facts.Failure == nil || a.outlivesDeclines())
}

// givesWay reports whether a new attempt that needs this one's room may cancel it.
func (a *Attempt) givesWay() bool {
	status := a.Summary.Status
	isWaiting := status == RequiresAction || status == Pending && a.Facts.CancelWanted
	return isWaiting && a.outlivesDeclines() && a.Facts.Failure != nil
}

// offerSecondTry takes the action that comes with a decline. It replaces a link that the declined try
// has used up, such as that of 3-D Secure, but never a hosted page.
func (a *Attempt) offerSecondTry(action *provider.Action) {
	if a.Terms.Hosted {
		a.Facts.Action = cmp.Or(a.Facts.Action, action)
	} else if a.RetryOnDecline {
		a.Facts.Action = cmp.Or(action, a.Facts.Action)
	}
}

// followBuyersTries keeps the latest of a buyer's tries on one form: a decline, or a payment that is
// being processed. An update that turns out to be old is put right by the resolver's next lookup.
func (d *decision) followBuyersTries(update *provider.News) {
	facts := &d.Order.Attempt.Facts
	if !d.Order.Attempt.outlivesDeclines() || facts.CancelWanted || facts.Canceled {
		return
	}
	if update.State == provider.StateFailed {
		facts.Pending = false
		facts.Failure = failureOf(update)
	}
	if update.State == provider.StatePending {
		facts.Failure = nil
	}
}

// approve asks the resolver to continue for the buyer, at once if a webhook has just told of it.
func (d *decision) approve() {
	a := d.Order.Attempt
	if d.source == FromWebhook && !a.Facts.Approved {
		a.Rounds = 0
	}
	// After a decline, a lookup still shows the approval that was declined.
	a.Facts.Approved = a.Facts.Approved || a.Facts.Failure == nil || d.source == FromWebhook
}

// followActionExpiry lets a payment expire when the provider's own action does, if that is sooner. A
// buyer who pays offline gets all of the provider's time, unless the application has set its own.
func (a *Attempt) followActionExpiry(update *provider.News) {
	if update.Expires.IsZero() {
		return
	}
	if update.Offline {
		a.Facts.OfflineUntil = update.Expires
	}
	if update.Offline && a.ExpiresByDefault {
		a.Expires = update.Expires
	} else {
		a.Expires = earlier(a.Expires, update.Expires)
	}
}

// closingAfter is how long a provider that cannot cancel a checkout has to close it by itself.
const closingAfter = 24 * time.Hour

// isCancelOverdue reports whether an operator should know that the payment could not be cancelled.
func (a *Attempt) isCancelOverdue(now time.Time) bool {
	if !a.WantsCancel() || now.Before(a.Facts.OfflineUntil) {
		return false
	}
	if a.Facts.Uncancellable {
		return now.Sub(a.Since) >= closingAfter
	}
	return a.Rounds >= cancelRounds
}
