package paypalsim_test

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"hash/crc32"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/paypalsim"
)

func TestWebhooksVerifyUnderTheCA(t *testing.T) {
	verify := func(t *testing.T) {
		m := newMerchant(t)
		payment := m.charge(paypalsim.Pays, "a")
		require.NoError(t, m.Reverse(idOf(payment)))
		header, body := m.Events()[1].Sign("")
		reply{t: t, body: body}.has("event_type", "PAYMENT.CAPTURE.REVERSED").has("resource_type", "refund").
			has("resource.links.1.rel", "up").has("resource.links.1.href", payment)

		block, _ := pem.Decode(m.send(http.MethodGet, header.Get("PAYPAL-CERT-URL"), "", "Authorization", "").is(200).body)
		require.NotNil(t, block)
		cert, err := x509.ParseCertificate(block.Bytes)
		require.NoError(t, err)
		fromPEM := x509.NewCertPool()
		require.True(t, fromPEM.AppendCertsFromPEM(paypalsim.CAPEM()))
		assert.True(t, fromPEM.Equal(paypalsim.CAPool()))
		_, err = cert.Verify(x509.VerifyOptions{Roots: paypalsim.CAPool(), DNSName: "messageverificationcerts.paypal.com"})
		require.NoError(t, err)

		signature, err := base64.StdEncoding.DecodeString(header.Get("PAYPAL-TRANSMISSION-SIG"))
		require.NoError(t, err)
		signed := fmt.Sprint(header.Get("PAYPAL-TRANSMISSION-ID"), "|", header.Get("PAYPAL-TRANSMISSION-TIME"), "|", paypalsim.DefaultWebhookID, "|", crc32.ChecksumIEEE(body))
		require.NoError(t, cert.CheckSignature(x509.SHA256WithRSA, []byte(signed), signature))
	}
	t.Run("on the real clock", verify)
	synctest.Test(t, verify)
}

func TestDeliveriesDifferInTheirHeadersOnly(t *testing.T) {
	m := newMerchant(t)
	m.CertOrigin = "https://certs.test"
	m.charge(paypalsim.Pays, "a")
	first, body := m.Events()[0].Sign("")
	m.Clock.Advance(time.Minute)
	m.post(reply{t: t, body: body}.at("links.0.href"), "", "{}").is(202).has("event_type", "PAYMENT.CAPTURE.COMPLETED")
	second, again := m.Events()[1].Sign("")

	assert.Equal(t, body, again)
	assert.Contains(t, second.Get("PAYPAL-CERT-URL"), "https://certs.test/v1/notifications/certs/")
	for _, name := range []string{"ID", "TIME", "SIG"} {
		assert.NotEqual(t, first.Get("PAYPAL-TRANSMISSION-"+name), second.Get("PAYPAL-TRANSMISSION-"+name))
	}
}

func TestVerifyWebhookSignature(t *testing.T) {
	m := newMerchant(t)
	m.WebhookID = "MINE"
	m.charge(paypalsim.Pays, "café & co")
	h, body := m.Events()[0].Sign("")
	verify := func(webhookID string, event []byte) reply {
		return m.post("/v1/notifications/verify-webhook-signature", "", fmt.Sprintf(
			`{"auth_algo":%q,"cert_url":%q,"transmission_id":%q,"transmission_sig":%q,"transmission_time":%q,"webhook_id":%q,"webhook_event": %s }`,
			h.Get("PAYPAL-AUTH-ALGO"), h.Get("PAYPAL-CERT-URL"), h.Get("PAYPAL-TRANSMISSION-ID"), h.Get("PAYPAL-TRANSMISSION-SIG"),
			h.Get("PAYPAL-TRANSMISSION-TIME"), webhookID, event))
	}
	var decoded any
	require.NoError(t, json.Unmarshal(body, &decoded))
	encodedAgain, err := json.Marshal(decoded)
	require.NoError(t, err)

	verify("MINE", body).is(200).has("verification_status", "SUCCESS")
	verify("MINE", encodedAgain).is(200).has("verification_status", "FAILURE")
	verify(paypalsim.DefaultWebhookID, body).is(200).has("verification_status", "FAILURE")
	verify("", body).is(400)
}
