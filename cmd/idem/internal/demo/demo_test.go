package demo

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/idem/idem"
	"github.com/idem/idem/store/memstore"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// run runs the demo, and checks that it leaves no file behind.
func run(ctx context.Context, t *testing.T) (string, error) {
	t.Helper()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	var out strings.Builder
	runErr := Run(ctx, &out, false)
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
	return out.String(), runErr
}

func TestEachScenarioActsTwiceWithoutIdemAndOnceWithIt(t *testing.T) {
	out, err := run(t.Context(), t)
	require.NoError(t, err)
	t.Log("\n" + out)
	assert.Equal(t, len(checkoutScenarios)+1, strings.Count(out, "✗ 2 charges, $50.00         ✓ 1 charge, $25.00"))
	for _, row := range []string{
		"Stripe timed out unknown",
		"Square succeeded refused: Stripe may have charged",
		"later succeeded on square succeeded on stripe",
		"$20 refused by the provider refused: over the cap",
		"✗ 2 refunds, $20.00 ✓ 1 refund, $10.00",
		"early succeeded, ships succeeded, ships",
		"late requires_payment_method succeeded",
		"✗ 2 parcels ✓ 1 parcel",
		"✗ 12 charges, $300.00 ✓ 7 charges, $175.00",
	} {
		assert.Contains(t, strings.Join(strings.Fields(out), " "), row)
	}
	assert.NotContains(t, out, "\x1b")
	for line := range strings.Lines(out) {
		assert.LessOrEqual(t, utf8.RuneCountInString(strings.TrimSuffix(line, "\n")), 80, line)
	}
}

func TestAnInterruptedDemoCleansUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := run(ctx, t)
	require.ErrorIs(t, err, context.Canceled)
}

func TestTheDemoFailsIfIdemDoes(t *testing.T) {
	answer := func(status int, runsShop bool) func(*setup) {
		return func(s *setup) {
			protect := s.protect
			s.protect = func(checkout http.Handler) http.Handler {
				guarded := protect(checkout)
				return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if runsShop {
						guarded.ServeHTTP(httptest.NewRecorder(), r)
					}
					w.WriteHeader(status)
					_, _ = io.WriteString(w, `{"id":"pi_invented"}`)
				})
			}
		}
	}
	for complaint, sabotage := range map[string]func(*setup){
		"scenario 1: with idem, the card was charged 2 times": func(s *setup) { *s = withoutIdem },
		"scenario 2: with idem, the card was charged 2 times": func(s *setup) { s.stripeKey = withoutIdem.stripeKey },
		"the card was charged 0 times":                        answer(http.StatusCreated, false),
		"the customer got no receipt":                         answer(http.StatusServiceUnavailable, true),
		`a receipt for "pi_invented"`:                         answer(http.StatusCreated, true),
	} {
		st := memstore.New(memstore.Config{})
		t.Cleanup(func() { assert.NoError(t, st.Close()) })
		guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		broken := withIdem(guard)
		sabotage(&broken)

		var out strings.Builder
		require.ErrorContains(t, compare(t.Context(), printer{out: &out}, checkoutComparisons(broken)), complaint)
		assert.NotContains(t, out.String(), "it charges once")
	}
}
