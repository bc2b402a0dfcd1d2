package idemadyen_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
)

// The first vector is from Adyen's Go library, and the second was made by its Node.js library.
const (
	vectorKey = "DFB1EB5485895CFA84146406857104ABB4CBCABDC8AAF103A624C8F6A3EAAB00"
	vector    = `{"pspReference":"pspReference","originalReference":"originalReference","merchantAccountCode":"merchantAccount",
		"merchantReference":"reference","amount":{"value":1000,"currency":"EUR"},"eventCode":"EVENT","success":"true",
		"additionalData":{"hmacSignature":"ipnxGCaUZ4l8TUW75a71/ghd2Fe5ffvX0pV4TLTntIc="}}`
	colonVector = `{"pspReference":"pspReference","merchantAccountCode":"merchantAccount",
		"merchantReference":"a:b\\c","amount":{"value":1000,"currency":"EUR"},"eventCode":"AUTHORISATION","success":"true",
		"additionalData":{"hmacSignature":"vj7kswxyCxJsZFYs6X4ZX+Tk/FMdih90lMOfdlNZwWs="}}`
)

// signed returns the item whose signed text this is.
func signed(text string) string {
	key, _ := hex.DecodeString(vectorKey)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	f := strings.Split(text, ":")
	return fmt.Sprintf(`{"pspReference":%q,"originalReference":%q,"merchantAccountCode":%q,"merchantReference":%q,
		"amount":{"value":%s,"currency":%q},"eventCode":%q,"success":%q,"additionalData":{"hmacSignature":%q}}`,
		f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], base64.StdEncoding.EncodeToString(mac.Sum(nil)))
}

func delivery(items ...string) []byte {
	const start = `{"NotificationRequestItem":`
	return []byte(`{"live":"true","notificationItems":[` + start + strings.Join(items, "},"+start) + `}]}`)
}

func receiver(t require.TestingT, secrets ...string) *idemadyen.Receiver {
	r, err := idemadyen.NewReceiver(idemadyen.Config{MerchantAccount: "Shop", WebhookSecrets: secrets})
	require.NoError(t, err)
	return r
}

func read(t *testing.T, item string) (provider.Notice, provider.Reading) {
	r := receiver(t, vectorKey)
	notices, err := r.Verify(t.Context(), nil, delivery(item))
	require.NoError(t, err, item)
	require.Len(t, notices, 1)
	reading, err := r.Read(t.Context(), notices[0])
	require.NoError(t, err)
	return notices[0], reading
}

func TestSignatures(t *testing.T) {
	for _, item := range []string{vector, colonVector, strings.NewReplacer(`1000`, `"1000"`, `"true"`, `true`).Replace(vector)} {
		notices, err := receiver(t, "00FF", strings.ToLower(vectorKey)).Verify(t.Context(), nil, delivery(item))
		require.NoError(t, err, item)
		assert.Equal(t, delivery(item), notices[0].Data)
		_, err = receiver(t, "00FF").Verify(t.Context(), nil, delivery(item))
		require.ErrorIs(t, err, provider.ErrSignature)
	}

	recut := strings.NewReplacer(`"merchantAccountCode":"merchantAccount"`, `"originalReference":":merchantAccount","merchantAccountCode":"a"`, `a:b`, `b`)
	whole := delivery(vector)
	bodies := [][]byte{nil, []byte(`{}`), []byte(`{"notificationItems":[]}`), whole[:len(whole)-1], delivery(`null`), delivery(vector, `{}`), delivery(recut.Replace(colonVector))}
	for _, part := range []string{`:"psp`, `:"original`, `:"merchant`, `:"reference`, `:100`, `EUR`, `EVENT`, `true`, `ipnx`, `hmac`} {
		bodies = append(bodies, delivery(strings.Replace(vector, part, part+"1", 1)))
	}
	for _, body := range bodies {
		_, err := receiver(t, vectorKey).Verify(t.Context(), nil, body)
		assert.ErrorIs(t, err, provider.ErrSignature, "%s", body)
	}
}

