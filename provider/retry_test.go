package provider_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/ratelimit"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func TestResendRule(t *testing.T) {
	for resend, want := range map[provider.Resend]error{
		{Kind: provider.Keyed, InWindow: true}:                   nil,
		{Kind: provider.Keyed, NotFound: true}:                   downstream.ErrWindowPassed,
		{Kind: provider.Transition, NotFound: true}:              nil,
		{Kind: provider.Transition, InWindow: true}:              provider.ErrAlreadySent,
		{Kind: provider.Keyless, InWindow: true, NotFound: true}: provider.ErrAlreadySent,
		{Kind: provider.Harmless}:                                nil,
	} {
		assert.Equal(t, want, resend.Check(), "%+v", resend)
	}
}

// charge sends one payment through an adapter, as package payment does.
func charge(t *testing.T, adapter provider.Adapter, terms provider.Terms, number int) (*provider.Operation, provider.Result) {
	terms.Money = adaptertest.USD(1000)
	reference := fmt.Sprintf("%032x", number)
	op := &provider.Operation{
		Kind: provider.Charge, Reference: reference, Money: terms.Money, Began: time.Now(),
		Payment: provider.Payment{Terms: terms, Reference: reference, Created: time.Now()},
	}
	request, err := adapter.Prepare(op)
	require.NoError(t, err)
	ctx, call := provider.Begin(downstream.NewContext(t.Context(), &downstream.Run{Origin: reference}), "charge")
	_, _ = adapter.Send(ctx, op, request)
	return op, call.Result()
}

func TestOnlyACallThatDidNotRunIsRetryable(t *testing.T) {
	refuse := func(status int) sim.Fault {
		return sim.Fault{Kind: sim.Refuse, Operation: sim.OpCharge, Status: status, Times: 100}
	}
	for kind, subject := range subjects.All() {
		for name, c := range map[string]struct {
			faults    []sim.Fault
			down      bool
			want      provider.Outcome
			retryable bool
		}{
			"no connection":            {down: true, want: provider.Rejected, retryable: true},
			"429":                      {faults: []sim.Fault{refuse(429)}, want: provider.Rejected, retryable: true},
			"403":                      {faults: []sim.Fault{refuse(403)}, want: provider.Rejected},
			"503":                      {faults: []sim.Fault{refuse(503)}, want: provider.Unknown},
			"429 after a lost request": {faults: []sim.Fault{{Kind: sim.LoseRequest, Operation: sim.OpCharge}, refuse(429)}, want: provider.Unknown},
		} {
			t.Run(kind+"/"+name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					simulator := subject.Simulator()
					require.NoError(t, simulator.State().Script(c.faults...))
					base := sim.Transport(simulator)
					if c.down {
						base = roundTripper(func(*http.Request) (*http.Response, error) {
							return nil, &net.OpError{Op: "dial", Err: errors.New("refused")}
						})
					}
					adapter, _, err := subject.Connect(base)
					require.NoError(t, err)
					_, result := charge(t, adapter, subject.Pays, 1)
					assert.Equal(t, c.want, result.Outcome)
					assert.Equal(t, c.retryable, result.Retryable)
				})
			})
		}
	}
}

func throttled(header http.Header, calls *int) *provider.API {
	return provider.NewAPI(provider.Profile{Name: "bank"}, roundTripper(func(*http.Request) (*http.Response, error) {
		*calls++
		return &http.Response{StatusCode: http.StatusTooManyRequests, Header: header, Body: io.NopCloser(strings.NewReader(""))}, nil
	}), nil)
}

func TestRetryAfterIsSecondsOrADate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in := func(d time.Duration) string { return time.Now().Add(d).UTC().Format(http.TimeFormat) }
		for _, c := range []struct {
			value, date string
			want        time.Duration
		}{
			{"7", "", 7 * time.Second}, {"99999999999999999999", "", 24 * time.Hour}, {"", "", 0}, {"-1", "", 0}, {"soon", "", 0},
			{in(time.Minute), "", time.Minute}, {in(-time.Minute), "", 0}, {in(1000 * time.Hour), "", 24 * time.Hour},
			{in(time.Hour), in(59 * time.Minute), time.Minute},
		} {
			err := provider.Get(t.Context(), throttled(http.Header{"Retry-After": {c.value}, "Date": {c.date}}, new(0)), "https://bank.test", &struct{}{})
			refusal, ok := errors.AsType[*provider.StatusError](err)
			require.True(t, ok)
			assert.Equal(t, c.want, refusal.RetryAfter, c)
		}
	})
}

func TestA429StopsBackgroundCallsButNoBuyer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter ratelimit.Limiter
		calls := 0
		api := throttled(http.Header{"Retry-After": {"60"}}, &calls)
		write := func(background, repeat bool) provider.Result {
			ctx, _ := newRun(repeat)
			ctx = limiter.Foreground(ctx)
			if background {
				ctx = limiter.Background(ctx)
			}
			ctx, call := provider.Begin(ctx, "refund")
			_, _ = api.Do(ctx, provider.Request{URL: "https://bank.test", Body: "1"})
			return call.Result()
		}
		assert.True(t, write(false, false).Retryable)

		assert.Equal(t, provider.Result{Outcome: provider.Rejected, Retryable: true, RetryAfter: time.Minute}, write(true, false))
		assert.False(t, write(true, true).Retryable, "an earlier run may have sent it")
		err := provider.Get(limiter.Background(t.Context()), api, "https://bank.test", &struct{}{})
		assert.ErrorAs(t, err, new(*ratelimit.BusyError))
		assert.Equal(t, 1, calls)

		assert.True(t, write(false, false).Sent)
	})
}

func TestAWithheldWriteSettlesNothingAfterAnEarlierRun(t *testing.T) {
	for repeat, want := range map[bool]provider.Outcome{false: provider.Declined, true: provider.Unknown} {
		ctx, _ := newRun(repeat)
		ctx, call := provider.Begin(ctx, "charge")
		provider.Withhold(ctx, provider.Verdict{Outcome: provider.Declined})
		assert.Equal(t, want, call.Outcome())
		assert.Equal(t, repeat, call.Result().Open)
	}
}
