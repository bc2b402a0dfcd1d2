package provider_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store/memstore"
)

// bank answers each call with the next word of its script, and repeats the last.
// A word is a status, or "down", "lost" or "hang".
type bank struct {
	mu     sync.Mutex
	script []string
	// arrived has the key and the body of each call that reached it.
	arrived []string
	said    []string
}

func (b *bank) RoundTrip(r *http.Request) (*http.Response, error) {
	b.mu.Lock()
	word := b.script[0]
	if b.said = append(b.said, word); len(b.script) > 1 {
		b.script = b.script[1:]
	}
	if word != "down" && r.Body != nil {
		body, _ := io.ReadAll(r.Body)
		b.arrived = append(b.arrived, r.Header.Get("Bank-Key")+r.Header.Get("Idempotency-Key")+strings.Join(r.Header["idempotency-key"], "")+" "+string(body)) //nolint:staticcheck // a client may spell it so
	}
	b.mu.Unlock()

	switch word {
	case "down":
		return nil, &net.OpError{Op: "dial", Err: errors.New("refused")}
	case "lost":
		return nil, io.ErrUnexpectedEOF
	case "hang":
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	word, pause, _ := strings.Cut(word, "+")
	status, _ := strconv.Atoi(word)
	return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {pause}}, Body: io.NopCloser(strings.NewReader("reply"))}, nil
}

func client(kind provider.CallKind, script string) (*http.Client, *bank) {
	b := &bank{script: strings.Fields(script)}
	profile := provider.Profile{Name: "stripe", SetKey: provider.KeyInHeader("bank-key"), Classify: func(*http.Request) provider.CallKind { return kind }}
	return (&provider.Transport{Profile: profile, Base: b}).Client(), b
}

func newRun(repeat bool) (context.Context, *downstream.Run) {
	run := &downstream.Run{Origin: "order-123", Repeat: repeat, FirstSeen: time.Now()}
	return downstream.NewContext(context.Background(), run), run
}

func post(ctx context.Context, c *http.Client, url, body string) error {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	r.Header["idempotency-key"] = []string{"made up by the SDK"}
	response, err := c.Do(r)
	if err == nil {
		err = response.Body.Close()
	}
	return err
}

func pay(ctx context.Context, c *http.Client) (*provider.Call, error) {
	ctx, call := provider.Begin(ctx, "charge")
	return call, post(ctx, c, "http://bank.test/pay", "500")
}

const chargeKey = "3bd85b2792ca27c03b1870eb64c18ef0f41d2a0d6f2c89e3a126ee1f1b642eef"

func TestOutcomes(t *testing.T) {
	const keyed, keyless, many = provider.Keyed, provider.Keyless, -1
	for _, row := range []struct {
		kind     provider.CallKind
		repeat   bool
		script   string
		want     provider.Outcome
		arrivals int
	}{
		{keyed, false, "200", provider.Succeeded, 1},
		{keyed, false, "202", provider.InProgress, 1},
		{keyed, false, "402", provider.Declined, 1},
		{keyed, false, "401", provider.Rejected, 1},
		{keyed, false, "307", provider.Unknown, 1},
		{keyed, false, "500", provider.Unknown, 1},
		{keyed, false, "hang", provider.Unknown, 1},
		{keyed, false, "down", provider.Rejected, 0},
		{keyed, false, "429", provider.Rejected, many},
		{keyed, false, "429+60 200", provider.Rejected, 1},
		{keyed, false, "down lost 429+2 200", provider.Succeeded, 3},
		{keyed, false, "lost 402", provider.Declined, 2},
		{keyed, false, "lost", provider.Unknown, many},
		{keyed, false, "lost 401", provider.Unknown, 2},
		{keyed, false, "lost 429", provider.Unknown, many},
		{keyed, false, "lost down", provider.Unknown, 1},
		{keyed, true, "401", provider.Unknown, 1},
		{keyed, true, "down", provider.Unknown, 0},
		{keyed, true, "200", provider.Succeeded, 1},
		{keyless, false, "down 200", provider.Succeeded, 1},
		{keyless, false, "lost 200", provider.Unknown, 1},
		{keyless, false, "429 200", provider.Rejected, 1},
		{keyless, true, "200", provider.Unknown, 0},
		{provider.Transition, true, "200", provider.Unknown, 0},
	} {
		t.Run(fmt.Sprint(row), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c, bank := client(row.kind, row.script)
				ctx, run := newRun(row.repeat)
				began := time.Now()
				call, _ := pay(ctx, c)

				assert.Equal(t, row.want, call.Outcome())
				assert.Equal(t, row.want == provider.Unknown, run.Unsettled() != "", run.Unsettled())
				assert.LessOrEqual(t, time.Since(began), 30*time.Second)
				assert.True(t, len(bank.arrived) == row.arrivals || row.arrivals == many && len(bank.arrived) > 3, bank.arrived)
				for _, arrived := range bank.arrived {
					assert.Equal(t, map[provider.CallKind]string{keyed: chargeKey}[row.kind]+" 500", arrived)
				}
			})
		})
	}
}

