package idemadyen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// meaning is what an event says of its subject.
type meaning struct {
	subject provider.Subject
	// status is Adyen's word, and rank its place in the subject's life.
	status string
	rank   int
	// state is empty if the event moves no money.
	state provider.State
}

// meanings is by eventCode and success.
var meanings = map[text]meaning{
	"PENDING true":        {provider.OfPayment, "Pending", 1, ""},
	"AUTHORISATION false": {provider.OfPayment, "Refused", 2, provider.StateFailed},
	// No cancel: that would also undo an authorisation which a bank reports late.
	"OFFER_CLOSED true":     {provider.OfPayment, "OfferClosed", 3, provider.StateFailed},
	"AUTHORISATION true":    {provider.OfPayment, "Authorised", 4, provider.StateAuthorized},
	"EXPIRE true":           {provider.OfPayment, "Expired", 5, provider.StateCanceled},
	"CANCELLATION true":     {provider.OfPayment, "Cancelled", 6, provider.StateCanceled},
	"TECHNICAL_CANCEL true": {provider.OfPayment, "Cancelled", 6, provider.StateCanceled},
	// Only an unsigned field says which of the two it was. Either way, all of it is undone.
	"CANCEL_OR_REFUND true": {provider.OfPayment, "CancelledOrRefunded", 7, provider.StateReversed},

	"CANCELLATION false":     {provider.OfCancel, "Refused", 1, provider.StateFailed},
	"TECHNICAL_CANCEL false": {provider.OfCancel, "Refused", 1, provider.StateFailed},
	"CANCEL_OR_REFUND false": {provider.OfCancel, "Refused", 1, ""},

	"CAPTURE false":       {provider.OfCapture, "Refused", 1, provider.StateFailed},
	"CAPTURE true":        {provider.OfCapture, "SentForSettle", 2, provider.StateSucceeded},
	"CAPTURE_FAILED true": {provider.OfCapture, "CaptureFailed", 3, provider.StateReversed},

	"POSTPONED_REFUND true":  {provider.OfRefund, "Postponed", 1, provider.StatePending},
	"REFUND false":           {provider.OfRefund, "Refused", 2, provider.StateFailed},
	"REFUND true":            {provider.OfRefund, "SentForRefund", 3, provider.StateSucceeded},
	"REFUND_FAILED true":     {provider.OfRefund, "RefundFailed", 4, provider.StateFailed},
	"REFUNDED_REVERSED true": {provider.OfRefund, "RefundedReversed", 5, provider.StateFailed},

	"NOTIFICATION_OF_FRAUD true":             {provider.OfDispute, "NotificationOfFraud", 1, ""},
	"REQUEST_FOR_INFORMATION true":           {provider.OfDispute, "RequestForInformation", 2, ""},
	"NOTIFICATION_OF_CHARGEBACK true":        {provider.OfDispute, "NotificationOfChargeback", 3, ""},
	"CHARGEBACK true":                        {provider.OfDispute, "Chargeback", 4, provider.StatePending},
	"CHARGEBACK_REVERSED true":               {provider.OfDispute, "ChargebackReversed", 5, provider.StateFailed},
	"DISPUTE_DEFENSE_PERIOD_ENDED true":      {provider.OfDispute, "DefensePeriodEnded", 6, provider.StateSucceeded},
	"ISSUER_RESPONSE_TIMEFRAME_EXPIRED true": {provider.OfDispute, "IssuerResponseTimeframeExpired", 6, provider.StateFailed},
	"PREARBITRATION_OPEN true":               {provider.OfDispute, "PreArbitrationOpen", 5, ""},
	"PREARBITRATION_ACCEPTED true":           {provider.OfDispute, "PreArbitrationAccepted", 6, ""},
	"PREARBITRATION_DECLINED true":           {provider.OfDispute, "PreArbitrationDeclined", 6, ""},
	"PREARBITRATION_ISSUER_WITHDRAWN true":   {provider.OfDispute, "PreArbitrationIssuerWithdrawn", 6, ""},
	"SCHEME_ARBITRATION true":                {provider.OfDispute, "SchemeArbitration", 6, ""},
	"PREARBITRATION_WON true":                {provider.OfDispute, "PreArbitrationWon", 6, provider.StateFailed},
	"PREARBITRATION_LOST true":               {provider.OfDispute, "PreArbitrationLost", 6, provider.StateSucceeded},
	"SCHEME_ARBITRATION_WON true":            {provider.OfDispute, "SchemeArbitrationWon", 7, provider.StateFailed},
	"SCHEME_ARBITRATION_LOST true":           {provider.OfDispute, "SchemeArbitrationLost", 7, provider.StateSucceeded},
	"SECOND_CHARGEBACK true":                 {provider.OfDispute, "SecondChargeback", 8, provider.StateSucceeded},

	"ORDER_OPENED true":  {ofOrder, "Opened", 1, ""},
	"ORDER_CLOSED true":  {ofOrder, "Closed", 2, ""},
	"ORDER_CLOSED false": {ofOrder, "Cancelled", 2, ""},

	"PAYOUT_THIRDPARTY false": {ofPayout, "Refused", 1, ""},
	"PAYOUT_THIRDPARTY true":  {ofPayout, "SentForPayout", 2, ""},
	"PAYOUT_DECLINE true":     {ofPayout, "Declined", 3, ""},
	"PAYOUT_EXPIRE true":      {ofPayout, "Expired", 3, ""},
	"PAIDOUT_REVERSED true":   {ofPayout, "PaidOutReversed", 3, ""},
}

