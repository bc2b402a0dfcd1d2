package idempaypal

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/idem/idem/provider"
)

const (
	payoutsPath = "/v1/payments/payouts"
	// longestReceiver is in bytes.
	longestReceiver = 127
)

// batch is a call of the Payouts API. Each of idem's payouts is a batch of one item, and goes by
// the batch's ID, since the reply to the call has no other.
type batch struct {
	Header batchHeader  `json:"batch_header"`
	Items  []payoutItem `json:"items"`
}

type batchHeader struct {
	ID     string       `json:"payout_batch_id"`
	Status string       `json:"batch_status"`
	Sender senderHeader `json:"sender_batch_header"`
}

type senderHeader struct {
	Reference string `json:"sender_batch_id"`
}

type payoutItem struct {
	BatchID string      `json:"payout_batch_id"`
	Status  string      `json:"transaction_status"`
	Terms   payoutTerms `json:"payout_item"`
	Error   struct {
		Name    string `json:"name"`
		Message string `json:"message"`
	} `json:"errors"`
}

type payoutTerms struct {
	RecipientType string `json:"recipient_type"`
	Receiver      string `json:"receiver"`
	Reference     string `json:"sender_item_id"`
	Amount        struct {
		Currency string `json:"currency"`
		Value    string `json:"value"`
	} `json:"amount"`
}

// batchStates count only until the batch shows its item. SUCCESS says that the batch was processed,
// and not that anyone was paid.
var batchStates = map[string]provider.State{
	"PENDING": provider.StatePending, "PROCESSING": provider.StatePending, "SUCCESS": provider.StatePending,
	"DENIED": provider.StateFailed, "CANCELED": provider.StateFailed,
}

// itemStates has RETURNED as a failure, because the seller never had that money.
var itemStates = map[string]provider.State{
	"PENDING": provider.StatePending, "UNCLAIMED": provider.StatePending, "ONHOLD": provider.StatePending,
	"SUCCESS": provider.StateSucceeded, "REFUNDED": provider.StateReversed, "REVERSED": provider.StateReversed,
	"FAILED": provider.StateFailed, "DENIED": provider.StateFailed, "RETURNED": provider.StateFailed, "BLOCKED": provider.StateFailed,
}

func (b *batch) news() []provider.News {
	n := provider.News{Subject: provider.OfPayout, State: batchStates[b.Header.Status], ID: b.Header.ID, Reference: b.Header.Sender.Reference}
	failure := &provider.Failure{Code: b.Header.Status}
	if len(b.Items) > 0 {
		item := &b.Items[0]
		n.State = itemStates[item.Status]
		n.Money = amount(item.Terms.Amount).money()
		// PayPal does not say that a block is final, and paying again could pay twice.
		n.Provisional = item.Status == "BLOCKED"
		failure = &provider.Failure{Code: cmp.Or(item.Error.Name, item.Status), Message: item.Error.Message}
	}
	if n.State == "" || n.ID == "" || len(b.Items) > 1 {
		return nil
	}
	if n.State == provider.StateFailed {
		n.Failure = failure
	}
	return []provider.News{n}
}

// payout prepares a batch whose sender_batch_id is the reference. PayPal refuses a repeat of that
// for 30 days, which makes the call safe to resend.
func (a *Adapter) payout(op *provider.Operation, value amount) (provider.Request, error) {
	terms := payoutTerms{RecipientType: recipientType(op.Payment.Beneficiary), Receiver: op.Payment.Beneficiary, Reference: op.Reference}
	terms.Amount.Currency, terms.Amount.Value = value.Currency, value.Value
	if len(terms.Receiver) > longestReceiver {
		return provider.Request{}, &provider.InputError{Field: "beneficiary", Reason: "is longer than the 127 bytes that PayPal takes"}
	}
	body, err := provider.WithOptions(struct {
		Header senderHeader  `json:"sender_batch_header"`
		Items  []payoutTerms `json:"items"`
	}{senderHeader{op.Reference}, []payoutTerms{terms}}, op.Extra, "sender_batch_header.recipient_type")
	return provider.Request{URL: a.url + payoutsPath, Body: body, Kind: provider.Keyed}, err
}

func recipientType(beneficiary string) string {
	switch {
	case strings.Contains(beneficiary, "@"):
		return "EMAIL"
	case strings.HasPrefix(beneficiary, "+"):
		return "PHONE"
	default:
		return "PAYPAL_ID"
	}
}

