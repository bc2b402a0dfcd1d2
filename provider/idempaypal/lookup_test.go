package idempaypal_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idempaypal"
)

// canned is a PayPal that answers each path with a fixed body.
type canned map[string]string

func (c canned) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, known := c[r.URL.Path]
	switch {
	case r.URL.Path == "/v1/oauth2/token":
		body = `{"access_token":"token","expires_in":3600}`
	case !known:
		w.WriteHeader(http.StatusNotFound)
	}
	_, _ = io.WriteString(w, body)
}

func (c canned) config() idempaypal.Config {
	return idempaypal.Config{URL: "https://paypal.test", ClientID: "c", ClientSecret: "s", WebhookIDs: []string{"W"}, Base: sim.Transport(c)}
}

func (c canned) lookUp(t *testing.T, id string) ([]provider.News, error) {
	adapter, err := idempaypal.New(c.config())
	require.NoError(t, err)
	return adapter.Lookup(t.Context(), &provider.Operation{Kind: provider.Adopt, Payment: provider.Payment{ProviderID: id}})
}

func (c canned) read(t *testing.T, eventType, resource string) []provider.News {
	receiver, err := idempaypal.NewReceiver(c.config())
	require.NoError(t, err)
	reading, err := receiver.Read(t.Context(), provider.Notice{Data: []byte(`{"event_type":"` + eventType + `","resource":` + resource + `}`)})
	require.NoError(t, err)
	return reading.News
}

func dollars(value string) string { return `{"currency_code":"USD","value":"` + value + `"}` }

func captureOf(id, value string) string {
	return `{"id":"` + id + `","status":"COMPLETED","amount":` + dollars(value) + `,"supplementary_data":{"related_ids":{"order_id":"O"}}}`
}

// refundOf is one of capture C, on a day of January.
func refundOf(value string, day int) string {
	return fmt.Sprintf(`{"id":"R","status":"COMPLETED","amount":%s,"create_time":"2027-01-%02dT00:00:00Z",
		"links":[{"rel":"up","href":"https://paypal.test/v2/payments/captures/C"}]}`, dollars(value), day)
}

func unitOf(capture string, refunds ...string) string {
	return `{"payments":{"captures":[` + capture + `],"refunds":[` + strings.Join(refunds, ",") + `]}}`
}

// standing gives the latest news of each subject, as package payment would keep it.
func standing(news []provider.News) []string {
	var lines []string
	latest := map[string]provider.News{}
	for _, n := range news {
		latest[string(n.Subject)+" "+n.ID] = n
	}
	for _, n := range latest {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(n.PaymentID, " ", n.Subject, " ", n.ID, " ", n.State, " ", n.Money.Amount)), " "))
	}
	return lines
}

