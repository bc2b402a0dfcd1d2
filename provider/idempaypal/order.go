package idempaypal

import (
	"cmp"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// orderLife is how long PayPal keeps the link of an order that nobody has approved.
const orderLife = 3 * time.Hour

// orderNews is the news of an order that is one payment. It leaves out refunds, among which a
// reversal may look like any other.
func (o *object) orderNews() []provider.News {
	if o.ID == "" || len(o.Units) > 1 {
		return nil
	}
	n := provider.News{Subject: provider.OfPayment, State: states[anOrder][o.Status], PaymentID: o.ID}
	if len(o.Units) == 1 {
		u := &o.Units[0]
		n.PaymentReference, n.Money = u.Invoice, u.Amount.money()
		if _, transactions := u.firstTransactions(); len(transactions) > 0 {
			return u.news(n)
		}
	}
	if failure := o.authenticationFailure(); failure != nil {
		n.State, n.Failure = provider.StateFailed, failure
	}
	switch n.State {
	case "":
		return nil
	case provider.StateRequiresAction:
		n.Action = o.action()
		// The reply that creates an order may not say when that was.
		n.Expires = cmp.Or(webhook.ParseTime(o.Created), time.Now().UTC()).Add(orderLife)
		return []provider.News{n}
	case provider.StateApproved:
		// Only a payment that has waited for its buyer is continued, and this may be the first news.
		waited := n
		waited.State, waited.Action = provider.StateRequiresAction, o.action()
		return []provider.News{waited, n}
	default:
		return finalNews(n)
	}
}

// finalNews adds to a payment's failure that it can take no more money, so that its buyer is not
// offered a second try.
func finalNews(n provider.News) []provider.News {
	if n.State != provider.StateFailed {
		return []provider.News{n}
	}
	return []provider.News{n, canceledNews(n.PaymentID, n.PaymentReference)}
}

func canceledNews(orderID, reference string) provider.News {
	return provider.News{Subject: provider.OfPayment, State: provider.StateCanceled, PaymentID: orderID, PaymentReference: reference}
}

func (o *object) action() *provider.Action {
	for _, link := range o.Links {
		if link.Rel == "payer-action" || link.Rel == "approve" {
			return &provider.Action{Type: "redirect", URL: link.Href}
		}
	}
	data, _ := json.Marshal(map[string]string{"order_id": o.ID}) // A decoded string always encodes.
	return &provider.Action{Type: "client", Data: data}
}

// tally is what a unit's transactions add up to.
type tally struct {
	// seen has the state of each. The empty state stands for a status that idem does not know.
	seen       map[provider.State]bool
	held, last *object
	captured   provider.Money
	handles    map[string]string
	ids        []string
}

func (u *unit) tally() *tally {
	t := &tally{seen: map[provider.State]bool{}, handles: map[string]string{}}
	for i := range u.Payments.Authorizations {
		t.add(anAuthorization, &u.Payments.Authorizations[i])
	}
	for i := range u.Payments.Captures {
		t.add(aCapture, &u.Payments.Captures[i])
	}
	return t
}

func (t *tally) add(k kind, transaction *object) {
	state, handle := states[k][transaction.Status], string(k)
	t.seen[state] = true
	t.last = transaction
	t.ids = append(t.ids, transaction.ID)
	switch state {
	case provider.StateAuthorized:
		t.held = transaction
		t.handles[handle] = transaction.ID
	case provider.StateSucceeded:
		money := transaction.Amount.money()
		t.captured = provider.Money{Amount: t.captured.Amount + money.Amount, Currency: money.Currency}
		t.handles[handle] = transaction.ID
	case provider.StatePending:
		t.handles[handle] = cmp.Or(t.handles[handle], transaction.ID)
	default: // No later call names a transaction that has ended without money.
	}
}

// news completes n from the unit's transactions. The payment has failed only if all of them have.
func (u *unit) news(n provider.News) []provider.News {
	t := u.tally()
	n.Handles, n.Aliases = t.handles, t.ids
	switch {
	case t.seen[provider.StateSucceeded] && (t.held == nil || t.held.Status == "CAPTURED"):
		n.State, n.Money = provider.StateSucceeded, t.captured
	case t.held != nil:
		n.State, n.Money = provider.StateAuthorized, t.held.Amount.money()
	case t.seen[provider.StatePending]:
		n.State = provider.StatePending
	case t.seen[""]:
		return nil
	case t.seen[provider.StateCanceled]:
		n.State = provider.StateCanceled
	default:
		n.State, n.Failure = provider.StateFailed, t.last.failure()
	}

	var news []provider.News
	if len(u.Payments.Authorizations) > 0 {
		for i := range u.Payments.Captures {
			news = append(news, u.Payments.Captures[i].captureNews(n.PaymentID)...)
		}
	}
	// The payment's news comes last, to close what that of its captures has not.
	news = append(news, finalNews(n)...)
	for i := range news {
		news[i].PaymentReference = n.PaymentReference
	}
	return news
}
