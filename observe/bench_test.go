package observe_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/idem/idem"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/observe/idemotel"
	"github.com/idem/idem/observe/idemprom"
)

// BenchmarkRequest is a guarded request on a store in memory, where an observer weighs the most.
func BenchmarkRequest(b *testing.B) {
	metrics, err := idemprom.New(prometheus.NewRegistry())
	require.NoError(b, err)
	for name, observer := range map[string]observe.Observer{"none": nil, "metrics": metrics, "traces": idemotel.New(sdktrace.NewTracerProvider())} {
		for kind, step := range map[string]int{"new": 1, "replay": 0} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				handler := newGuard(b, memory(b), observer).Require(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), idem.Route{})
				w, r, body := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/pay", nil), strings.NewReader("")
				r.Body, r.ContentLength = io.NopCloser(body), 10
				key := []string{""}
				r.Header["Idempotency-Key"] = key
				b.ReportAllocs()
				for n := 0; b.Loop(); n += step {
					key[0] = strconv.Itoa(n)
					body.Reset("amount=500")
					handler.ServeHTTP(w, r)
				}
				require.Zero(b, w.Body.Len(), "no request is refused")
			})
		}
	}
}
