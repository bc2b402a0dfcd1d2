package squaresim

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/idem/idem/idemtest/sim"
)

type event[T resource] struct {
	MerchantID string `json:"merchant_id"`
	Type       string `json:"type"`
	EventID    string `json:"event_id"`
	CreatedAt  string `json:"created_at"`
	Data       struct {
		Type   string       `json:"type"`
		ID     string       `json:"id"`
		Object map[string]T `json:"object"`
	} `json:"data"`
}

// announce emits an event with the object as it is now. Later deliveries differ
// only in their headers.
func announce[T resource](s *Square, eventType, payment string, changed T) {
	e := event[T]{MerchantID: MerchantID, Type: eventType, EventID: s.newID("event"), CreatedAt: changed.common().UpdatedAt}
	e.Data.Type, _, _ = strings.Cut(eventType, ".")
	e.Data.ID = changed.common().ID
	e.Data.Object = map[string]T{e.Data.Type: changed}

	var deliveries atomic.Int64
	s.Emit(sim.Event{Type: eventType, Payment: payment, Sign: func(url string) (http.Header, []byte) {
		delivery := sim.JSON(http.StatusOK, e)
		header, mac := delivery.Header, hmac.New(sha256.New, []byte(s.WebhookSecret))
		mac.Write([]byte(url))
		mac.Write(delivery.Body)
		header.Set("X-Square-Hmacsha256-Signature", base64.StdEncoding.EncodeToString(mac.Sum(nil)))
		header.Set("Square-Environment", "Sandbox")
		header.Set("Square-Initial-Delivery-Timestamp", e.CreatedAt)
		if retry := deliveries.Add(1) - 1; retry > 0 {
			header.Set("Square-Retry-Number", strconv.FormatInt(retry, 10))
			header.Set("Square-Retry-Reason", "http_error")
		}
		return header, delivery.Body
	}})
}
