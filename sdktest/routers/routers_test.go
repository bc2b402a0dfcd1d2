package routers

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
)

// setup is one way to mount the guard.
type setup struct {
	name  string
	build func(*app) http.Handler
	// recovery is where the framework's recovery middleware stands, if it has one.
	recovery place
}

type place int

const (
	nowhere place = iota
	insideGuard
	outsideGuard
)

var setups = []setup{
	{"ServeMux", aroundServeMux, nowhere},
	{"around chi", aroundChi, insideGuard},
	{"inside chi", insideChi, outsideGuard},
	{"around Gin", aroundGin, insideGuard},
	{"inside Gin", insideGin, outsideGuard},
	{"around Echo v4", aroundEcho4, insideGuard},
	{"inside Echo v4", insideEcho4, outsideGuard},
	{"around Echo v5", aroundEcho5, insideGuard},
	{"inside Echo v5", insideEcho5, outsideGuard},
}

func forEachSetup(t *testing.T, test func(*testing.T, *app, setup)) {
	for _, s := range setups {
		t.Run(s.name, func(t *testing.T) { test(t, start(t, s.build), s) })
	}
}

func assertProblem(t *testing.T, got answer, status int, want idem.ProblemType) {
	t.Helper()
	var problem idem.Problem
	require.NoError(t, json.Unmarshal([]byte(got.body), &problem), "%d %s", got.status, got.body)
	assert.Equal(t, status, got.status)
	assert.Equal(t, want, problem.Type)
	assert.Equal(t, "application/problem+json", got.contentType)
}

func receiptIn(t *testing.T, got answer) (r receipt) {
	t.Helper()
	require.Equal(t, http.StatusCreated, got.status, got.body)
	require.NoError(t, json.Unmarshal([]byte(got.body), &r))
	return r
}

func TestARetryIsReplayedAndAChangedRequestIsNot(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		first := a.post("/orders/42/pay", "k", "25")
		assert.Equal(t, "42", receiptIn(t, first).Order)
		assert.False(t, first.replayed)
		assert.Equal(t, first.asReplay(), a.post("/orders/42/pay", "k", "25"))

		assertProblem(t, a.post("/orders/42/pay", "k", "26"), 422, idem.ErrMismatch)
		assertProblem(t, a.post("/orders/43/pay", "k", "25"), 422, idem.ErrMismatch)
		assertProblem(t, a.post("/orders/42/pay", "", "25"), 400, idem.ErrKeyMissing)
		assert.EqualValues(t, 1, a.runs.Load())
	})
}

func TestEachCallerHasItsOwnResponseAndDownstreamKey(t *testing.T) {
	// The origin of caller u1 with key order-123, which never changes.
	want, err := downstream.Key("661185b6263a5c07e88cbeecd8d0c8e03e93491525248018f52900c8e1142d34", "stripe", "charge")
	require.NoError(t, err)
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		assert.Equal(t, want, receiptIn(t, a.post("/orders/42/pay", "order-123", "", as("u1", password))).Key)

		other := receiptIn(t, a.post("/orders/42/pay", "order-123", ""))
		assert.EqualValues(t, 2, other.Run)
		assert.Regexp(t, "^[0-9a-f]{64}$", other.Key)
		assert.NotEqual(t, want, other.Key)

		assert.Equal(t, http.StatusUnauthorized, a.post("/orders/42/pay", "order-123", "", as("u1", "wrong")).status)
	})
}

func TestErrorsAndEmptyResponsesReplayAsTheFrameworkSendsThem(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		for path, status := range map[string]int{"/accept": 202, "/silent": 200, "/decline": 402, "/fail": 500, "/nowhere": 404} {
			unguarded := a.post(path, "", "")
			assert.Equal(t, status, unguarded.status, path)
			assert.Equal(t, unguarded, a.post(path, path, ""), path)
			runs := a.runs.Load()
			assert.Equal(t, unguarded.asReplay(), a.post(path, path, ""), path)
			assert.Equal(t, runs, a.runs.Load(), path)
		}
		assert.Equal(t, 1, a.unknownRequests(), "only the 500 is in doubt")
	})
}

