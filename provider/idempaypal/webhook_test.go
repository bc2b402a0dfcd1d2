package idempaypal_test

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idempaypal"
)

const (
	certs      = "/v1/notifications/certs/"
	liveCert   = "https://api.paypal.com" + certs + "CERT-1"
	signerName = "messageverificationcerts.paypal.com"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var testKey = sync.OnceValue(func() *rsa.PrivateKey { return must(rsa.GenerateKey(rand.Reader, 2048)) })

// certHost answers for every host, in this process, with a chain of a leaf and its issuer.
type certHost struct {
	roots   *x509.CertPool
	chain   []byte
	status  int
	fetched []string
}

func newCertHost(name string, life time.Duration) *certHost {
	h, key := &certHost{roots: x509.NewCertPool(), status: http.StatusOK}, testKey()
	var parent *x509.Certificate
	for i, name := range []string{"root", "issuer", name} {
		c := &x509.Certificate{
			Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(life),
			IsCA: i < 2, BasicConstraintsValid: true,
		}
		if i == 0 {
			parent = c
		}
		if parent = must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, c, parent, key.Public(), key)))); i == 0 {
			h.roots.AddCert(parent)
		} else {
			h.chain = append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: parent.Raw}), h.chain...)
		}
	}
	return h
}

func (h *certHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.fetched = append(h.fetched, r.URL.String()+r.Header.Get("Authorization"))
	w.Header().Set("Location", "https://elsewhere.test"+certs+"CERT-1")
	w.WriteHeader(h.status)
	_, _ = w.Write(h.chain)
}

func (h *certHost) receiver(url string) *idempaypal.Receiver {
	return must(idempaypal.NewReceiver(idempaypal.Config{
		URL: url, ClientID: "c", ClientSecret: "s", WebhookIDs: []string{"OLD", "NEW"}, CertRoots: h.roots, Base: sim.Transport(h),
	}))
}

func signed(certURL, webhookID string, checksum uint32) http.Header {
	digest := sha256.Sum256(fmt.Appendf(nil, "t-1|2020-01-01T00:00:00Z|%s|%d", webhookID, checksum))
	return http.Header{
		"Paypal-Auth-Algo": {"SHA256withRSA"}, "Paypal-Cert-Url": {certURL},
		"Paypal-Transmission-Id": {"t-1"}, "Paypal-Transmission-Time": {"2020-01-01T00:00:00Z"},
		"Paypal-Transmission-Sig": {base64.StdEncoding.EncodeToString(must(rsa.SignPKCS1v15(nil, testKey(), crypto.SHA256, digest[:])))},
	}
}

// verify sends the check value of CRC-32.
func verify(r *idempaypal.Receiver, certURL, webhookID string) error {
	_, err := r.Verify(background, signed(certURL, webhookID, 3421780262), []byte("123456789"))
	return err
}

func TestSignatures(t *testing.T) {
	h := newCertHost(signerName, time.Hour)
	r := h.receiver("")
	assert.NoError(t, verify(r, liveCert, "OLD"))
	assert.NoError(t, verify(r, liveCert, "NEW"))
	assert.ErrorIs(t, verify(r, liveCert, "ANOTHER"), provider.ErrSignature)

	body := []byte(`{"resource": {"z":{}, "a":"Zoë & é"},"id":"WH-1","event_type":7}`)
	good := signed(liveCert, "NEW", crc32.ChecksumIEEE(body))
	notices, err := r.Verify(background, good, body)
	require.NoError(t, err)
	assert.Equal(t, []provider.Notice{{Identity: "WH-1", Stable: notices[0].Stable, Type: "unknown", Data: body}}, notices)

	for name := range good {
		for _, value := range []string{"", "AAAA"} {
			header := good.Clone()
			header.Set(name, value)
			_, err = r.Verify(background, header, body)
			assert.ErrorIs(t, err, provider.ErrSignature, name)
		}
	}
	_, err = r.Verify(background, good, append(body, ' '))
	assert.ErrorIs(t, err, provider.ErrSignature)
	_, err = r.Verify(background, signed(liveCert, "NEW", 0), nil)
	assert.ErrorIs(t, err, provider.ErrSignature)
	assert.Equal(t, []string{liveCert}, h.fetched, "once, and with no credentials")
}

