package adyensim

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	eventAuthorisation   = "AUTHORISATION"
	eventCapture         = "CAPTURE"
	eventCaptureFailed   = "CAPTURE_FAILED"
	eventCancel          = "CANCELLATION"
	eventTechnicalCancel = "TECHNICAL_CANCEL"
	eventRefund          = "REFUND"
	eventRefundFailed    = "REFUND_FAILED"
	eventCancelOrRefund  = "CANCEL_OR_REFUND"
	eventExpire          = "EXPIRE"
	eventOfferClosed     = "OFFER_CLOSED"
)

// lossReasons has the reasons of the events that report a loss with success "true".
var lossReasons = map[string]string{eventCaptureFailed: "Capture Failed", eventRefundFailed: "Refund Failed"}

// zone is that of webhooks and reports: Adyen's are not in UTC.
var zone = time.FixedZone("CET", 60*60)

type notification struct {
	AdditionalData struct {
		HMACSignature        string `json:"hmacSignature,omitempty"`
		ChargebackReasonCode string `json:"chargebackReasonCode,omitempty"`
		DefensePeriodEndsAt  string `json:"defensePeriodEndsAt,omitempty"`
	} `json:"additionalData"`
	Amount              amount `json:"amount"`
	EventCode           string `json:"eventCode"`
	EventDate           string `json:"eventDate"`
	MerchantAccountCode string `json:"merchantAccountCode"`
	MerchantReference   string `json:"merchantReference"`
	OriginalReference   string `json:"originalReference,omitempty"`
	PaymentMethod       string `json:"paymentMethod,omitempty"`
	PSPReference        string `json:"pspReference"`
	Reason              string `json:"reason"`
	Success             string `json:"success"`
}

type delivery struct {
	Live  string                    `json:"live"`
	Items []map[string]notification `json:"notificationItems"`
}

func (p *payment) notification(event string) notification {
	return notification{
		EventCode: event, PSPReference: p.id, Amount: p.amount,
		MerchantAccountCode: p.merchant, MerchantReference: p.reference, PaymentMethod: p.method,
	}
}

func (m *modification) notification(event string) notification {
	n := m.payment.notification(event)
	n.PSPReference = m.id
	n.OriginalReference = m.payment.id
	n.Amount = m.amount
	// The spec's TECHNICAL_CANCEL has the payment's reference, not the cancel's.
	if event != eventTechnicalCancel {
		n.MerchantReference = cmp.Or(m.reference, n.MerchantReference)
	}
	return n
}

// emit queues a notification, which has success "false" if there is a refusal.
func (a *Adyen) emit(n notification, refusal string) {
	n.Success = strconv.FormatBool(refusal == "")
	n.Reason = cmp.Or(refusal, n.Reason, lossReasons[n.EventCode])
	payment := cmp.Or(n.OriginalReference, n.PSPReference)
	date := a.nextEventDate(payment)
	delivered := false
	a.Emit(sim.Event{Type: n.EventCode, Payment: payment, Sign: func(string) (http.Header, []byte) {
		a.mu.Lock()
		defer a.mu.Unlock()
		// A duplicate may have another eventDate. Here it has one until the payment's next event,
		// after which nothing could tell it from a retried capture or refund.
		if delivered && date.Equal(a.eventDates[payment]) {
			date = a.nextEventDate(payment)
		}
		delivered = true
		item := n
		item.EventDate = date.In(zone).Format(time.RFC3339)
		item.AdditionalData.HMACSignature = n.signature(a.WebhookSecret)
		reply := sim.JSON(http.StatusOK, delivery{Live: "false", Items: []map[string]notification{{"NotificationRequestItem": item}}})
		return reply.Header, reply.Body
	}})
}

// nextEventDate is the present second, or else the one after the payment's last event.
func (a *Adyen) nextEventDate(payment string) time.Time {
	date := a.Clock.Now().Truncate(time.Second)
	if last := a.eventDates[payment]; !date.After(last) {
		date = last.Add(time.Second)
	}
	a.eventDates[payment] = date
	return date
}

func (n notification) signature(secret string) string {
	key, err := hex.DecodeString(secret)
	if err != nil || len(key) == 0 {
		return ""
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(strings.Join([]string{
		n.PSPReference, n.OriginalReference, n.MerchantAccountCode, n.MerchantReference,
		strconv.FormatInt(n.Amount.Value, 10), n.Amount.Currency, n.EventCode, n.Success,
	}, ":")))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