// These resources have a status, but are no part of a payment.
const (
	ofOrder  provider.Subject = "order"
	ofPayout provider.Subject = "payout"
)

var (
	// provisional are the failures that Adyen may repair by trying again, for days.
	provisional = []text{"CAPTURE_FAILED", "REFUND_FAILED"}
	// recurring are the events that can come a second time, under the same reference, as it does so.
	recurring = append([]text{"CAPTURE", "REFUND"}, provisional...)
	// timeouts end a chargeback that one side has not answered. They may also end a mere request for
	// information, which has no chargeback's reason code and took no money.
	timeouts = []text{"DISPUTE_DEFENSE_PERIOD_ENDED", "ISSUER_RESPONSE_TIMEFRAME_EXPIRED"}
)

// A dispute is charged back, then perhaps reversed, and then decided. Only the decisions can
// overturn each other, so only they go by their dates.
const (
	chargebackRank = 4
	decisionRank   = 6
)

func (i *item) recurs() bool { return i.Success == "true" && slices.Contains(recurring, i.EventCode) }

// occurrence is the date of an event that can recur. Nothing else tells it from a redelivery.
func (i *item) occurrence() string {
	if !i.recurs() {
		return ""
	}
	return string(i.EventDate)
}

// Read implements [provider.Receiver]. The date of an event is unsigned and can change between
// deliveries, so it counts only where the statuses follow in no fixed order.
func (r *Receiver) Read(_ context.Context, notice provider.Notice) (provider.Reading, error) {
	i, mode := itemOf(notice.Data)
	m, known := meanings[i.EventCode+" "+i.Success]
	if !known || i.PSPReference == "" {
		return provider.Reading{}, nil
	}
	if slices.Contains(timeouts, i.EventCode) && i.AdditionalData.ChargebackReasonCode == "" {
		m.state = ""
	}
	about := i.about(m.subject)
	reading := provider.Reading{
		Resource: string(m.subject) + "/" + cmp.Or(about.ID, about.PaymentID), State: m.status, Change: m.status, Rank: m.rank, Recurs: i.recurs(),
	}
	if reading.Recurs || m.subject == provider.OfDispute && m.rank >= decisionRank {
		reading.At = webhook.ParseTime(string(i.EventDate))
	}
	// A company's webhook has the events of all its merchant accounts, under one key.
	if string(i.MerchantAccount) != r.merchant || m.subject == ofOrder || m.subject == ofPayout {
		return reading, nil
	}
	switch {
	case m.state != "":
		reading.About, reading.News = &about, []provider.News{i.news(about, m)}
	case m.subject != provider.OfDispute: // a warning has no event of idem's own, so the handler gets it
		reading.About = &about
	}
	webhook.SetMode(&reading, mode)
	return reading, nil
}

// about gives the merchant's reference both ways, since a modification without one of its own
// has the payment's.
func (i *item) about(subject provider.Subject) provider.News {
	n := provider.News{Subject: subject, PaymentID: string(cmp.Or(i.OriginalReference, i.PSPReference)), PaymentReference: string(i.MerchantReference)}
	if subject != provider.OfPayment && subject != ofPayout {
		n.ID, n.Reference = string(i.PSPReference), n.PaymentReference
	}
	return n
}

func (i *item) news(n provider.News, m meaning) provider.News {
	value, _ := strconv.ParseInt(string(i.Amount.Value), 10, 64) // zero says "not known"
	n.State, n.Money = m.state, amount{Currency: string(i.Amount.Currency), Value: value}.money()
	n.Provisional = slices.Contains(provisional, i.EventCode)
	if i.recurs() || m.subject == provider.OfDispute {
		n.At = webhook.ParseTime(string(i.EventDate))
	}
	if m.subject == provider.OfDispute {
		n.Stage = min(m.rank, decisionRank) - chargebackRank + 1
		n.Reason = strings.TrimSpace(string(cmp.Or(i.Reason, i.AdditionalData.ChargebackReasonCode)))
		n.DueBy = webhook.ParseTime(string(i.AdditionalData.DefensePeriodEndsAt))
	}
	switch {
	case m.subject == provider.OfDispute && m.state != provider.StatePending && i.OriginalReference == "":
		n.ID = "" // unless the account asks for more, a later stage names only the payment
	case m.state == provider.StateFailed, m.state == provider.StateReversed:
		n.Failure = &provider.Failure{Code: m.status, Message: fmt.Sprintf("%.200s", i.Reason)}
	}
	return n
}