func TestAPanicIsNeverASuccessAndNeverRunsAgain(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, s setup) {
		paths := []string{"/panic"}
		if s.recovery != insideGuard {
			// Recovery inside the guard cannot take back a status, and hides the panic.
			paths = append(paths, "/late-panic")
		}
		for _, path := range paths {
			var first answer
			if s.recovery == nowhere {
				_, err := a.send(path, path, "")
				require.ErrorIs(t, err, io.EOF)
			} else {
				first = a.post(path, path, "")
				assert.Equal(t, http.StatusInternalServerError, first.status, path)
			}
			if retry := a.post(path, path, ""); s.recovery == insideGuard {
				assert.Equal(t, first.asReplay(), retry)
			} else {
				assertProblem(t, retry, 409, idem.ErrUnknown)
			}
		}
		assert.EqualValues(t, len(paths), a.runs.Load())
		assert.Equal(t, len(paths), a.unknownRequests())
	})
}

func TestEachClientGetsTheEncodingThatItAskedFor(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		zipped := func() answer {
			got := a.post("/orders/42/pay", "k", "", header("Accept-Encoding", "gzip"))
			require.Equal(t, "gzip", got.encoding)
			reader, err := gzip.NewReader(strings.NewReader(got.body))
			require.NoError(t, err)
			body, err := io.ReadAll(reader)
			require.NoError(t, err)
			got.body, got.encoding = string(body), ""
			return got
		}
		first := zipped()
		assert.Equal(t, "42", receiptIn(t, first).Order)
		assert.Equal(t, first.asReplay(), a.post("/orders/42/pay", "k", ""))
		assert.Equal(t, first.asReplay(), zipped())

		accepted := a.post("/accept", "empty", "", header("Accept-Encoding", "gzip"))
		assert.Equal(t, http.StatusAccepted, accepted.status)
		assert.Equal(t, answer{status: http.StatusAccepted, replayed: true}, a.post("/accept", "empty", ""))
	})
}

func TestRequireInsideMiddleware(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, s setup) {
		assertProblem(t, a.post("/required", "", ""), 400, idem.ErrKeyMissing)
		first := a.post("/required", "k", "")
		assert.Equal(t, http.StatusCreated, first.status)
		assert.Equal(t, first.asReplay(), a.post("/required", "k", ""))
		assert.EqualValues(t, 1, a.runs.Load())

		// Only in a ServeMux can the middleware see the route's own settings.
		if other := a.post("/resumable", "other", ""); s.name == "ServeMux" {
			assert.Equal(t, http.StatusCreated, other.status)
			assert.Equal(t, other.asReplay(), a.post("/resumable", "other", ""))
		} else {
			assertProblem(t, other, 500, idem.ErrGuardedTwice)
			assert.EqualValues(t, 1, a.runs.Load())
			assert.Zero(t, a.unknownRequests(), "the handler did not run, so the key stays free")
		}
	})
}

func TestAnUnguardedRequestCanFlushAndSendTrailers(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		response := a.open("/stream", "", "")
		body := bufio.NewReader(response.Body)
		line, err := body.ReadString('\n')
		require.NoError(t, err)
		assert.Equal(t, "first\n", line)

		close(a.proceed)
		rest, err := io.ReadAll(body)
		require.NoError(t, err)
		assert.Equal(t, "second\n", string(rest))
		assert.Equal(t, "abc", response.Trailer.Get("Checksum"))
	})
}

func TestAnUnguardedRequestCanUpgrade(t *testing.T) {
	forEachSetup(t, func(t *testing.T, a *app, _ setup) {
		response := a.open("/upgrade", "", "", header("Connection", "Upgrade"), header("Upgrade", "echo"))
		require.Equal(t, http.StatusSwitchingProtocols, response.StatusCode)
		_, err := io.WriteString(response.Body.(io.Writer), "ping\n")
		require.NoError(t, err)
		echoed, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, "ping\n", string(echoed))
	})
}