func TestCertificateURLs(t *testing.T) {
	const sandbox = "https://api.sandbox.paypal.com"
	h := newCertHost(signerName, time.Hour)
	for _, c := range [][2]string{
		{"", "http://api.paypal.com" + certs + "C"}, {"", "https://api.paypal.com:8443" + certs + "C"},
		{"", "https://api.paypal.com.shop.test" + certs + "C"}, {"", "https://api.paypal.com@shop.test" + certs + "C"},
		{"", "https://u@api.paypal.com" + certs + "C"}, {"", "https://www.paypal.com" + certs + "C"}, {"", sandbox + certs + "C"},
		{"", "https://api.paypal.com/v2/C"}, {"", liveCert + "/../../x"}, {"", liveCert + "?x"}, {"", liveCert + "%2f"}, {"", liveCert + "\n"},
		{sandbox, liveCert}, {"http://paypal.test:9000", "http://paypal.test:9001" + certs + "C"},
		{"https://proxy.example", "https://proxy.example" + certs + "C"},
	} {
		assert.ErrorIs(t, verify(h.receiver(c[0]), c[1], "NEW"), provider.ErrSignature, c)
	}
	assert.Empty(t, h.fetched)
	for url, origin := range map[string]string{
		"": "https://api-m.paypal.com", "https://api-m.sandbox.paypal.com": sandbox,
		"http://paypal.test:9000/base": "http://paypal.test:9000", "https://proxy.example": "https://api.paypal.com",
	} {
		assert.NoError(t, verify(h.receiver(url), origin+certs+"C", "NEW"), url)
	}
}

func TestCertificates(t *testing.T) {
	testKey()
	synctest.Test(t, func(t *testing.T) {
		for name, spoil := range map[string]func(*certHost){
			"another CA": func(h *certHost) { h.roots = paypalsim.CAPool() },
			"name":       func(h *certHost) { *h = *newCertHost(signerName+".shop.test", time.Hour) },
			"expired":    func(h *certHost) { *h = *newCertHost(signerName, -time.Minute) },
			"too long":   func(h *certHost) { h.chain = append([]byte(strings.Repeat("\n", 64<<10)), h.chain...) },
			"redirect":   func(h *certHost) { h.status = http.StatusFound },
		} {
			h := newCertHost(signerName, time.Hour)
			spoil(h)
			assert.ErrorIs(t, verify(h.receiver(""), liveCert, "NEW"), provider.ErrSignature, name)
			assert.Len(t, h.fetched, 1, name)
		}

		h := newCertHost(signerName, time.Hour)
		r := h.receiver("")
		h.status = http.StatusServiceUnavailable
		err := verify(r, liveCert, "NEW")
		require.Error(t, err)
		assert.NotErrorIs(t, err, provider.ErrSignature, "it is to be delivered again")
		h.status = http.StatusOK
		require.NoError(t, verify(r, liveCert, "NEW"))

		h.status = http.StatusNotFound
		for i := range 30 {
			require.Error(t, verify(r, fmt.Sprint(liveCert, i), "NEW"))
		}
		assert.Len(t, h.fetched, 10)
		require.NoError(t, verify(r, liveCert, "NEW"), "a known certificate needs no fetch")

		h.status, h.fetched = http.StatusOK, nil
		for range 2 {
			for i := range 33 {
				time.Sleep(time.Second)
				require.NoError(t, verify(r, fmt.Sprint(liveCert, i), "NEW"))
			}
		}
		assert.Greater(t, len(h.fetched), 33, "not all are kept")

		time.Sleep(time.Hour)
		assert.ErrorIs(t, verify(r, liveCert+"32", "NEW"), provider.ErrSignature, "it has expired in the cache")
	})
}