// Whatever the provider does, and however often an SDK retries, a call that may
// have moved money is never reported as rejected, nor a keyless one repeated.
func TestPromises5And9(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		script := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("200 202 400 402 409 429 500 down lost hang")), 1, 6).Draw(t, "script")
		kind := rapid.SampledFrom([]provider.CallKind{provider.Keyed, provider.Keyless, provider.Transition}).Draw(t, "kind")
		sdkTries := rapid.IntRange(1, 3).Draw(t, "tries")
		rapid.SyncTest(t, func(t *rapid.T) {
			c, bank := client(kind, strings.Join(script, " "))
			ctx, _ := newRun(false)
			for range sdkTries {
				call, _ := pay(ctx, c)
				mayHaveRun := slices.DeleteFunc(slices.Clone(bank.said), func(word string) bool { return word == "400" || word == "429" || word == "down" })
				require.Equal(t, len(mayHaveRun) == 0, call.Outcome() == provider.Rejected, bank.said)
				require.True(t, kind == provider.Keyed || len(mayHaveRun) <= 1, bank.said)
			}
		})
	})
}

func TestRefusalsSendNothing(t *testing.T) {
	c, bank := client(provider.Keyed, "200")
	ctx, _ := newRun(false)
	require.ErrorIs(t, post(ctx, c, "http://bank.test/pay", "500"), provider.ErrNoOperation)
	_, err := pay(t.Context(), c)
	require.ErrorIs(t, err, downstream.ErrNoOrigin)
	bad, _ := provider.Begin(ctx, "line:1")
	require.ErrorIs(t, post(bad, c, "http://bank.test/pay", "500"), downstream.ErrBadName)
	large, _ := provider.Begin(ctx, "upload")
	require.ErrorContains(t, post(large, c, "http://bank.test/pay", strings.Repeat("x", 8<<20+1)), "8 MiB")

	late, run := newRun(true)
	run.FirstSeen = run.FirstSeen.Add(-22 * time.Hour)
	call, err := pay(late, c)
	require.ErrorIs(t, err, downstream.ErrWindowPassed)
	assert.Equal(t, provider.Unknown, call.Outcome())
	assert.Empty(t, bank.said)

	response, err := c.Get("http://bank.test/balance")
	require.NoError(t, err, "a read needs no operation")
	response.Body.Close()
}

func TestOneOperationIsOneCallToOneAddress(t *testing.T) {
	c, bank := client(provider.Keyed, "500")
	ctx, run := newRun(false)
	_, _ = pay(ctx, c)
	ctx, call := provider.Begin(ctx, "charge")
	require.ErrorIs(t, post(ctx, c, "http://bank.test/pay", "900"), provider.ErrChanged)
	require.ErrorIs(t, post(ctx, c, "http://eu.bank.test/pay", "500"), provider.ErrChanged)
	assert.Equal(t, provider.Mismatch, call.Outcome())
	assert.Len(t, bank.arrived, 1)
	assert.Equal(t, "stripe charge: unknown (500 500)", run.Unsettled())
}

func TestRetriesStopAtTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, bank := client(provider.Keyed, "lost")
		ctx, run := newRun(true)
		run.FirstSeen = run.FirstSeen.Add(-24*time.Hour*9/10 + time.Millisecond)
		_, _ = pay(ctx, c)
		assert.Len(t, bank.arrived, 1)
	})
}

func TestConcurrentKeylessWritesSendOne(t *testing.T) {
	c, bank := client(provider.Keyless, "200")
	ctx, _ := newRun(false)
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() { _, _ = pay(ctx, c) })
	}
	all.Wait()
	assert.Len(t, bank.arrived, 1)
}

