package provider_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/provider"
)

func TestParseMajorNeverRounds(t *testing.T) {
	for text, want := range map[[2]string]int64{
		{"12.5", "usd"}: 1250, {"0.07", "USD"}: 7, {"-3", "USD"}: -300, {"1.000", "JPY"}: 1, {"0.000", "JPY"}: 0, {"1.005", "KWD"}: 1005,
	} {
		money, err := provider.ParseMajor(text[0], text[1])
		require.NoError(t, err)
		assert.Equal(t, want, money.Amount, text)
	}
	for _, text := range [][2]string{{"1.005", "USD"}, {"0.5", "JPY"}, {"1e3", "USD"}, {"1,5", "USD"}, {"", "USD"}, {"1", "XYZ"}, {"99999999999999999", "USD"}} {
		_, err := provider.ParseMajor(text[0], text[1])
		assert.Error(t, err, text)
	}
}

func TestAmountsSurviveEveryConversion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := provider.Money{Amount: rapid.Int64Range(1, provider.MaxAmount).Draw(t, "amount"), Currency: rapid.SampledFrom([]string{"JPY", "USD", "KWD"}).Draw(t, "currency")}
		parsed, err := provider.ParseMajor(m.Major(), m.Currency)
		require.NoError(t, err)
		require.Equal(t, m, parsed)

		decimals := rapid.IntRange(0, 3).Draw(t, "decimals")
		if units, err := m.In(decimals); err == nil {
			back, err := provider.FromUnits(units, m.Currency, decimals)
			require.NoError(t, err)
			require.Equal(t, m, back)
		}
	})
}

func TestWithOptions(t *testing.T) {
	own := json.RawMessage(`{"amount":{"value":5},"units":[{"id":"a"}]}`)
	merged, err := provider.WithOptions(own, json.RawMessage(`{"amount":{"note":1.10},"units":[{"n":9007199254740993}],"card":{"name":"x"}}`), "card.number")
	require.NoError(t, err)
	assert.Equal(t, `{"amount":{"note":1.10,"value":5},"card":{"name":"x"},"units":[{"id":"a","n":9007199254740993}]}`, merged)

	for options, field := range map[string]string{
		`{"amount":{"value":1}}`: "options.amount.value", `{"AMOUNT":1}`: "options.AMOUNT", `{"amount":null}`: "options.amount",
		`{"units":[{},{}]}`: "options.units", `{"units":[{"id":"b"}]}`: "options.units.id", `{"Card":{"Number":1}}`: "options.Card.Number",
	} {
		_, err := provider.WithOptions(own, json.RawMessage(options), "card.number")
		assert.EqualError(t, err, field+" is idem's to set")
	}
}