func isPayoutCall(r *http.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(strings.TrimSuffix(r.URL.Path, "/"), payoutsPath)
}

func (a *Adapter) sendPayout(ctx context.Context, op *provider.Operation, request provider.Request) ([]provider.News, error) {
	raw, err := post(ctx, a.api, request)
	if err != nil {
		return nil, err
	}
	r, err := parseReply(raw)
	if raw.Status/100 == 2 {
		return (&batch{Header: r.Batch}).news(), err
	}
	if !r.isRepeatedBatch() {
		return nil, nil
	}
	first, err := a.findBatch(ctx, r.linkedBatch())
	if err != nil || first.Header.Sender.Reference != op.Reference {
		return nil, err
	}
	// A store that was restored from a backup may have forgotten whom this case paid.
	if len(first.Items) > 0 && !strings.EqualFold(first.Items[0].Terms.Receiver, op.Payment.Beneficiary) {
		return nil, errors.New("PayPal has a payout to another beneficiary under this reference")
	}
	return first.news(), nil
}

// isRepeatedBatch reports whether PayPal has refused a batch because it has one with the same
// sender_batch_id. The issue is free text, whose wording has changed over the years.
func (r *reply) isRepeatedBatch() bool {
	namesBatchID := func(d errorDetail) bool { return strings.EqualFold(d.Field, "SENDER_BATCH_ID") }
	return r.Name == "USER_BUSINESS_ERROR" && slices.ContainsFunc(r.Issues, namesBatchID)
}

// linkedBatch returns the ID of the batch that a refusal links to, or "". The link itself is never
// followed, so that the access token goes to no other host.
func (r *reply) linkedBatch() string {
	links := r.Links
	for _, detail := range r.Issues {
		links = slices.Concat(detail.Links, links)
	}
	for _, link := range links {
		if _, rest, found := strings.Cut(link.Href, payoutsPath+"/"); found {
			id, _, _ := strings.Cut(rest, "?")
			return id
		}
	}
	return ""
}

// lookUpPayout takes the ID of a batch or of its item. PayPal cannot search by reference, so a
// payout with no ID is found only by a resend or a webhook.
func (a *Adapter) lookUpPayout(ctx context.Context, id string) ([]provider.News, error) {
	found, err := a.findBatch(ctx, id)
	if err != nil || found.Header.ID != "" {
		return found.news(), err
	}
	var item payoutItem
	if err := getByID(ctx, a.api, a.url+payoutsPath+"-item", id, &item); err != nil {
		return nil, err
	}
	found, err = a.findBatch(ctx, item.BatchID)
	return found.news(), err
}

// findBatch returns an empty batch if there is none, and with an error.
func (a *Adapter) findBatch(ctx context.Context, id string) (*batch, error) {
	var found batch
	if err := getByID(ctx, a.api, a.url+payoutsPath, id, &found); err != nil {
		return &batch{}, err
	}
	return &found, nil
}

// readPayoutEvent looks up the payout of an event about a batch or an item. It has no news of a
// payout that cannot be idem's.
func (a *Adapter) readPayoutEvent(ctx context.Context, data []byte) (news []provider.News, about *provider.News, err error) {
	var e struct {
		Resource struct {
			payoutItem
			Header batchHeader `json:"batch_header"`
		} `json:"resource"`
	}
	provider.ReadLeniently(data, &e)
	claimed := &e.Resource
	id := cmp.Or(claimed.BatchID, claimed.Header.ID)
	reference := provider.AsReference(cmp.Or(claimed.Terms.Reference, claimed.Header.Sender.Reference))
	if id == "" || reference == "" {
		return nil, nil, nil
	}

	found, err := a.findBatch(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	// The lookup may lag behind the event, which must then be read again.
	hasReached := func(item payoutItem) bool {
		return itemLifecycle.Rank(item.Status) >= itemLifecycle.Rank(claimed.Status)
	}
	if found.Header.ID == "" || claimed.Status != "" && !slices.ContainsFunc(found.Items, hasReached) {
		return nil, nil, provider.ErrUnconfirmed
	}
	return found.news(), &provider.News{Subject: provider.OfPayout, ID: id, Reference: found.Header.Sender.Reference}, nil
}
