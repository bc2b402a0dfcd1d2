package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/payment"
)

func decoded(text string) (body paymentRequest, err error) {
	_, err = decode(httptest.NewRecorder(), httptest.NewRequest(http.MethodPut, "/", strings.NewReader(text)), &body)
	return body, err
}

func TestNumbersKeepTheirDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		amount := rapid.Int64().Draw(t, "amount")
		options := `{"n":` + rapid.StringMatching(`[1-9]\d{0,30}(\.\d{1,30})?`).Draw(t, "number") + `}`
		body, err := decoded(fmt.Sprintf("\ufeff{\"amount\": %d,\r\n\"options\": %s}\r\n", amount, options))
		require.NoError(t, err)
		assert.Equal(t, amount, body.Amount)
		assert.Equal(t, options, string(body.Options))
	})
}

func TestExpiresIn(t *testing.T) {
	for text, want := range map[string]time.Duration{`90`: 90 * time.Second, `"30m"`: 30 * time.Minute, `"2d"`: 48 * time.Hour, `null`: 0} {
		body, err := decoded(`{"expires_in": ` + text + `}`)
		require.NoError(t, err, text)
		assert.Equal(t, want, time.Duration(body.ExpiresIn), text)
	}
}

func TestAPathGivesBackItsID(t *testing.T) {
	part := rapid.OneOf(rapid.StringN(1, 20, -1), rapid.StringOfN(rapid.RuneFrom([]rune("./%2Fé:")), 1, 4, -1))
	rapid.Check(t, func(t *rapid.T) {
		id := payment.ID{Merchant: part.Draw(t, "merchant"), Order: part.Draw(t, "order"), Attempt: part.Draw(t, "attempt")}
		path := "/v1/payments/" + url.PathEscape(id.Merchant) + "/" + url.PathEscape(id.Order) + "/" + url.PathEscape(id.Attempt)
		if rapid.Bool().Draw(t, "as typed") {
			path = strings.ReplaceAll(path, "%C3%A9", "é")
		}
		parsed, err := url.ParseRequestURI(path)
		require.NoError(t, err)
		segments := strings.Split(pathAsSent(parsed), "/")
		require.True(t, operations[0].matches(segments))
		assert.Equal(t, id, operations[0].target(segments).ID)
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"provider":"a","amount":1e3,"expires_in":"1d2h","options":{"a":[1,{"b":1,"b":2}]}}`)
	f.Add(`{"expires_in":9223372036854775807,"off_session":1} x`)
	f.Fuzz(func(t *testing.T, text string) {
		if body, err := decoded(text); err != nil {
			assert.Equal(t, http.StatusBadRequest, problemOf(err).Status, "%v", err)
		} else {
			assert.GreaterOrEqual(t, body.ExpiresIn, expiry(0))
		}
	})
}
