package downstream_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/downstream"
)

func must(key string, err error) string {
	if err != nil {
		panic(err)
	}
	return key
}

// Derived keys never change. The values with a secret were computed with OpenSSL.
func TestVectors(t *testing.T) {
	const key = "3bd85b2792ca27c03b1870eb64c18ef0f41d2a0d6f2c89e3a126ee1f1b642eef"
	assert.Equal(t, key, must(downstream.Key("order-123", "stripe", "charge")))
	assert.Equal(t, key[:32], must(downstream.Reference("order-123", "stripe", "charge")))

	fields := []string{"request", "", "u1", "", "order-123"}
	assert.Equal(t, "661185b6263a5c07e88cbeecd8d0c8e03e93491525248018f52900c8e1142d34", downstream.Origin(nil, fields...))
	assert.Equal(t, "b507f61ab6f064b5d0b706e4765a66c9355a5f5d604caf8774be3137473ba83d", downstream.Origin([]byte("secret"), fields...))
	assert.Equal(t, "da26b7424c2a71fe881392fe3b7b34d1e47847f8cb018a5f27e291ef44f0039f", downstream.HMAC([]byte("secret"))("order-123", "stripe", "charge"))
	assert.Equal(t, "refund/line%3A7%25", downstream.Item("refund", "line:7%"))
}

func TestKeysFitTheirProviders(t *testing.T) {
	for provider, length := range map[string]int{"stripe": 64, "adyen": 64, "paypal": 32, "square": 32, "Square": 32, "flutterwave": 64, "bank": 64} {
		assert.Len(t, must(downstream.Key("order", provider, "charge")), length, provider)
	}
}

func TestBadNames(t *testing.T) {
	for _, names := range [][3]string{{"", "p", "o"}, {"x", "", "o"}, {"x", "p", ""}, {"x", "p:q", "o"}, {"x", "p", "o:1"}} {
		_, err := downstream.Key(names[0], names[1], names[2])
		assert.ErrorIs(t, err, downstream.ErrBadName, names)
	}
}

func TestDifferentInputsNeverMeet(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune(":%3A/\x00")), 0, 4, -1)
	rapid.Check(t, func(t *rapid.T) {
		whole := text.Draw(t, "a") + text.Draw(t, "b")
		i, j := rapid.IntRange(0, len(whole)).Draw(t, "i"), rapid.IntRange(0, len(whole)).Draw(t, "j")
		require.Equal(t, i == j, downstream.Origin(nil, whole[:i], whole[i:]) == downstream.Origin(nil, whole[:j], whole[j:]))

		item := func(id string) string { return must(downstream.Key("order", "stripe", downstream.Item("refund", id))) }
		require.Equal(t, !strings.Contains(whole, ":"), item(whole) == item(strings.ReplaceAll(whole, ":", "%3A")))
	})
}

func TestOwnGeneratorAndProviders(t *testing.T) {
	deriver, err := downstream.New(downstream.Config{
		Generator: func(origin, _, _ string) string { return origin },
		Providers: map[string]downstream.Limits{"Bank": {KeyLength: 40}, "paypal": {Window: 72 * time.Hour}},
	})
	require.NoError(t, err)
	origin := strings.Repeat("x", 100)
	assert.Equal(t, origin[:40], must(deriver.Key(origin, "bank", "pay")))
	assert.Equal(t, origin[:32], must(deriver.Key(origin, "paypal", "pay")), "a new window must not change keys")
	_, err = deriver.Key("short", "bank", "pay")
	require.ErrorContains(t, err, "generator")

	for name, limits := range map[string]downstream.Limits{"a:b": {}, "short": {KeyLength: 31}, "past": {Window: -time.Hour}} {
		_, err := downstream.New(downstream.Config{Providers: map[string]downstream.Limits{name: limits}})
		assert.ErrorContains(t, err, name)
	}
}

func TestWindows(t *testing.T) {
	const day = 24 * time.Hour
	for call, window := range map[[2]string]time.Duration{
		{"stripe", "charge"}: day, {"adyen", "charge"}: 7 * day, {"square", "charge"}: time.Hour, {"flutterwave", "charge"}: 0,
		{"PayPal", "capture"}: 6 * time.Hour, {"paypal", downstream.Item("refund", "7")}: 45 * day,
	} {
		synctest.Test(t, func(t *testing.T) {
			allowed := func(repeat bool, age time.Duration) bool {
				run := &downstream.Run{Origin: "order", Repeat: repeat, FirstSeen: time.Now().Add(-age)}
				_, err := run.Key(call[0], call[1])
				assert.Equal(t, err != nil, run.Effects.WindowPassed())
				return err == nil
			}
			assert.Equal(t, window > 0, allowed(true, window*9/10-time.Second), call)
			assert.False(t, allowed(true, window*9/10), call)
			assert.True(t, allowed(false, 100*day), call)
		})
	}
	_, err := (&downstream.Run{Origin: "order", Repeat: true, FirstSeen: time.Now().Add(-1000 * day)}).Key("bank", "pay")
	assert.ErrorIs(t, err, downstream.ErrWindowPassed, "nobody described it")
}

func TestDerivingAllocatesOnlyTheKey(t *testing.T) {
	origin := strings.Repeat("x", 255)
	assert.LessOrEqual(t, testing.AllocsPerRun(100, func() { must(downstream.Key(origin, "stripe", "charge")) }), 1.0)
}