func TestEachItemIsAnEvent(t *testing.T) {
	notices, err := receiver(t, vectorKey).Verify(t.Context(), nil, delivery(vector, colonVector))
	require.NoError(t, err)
	one, reading := read(t, vector)
	two, _ := read(t, colonVector)
	assert.Equal(t, []provider.Notice{one, two}, notices)
	assert.Equal(t, "EVENT", one.Type)
	assert.Zero(t, reading)
}

func TestIdentity(t *testing.T) {
	item := signed("P::Shop:ref:1000:EUR:AUTHORISATION:true")
	first, meant := read(t, item)
	assert.Equal(t, "Shop:P:AUTHORISATION:true", first.Identity)

	unsigned := strings.NewReplacer(`"success"`, `"eventDate":"2031-01-01T00:00:00Z","reason":"Refused","Success":"false","success"`,
		`"hmacSignature"`, `"authorisedAmountValue":"1","hmacSignature"`)
	again, meantAgain := read(t, unsigned.Replace(item))
	assert.Equal(t, []string{first.Identity, first.Stable}, []string{again.Identity, again.Stable})
	assert.Equal(t, meant, meantAgain)

	changed, _ := read(t, signed("P::Shop:ref:999:EUR:AUTHORISATION:true"))
	assert.Equal(t, first.Identity, changed.Identity)
	assert.NotEqual(t, first.Stable, changed.Stable)
}

// Each life is in order. Its lines are an event, and the state in its news.
func TestReadings(t *testing.T) {
	for resource, life := range map[string][]string{
		"payment/P": {
			"P::AUTHORISATION:false failed", "P::OFFER_CLOSED:true failed", "P::AUTHORISATION:true authorized",
			"P::EXPIRE:true canceled", "M:P:CANCELLATION:true canceled", "M:P:CANCEL_OR_REFUND:true reversed",
		},
		"cancel/M":  {"M:P:TECHNICAL_CANCEL:false failed"},
		"capture/M": {"M:P:CAPTURE:false failed", "M:P:CAPTURE:true succeeded", "M:P:CAPTURE_FAILED:true reversed"},
		"refund/M":  {"M:P:REFUND:false failed", "M:P:REFUND:true succeeded", "M:P:REFUND_FAILED:true failed", "M:P:REFUNDED_REVERSED:true failed"},
		"dispute/M": {
			"M:P:NOTIFICATION_OF_CHARGEBACK:true ", "M:P:CHARGEBACK:true pending",
			"M:P:CHARGEBACK_REVERSED:true failed", "M:P:SECOND_CHARGEBACK:true succeeded",
		},
	} {
		var last provider.Reading
		for _, line := range life {
			event, state, _ := strings.Cut(line, " ")
			f := strings.SplitN(event, ":", 3)
			_, reading := read(t, signed(f[0]+":"+f[1]+":Shop:ref:1200:ISK:"+f[2]))
			assert.Equal(t, resource, reading.Resource, line)
			assert.Greater(t, reading.Rank, last.Rank, line)
			assert.NotContains(t, []string{"", last.Change}, reading.Change, line)
			if last = reading; state == "" {
				assert.Empty(t, reading.News, line)
				assert.Nil(t, reading.About, "a warning goes to the handler: %s", line)
				continue
			}
			assert.Equal(t, "P", reading.About.PaymentID, line)
			require.Len(t, reading.News, 1, line)
			assert.Equal(t, state+" 12 ISK", fmt.Sprint(reading.News[0].State, " ", reading.News[0].Money), line)
		}
	}
}

func dated(item, date string) string {
	return strings.Replace(item, `"success"`, `"eventDate":"`+date+`","success"`, 1)
}

