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
	"sync/atomic"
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
	eventChargeback      = "CHARGEBACK"
	eventExpire          = "EXPIRE"
)

// badNews has the reasons of the events that report a loss with success "true".
var badNews = map[string]string{eventCaptureFailed: "Capture Failed", eventRefundFailed: "Refund Failed", eventChargeback: "Fraud"}

// zone is that of webhooks and reports: Adyen's are not in UTC.
var zone = time.FixedZone("CET", 60*60)

type notification struct {
	AdditionalData struct {
		HMACSignature string `json:"hmacSignature,omitempty"`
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
	n.PSPReference, n.OriginalReference, n.Amount = m.id, m.payment.id, m.amount
	// The spec's TECHNICAL_CANCEL has the payment's reference, not the cancel's.
	if event != eventTechnicalCancel {
		n.MerchantReference = cmp.Or(m.reference, n.MerchantReference)
	}
	return n
}

// emit queues a notification, which has success "false" if there is a refusal.
func (a *Adyen) emit(n notification, refusal string) {
	n.Success, n.Reason = strconv.FormatBool(refusal == ""), cmp.Or(refusal, badNews[n.EventCode])
	happened := a.Clock.Now()
	var deliveries atomic.Int64
	a.Emit(sim.Event{Type: n.EventCode, Payment: cmp.Or(n.OriginalReference, n.PSPReference), Sign: func(string) (http.Header, []byte) {
		// A duplicate may have another eventDate, so here it always has.
		item, date := n, happened
		if earlier := deliveries.Add(1) - 1; earlier > 0 {
			date = a.Clock.Now().Add(time.Duration(earlier) * time.Second)
		}
		item.EventDate = date.In(zone).Format(time.RFC3339)
		item.AdditionalData.HMACSignature = n.signature(a.WebhookSecret)
		reply := sim.JSON(http.StatusOK, delivery{Live: "false", Items: []map[string]notification{{"NotificationRequestItem": item}}})
		return reply.Header, reply.Body
	}})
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