func TestADisputesMoneyCountsOnce(t *testing.T) {
	movement := func(party, way, reason string) string {
		return `{"affected_party":"` + party + `","type":"` + way + `","reason":"` + reason + `","amount":` + dollars("6.00") + `}`
	}
	const buyerWon, payout = `{"outcome_code":"RESOLVED_BUYER_FAVOUR"}`, `{"outcome_code":"RESOLVED_WITH_PAYOUT"}`
	const lost, withholdsNothing, refunded = "O dispute D succeeded 600", "O dispute D failed 600", "O refund R succeeded 600"
	debit := movement("SELLER", "DEBIT", "DISPUTE_SETTLEMENT")
	for name, c := range map[string]struct {
		outcome, movements, refund string
		want                       []string
	}{
		"lost":                    {buyerWon, "", "", []string{lost}},
		"lost and reversed":       {buyerWon, "", refundOf("-6.00", 20), []string{lost}},
		"settled by a refund":     {buyerWon, "", refundOf("6.00", 20), []string{withholdsNothing, refunded}},
		"an earlier refund":       {buyerWon, "", refundOf("6.00", 5), []string{lost, refunded}},
		"a refund of another sum": {buyerWon, "", refundOf("1.00", 20), []string{lost, "O refund R succeeded 100"}},
		"lost in part":            {`{"outcome_code":"ACCEPTED","amount_refunded":` + dollars("2.00") + `}`, "", refundOf("-2.00", 20), []string{"O dispute D succeeded 200"}},

		"PayPal paid":              {payout, movement("PAYMENT_PROCESSOR", "DEBIT", "DISPUTE_SETTLEMENT"), "", []string{withholdsNothing}},
		"the seller paid a fee":    {payout, movement("SELLER", "DEBIT", "CHARGEBACK_FEE"), "", []string{withholdsNothing}},
		"the seller paid":          {payout, debit, "", []string{lost}},
		"the seller was repaid":    {payout, debit + "," + movement("SELLER", "CREDIT", "DISPUTE_SETTLEMENT"), refundOf("-6.00", 20), []string{withholdsNothing}},
		"a payout with a reversal": {payout, "", refundOf("-6.00", 20), []string{lost}},

		"won after its reversal":  {`{"outcome_code":"RESOLVED_SELLER_FAVOUR"}`, "", refundOf("-6.00", 20), []string{withholdsNothing}},
		"won before its reversal": {`{"outcome_code":"RESOLVED_SELLER_FAVOUR"}`, "", refundOf("-6.00", 30), []string{withholdsNothing, "O dispute R succeeded 600"}},
	} {
		t.Run(name, func(t *testing.T) {
			dispute := `{"dispute_id":"D","status":"RESOLVED","create_time":"2027-01-10T00:00:00Z","update_time":"2027-01-25T00:00:00Z",
				"dispute_amount":` + dollars("6.00") + `,"disputed_transactions":[{"seller_transaction_id":"C"}],
				"dispute_outcome":` + c.outcome + `,"money_movements":[` + c.movements + `]}`
			paypal := canned{
				"/v2/checkout/orders/O":   `{"id":"O","status":"COMPLETED","purchase_units":[` + unitOf(captureOf("C", "10.00"), c.refund) + `]}`,
				"/v2/payments/captures/C": captureOf("C", "10.00"), "/v2/payments/refunds/R": c.refund,
				"/v1/customer/disputes": `{"items":[{"dispute_id":"D"}]}`, "/v1/customer/disputes/D": dispute,
			}
			news, err := paypal.lookUp(t, "O")
			require.NoError(t, err)
			assert.ElementsMatch(t, append(c.want, "O payment succeeded 1000"), standing(news), "by lookup")

			news = paypal.read(t, "CUSTOMER.DISPUTE.RESOLVED", dispute)
			if c.refund != "" {
				news = append(news, paypal.read(t, "PAYMENT.CAPTURE.REFUNDED", c.refund)...)
			}
			assert.ElementsMatch(t, c.want, standing(news), "by webhooks")
		})
	}
}

func TestEachPurchaseUnitIsAPaymentOfItsOwn(t *testing.T) {
	units := unitOf(captureOf("B", "3.00")) + "," + unitOf(captureOf("C", "10.00"), refundOf("1.00", 1))
	paypal := canned{
		"/v2/checkout/orders/O":   `{"id":"O","status":"COMPLETED","purchase_units":[` + units + `]}`,
		"/v2/payments/captures/B": captureOf("B", "3.00"), "/v2/payments/captures/C": captureOf("C", "10.00"), "/v2/payments/refunds/R": refundOf("1.00", 1),
	}
	_, err := paypal.lookUp(t, "O")
	assert.Equal(t, "provider_id", fieldOf(err))

	news, err := paypal.lookUp(t, "C")
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"C payment succeeded 1000", "C refund R succeeded 100"}, standing(news))
	assert.Equal(t, []string{"B payment succeeded 300"}, standing(paypal.read(t, "PAYMENT.CAPTURE.COMPLETED", captureOf("B", "3.00"))))
	assert.Equal(t, []string{"C refund R succeeded 100"}, standing(paypal.read(t, "PAYMENT.CAPTURE.REFUNDED", refundOf("1.00", 1))))
}

func TestARefundActsForTheBeneficiary(t *testing.T) {
	for beneficiary, want := range map[string]string{
		"": "", "M1": `{"alg":"none"}.{"iss":"client","payer_id":"M1"}.`, "a@seller.test": `{"alg":"none"}.{"email":"a@seller.test","iss":"client"}.`,
	} {
		withFixture(t, beneficiary, func(t *testing.T, s *adaptertest.Fixture, f front) {
			var parts []string
			f.HandleFunc("POST /v2/payments/captures/{id}/refund", func(w http.ResponseWriter, r *http.Request) {
				for part := range strings.SplitSeq(r.Header.Get("PayPal-Auth-Assertion"), ".") {
					decoded, err := base64.RawURLEncoding.DecodeString(part)
					assert.NoError(t, err)
					parts = append(parts, string(decoded))
				}
				f.PayPal.ServeHTTP(w, r)
			})
			s.Pay(provider.Terms{Instrument: wallet.Instrument, Beneficiary: beneficiary})
			r, err := s.Refund("R1", 300)
			require.NoError(t, err)
			assert.Equal(t, payment.Succeeded, r.Status)
			assert.Equal(t, want, strings.Join(parts, "."))
		})
	}
}
