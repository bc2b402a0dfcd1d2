package idemflutterwave

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// object is a transaction, a refund or a chargeback. Some webhooks spell its names in camel case.
type object struct {
	ID             text   `json:"id"`
	Status         text   `json:"status"`
	TxRef          text   `json:"tx_ref,case:ignore"`
	FlwRef         text   `json:"flw_ref,case:ignore"`
	TransactionID  text   `json:"transaction_id,case:ignore"`
	Amount         text   `json:"amount"`
	AmountRefunded text   `json:"amount_refunded,case:ignore"`
	Currency       string `json:"currency"`
	Response       string `json:"processor_response"`
	Comment        string `json:"comment"`
	Comments       string `json:"comments"`
	Link           string `json:"link"`
	Created        string `json:"created_at,case:ignore"`
	Due            string `json:"due_date,case:ignore"`
	Meta           meta   `json:"meta"`
}

// text is a string or a number, as it was written.
type text string

func (t *text) UnmarshalJSON(value []byte) error {
	if jsontext.Value(value).Kind() == '0' {
		*t = text(value)
	} else {
		provider.ReadLeniently(value, (*string)(t))
	}
	return nil
}

// meta is an object, or one encoded in a string.
type meta struct{ metaObject }

type metaObject struct {
	Disbursement  string `json:"disburse_status"`
	Authorization struct {
		Redirect string `json:"redirect"`
	} `json:"authorization"`
}

func (m *meta) UnmarshalJSON(value []byte) error {
	var encoded string
	if json.Unmarshal(value, &encoded) == nil {
		value = []byte(encoded)
	}
	provider.ReadLeniently(value, &m.metaObject)
	return nil
}

func (o *object) status() string { return strings.ToLower(string(o.Status)) }

// amount has no zeros at the end of its fraction, so that equal amounts are equal strings.
func (o *object) amount() string {
	whole, fraction, _ := strings.Cut(string(cmp.Or(o.AmountRefunded, o.Amount)), ".")
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

// since is when to start a list that must reach back to the object.
func (o *object) since() time.Time {
	if created, err := time.Parse(time.RFC3339, o.Created); err == nil {
		return created
	}
	return time.Now().AddDate(-2, 0, 0)
}

// stage is what a status means, and its place in the object's life. An unlisted status has neither.
type stage struct {
	state provider.State
	rank  int
}

var (
	transactionStages = map[string]stage{
		"new": {provider.StatePending, 1}, "pending": {provider.StatePending, 1}, "pending-capture": {provider.StateAuthorized, 2},
		"successful": {provider.StateSucceeded, 3}, "failed": {provider.StateFailed, 3}, "voided": {provider.StateCanceled, 3},
		// Despite its name, this one still waits for the buyer's code or their bank.
		"success-pending-validation": {provider.StatePending, 1},
		// The buyer has given this try up.
		"cancelled": {provider.StateFailed, 3},
	}
	// It is the merchant who declines or accepts a chargeback.
	chargebackStages = map[string]stage{
		"pending": {provider.StatePending, 1}, "initiated": {provider.StatePending, 1}, "declined": {provider.StatePending, 2},
		"won": {provider.StateFailed, 3}, "accepted": {provider.StateSucceeded, 3}, "lost": {provider.StateSucceeded, 4},
	}
	// A refund that is "completed" has only been accepted.
	refundStages = map[string]stage{
		"completed": refundPending, "processing": refundPending, "pending": refundPending,
		"completed-mpgs": refundPaid, "completed-bank-transfer": refundPaid, "completed-momo": refundPaid,
		"completed-offline": refundPaid, "completed-preauth": refundPaid, "failed": {provider.StateFailed, 3},
	}
	refundPending = stage{provider.StatePending, 1}
	refundPaid    = stage{provider.StateSucceeded, 2}
)

func refundStage(status string) stage {
	if strings.HasPrefix(status, "pending-") {
		return refundPending
	}
	return refundStages[status]
}

// tryNews is what a transaction says of its payment. Its failure does not close a hosted link.
func (o *object) tryNews() ([]provider.News, error) {
	n := provider.News{
		Subject: provider.OfPayment, State: transactionStages[o.status()].state, PaymentID: string(o.ID), PaymentReference: string(o.TxRef),
	}
	if n.State == "" {
		return nil, nil
	}
	if n.State == provider.StateFailed {
		n.Failure = &provider.Failure{Code: o.status(), Message: o.Response}
	}
	if o.FlwRef != "" && o.FlwRef != "N/A" {
		n.Handles = map[string]string{flwRefHandle: string(o.FlwRef)}
		n.Aliases = []string{string(o.FlwRef)}
	}
	var err error
	n.Money, err = provider.ParseMajor(string(o.Amount), o.Currency)
	if err != nil && n.State.Outcome() == provider.Succeeded {
		return nil, err
	}
	return []provider.News{n}, nil
}

// soleTryNews is tryNews for a payment that is this transaction and no other. One that waits at a
// 3-D Secure challenge is just "pending" to Flutterwave.
func (o *object) soleTryNews(p *provider.Payment, challenge string) ([]provider.News, error) {
	news, err := o.tryNews()
	if len(news) == 0 {
		return nil, err
	}
	switch {
	case news[0].State == provider.StateFailed:
		news = append(news, provider.News{Subject: provider.OfPayment, State: provider.StateCanceled, PaymentID: string(o.ID)})
	case news[0].State == provider.StatePending && challenge != "":
		waits := redirect(p, challengeHandle, challenge)
		waits.PaymentID, waits.Aliases = string(o.ID), news[0].Aliases
		maps.Copy(waits.Handles, news[0].Handles)
		news[0] = waits
	}
	return news, err
}

// reference is a refund's comment, if that can be one of idem's references.
func (o *object) reference() string { return provider.AsReference(cmp.Or(o.Comment, o.Comments)) }

func (o *object) refundNews(transactionID, currency string) ([]provider.News, error) {
	n := provider.News{Subject: provider.OfRefund, State: refundStage(o.status()).state, PaymentID: transactionID, ID: string(o.ID), Reference: o.reference()}
	switch {
	case n.State == provider.StateFailed:
		n.Failure = &provider.Failure{Code: "failed"}
	// A payout that failed may be tried again, so only the refund's own status frees its amount.
	case n.State == "", o.Meta.Disbursement == "failed":
		n.State = provider.StatePending
	}
	return o.priced(&n, currency)
}

func (o *object) chargebackNews(transactionID, currency string) ([]provider.News, error) {
	state := cmp.Or(chargebackStages[o.status()].state, provider.StatePending)
	n := provider.News{
		Subject: provider.OfDispute, State: state, PaymentID: transactionID, ID: string(o.ID), Reason: o.Comment, DueBy: webhook.ParseTime(o.Due),
	}
	return o.priced(&n, currency)
}

// priced adds the amount of a refund or a chargeback, which names no currency.
func (o *object) priced(n *provider.News, currency string) ([]provider.News, error) {
	money, err := provider.ParseMajor(o.amount(), currency)
	if err != nil {
		return nil, err
	}
	n.Money = money
	return []provider.News{*n}, nil
}