func TestOnlyATransitionIsResentAfterALookup(t *testing.T) {
	for kind, want := range map[provider.CallKind]error{provider.Transition: nil, provider.Keyless: provider.ErrAlreadySent} {
		c, _ := client(kind, "200")
		ctx, _ := newRun(true)
		ctx, call := provider.Begin(ctx, "cancel")
		call.NotFound()
		require.ErrorIs(t, post(ctx, c, "http://bank.test/cancel", ""), want)
		require.ErrorIs(t, post(ctx, c, "http://bank.test/cancel", ""), provider.ErrAlreadySent)
	}
}

// net/http resends an empty keyed request when a reused connection fails.
func TestResendsByNetHTTPAreSeenOrPrevented(t *testing.T) {
	for kind, arrivals := range map[provider.CallKind]int32{provider.Keyed: 2, provider.Keyless: 1} {
		var writes atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && writes.Add(1) == 1 {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(http.StatusUnauthorized)
		}))
		defer server.Close()
		profile := provider.Profile{Name: "stripe", SetKey: provider.KeyInHeader("Idempotency-Key"), Classify: func(*http.Request) provider.CallKind { return kind }}
		c := (&provider.Transport{Profile: profile, Base: server.Client().Transport, RetryFor: -1}).Client()
		warm, err := c.Get(server.URL)
		require.NoError(t, err)
		warm.Body.Close()

		ctx, _ := newRun(false)
		ctx, call := provider.Begin(ctx, "cancel")
		_ = post(ctx, c, server.URL, "")
		assert.Equal(t, provider.Unknown, call.Outcome())
		assert.Equal(t, arrivals, writes.Load())

		server.Close()
		ctx, call = provider.Begin(ctx, "other")
		c.CloseIdleConnections()
		server.Client().CloseIdleConnections()
		require.Error(t, post(ctx, c, server.URL, ""))
		assert.Equal(t, provider.Rejected, call.Outcome(), "a refused connection sent nothing")
	}
}

func TestCreateOrFind(t *testing.T) {
	for _, row := range []struct {
		script      string
		found, want provider.Outcome
		result      string
	}{
		{"200", "", provider.Succeeded, "created"},
		{"402", "", provider.Declined, "created"},
		{"500", provider.Succeeded, provider.Succeeded, "found"},
		{"409", provider.Declined, provider.Declined, "found"},
		{"500", provider.Unknown, provider.Unknown, ""},
		{"500", provider.Rejected, provider.Unknown, ""},
	} {
		c, _ := client(provider.Keyed, row.script)
		ctx, run := newRun(false)
		result, outcome, err := provider.CreateOrFind(ctx, "charge",
			func(ctx context.Context) (string, error) {
				return "created", post(ctx, c, "http://bank.test/pay", "500")
			},
			func(context.Context) (string, provider.Outcome, error) { return "found", row.found, nil })
		assert.Equal(t, []any{row.result, row.want}, []any{result, outcome}, row)
		assert.Equal(t, row.want == provider.Unknown, errors.Is(err, provider.ErrNotFound), row)
		assert.Equal(t, row.want == provider.Unknown, run.Unsettled() != "", row)
	}
}

func TestAnUnknownIsListedWhateverTheHandlerAnswers(t *testing.T) {
	st := memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	c, _ := client(provider.Keyed, "500")

	for _, status := range []int{200, 402, 429, 502} {
		for _, resumable := range []bool{false, true} {
			key := fmt.Sprint(status, resumable)
			r := httptest.NewRequest(http.MethodPost, "/", nil)
			r.Header.Set("Idempotency-Key", key)
			guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_, _ = pay(r.Context(), c)
				w.WriteHeader(status)
			}), idem.Route{Resumable: resumable}).ServeHTTP(httptest.NewRecorder(), r)

			found, err := guard.Find(t.Context(), key)
			require.NoError(t, err)
			assert.Equal(t, "unknown stripe charge: unknown (500 500)", found[0].State+" "+found[0].Doubt, key)
		}
	}
}

