package paypalsim

import (
	"cmp"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

// DefaultWebhookID is what PayPal has in place of a webhook secret.
const DefaultWebhookID = "SIMULATEDWEBHOOK1"

const algorithm = "SHA256withRSA"

type eventResource interface {
	resource | disputeView | batchView | itemView
}

// subject is the order or the batch that an event belongs to, and the origin at which it was made.
type subject struct{ id, origin string }

type event[T eventResource] struct {
	ID              string `json:"id"`
	Version         string `json:"event_version"`
	Created         string `json:"create_time"`
	ResourceType    string `json:"resource_type"`
	ResourceVersion string `json:"resource_version"`
	Type            string `json:"event_type"`
	Resource        T      `json:"resource"`
	Links           []link `json:"links"`
}

// emit queues an event. Each delivery has its own ID, time and signature.
func emit[T eventResource](s *PayPal, eventType, resourceType string, o subject, about T) {
	version := "2.0"
	if resourceType == "dispute" || strings.HasPrefix(resourceType, "payouts") {
		version = "1.0"
	}
	id := "WH-" + s.newID("EVT")
	body := sim.JSON(http.StatusOK, event[T]{
		ID: id, Version: "1.0", Created: s.Clock.Now().UTC().Format("2006-01-02T15:04:05.000Z"),
		ResourceType: resourceType, ResourceVersion: version, Type: eventType, Resource: about,
		Links: []link{{o.origin + "/v1/notifications/webhooks-events/" + id + "/resend", "resend", http.MethodPost}},
	}).Body
	s.events[id] = emittedEvent{body, sim.Event{Type: eventType, Payment: o.id, Sign: func(string) (http.Header, []byte) {
		transmission, sent := fmt.Sprintf("a0000000-0000-4000-8000-%012d", s.transmissions.Add(1)), stamp(s.Clock.Now())
		signature := must(rsa.SignPKCS1v15(nil, authority().key, crypto.SHA256, digest(transmission, sent, s.WebhookID, body)))
		return http.Header{
			"Content-Type":             {"application/json"},
			"Paypal-Auth-Algo":         {algorithm},
			"Paypal-Cert-Url":          {cmp.Or(s.CertOrigin, o.origin) + certPath},
			"Paypal-Transmission-Id":   {transmission},
			"Paypal-Transmission-Time": {sent},
			"Paypal-Transmission-Sig":  {base64.StdEncoding.EncodeToString(signature)},
		}, slices.Clone(body)
	}}}
	s.Emit(s.events[id].Event)
}

func digest(transmission, sent, webhookID string, body []byte) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s|%s|%s|%d", transmission, sent, webhookID, crc32.ChecksumIEEE(body)))
	return sum[:]
}

// verifySignature checks the event's bytes as they stand in the request, so an
// event that was decoded and encoded again fails.
func (s *PayPal) verifySignature(req *request) sim.Reply {
	in, ok := decode[struct {
		Algorithm    string         `json:"auth_algo"`
		CertURL      string         `json:"cert_url"`
		Transmission string         `json:"transmission_id"`
		Signature    string         `json:"transmission_sig"`
		Sent         string         `json:"transmission_time"`
		WebhookID    string         `json:"webhook_id"`
		Event        jsontext.Value `json:"webhook_event"`
	}](req)
	if !ok || slices.Contains([]string{in.Algorithm, in.CertURL, in.Transmission, in.Signature, in.Sent, in.WebhookID, string(in.Event)}, "") {
		return invalid("MISSING_REQUIRED_PARAMETER", "")
	}
	status := "FAILURE"
	signature, err := base64.StdEncoding.DecodeString(in.Signature)
	if err == nil && in.Algorithm == algorithm && strings.HasSuffix(in.CertURL, certPath) &&
		rsa.VerifyPKCS1v15(&authority().key.PublicKey, crypto.SHA256, digest(in.Transmission, in.Sent, in.WebhookID, in.Event), signature) == nil {
		status = "SUCCESS"
	}
	return sim.JSON(http.StatusOK, map[string]string{"verification_status": status})
}

func (s *PayPal) resendEvent(req *request) sim.Reply {
	n, ok := s.events[req.id]
	if !ok {
		return notFound()
	}
	s.Emit(n.Event)
	return sim.JSON(http.StatusAccepted, jsontext.Value(n.body))
}

// emittedEvent is an event that was emitted, and its body.
type emittedEvent struct {
	body []byte
	sim.Event
}