func TestEveryResourceHasItsStatusAndDuplicates(t *testing.T) {
	receiver := must(idempaypal.NewReceiver(idempaypal.Config{URL: "http://127.0.0.1:1", ClientID: "id", ClientSecret: "secret", WebhookIDs: []string{"W"}}))
	for _, c := range []struct {
		eventType, resource, status string
		once                        bool
	}{
		{"BILLING.SUBSCRIPTION.CANCELLED", `{"id":"X","status":%q}`, "CANCELLED", true},
		{"BILLING.SUBSCRIPTION.ACTIVATED", `{"id":"X","status":%q}`, "ACTIVE", false},
		{"BILLING.SUBSCRIPTION.PAYMENT.FAILED", `{"id":"X","status":%q}`, "ACTIVE", false},
		{"INVOICING.INVOICE.PAID", `{"invoice":{"id":"X","status":%q}}`, "PAID", true},
		{"INVOICING.INVOICE.PAID", `{"invoice":{"id":"X","status":%q}}`, "PARTIALLY_PAID", false},
		{"INVOICING.INVOICE.UPDATED", `{"invoice":{"id":"X","status":%q}}`, "PAID", false},
		{"PAYMENT.PAYOUTS-ITEM.SUCCEEDED", `{"payout_item_id":"X","transaction_status":%q}`, "SUCCESS", true},
		{"PAYMENT.PAYOUTSBATCH.SUCCESS", `{"batch_header":{"payout_batch_id":"X","batch_status":%q}}`, "SUCCESS", true},
		{"PAYMENT.SALE.COMPLETED", `{"id":"X","state":%q}`, "completed", true},
	} {
		at := func(second int) provider.Reading {
			body := fmt.Appendf(nil, `{"event_type":%q,"create_time":"2027-01-01T00:00:0%dZ","resource_type":"r","resource":`+c.resource+`}`, c.eventType, second, c.status)
			return must(receiver.Read(background, provider.Notice{Data: body}))
		}
		assert.Equal(t, []string{"r/X", c.status}, []string{at(1).Resource, at(1).State}, c)
		assert.Positive(t, at(1).Rank, c)
		assert.NotEmpty(t, at(1).Change, c)
		assert.Equal(t, c.once, at(1).Change == at(2).Change, c)
	}
}

