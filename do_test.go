package idem_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
)

type invoice struct {
	Amount int64
	Due    time.Duration
	Tags   map[string]string
}

func TestDoRunsOnce(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	s.post("m1") // an HTTP client's key is not the job's
	input := invoice{Amount: 1<<53 + 1, Due: time.Hour, Tags: map[string]string{"a": "1", "A": "2", "b": "3"}}
	job := idem.Job{Key: "m1", Caller: "u1"}
	bill := func(ctx context.Context, in invoice) (invoice, error) {
		s.runs.Add(1)
		stripeKey(t, ctx)
		_, err := idem.Do(ctx, s.guard, job, in, func(context.Context, invoice) (int, error) { return 0, nil })
		assert.ErrorIs(t, err, idem.ErrInProgress)
		return in, nil
	}
	for range 20 {
		out, err := idem.Do(t.Context(), s.guard, job, input, bill)
		require.NoError(t, err)
		assert.Equal(t, input, out)
	}
	input.Amount--
	_, err := idem.Do(t.Context(), s.guard, job, input, bill)
	require.ErrorIs(t, err, idem.ErrMismatch)
	s.ran(2)
}

func TestDoAfterAFailure(t *testing.T) {
	errDown := errors.New("down")
	fail := func(context.Context, int) (int, error) { return 0, errDown }
	for name, row := range map[string]struct {
		resumable bool
		first     func(context.Context, int) (int, error)
		retry     error
	}{
		"error":            {false, fail, idem.ErrUnknown},
		"resumable error":  {true, fail, nil},
		"released":         {false, func(ctx context.Context, _ int) (int, error) { idem.Release(ctx); return 0, errDown }, nil},
		"panic":            {false, func(context.Context, int) (int, error) { panic(errDown) }, idem.ErrUnknown},
		"resumable panic":  {true, func(context.Context, int) (int, error) { panic(errDown) }, nil},
		"timeout":          {false, func(ctx context.Context, _ int) (int, error) { <-ctx.Done(); return 0, errDown }, idem.ErrUnknown},
		"too large result": {true, func(context.Context, int) (int, error) { return 1234567, nil }, idem.ErrGone},
	} {
		inBubble(t, name, func(t *testing.T) {
			s := newShop(t, idem.Config{MaxResponse: 5}, idem.Route{})
			job := idem.Job{Key: "m1", Route: idem.Route{Resumable: row.resumable}}
			func() {
				defer func() { assert.Equal(t, strings.Contains(name, "panic"), recover() != nil) }()
				out, err := idem.Do(t.Context(), s.guard, job, 1, row.first)
				assert.True(t, out != 0 || errors.Is(err, errDown))
			}()
			out, err := idem.Do(t.Context(), s.guard, job, 1, func(context.Context, int) (int, error) { return 7, nil })
			require.ErrorIs(t, err, row.retry)
			assert.Equal(t, row.retry == nil, out == 7)
		})
	}
}

func TestDoRefusesWhatJSONWouldLose(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{})
	type hidden struct{ amount int }
	echo := func(ctx context.Context, in hidden) (hidden, error) { s.runs.Add(1); return in, ctx.Err() }

	_, err := idem.Do(t.Context(), s.guard, idem.Job{Key: "m1"}, hidden{5}, echo)
	require.ErrorContains(t, err, "did not run")
	_, err = idem.Do(t.Context(), s.guard, idem.Job{Key: "m1"}, "\xff", func(context.Context, string) (int, error) { return 0, nil })
	require.ErrorContains(t, err, "did not run")
	s.ran(0)

	_, err = idem.Do(t.Context(), s.guard, idem.Job{Key: "m1"}, 5, func(ctx context.Context, n int) (hidden, error) { return echo(ctx, hidden{n}) })
	require.ErrorContains(t, err, "the job ran")
	assert.Len(t, s.unknown(), 1)
}

func TestDoChecksItsJob(t *testing.T) {
	s := newShop(t, idem.Config{MaxBody: 10}, idem.Route{})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	do := func(ctx context.Context, job idem.Job, input string) error {
		_, err := idem.Do(ctx, s.guard, job, input, func(context.Context, string) (int32, error) { return s.runs.Add(1), nil })
		return err
	}
	assert.ErrorIs(t, do(t.Context(), idem.Job{}, ""), idem.ErrKeyMissing)
	assert.ErrorIs(t, do(t.Context(), idem.Job{Key: strings.Repeat("k", 256)}, ""), idem.ErrKeyTooLong)
	assert.ErrorIs(t, do(t.Context(), idem.Job{Key: "k"}, "more than ten bytes"), idem.ErrBodyTooLarge)
	assert.ErrorContains(t, do(t.Context(), idem.Job{Key: "k", Route: idem.Route{Wait: -1}}, ""), "Wait")
	assert.ErrorIs(t, do(ended, idem.Job{Key: "k"}, ""), context.Canceled)
	s.ran(0)
}

func ship(context.Context, int) (string, error)   { return "shipped", nil }
func reward(context.Context, int) (string, error) { return "rewarded", nil }

func TestNoConsumerGetsAnothersResult(t *testing.T) {
	type consumer = func(context.Context, int) (string, error)
	for name, pair := range map[string][2]consumer{
		"functions": {ship, reward},
		"literals": {
			func(context.Context, int) (string, error) { return "shipped", nil },
			func(context.Context, int) (string, error) { return "rewarded", nil },
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{})
			do := func(namespace string, fn consumer) (string, error) {
				return idem.Do(t.Context(), s.secondInstance().guard, idem.Job{Key: "m1", Route: idem.Route{Namespace: namespace}}, 1, fn)
			}
			gives := func(want, namespace string, fn consumer) {
				got, err := do(namespace, fn)
				require.NoError(t, err)
				assert.Equal(t, want, got)
			}
			gives("shipped", "", pair[0])
			gives("shipped", "", pair[0])
			_, err := do("", pair[1])
			require.ErrorIs(t, err, idem.ErrMismatch)
			require.ErrorContains(t, err, "Namespace")
			gives("rewarded", "rewards", pair[1])
			gives("shipped", "job", pair[1])
		})
	}
}

func TestAJobOnAGuardWithAPrefixFuncNamesItsPrefix(t *testing.T) {
	s := newShop(t, idem.Config{PrefixFunc: func(*http.Request) string { return "a" }}, idem.Route{})
	count := func(context.Context, int) (int32, error) { return s.runs.Add(1), nil }
	_, err := idem.Do(t.Context(), s.guard, idem.Job{Key: "m1"}, 1, count)
	require.ErrorContains(t, err, "Job.Prefix is required")
	for _, prefix := range []string{"a", "b", "a"} {
		_, err = idem.Do(t.Context(), s.guard, idem.Job{Key: "m1", Prefix: prefix}, 1, count)
		require.NoError(t, err)
	}
	s.ran(2)
}