func TestFailedCaptureOrRefundCanBeRepaired(t *testing.T) {
	for _, code := range []string{"CAPTURE", "REFUND"} {
		success := signed("M:P:Shop:ref:1000:EUR:" + code + ":true")
		first, succeeded := read(t, dated(success, "2027-01-01T10:00:00+01:00"))
		_, failed := read(t, dated(signed("M:P:Shop:ref:1000:EUR:"+code+"_FAILED:true"), "2027-01-02T10:00:00+01:00"))
		second, repaired := read(t, dated(success, "2027-01-03T10:00:00+01:00"))

		assert.True(t, failed.News[0].Provisional, code)
		assert.False(t, succeeded.News[0].Provisional, code)
		assert.True(t, succeeded.News[0].At.Before(failed.News[0].At), code)
		assert.True(t, failed.News[0].At.Before(repaired.News[0].At), code)
		assert.Equal(t, first.Identity, second.Identity, code)
		assert.NotEqual(t, first.Occurrence, second.Occurrence, code)
	}
	for _, final := range []string{"REFUND:false", "REFUNDED_REVERSED:true", "CAPTURE:false"} {
		_, reading := read(t, signed("M:P:Shop:ref:1000:EUR:"+final))
		assert.False(t, reading.News[0].Provisional, final)
	}
}

func TestOnlyADisputesDecisionsGoByDate(t *testing.T) {
	var stages []int
	for _, code := range []string{"CHARGEBACK", "CHARGEBACK_REVERSED", "SECOND_CHARGEBACK", "SCHEME_ARBITRATION_WON"} {
		_, reading := read(t, dated(signed("M:P:Shop:ref:1000:EUR:"+code+":true"), "2027-01-01T10:00:00Z"))
		assert.False(t, reading.News[0].At.IsZero(), code)
		stages = append(stages, reading.News[0].Stage)
	}
	assert.Equal(t, []int{1, 2, 3, 3}, stages)
}

func TestATimeoutDecidesAChargebackButNoRequestForInformation(t *testing.T) {
	for code, want := range map[string]provider.State{
		"DISPUTE_DEFENSE_PERIOD_ENDED": provider.StateSucceeded, "ISSUER_RESPONSE_TIMEFRAME_EXPIRED": provider.StateFailed,
	} {
		item := signed("M:P:Shop:ref:1000:EUR:" + code + ":true")
		_, reading := read(t, item)
		assert.Empty(t, reading.News, code)
		_, reading = read(t, strings.Replace(item, `"hmacSignature"`, `"chargebackReasonCode":" 4853","hmacSignature"`, 1))
		require.Len(t, reading.News, 1, code)
		assert.Equal(t, want, reading.News[0].State, code)
		assert.Equal(t, "4853", reading.News[0].Reason, code)
	}
}

func TestLiveTellsTheMode(t *testing.T) {
	r, paid := receiver(t, vectorKey), signed("P::Shop:ref:1000:EUR:AUTHORISATION:true")
	for live, want := range map[string]provider.Mode{`"true"`: provider.Live, `"false"`: provider.Test, `null`: ""} {
		notices, err := r.Verify(t.Context(), nil, []byte(strings.Replace(string(delivery(paid, vector)), `"true"`, live, 1)))
		require.NoError(t, err)
		reading, err := r.Read(t.Context(), notices[0])
		require.NoError(t, err)
		assert.Equal(t, []provider.Mode{want, want, want}, []provider.Mode{notices[0].Mode, reading.About.Mode, reading.News[0].Mode})
	}
}

func FuzzWebhook(f *testing.F) {
	paid := signed("P::Shop:ref:1000:EUR:AUTHORISATION:true")
	f.Add(delivery(paid))
	f.Add(delivery(vector, colonVector, paid))
	r := receiver(f, vectorKey)
	genuine, err := r.Verify(f.Context(), nil, delivery(paid))
	require.NoError(f, err)
	want, err := r.Read(f.Context(), genuine[0])
	require.NoError(f, err)

	f.Fuzz(func(t *testing.T, body []byte) {
		_, err := r.Read(t.Context(), provider.Notice{Data: body})
		require.NoError(t, err)
		notices, err := r.Verify(t.Context(), nil, body)
		if err != nil {
			require.ErrorIs(t, err, provider.ErrSignature)
		}
		for _, notice := range notices {
			require.True(t, json.Valid(notice.Data))
			reading, err := r.Read(t.Context(), notice)
			require.NoError(t, err)
			if len(reading.News) > 0 {
				reading.News[0].Mode, reading.About.Mode = provider.Live, provider.Live // that alone is unsigned
				require.Equal(t, want, reading, "news that was never signed")
			}
		}
	})
}