func TestRead(t *testing.T) {
	withFixture(t, "a payment's life", func(t *testing.T, s *adaptertest.Fixture, f front) {
		p := s.Pay(provider.Terms{Manual: true})
		s.Visit(p.Action.URL, false)
		must(s.A.Continue(background, first, nil))
		must(s.A.Capture(background, first, "c", adaptertest.USD(1000)))
		own := must(s.Refund("R1", 100))
		require.NoError(t, f.FailRefund(own.ProviderID))
		must(f.Refund(p.ProviderID, 100))
		require.NoError(t, f.Reverse(p.ProviderID))

		_, receiver, err := s.Subject.Connect(sim.Transport(f))
		require.NoError(t, err)
		var bodies, got []string
		for _, e := range f.Events() {
			header, body := e.Sign(adaptertest.WebhookURL)
			r := must(receiver.Read(background, must(receiver.Verify(background, header, body))[0]))
			assert.Equal(t, []string{p.ProviderID, p.Reference}, []string{r.About.PaymentID, r.About.PaymentReference})
			assert.True(t, r.At.Equal(time.Now()))
			if !strings.HasPrefix(r.Change, e.Type) {
				r.Change = "by content"
			}
			last := r.News[len(r.News)-1]
			bodies, got = append(bodies, string(body)), append(got, strings.TrimSpace(fmt.Sprintln(
				strings.ReplaceAll(r.Resource, "0", ""), r.State, r.Rank, "|", r.Change, "|", last.Subject, last.State, last.Money.Amount, last.Reference)))
		}
		assert.Equal(t, []string{
			"order/ORD1 APPROVED 2 | by content | payment succeeded 1000",
			"authorization/AUT1 CREATED 2 | PAYMENT.AUTHORIZATION.CREATED CREATED | payment succeeded 1000",
			"capture/CAP1 COMPLETED 2 | PAYMENT.CAPTURE.COMPLETED COMPLETED | payment succeeded 1000",
			"refund/REF1 COMPLETED 2 | PAYMENT.CAPTURE.REFUNDED COMPLETED | refund failed 100 " + own.Reference,
			"refund/REF1 FAILED 3 | PAYMENT.REFUND.FAILED FAILED | refund failed 100 " + own.Reference,
			"refund/REF2 COMPLETED 2 | PAYMENT.CAPTURE.REFUNDED COMPLETED | refund succeeded 100",
			"refund/REF3 COMPLETED 2 | PAYMENT.CAPTURE.REVERSED COMPLETED | dispute succeeded 900",
		}, got)

		for _, c := range []struct {
			event    int
			old, new string
		}{
			{2, `"10.00"`, `"99.00"`}, {2, "USD", "EUR"}, {2, p.Reference, "another"}, {2, "CAP00000000000001", "CAP2"},
			{2, "CAPTURE.COMPLETED", "CAPTURE.DENIED"}, {1, `"CREATED"`, `"VOIDED"`}, {3, "CAPTURE.REFUNDED", "CAPTURE.REVERSED"},
		} {
			reading, err := receiver.Read(background, provider.Notice{Data: []byte(strings.ReplaceAll(bodies[c.event], c.old, c.new))})
			assert.ErrorIs(t, err, provider.ErrUnconfirmed, c)
			assert.Empty(t, reading.News)
		}

		older := must(receiver.Read(background, provider.Notice{Data: []byte(
			`{"event_type":"PAYMENT.CAPTURE.REFUNDED","resource_type":"capture","resource":{"id":"CAP00000000000001","amount":{"total":"10.00"},"links":1}}`)}))
		assert.Len(t, older.News, 5, "the capture, the payment and all that went back")
	})
	for name, instrument := range map[string]string{"pending": paypalsim.Pending, "declined": "card:" + paypalsim.Declines} {
		withFixture(t, "a capture that is "+name+" has not completed", func(t *testing.T, s *adaptertest.Fixture, f front) {
			s.Pay(provider.Terms{Instrument: instrument})
			_, receiver, err := s.Subject.Connect(sim.Transport(f))
			require.NoError(t, err)
			_, err = receiver.Read(background, provider.Notice{Data: []byte(`{"event_type":"PAYMENT.CAPTURE.COMPLETED","resource":{"id":"CAP00000000000001"}}`)})
			assert.ErrorIs(t, err, provider.ErrUnconfirmed)
		})
	}
}

func FuzzAnySignedBodyIsAnEventAndNoBodyMakesNews(f *testing.F) {
	for _, seed := range []string{
		"\xff", `[]`, `{"event_type":".","resource":{"id":"1"}}`, `{"event_type":"PAYMENT.CAPTURE.COMPLETED","resource":{"id":"../..","status":"COMPLETED"}}`,
		`{"event_type":"CUSTOMER.DISPUTE.CREATED","resource":{"dispute_id":"1","disputed_transactions":[]}}`,
	} {
		f.Add([]byte(seed))
	}
	h, hosts := newCertHost(signerName, time.Hour), http.NewServeMux()
	hosts.Handle("api.paypal.com/", h)
	hosts.Handle("/", paypalsim.New())
	r := must(idempaypal.NewReceiver(idempaypal.Config{ClientID: "c", ClientSecret: "s", WebhookIDs: []string{"NEW"}, CertRoots: h.roots, Base: sim.Transport(hosts)}))
	f.Fuzz(func(t *testing.T, body []byte) {
		notices, err := r.Verify(background, signed(liveCert, "NEW", crc32.ChecksumIEEE(body)), body)
		if len(body) == 0 {
			require.ErrorIs(t, err, provider.ErrSignature)
			return
		}
		require.NoError(t, err)
		require.NotEmpty(t, notices[0].Identity)
		reading, _ := r.Read(background, notices[0])
		require.Empty(t, reading.News)
	})
}