func TestALaterRunCannotMoveToAnotherRegion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := memstore.New(memstore.Config{})
		defer st.Close()
		guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		c, bank := client(provider.Keyed, "200")
		run := func(host string) (err error) {
			_, _ = idem.Do(t.Context(), guard, idem.Job{Key: "K", Route: idem.Route{Resumable: true}}, 1, func(ctx context.Context, _ int) (int, error) {
				ctx, _ = provider.Begin(ctx, "charge")
				err = post(ctx, c, "http://"+host+"/pay", "500")
				time.Sleep(time.Minute) // so that the lease is renewed
				return 0, assert.AnError
			})
			return err
		}
		require.NoError(t, run("eu.bank.test"))
		require.ErrorIs(t, run("us.bank.test"), downstream.ErrOtherHost)
		require.NoError(t, run("eu.bank.test"))
		assert.Len(t, bank.arrived, 2)
	})
}

func TestALaterRunMaySendWhatWasOnlyRejected(t *testing.T) {
	st := memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	c, bank := client(provider.Keyless, "429 429 lost 200")
	for _, want := range []provider.Outcome{provider.Rejected, provider.Rejected, provider.Unknown, provider.Unknown} {
		_, _ = idem.Do(t.Context(), guard, idem.Job{Key: "K", Route: idem.Route{Resumable: true}}, 1, func(ctx context.Context, _ int) (int, error) {
			call, _ := pay(ctx, c)
			assert.Equal(t, want, call.Outcome())
			return 0, assert.AnError
		})
	}
	assert.Len(t, bank.arrived, 3)
}

// runs performs each step as one more run of a resumable job, and returns the job's state.
func runs(t *testing.T, steps ...func(context.Context) error) string {
	st := memstore.New(memstore.Config{})
	defer st.Close()
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	for _, step := range steps {
		func() {
			defer func() { _ = recover() }()
			_, _ = idem.Do(t.Context(), guard, idem.Job{Key: "K", Route: idem.Route{Resumable: true}}, 1, func(ctx context.Context, _ int) (int, error) { return 0, step(ctx) })
		}()
	}
	found, err := guard.Find(t.Context(), "K")
	require.NoError(t, err)
	return found[0].State
}

func TestWhatEarlierRunsSentBindsLaterOnes(t *testing.T) {
	sendAndFail := func(c *http.Client) func(context.Context) error {
		return func(ctx context.Context) error { _, _ = pay(ctx, c); return assert.AnError }
	}
	c, _ := client(provider.Keyed, "500")
	assert.Equal(t, "unknown", runs(t, sendAndFail(c), func(context.Context) error { return nil }), "a run that calls nobody settles nothing")
	assert.Equal(t, "done", runs(t, sendAndFail(c), func(ctx context.Context) error {
		_, call := provider.Begin(ctx, "charge")
		call.Found(provider.Succeeded)
		return nil
	}))

	c, bank := client(provider.Keyed, "200")
	runs(t, sendAndFail(c), func(ctx context.Context) error {
		_, outcome, err := provider.CreateOrFind(ctx, "charge",
			func(ctx context.Context) (int, error) { return 0, post(ctx, c, "http://bank.test/pay", "900") },
			func(context.Context) (int, provider.Outcome, error) { return 0, provider.Succeeded, nil })
		assert.ErrorIs(t, err, provider.ErrChanged)
		assert.Equal(t, provider.Mismatch, outcome)
		return nil
	})
	assert.Len(t, bank.arrived, 1)

	c, bank = client(provider.Keyless, "200")
	c.Transport.(*provider.Transport).Profile.Sort = func(*provider.Reply) provider.Verdict { panic("bug") }
	assert.Equal(t, "unknown", runs(t, sendAndFail(c), sendAndFail(c)))
	assert.Len(t, bank.arrived, 1)
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestARefusalDoesNotEraseAConcurrentUnknown(t *testing.T) {
	c, bank := client(provider.Keyed, "500 401")
	ctx, run := newRun(false)
	transport := c.Transport.(*provider.Transport)
	transport.Base = roundTripper(func(r *http.Request) (*http.Response, error) {
		transport.Base = bank
		_, _ = pay(ctx, c)
		return bank.RoundTrip(r)
	})
	call, _ := pay(ctx, c)
	assert.Equal(t, provider.Unknown, call.Outcome())
	assert.NotEmpty(t, run.Unsettled())
}

func TestOneLongRunKeepsToTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := client(provider.Keyed, "500")
		ctx, _ := newRun(false)
		_, _ = pay(ctx, c)
		time.Sleep(25 * time.Hour)
		_, err := pay(ctx, c)
		assert.ErrorIs(t, err, downstream.ErrWindowPassed)
	})
}
